package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONPath;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Postgres;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.process.Outcome;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the writer concludes from the job's reader, checked against the real readers. */
class DataXSourcesIT extends EndToEnd {
  private final DataX dataX = new DataX(Plugin.OURS);
  private Database source;

  @BeforeEach
  void startSource() throws Exception {
    Needs.dataX();
    source = Source.ORDERS.database();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysqlreader", "mariadbreader"})
  void reportsExactlyTheMariaDbColumnsThatTheReaderAlters(String reader) throws Exception {
    Needs.dataXReader(reader);
    source.execute(
        "CREATE OR REPLACE TABLE probes (id INT PRIMARY KEY, c0 BIT(8), c1 BIT(1), c2 YEAR,"
            + " c3 FLOAT, c4 FLOAT(9,2), c5 DATETIME(6), c6 DATETIME(3), c7 TIME(6), c8 TINYINT(1))");
    source.execute(
        "INSERT INTO probes VALUES (1, 5, 1, 2027, 1234567, 12345.5, '2027-01-02 03:04:05.123456',"
            + " '2027-01-02 03:04:05.123', '01:02:03.000004', 5)");
    source.execute("INSERT INTO probes (id) VALUES (2)");

    assertAlteredColumnsAreReported(
        createJob("probes").with("content[0].reader.name", reader),
        List.of(
            "CAST(c0 AS UNSIGNED)",
            "CAST(c1 AS UNSIGNED)",
            "CAST(c2 AS UNSIGNED)",
            "c3 + 0E0",
            "c4 + 0E0",
            "CAST(c5 AS CHAR)",
            "CAST(c6 AS CHAR)",
            "CAST(c7 AS CHAR)",
            "c8 + 0"));
  }

  @Test
  void reportsExactlyThePostgresColumnsThatTheReaderAlters() throws Exception {
    Needs.dataXReader("postgresqlreader");
    try (Postgres postgres = new Postgres();
        Connection connection = postgres.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE probes (id int PRIMARY KEY, c0 timetz, c1 boolean, c2 timestamp,"
              + " c3 timestamptz(3), c4 real, c5 time)");
      statement.execute(
          "INSERT INTO probes VALUES (1, '17:02:23+00', true, '2027-01-02 03:04:05.123456',"
              + " '2027-01-02 03:04:05.123+00', 1234567, '01:02:03.000004')");
      statement.execute("INSERT INTO probes (id) VALUES (2)");

      assertAlteredColumnsAreReported(
          createJob("probes")
              .with("content[0].reader.name", "postgresqlreader")
              .reader("username", Postgres.USER)
              .reader("password", postgres.password())
              .reader("session", List.of())
              .reader("connection[0].jdbcUrl", List.of(postgres.jdbcUrl())),
          List.of(
              "CAST(c0 AS text)",
              "CAST(c1 AS int)",
              "CAST(c2 AS text)",
              "CAST(c3 AT TIME ZONE 'UTC' AS text) || '+00:00'",
              "CAST(c4 AS text)",
              "CAST(c5 AS text)"));
    }
  }

  /** Loads each column {@code cN} beside its exact form, and compares them with the report. */
  private void assertAlteredColumnsAreReported(DataXJob job, List<String> exactForms)
      throws Exception {
    Outcome refused = dataX.run(job);
    assertThat(refused.exitCode()).isNotZero();
    assertThat(doris.database().query("SHOW TABLES")).as(refused.output()).isEmpty();
    List<String> columns = new ArrayList<>(List.of("id"));
    IntStream.range(0, exactForms.size())
        .forEach(i -> columns.addAll(List.of("c" + i, exactForms.get(i) + " AS exact" + i)));

    dataX.run(job.reader("column", columns).writer("allowSchemaMismatch", true)).orThrow();

    for (int i = 0; i < exactForms.size(); i++) {
      List<List<String>> rows =
          doris.database().query("SELECT c%1$d, exact%1$d FROM probes".formatted(i));
      assertThat(refused.output().contains("values of column c" + i + ". Select it as"))
          .as("whether c%d is reported; the reader and the exact form gave %s", i, rows)
          .isEqualTo(rows.stream().anyMatch(row -> !Objects.equals(row.get(0), row.get(1))));
    }
  }

  @Test
  void aSourceThatHasOutgrownItsTableFailsBeforePreSql() throws Exception {
    source.execute("CREATE OR REPLACE TABLE grown (id INT PRIMARY KEY, tenant INT, day DATE)");
    source.execute("INSERT INTO grown VALUES (1, 1, '2027-01-02')");
    DataXJob job = createJob("grown").writer("preSql", List.of("TRUNCATE TABLE @table"));
    dataX.run(job).orThrow();
    source.execute(
        "ALTER TABLE grown DROP PRIMARY KEY, ADD PRIMARY KEY (id, tenant), MODIFY day DATETIME");

    assertFails(dataX.run(job), "UNIQUE KEY(id, tenant)", "MODIFY COLUMN `day` DATETIME(0) NULL");

    assertThat(doris.database().count("grown")).isEqualTo(1);
  }

  @Test
  void aShardWhoseColumnsHaveAnotherOrderFails() throws Exception {
    source.execute("CREATE OR REPLACE TABLE moved_0 (a INT, b INT)");
    source.execute("CREATE OR REPLACE TABLE moved_1 (b INT, a INT)");

    assertFails(
        dataX.run(createJob("moved").reader("connection[0].table", List.of("moved_[0-1]"))),
        "selects [b, a] from table moved_1");
  }

  @Test
  void mariadbreaderWithItsLoginInTheConnectionGetsAMicrosecondKey() throws Exception {
    Needs.dataXReader("mariadbreader");
    source.execute("CREATE OR REPLACE TABLE ticks (at DATETIME(6) PRIMARY KEY)");
    source.execute(
        "INSERT INTO ticks VALUES ('2027-01-02 03:04:05.000001'), ('2027-01-02 03:04:05.000002')");
    Map<String, Object> connection =
        Map.of(
            "jdbcUrl", List.of(source.jdbcUrl().replace("mysql:", "mariadb:") + "?sslMode=disable"),
            "username", source.user(),
            "password", source.password(),
            "table", List.of("ticks"));
    DataXJob job =
        createJob("ticks")
            .with(
                "content[0].reader",
                Map.of(
                    "name",
                    "mariadbreader",
                    "parameter",
                    Map.of("column", List.of("*"), "connection", List.of(connection))));

    dataX.run(job).orThrow();
    dataX.run(job).orThrow();

    assertThat(doris.database().query("SELECT at FROM ticks ORDER BY at"))
        .containsExactly(
            List.of("2027-01-02 03:04:05.000001"), List.of("2027-01-02 03:04:05.000002"));
  }

  @Test
  void namesTheColumnOnWhichTheReaderFailed() throws Exception {
    source.execute(
        "CREATE OR REPLACE TABLE spans (id INT, span TIME) SELECT 7 id, '100:00:00' span");
    doris.create("spans", "id INT, span STRING", "id");

    assertFails(
        dataX.run(DataXJob.copying("spans", source, doris).with("setting.errorLimit.record", 9)),
        "The row with id = 7 ends before column span: the reader failed on that column");
  }

  @Test
  void eachPairWithOneRunIdLoadsItsShardOnce() throws Exception {
    DataXJob job = createJobWithTwoPairs("atomic");

    dataX.run(job).orThrow();
    dataX.run(job).orThrow();

    assertThat(doris.database().query("SELECT id FROM shards ORDER BY id"))
        .containsExactly(List.of("0"), List.of("1"));
  }

  @Test
  void aSecondPairDoesNotOverwriteTheFirst() throws Exception {
    assertFails(dataX.run(createJobWithTwoPairs("overwrite")), "would remove those rows");

    assertThat(doris.database().query("SELECT id FROM shards")).containsExactly(List.of("0"));
  }

  private DataXJob createJobWithTwoPairs(String loadMode) throws Exception {
    Assumptions.assumeTrue(DataX.hasShellLauncher(), "this DataX runs only the first pair");
    List<Object> pairs = new ArrayList<>();
    for (int shard = 0; shard < 2; shard++) {
      source.execute("CREATE OR REPLACE TABLE shard_%1$d SELECT %1$d id".formatted(shard));
      DataXJob pair =
          createJob("shards")
              .reader("connection[0].table", List.of("shard_" + shard))
              .writer("connection[0].jdbcUrl", doris.database().jdbcUrl())
              .writer("loadMode", loadMode)
              .writer("runId", "2027-01-02");
      pairs.add(JSONPath.eval(JSON.parse(pair.text()), "$.job.content[0]"));
    }
    return createJob("shards").with("content", pairs);
  }

  private DataXJob createJob(String table) throws Exception {
    return DataXJob.copying(table, source, doris).writer("createTable", true);
  }

  private static void assertFails(Outcome outcome, String... messages) {
    assertThat(outcome.output()).contains(messages);
    assertThat(outcome.exitCode()).isNotZero();
  }
}
