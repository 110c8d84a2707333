package io.doriswriter.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.database.Postgres;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sink's part in SeaTunnel 3's own features, and the tables that it creates there. */
class SeaTunnelSinkIT extends EndToEnd {
  private static final SeaTunnel ZETA = new SeaTunnel(Plugin.OURS);
  private static final String BATCH = "job.mode = BATCH, job.retry.times = 0";

  @TempDir Path outputDirectory;

  private SeaTunnelJob createJob(String env, String source, String sinkOptions) {
    Database target = doris.database();
    return new SeaTunnelJob(
        """
        env { %s }
        source { %s }
        sink {
          Doris {
            fenodes = "%s", query-port = %d, username = "%s", password = "%s", database = "%s"
            %s
          }
        }
        """
            .formatted(
                env,
                source,
                doris.httpAddress(),
                target.port(),
                target.user(),
                target.password(),
                target.name(),
                sinkOptions));
  }

  private static String formatJdbcSource(Database mysql, String options) {
    return """
    Jdbc {
      url = "%s", driver = com.mysql.cj.jdbc.Driver, user = "%s", password = "%s"
      %s
    }
    """
        .formatted(mysql.jdbcUrl(), mysql.user(), mysql.password(), options);
  }

  private List<String> queryRows(String query) throws SQLException {
    return doris.database().query(query).stream().map(Object::toString).toList();
  }

  private void waitForRows(Child engine, String query, String... expected) {
    Eventually.whileAlive(engine::requireAlive)
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(() -> assertThat(queryRows(query)).containsExactly(expected));
  }

  @Test
  void overwritesOnlyTheTablesWhoseWritersAllSucceeded() throws Exception {
    Needs.mariaDb();
    try (MariaDb server = MariaDb.start()) {
      Database mysql = server.database();
      List<String> tableList = new ArrayList<>();
      for (String table : List.of("bad", "good")) {
        mysql.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, n VARCHAR(9))");
        mysql.execute("INSERT INTO " + table + " SELECT seq, seq FROM seq_1_to_1000");
        doris.create(table, "id INT, n INT", "id");
        doris.database().execute("INSERT INTO " + table + " VALUES (0, 0)");
        tableList.add("{ table_path = \"%s.%s\" }".formatted(mysql.name(), table));
      }
      mysql.execute("UPDATE bad SET n = 'oops' WHERE id = 700");

      Outcome outcome =
          ZETA.run(
              createJob(
                  BATCH
                      + ", parallelism = 2, multi_table { failure_policy = CONTINUE_OTHER_TABLES }",
                  formatJdbcSource(mysql, "split.size = 500, table_list = " + tableList),
                  "sink.load-mode = overwrite"));

      assertThat(outcome.exitCode()).isNotZero();
      assertThat(outcome.output()).contains("oops", "1 of the writers for");
      assertThat(queryRows("SELECT * FROM bad")).containsExactly("[0, 0]");
      assertThat(queryRows("SELECT MIN(id), COUNT(*) FROM good")).containsExactly("[1, 1000]");
      assertThat(queryRows("SHOW TABLES")).containsExactly("[bad]", "[good]");
    }
  }

  @Test
  void createsColumnsThatHoldPostgresTimestampsAndNumerics() throws Exception {
    Needs.postgres();
    try (Postgres postgres = new Postgres();
        Connection connection = postgres.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE ticks (at timestamp PRIMARY KEY, ratio numeric, price numeric(38,10));
          INSERT INTO ticks SELECT timestamp '2027-01-08 09:15:00' + n * interval '0.1 s', n / 3.0, n
            FROM generate_series(1, 3) n
          """);
      String source =
          """
          Jdbc {
            url = "%s", driver = org.postgresql.Driver, user = "%s", password = "%s"
            table_path = "postgres.public.ticks"
          }
          """
              .formatted(postgres.jdbcUrl(), Postgres.USER, postgres.password());

      ZETA.run(createJob(BATCH, source, "")).orThrow();
    }

    assertThat(queryRows("SELECT `at`, ratio, price FROM ticks ORDER BY 1"))
        .containsExactly(
            "[2027-01-08 09:15:00.100000, 0.33333333333333333333, 1.0000000000]",
            "[2027-01-08 09:15:00.200000, 0.66666666666666666667, 2.0000000000]",
            "[2027-01-08 09:15:00.300000, 1.00000000000000000000, 3.0000000000]");
  }

  @Test
  void mergesTablesAndResumesAfterASchemaChange() throws Exception {
    Needs.mariaDb();
    Sandbox sandbox = Needs.sandbox(doris);
    try (MariaDb server = MariaDb.startWithBinlog();
        SeaTunnelHome home = new SeaTunnelHome(ZETA, 1)) {
      Database mysql = server.database();
      for (String table : List.of("t_0", "t_1")) {
        mysql.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, v VARCHAR(9))");
        mysql.execute("INSERT INTO " + table + " VALUES (1, '" + table + "')");
      }
      SeaTunnelJob job =
          createJob(
              "job.mode = STREAMING, checkpoint.interval = 500, job.retry.interval.seconds = 1",
              """
              MySQL-CDC {
                url = "%s", username = "%s", password = "%s", table-names = ["%4$s.t_0", "%4$s.t_1"]
                schema-changes.enabled = true
              }
              """
                  .formatted(mysql.jdbcUrl(), mysql.user(), mysql.password(), mysql.name()),
              "table = t, sink.max-retries = 0");
      try (Child engine = new Child("seatunnel", home.submit(job, "-m", "local"))) {
        waitForRows(engine, "SELECT v FROM t ORDER BY v", "[t_0]", "[t_1]");
        // Once this has arrived, the source reads the binlog.
        mysql.execute("UPDATE t_0 SET v = 'a'");
        waitForRows(engine, "SELECT v FROM t ORDER BY v", "[a]", "[t_1]");
        mysql.execute("ALTER TABLE t_0 ADD x INT AFTER id");
        mysql.execute("INSERT INTO t_0 VALUES (2, 20, 'b')");
        waitForRows(engine, "SELECT x FROM t WHERE id = 2", "[20]");
        // Checkpoints do not overlap, so the one that holds row 2 has completed by then.
        mysql.execute("DELETE FROM t_1");
        waitForRows(engine, "SELECT v FROM t ORDER BY v", "[a]", "[b]");

        sandbox.onNextLoad(Fault.refuse("[INTERNAL_ERROR]scripted failure"));
        mysql.execute("INSERT INTO t_0 VALUES (3, 30, 'c')");

        waitForRows(
            engine,
            "SELECT id, x, v FROM t ORDER BY id",
            "[1, null, a]",
            "[2, 20, b]",
            "[3, 30, c]");
        assertThat(engine.output()).contains("scripted failure", "Emit restored schema");
        assertThat(sandbox.statements()).filteredOn(sql -> sql.startsWith("ALTER")).hasSize(1);
      }
    }
  }

  /** Neither a checkpoint nor the sink's own interval comes within the test's timeout. */
  @Test
  void passesBadRowsToTheErrorHandlerAndFlushesOnTheEnginesTimer() throws Exception {
    doris.create("t", "id INT, n INT", "id");
    SeaTunnelJob job =
        createJob(
            """
            job.mode = STREAMING, checkpoint.interval = 3600000, sink.flush.interval = 500
            sink_error_handler { mode = LOG }
            """,
            """
            FakeSource {
              schema { fields { id = int, n = string } }
              rows = [
                { kind = INSERT, fields = [1, "10"] }
                { kind = INSERT, fields = [2, "oops"] }
                { kind = INSERT, fields = [3, "30"] }
              ]
            }
            """,
            "table = t, sink.enable-2pc = false, sink.flush-interval = 3600000");

    try (SeaTunnelHome home = new SeaTunnelHome(ZETA, 1);
        Child engine = new Child("seatunnel", home.submit(job, "-m", "local"))) {
      waitForRows(engine, "SELECT * FROM t ORDER BY id", "[1, 10]", "[3, 30]");
      assertThat(engine.output()).containsPattern("ErrorHandler.*oops");
    }
  }

  @Test
  void passesTheEnginesValidationAndChecksTheTableInADryRun() throws Exception {
    doris.create("t", "id INT, n FLOAT", "id");
    String source = "FakeSource { schema { fields { id = int, n = %s } } }";
    String options =
        "table = t, sink.load-mode = atomic, sink.buffer-size = 2, doris.config { format = json }";
    SeaTunnelJob valid = createJob(BATCH, source.formatted("float"), options);
    SeaTunnelJob lossy = createJob(BATCH, source.formatted("double"), options);

    runClient(valid, "--check").orThrow();
    assertThat(runClient(valid, "--dry-run", "connect").orThrow().output())
        .contains("2 columns fit it");
    Outcome rejected = runClient(lossy, "--dry-run", "connect");

    assertThat(rejected.exitCode()).isNotZero();
    assertThat(rejected.output()).contains("MODIFY COLUMN `n` DOUBLE");
    assertThat(queryRows("SHOW TABLES")).containsExactly("[t]");
    assertThat(doris.database().count("t")).isZero();
  }

  private static Outcome runClient(SeaTunnelJob job, String... arguments) throws Exception {
    try (SeaTunnelHome home = new SeaTunnelHome(ZETA, 1)) {
      return Child.run("seatunnel", home.submit(job, arguments), Duration.ofMinutes(5));
    }
  }

  @Test
  void replacesAKeylessTableOnEachRunOfAGeneratedJob() throws Exception {
    Needs.mariaDb();
    Needs.sandbox(doris);
    Database target = doris.database();
    try (MariaDb server = MariaDb.start()) {
      Database mysql = server.database();
      mysql.execute("CREATE TABLE t (flag TINYINT(1), ratio FLOAT, enabled BIT(1))");
      mysql.execute("INSERT INTO t VALUES (5, 0.5, 1)");
      String arguments =
          "generate --host seatunnel --replicas 1 --no-doris-password --source %s --source-user %s --doris %s --doris-user %s --doris-query-port %d --database %s --output"
              .formatted(
                  mysql.jdbcUrl(),
                  mysql.user(),
                  doris.httpAddress(),
                  target.user(),
                  target.port(),
                  target.name());
      List<String> command = new ArrayList<>(List.of(arguments.split(" ")));
      command.add(outputDirectory.toString());
      Command.run(Map.of("SOURCE_PASSWORD", mysql.password()), command).orThrow();
      SeaTunnelJob job =
          new SeaTunnelJob(
              Files.readString(outputDirectory.resolve("t.conf")),
              Map.of("source_password", mysql.password()));

      ZETA.run(job).orThrow();
      ZETA.run(job).orThrow();
    }

    assertThat(queryRows("SELECT flag, ratio, enabled FROM t")).containsExactly("[5, 0.5, 1]");
  }

  @Test
  void checkAcceptsWhatTheEngineAccepts() throws Exception {
    Needs.sandbox(doris);
    doris.create("t", "id INT", "id");
    String options =
        """
        table = t, metadata_datasource_id = doris-prod
        data_save_mode = CUSTOM_PROCESSING, custom_sql = "SELECT 1 -- café"
        save_mode_create_template = \"""CREATE TABLE `${database}`.`${table}` (${rowtype_fields})
          UNIQUE KEY (${rowtype_primary_key}) COMMENT 'café ${comment}'\"""
        """;
    String encodedUser = Base64.getEncoder().encodeToString("root".getBytes(ISO_8859_1));
    String text =
        createJob("shade.identifier = base64", "", options)
            .text()
            .replace("\"root\"", '"' + encodedUser + '"');
    Path file = Files.writeString(outputDirectory.resolve("job.conf"), text, ISO_8859_1);

    assertThat(Command.run(Map.of(), List.of("check", file.toString())).orThrow().output())
        .contains("columns fit it", "not UTF-8")
        .doesNotContain("no value is given", "has no option");

    Files.writeString(file, text.replace("SELECT 1 --", "SELECT 1 AS"), ISO_8859_1);
    assertThat(Command.run(Map.of(), List.of("check", file.toString())).output())
        .contains("garbled");
  }
}
