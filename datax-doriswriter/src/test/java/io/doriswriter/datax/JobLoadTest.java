package io.doriswriter.datax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import io.doriswriter.DorisException;
import io.doriswriter.NoSuchTableException;
import io.doriswriter.RowWriter;
import io.doriswriter.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's life against the sandbox, with the calls that DataX would make. */
class JobLoadTest {
  private final Sandbox doris = Sandbox.builder().start();

  @BeforeEach
  void createTables() {
    doris.sql("CREATE DATABASE shop");
    doris.sql("CREATE TABLE shop.t (id INT, doc JSON, day DATE, moment DATETIME(3), clock STRING)");
    doris.sql("CREATE TABLE shop.audit (n BIGINT)");
    doris.sql("INSERT INTO shop.t (id) VALUES (-1)");
  }

  @AfterEach
  void stop() {
    doris.close();
  }

  private JobLoad job(Map<String, Object> more) {
    return JobLoad.of(parameters(more), new ContentPairs());
  }

  private Map<String, ?> parameters(Map<String, Object> more) {
    JSONObject job =
        JSONObject.of(
            "loadUrl", doris.httpAddress(), "username", "root", "database", "shop", "table", "t");
    job.putAll(more);
    return JSON.parseObject(job.toString());
  }

  private static void begin(JobLoad load) {
    load.attempt(() -> load.begin(new ReaderConfig("streamreader", Map.of())));
  }

  private List<String> cells(String query) {
    return doris.query(query).stream().flatMap(List::stream).toList();
  }

  @Test
  void manyTasksMakeOneLoadBetweenPreSqlAndPostSql() {
    try (JobLoad load =
        job(
            Map.of(
                "column",
                "id",
                "preSql",
                "TRUNCATE TABLE @table",
                "postSql",
                "INSERT INTO audit SELECT COUNT(*) FROM @table"))) {
      begin(load);
      load.expectTasks(200);
      for (int task = 0; task < 200; task++) {
        load.table().newRowWriter().put(task).add();
        load.endTask();
      }
      assertThat(cells("SELECT COUNT(*) FROM shop.t")).containsExactly("200");
      load.finish();
    }

    assertThat(cells("SELECT n FROM shop.audit")).containsExactly("200");
    assertThat(doris.loads()).filteredOn(load -> load.rows() > 0).hasSize(1);
  }

  @Test
  void doesNotTruncateForAJobThatCannotLoad() {
    try (JobLoad load = job(Map.of("column", "idd", "preSql", "TRUNCATE TABLE t"))) {
      assertThatThrownBy(() -> begin(load)).hasMessageContaining("no column `idd`");
    }

    assertThat(cells("SELECT id FROM shop.t")).containsExactly("-1");
  }

  @Test
  void doesNotTruncateForAJobWhoseHeadersDorisRefuses() {
    try (JobLoad load =
        job(Map.of("loadProps", Map.of("partitions", "p9"), "preSql", "TRUNCATE TABLE t"))) {
      assertThatThrownBy(() -> begin(load)).hasMessageContainingAll("p9", "nothing was changed");
    }

    assertThat(cells("SELECT id FROM shop.t")).containsExactly("-1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"is_alive", "alive", "data_quality_error", "mem_limit_exceeded", "author_id"})
  void takesNoNameInARefusalForDorisOwnWords(String column) {
    try (JobLoad load =
        job(Map.of("loadProps", Map.of("where", column + " = 1"), "preSql", "TRUNCATE TABLE t"))) {
      assertThatThrownBy(() -> begin(load))
          .hasMessageContainingAll(column, "nothing was changed", "correct the job");
    }

    assertThat(cells("SELECT id FROM shop.t")).containsExactly("-1");
  }

  @Test
  void aDryRunTriesEachNodeAndChangesNothing() {
    List<String> report = new ArrayList<>();
    doris.stopBackend(2);

    JobCheck.run(
        parameters(Map.of("preSql", "TRUNCATE TABLE t", "writeMode", "insert")), report::add);

    assertThat(report).filteredOn(line -> line.startsWith("ok: BE")).hasSize(2);
    assertThat(report)
        .filteredOn(line -> line.startsWith("warning"))
        .satisfiesExactly(
            line -> assertThat(line).contains("writeMode"),
            line -> assertThat(line).contains(doris.backendAddresses().get(2)));
    assertThat(cells("SELECT id FROM shop.t")).containsExactly("-1");
    assertThatThrownBy(() -> JobCheck.run(parameters(Map.of("table", "nope")), line -> {}))
        .isInstanceOf(NoSuchTableException.class);
    assertThatThrownBy(() ->
            JobCheck.run(
                parameters(
                    Map.of(
                        "table",
                        "nope",
                        "createTable",
                        true,
                        "jdbcUrl",
                        doris.jdbcUrl() + "fresh")),
                line -> {}))
        .hasMessageContaining("fresh");
  }

  @Test
  void aRerunOfAnAtomicRunSkipsPreSqlAndAddsNothing(@TempDir Path folder) throws IOException {
    Path summary = folder.resolve("summary.json");
    Map<String, Object> atomic =
        Map.of(
            "column",
            "id",
            "loadMode",
            "atomic",
            "runId",
            20270102,
            "jdbcUrl",
            doris.jdbcUrl(),
            "preSql",
            "INSERT INTO audit VALUES (1)",
            "summaryFile",
            summary.toString());
    try (JobLoad load = job(atomic)) {
      begin(load);
      load.table().newRowWriter().put(1).add();
      load.finish();
    }
    assertThat(JSON.parseObject(Files.readString(summary)))
        .containsEntry("status", "succeeded")
        .containsEntry("loadedRows", 1)
        .containsKeys("dorisSeconds");

    try (JobLoad load = job(atomic)) {
      begin(load);
      load.finish();
    }

    assertThat(cells("SELECT id FROM shop.t ORDER BY id")).containsExactly("-1", "1");
    assertThat(cells("SELECT n FROM shop.audit")).hasSize(1);
    assertThat(JSON.parseObject(Files.readString(summary))).containsEntry("status", "skipped");
  }

  @ParameterizedTest
  @CsvSource({"true, -1 0 1 2", "false, -1 0"})
  void oneRunIdLoadsEachSourceOnce(boolean runIdIncludesSource, String expectedIds) {
    for (int shard : new int[] {0, 1, 2, 1}) {
      try (JobLoad load =
          job(
              createStagedOptions(
                  "runId", "2027-01-02", "runIdIncludesSource", runIdIncludesSource))) {
        load.begin(new ReaderConfig("txtfilereader", Map.of("path", List.of("/data/" + shard))));
        if (load.table() != null) {
          load.table().newRowWriter().put(shard).add();
        }
        load.finish();
      }
    }

    assertThat(cells("SELECT id FROM shop.t ORDER BY id")).containsExactly(expectedIds.split(" "));
  }

  private Map<String, Object> createStagedOptions(Object... keysAndValues) {
    JSONObject options =
        JSONObject.of("column", "id", "loadMode", "atomic", "jdbcUrl", doris.jdbcUrl());
    for (int i = 0; i < keysAndValues.length; i += 2) {
      options.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return options;
  }

  @Test
  void aLaterPairMayNotRemoveAnEarlierPairsRows() {
    Map<String, ?> append = parameters(Map.of());
    Map<String, ?> overwrite = parameters(createStagedOptions("loadMode", "overwrite"));
    Map<String, ?> truncate = parameters(Map.of("preSql", "TRUNCATE TABLE @table"));
    for (List<Map<String, ?>> writers :
        List.of(
            List.of(overwrite, overwrite),
            List.of(append, createPartitionOverwrite("p1")),
            List.of(createPartitionOverwrite("p1, p2"), createPartitionOverwrite("P2")),
            List.of(truncate, truncate),
            Collections.<Map<String, ?>>nCopies(
                2, parameters(Map.of("preSql", "DELETE FROM @table WHERE id >= 0"))))) {
      assertThatThrownBy(() -> JobCheck.checkContentPairs(writers))
          .hasMessageContainingAll("shop.t", "would remove those rows");
    }
    for (List<Map<String, ?>> writers :
        List.of(
            List.of(overwrite, append, parameters(Map.of("preSql", "DELETE FROM t WHERE id = 2"))),
            List.of(append, parameters(Map.of("preSql", "TRUNCATE TABLE t PARTITION (p2)"))),
            List.of(parameters(Map.of("table", "audit")), overwrite),
            List.of(parameters(Map.of("loadUrl", "127.0.0.1:1")), overwrite),
            List.of(createPartitionOverwrite("p1"), createPartitionOverwrite("p2")))) {
      assertThatCode(() -> JobCheck.checkContentPairs(writers)).doesNotThrowAnyException();
    }
  }

  @Test
  void twoPairsMayNotCreateOneTableFromTheirOwnKeys() {
    Map<String, ?> creates = parameters(Map.of("createTable", true));
    Map<String, ?> allowed = parameters(Map.of("createTable", true, "allowSchemaMismatch", true));

    assertThatThrownBy(() -> JobCheck.checkContentPairs(List.of(creates, creates)))
        .hasMessageContaining("allowSchemaMismatch");
    assertThatCode(() -> JobCheck.checkContentPairs(List.of(creates, allowed)))
        .doesNotThrowAnyException();
  }

  @Test
  void checkAcceptsATableThatAnEarlierPairCreates() {
    Map<String, ?> later = parameters(Map.of("table", "fresh"));
    List<String> report = new ArrayList<>();

    JobCheck.run(
        later, List.of(parameters(Map.of("table", "fresh", "createTable", true))), report::add);
    JobCheck.run(
        later, List.of(parameters(Map.of("postSql", "CREATE TABLE fresh LIKE t"))), report::add);

    assertThat(report).filteredOn(line -> line.contains("yet to be created")).hasSize(2);
    assertThatThrownBy(() -> JobCheck.run(later, List.of(parameters(Map.of())), report::add))
        .hasMessageContaining("fresh");
  }

  private Map<String, ?> createPartitionOverwrite(String partitions) {
    return parameters(
        createStagedOptions(
            "loadMode", "overwrite", "loadProps", Map.of("partitions", partitions)));
  }

  @Test
  void aShutdownDropsTheStagingTableAndRecordsAFailure(@TempDir Path directory) throws IOException {
    Path summary = directory.resolve("summary.json");
    try (JobLoad load = job(createStagedOptions("summaryFile", summary.toString()))) {
      begin(load);
      load.table().newRowWriter().put(1).add();
      load.table().flush();
      assertThat(cells("SHOW TABLES FROM shop")).hasSize(3);

      load.closeOnShutdown();

      assertThat(cells("SHOW TABLES FROM shop")).containsExactlyInAnyOrder("t", "audit");
      assertThat(JSON.parseObject(Files.readString(summary)))
          .containsEntry("status", "failed")
          .containsEntry("loadedRows", 0);
    }
  }

  @Test
  void theProgressLineDoesNotCountStagedRowsAsLoaded() {
    try (JobLoad load = job(createStagedOptions())) {
      begin(load);
      load.table().newRowWriter().put(1).add();
      load.table().flush();

      assertThat(new JobReport(load.spec()).formatProgress(load.table().progress()))
          .contains("1 rows written, 1 staged");
    }
  }

  @Test
  void theSummaryCountsTruncatedFractions(@TempDir Path directory) throws IOException {
    Path summary = directory.resolve("summary.json");
    try (JobLoad load = job(Map.of("column", "moment", "summaryFile", summary.toString()))) {
      begin(load);
      load.table().newRowWriter().put("2027-01-02 03:04:05.123456").add();
      load.finish();
    }

    assertThat(JSON.parseObject(Files.readString(summary)).getJSONObject("truncatedValues"))
        .containsExactly(Map.entry("moment", 1));
  }

  @Test
  void aBadRecordIsNamedByItsKeyAndAShortOneByItsMissingColumn() {
    try (JobLoad load = job(Map.of("column", List.of("day", "id", "clock")))) {
      begin(load);
      BadRecordMessages messages = new BadRecordMessages(load.table());

      assertThat(messages.describeRecord("Reason.", 3, index -> "v" + index))
          .isEqualTo("The row with id = v1 is bad. Reason.");
      assertThat(messages.describeRecord("Reason.", 2, index -> "v" + index))
          .startsWith("The row with id = v1 ends before column clock: the reader failed");
    }
  }

  @Test
  void aSourceTypeThatTheTableWouldRoundFailsBeforePreSql() {
    doris.sql("CREATE TABLE shop.ratios (id INT, n FLOAT)");
    doris.sql("INSERT INTO shop.ratios VALUES (1, 1)");
    Map<String, Object> connection =
        Map.of(
            "jdbcUrl", doris.jdbcUrl(), "username", "root", "querySql", "SELECT n FROM shop.audit");
    try (JobLoad load =
        job(Map.of("table", "ratios", "createTable", true, "preSql", "TRUNCATE TABLE @table"))) {
      assertThatThrownBy(
              () -> load.begin(new ReaderConfig("mysqlreader", Map.of("connection", connection))))
          .hasMessageContainingAll("MODIFY COLUMN `n`", "allowSchemaMismatch");
    }

    assertThat(cells("SELECT COUNT(*) FROM shop.ratios")).containsExactly("1");
  }

  @Test
  void tellsASchedulerWhyItFailed(@TempDir Path folder) throws IOException {
    Path summary = folder.resolve("summary.json");

    try (JobLoad load = job(Map.of("column", "idd", "summaryFile", summary.toString()))) {
      assertThatThrownBy(() -> begin(load)).isInstanceOf(DorisException.class);
    }

    assertThat(Files.readString(summary)).contains("\"failed\"", "no column `idd`");
    assertThatThrownBy(() -> job(Map.of("maxBatchRows", "lots", "summaryFile", summary.toString())))
        .isInstanceOf(DorisException.class);
    assertThat(Files.readString(summary)).contains("\"failed\"", "lots");
  }

  @Test
  void checksFirstUnlessPreSqlReallyDefinesThisTable() {
    List<String> preSql =
        List.of("DELETE FROM t WHERE id < 0 AND 'create' = 'create'", "CREATE TABLE other (n INT)");
    for (Map<String, Object> wrong :
        List.<Map<String, Object>>of(
            Map.of("column", "idd", "preSql", preSql),
            Map.of("rejectFile", "/no/such/folder/x", "preSql", preSql))) {
      try (JobLoad load = job(wrong)) {
        assertThatThrownBy(() -> begin(load)).hasMessageContaining("nothing was");
      }
    }

    assertThat(cells("SELECT id FROM shop.t")).containsExactly("-1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TRUNCATE TABLE @table",
        "/* daily */ delete from `shop`.`t` where id = 1",
        "truncate table audit; DROP TABLE IF EXISTS t",
        "--daily\nTRUNCATE TABLE @table",
        "TRUNCATE TABLE internal.shop.t",
        "TRUNCATE TABLE`shop` . `t`",
        "INSERT INTO notes VALUES ('-- /*'); TRUNCATE TABLE t /* all */",
        "DROP DATABASE shop"
      })
  void refusesPreSqlThatWouldUndoAnAllOrNothingLoad(String preSql) {
    assertThatThrownBy(() -> job(Map.of("loadMode", "overwrite", "preSql", preSql)))
        .hasMessageContaining("could not undo");
    assertThat(
            new JobSpec(
                    parameters(
                        Map.of(
                            "loadMode",
                            "atomic",
                            "jdbcUrl",
                            doris.jdbcUrl(),
                            "preSql",
                            "DELETE FROM t2 WHERE t = '; truncate t '")))
                .preSql())
        .hasSize(1);
  }

  @Test
  void letsPreSqlCreateTheDatabaseAndTable() {
    try (JobLoad load =
        job(
            Map.of(
                "jdbcUrl",
                doris.jdbcUrl(),
                "database",
                "fresh",
                "preSql",
                List.of("CREATE DATABASE fresh", "CREATE TABLE fresh.@table (n INT)")))) {
      begin(load);

      assertThat(load.table().columns()).containsExactly("n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "added"})
  void createsTheTableAnewAfterPreSqlDropsIt(String column) {
    JSONObject source =
        JSONObject.of("jdbcUrl", doris.jdbcUrl(), "querySql", "SELECT n FROM shop.audit");
    try (JobLoad load =
        job(
            Map.of(
                "createTable", true, "column", column, "preSql", "DROP TABLE IF EXISTS @table"))) {
      load.begin(new ReaderConfig("mysqlreader", Map.of("username", "root", "connection", source)));
      load.table().newRowWriter().put(7).add();
      load.finish();
    }

    assertThat(cells("SELECT * FROM shop.t")).containsExactly("7");
  }

  @Test
  void refusesToDropATableThatNothingCreates() {
    assertThatThrownBy(() -> job(Map.of("preSql", "DROP TABLE @table")))
        .hasMessageContaining("nothing creates it again");
    job(Map.of("preSql", "USE other; DROP TABLE t")).close();
    job(Map.of("preSql", "DROP TABLE t", "jdbcUrl", doris.jdbcUrl() + "other")).close();
  }

  @Test
  void tellsASchedulerOfAClientThatCannotBeMade(@TempDir Path folder) throws IOException {
    Path summary = folder.resolve("summary.json");
    String caFile = folder.resolve("missing.pem").toString();

    assertThatThrownBy(() -> job(Map.of("caFile", caFile, "summaryFile", summary.toString())))
        .isInstanceOf(DorisException.class);

    assertThat(Files.readString(summary)).contains("\"failed\"", "missing.pem");
  }

  @Test
  void sendsNothingMoreOnceTheJobHasFailed() {
    try (JobLoad load = job(Map.of("column", "id"))) {
      begin(load);
      load.table().newRowWriter().put(1).add();
    }

    assertThat(doris.loads()).isEmpty();
  }

  @Test
  void handsOverEachRowThatDorisSkippedOnce() {
    List<String> dirty = new ArrayList<>();
    doris.sql("CREATE TABLE shop.docs (id INT, doc JSON NOT NULL)");
    try (JobLoad load =
        job(
            Map.of(
                "table", "docs", "badRows", "skip", "loadProps", Map.of("strict_mode", false)))) {
      begin(load);
      load.expectTasks(1);
      RowWriter rows = load.table().newRowWriter();
      IntStream.range(0, 300).forEach(id -> rows.put(id).put(id % 2 == 0 ? "{}" : "{oops").add());
      load.endTask();
      load.skippedByDoris().drain(dirty::add);
      load.skippedByDoris().drain(dirty::add);
    }

    assertThat(dirty).hasSize(150).first().asString().contains("doc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"GMT+8", "Asia/Shanghai", "America/New_York"})
  void showsDatesAsTheDriverReadThem(String zoneId) throws ParseException {
    List<String> moments =
        List.of(
            "0001-01-01 00:00:00.000",
            "1000-01-01 00:00:00.001",
            "1582-10-04 23:59:59.999",
            "1582-10-15 00:00:00.000",
            "1899-12-31 23:59:59.000",
            "1969-12-31 23:59:59.999",
            "1970-01-01 00:00:00.000",
            "1981-03-19 23:59:59.999",
            "1988-07-01 12:00:00.120",
            "9999-12-31 23:59:59.999");
    SimpleDateFormat driver = new SimpleDateFormat("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    driver.setTimeZone(TimeZone.getTimeZone(ZoneId.of(zoneId)));
    WallClock clock = new WallClock(driver.getTimeZone());

    try (JobLoad load = job(Map.of("column", List.of("id", "day", "moment", "clock")))) {
      begin(load);
      RowWriter rows = load.table().newRowWriter();
      for (String moment : moments) {
        Instant instant = driver.parse(moment).toInstant();
        clock.read(
            instant.toEpochMilli(),
            moments.indexOf(moment) % 2 * instant.getLong(ChronoField.NANO_OF_SECOND));
        rows.put(moments.indexOf(moment));
        clock.putDate(rows);
        clock.putDateTime(rows);
        clock.putTime(rows);
        rows.add();
      }
      load.finish();
    }

    assertThat(doris.query("SELECT day, moment, clock FROM shop.t WHERE id >= 0 ORDER BY id"))
        .isEqualTo(
            moments.stream()
                .map(m -> List.of(m.substring(0, 10), m, m.substring(11).replace(".000", "")))
                .toList());
  }
}
