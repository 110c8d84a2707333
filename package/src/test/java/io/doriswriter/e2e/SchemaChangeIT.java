package io.doriswriter.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schema changes on the real engines: MySQL-CDC on 3.1.0, and a scripted source on 2.3.13. */
class SchemaChangeIT extends EndToEnd {

  @TempDir Path folder;

  private SeaTunnelJob job(String source, String options) {
    Database target = doris.database();
    return new SeaTunnelJob(
        """
        env { job.mode = STREAMING, checkpoint.interval = 500, job.retry.interval.seconds = 1 }
        source { %s }
        sink {
          Doris {
            fenodes = "%s", query-port = %d, username = "%s", password = "%s", database = "%s"
            %s
          }
        }
        """
            .formatted(
                source,
                doris.httpAddress(),
                target.port(),
                target.user(),
                target.password(),
                target.name(),
                options));
  }

  /** Empty while the table or a column is missing. */
  private static List<String> rows(Database database, String query) {
    try {
      return database.query(query).stream().map(Object::toString).toList();
    } catch (SQLException e) {
      return List.of();
    }
  }

  /** Maven Central has no CDC connector that loads on 2.3.13. */
  private Path scriptedSource() throws IOException {
    Path source = folder.resolve("ScriptedSource.java");
    try (InputStream text = getClass().getResourceAsStream("ScriptedSource.java")) {
      Files.copy(text, source);
    }
    Path classes = folder.resolve("classes");
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services"))
            .resolve("org.apache.seatunnel.api.table.factory.Factory"),
        "ScriptedSource$Factory",
        UTF_8);
    Path engine =
        SeaTunnel.Version.V2_3_13.getJarDirectory().resolve("starter/seatunnel-starter-2.3.13.jar");
    Path jar = folder.resolve("scripted.jar");
    run(
        "javac",
        "-proc:none",
        "-cp",
        engine.toString(),
        "-d",
        classes.toString(),
        source.toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  @Test
  void changesReachDorisThroughRestartsOn2313() throws Exception {
    SeaTunnel seaTunnel =
        new SeaTunnel(Plugin.OURS)
            .withVersion(SeaTunnel.Version.V2_3_13)
            .withConnector(scriptedSource(), "seatunnel.source.Scripted");
    SeaTunnelJob job =
        job(
            "Scripted { folder = \"" + folder + "\" }",
            "schema_save_mode = RECREATE_SCHEMA, multi_table_sink_replica = 2");
    try (SeaTunnelHome home = new SeaTunnelHome(seaTunnel, 1);
        Child engine = new Child("seatunnel", home.submit(job, "-m", "local"))) {
      await(engine, "SELECT note FROM t WHERE id = 1", List.of("[ab]"));
      Files.createFile(folder.resolve("go"));
      await(
          engine,
          "SELECT id, note, total, tier FROM t ORDER BY id",
          List.of(
              "[1, ab, 10, 7]",
              "[2, cd, 20, 7]",
              "[3, far more than two, 30000000000, 8]",
              "[4, renamed, 40, 9]",
              "[5, null, null, null]"));

      assertThat(engine.output())
          .contains(
              "Scripted failure between the change", "Scripted failure after that checkpoint");
      assertThat(doris.database().query("DESC t")).hasSize(4);
    }
  }

  @Test
  void aTableStaysEqualToItsSourceThroughTheChangesInABinlog() throws Exception {
    Needs.mariaDb();
    try (MariaDb server = MariaDb.startWithBinlog();
        SeaTunnelHome home = new SeaTunnelHome(new SeaTunnel(Plugin.OURS), 1)) {
      Database mysql = server.database();
      mysql.execute(
          "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(2), n INT NOT NULL, old INT)");
      mysql.execute("INSERT INTO t VALUES (1, '中文', 10, 0), (2, 'cd', 20, 0)");
      String source =
          """
          MySQL-CDC {
            url = "%s", username = "%s", password = "%s", table-names = ["%s.t"]
            schema-changes.enabled = true, int_type_narrowing = false
          }\
          """
              .formatted(mysql.jdbcUrl(), mysql.user(), mysql.password(), mysql.name());
      try (Child engine = new Child("seatunnel", home.submit(job(source, ""), "-m", "local"))) {
        awaitEqual(engine, mysql, "*");
        // Once this has arrived, the source reads the binlog.
        mysql.execute("UPDATE t SET n = 11 WHERE id = 1");
        awaitEqual(engine, mysql, "*");

        mysql.execute(
            """
            ALTER TABLE t ADD s VARCHAR(9) NOT NULL DEFAULT 'a b' AFTER id, ADD z INT NOT NULL,
              ADD d DECIMAL(5,2) DEFAULT 1.5, ADD day DATE DEFAULT '2020-01-02',
              ADD at DATETIME DEFAULT '2020-01-02 03:04:05', ADD fine DATETIME(6) DEFAULT '2020-01-02 03:04:05.678901',
              ADD clock TIME DEFAULT '03:04:00', ADD flag TINYINT(1) NOT NULL DEFAULT TRUE,
              ADD f DOUBLE DEFAULT 0.1, ADD e ENUM('low', 'high') DEFAULT 'high'\
            """);
        mysql.execute("INSERT INTO t (id, s, n, z, e) VALUES (3, 'new', 30, 3, 'low')");
        mysql.execute("ALTER TABLE t DROP old, MODIFY n BIGINT NULL FIRST");
        mysql.execute("ALTER TABLE t CHANGE name title VARCHAR(30)");
        mysql.execute(
            "INSERT INTO t (id, n, z, title) VALUES (4, 40000000000, 4, REPEAT('😀', 30))");
        mysql.execute("INSERT INTO t (id, z) VALUES (5, 5)");
        mysql.execute("DELETE FROM t WHERE id = 2");
        awaitEqual(engine, mysql, "id, s, title, n, z, d, day, at, fine, clock, flag, f, e");
        assertThat(rows(doris.database(), "DESC t")).hasSize(13);
      }
    }
  }

  private void awaitEqual(Child engine, Database source, String columns) {
    String query = "SELECT " + columns + " FROM t ORDER BY id";
    List<String> expected = rows(source, query);
    assertThat(expected).isNotEmpty();
    await(engine, query, expected);
  }

  private void await(Child engine, String query, List<String> expected) {
    Eventually.whileAlive(engine::requireAlive)
        .untilAsserted(() -> assertThat(rows(doris.database(), query)).isEqualTo(expected));
  }
}
