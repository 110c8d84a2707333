package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Postgres;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each DataX template as it ships, given only its variables. {@link DataXIT} has the plain one. */
class DataXTemplatesIT extends EndToEnd {
  private static final String TABLE = "visits";
  private static final String COLUMNS = "(id INT, seen DATETIME, page VARCHAR(20), visitor BIGINT)";

  private Database source;

  @BeforeEach
  void fillTheSource() throws Exception {
    Needs.dataX();
    source = Source.ORDERS.database();
    source.execute("CREATE OR REPLACE TABLE visits " + COLUMNS);
    source.execute(
        """
        INSERT INTO visits VALUES (1, '2027-01-01 23:59:59', 'home', 7),
          (2, '2027-01-02 00:00:00', 'home', 7), (3, '2027-01-02 23:59:59', 'home', 8),
          (4, '2027-01-03 00:00:00', '首页', 9)\
        """);
  }

  @Test
  void postgresql() throws Exception {
    Needs.dataXReader("postgresqlreader");
    doris.create(TABLE, "id INT, note STRING, seen DATETIME(3)", "id");
    try (Postgres postgres = new Postgres();
        Connection connection = postgres.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE notes (id int, note text, seen timestamp(3))");
      statement.execute("INSERT INTO notes VALUES (1, E'中\\t文', '2027-01-02 03:04:05.678')");
      URI url = URI.create(postgres.jdbcUrl().substring("jdbc:".length()));

      run(
          "postgresql2doris.json",
          Map.of(
              "postgresql_address", url.getAuthority(),
              "postgresql_database", url.getPath().substring(1),
              "postgresql_user", Postgres.USER,
              "postgresql_password", postgres.password(),
              "postgresql_table", "notes"));
    }

    assertThat(rows("*")).containsExactly("1|中\t文|2027-01-02 03:04:05.678");
  }

  @Test
  void aFileAsASpreadsheetSavesIt(@TempDir Path folder) throws Exception {
    Needs.dataXReader("txtfilereader");
    doris.create(TABLE, "id INT, note STRING, day DATE", "id");
    String longText = "x".repeat(200_000);
    Files.writeString(
        folder.resolve("a.csv"),
        "\ufeffid,note,day\r\n1,\"中, \"\"文\"\"\r\nb\",2027-01-02\r\n2, spaced ,\r\n\r\n");
    Files.writeString(folder.resolve("b.csv"), "id,note,day\n3,\\N,\n4," + longText + ",");

    run("file2doris.json", Map.of("file_path", folder + "/*.csv"));

    assertThat(rows("*"))
        .containsExactly(
            "1|中, \"文\"\r\nb|2027-01-02",
            "2| spaced |null",
            "3|null|null",
            "4|" + longText + "|null");
  }

  @Test
  void incrementalAddsOneDayOnceHoweverOftenItRuns() throws Exception {
    create(COLUMNS + " DUPLICATE KEY(id)", "id", "");
    Map<String, String> day = Map.of("date_column", "seen", "bizdate", "2027-01-02");

    run("incremental.json", day);
    run("incremental.json", day);

    assertThat(rows("id")).containsExactly("2", "3");
  }

  @Test
  void overwritePartitionReplacesOneDayAndKeepsTheOthers() throws Exception {
    create(
        COLUMNS
            + " DUPLICATE KEY(id, seen) PARTITION BY RANGE(seen) ("
            + "PARTITION p1 VALUES LESS THAN ('2027-01-02 00:00:00'),"
            + "PARTITION p2 VALUES LESS THAN ('2027-01-03 00:00:00'))",
        "id",
        "");
    insert("(8, '2027-01-01 12:00:00', 'kept', 0), (9, '2027-01-02 12:00:00', 'stale', 0)");

    run(
        "overwrite-partition.json",
        Map.of("date_column", "seen", "bizdate", "2027-01-02", "doris_partition", "p2"));

    assertThat(rows("id, page")).containsExactly("2|home", "3|home", "8|kept");
  }

  @Test
  void upsertReplacesChangedRowsAndAddsNewOnes() throws Exception {
    createUnique();

    run("upsert.json", Map.of("date_column", "seen", "since", "2027-01-02T12:00:00"));

    assertThat(rows("id, page, visitor")).containsExactly("1|old|0", "3|home|8", "4|首页|9");
  }

  @Test
  void partialUpdateLeavesTheOtherColumns() throws Exception {
    createUnique();

    run("partial-update.json", Map.of("key_column", "id", "value_column", "page"));

    assertThat(rows("id, page, visitor"))
        .containsExactly("1|home|0", "2|home|null", "3|home|0", "4|首页|null");
  }

  @Test
  void bitmapAndHllCountDistinctVisitors() throws Exception {
    create(
        "(page VARCHAR(20), exact BITMAP BITMAP_UNION, rough HLL HLL_UNION) AGGREGATE KEY(page)",
        "page",
        "");

    run(
        "bitmap-hll.json",
        Map.of(
            "key_column", "page",
            "id_column", "visitor",
            "bitmap_column", "exact",
            "hll_column", "rough"));

    assertThat(rows("page, bitmap_count(exact), hll_cardinality(rough)"))
        .containsExactly("home|2|2", "首页|1|1");
  }

  private void createUnique() throws Exception {
    create(COLUMNS + " UNIQUE KEY(id)", "id", ", 'enable_unique_key_merge_on_write' = 'true'");
    insert("(1, NULL, 'old', 0), (3, NULL, 'old', 0)");
  }

  private void create(String definition, String key, String properties) throws Exception {
    doris
        .database()
        .execute(
            "CREATE TABLE visits %s DISTRIBUTED BY HASH(%s) BUCKETS 1 PROPERTIES ('replication_num' = '1'%s)"
                .formatted(definition, key, properties));
  }

  private void insert(String rows) throws Exception {
    doris.database().execute("INSERT INTO visits VALUES " + rows);
  }

  private void run(String template, Map<String, String> more) throws Exception {
    Map<String, String> variables =
        new HashMap<>(DataXJob.copying(TABLE, source, doris).variables());
    variables.put("doris_query_address", doris.database().address());
    variables.putAll(more);
    DataXJob job = new DataXJob(Checkout.template(template), variables);
    String password = doris.database().password();
    new DataX(Plugin.OURS)
        .run(password.isEmpty() ? job : job.writer("password", password))
        .orThrow();
  }

  private List<String> rows(String columns) throws Exception {
    return doris.database().query("SELECT " + columns + " FROM visits").stream()
        .map(row -> String.join("|", row))
        .sorted()
        .toList();
  }
}
