package io.doriswriter.seatunnel;

import static org.apache.seatunnel.api.table.type.BasicType.INT_TYPE;
import static org.apache.seatunnel.api.table.type.BasicType.STRING_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.sink.SaveModeExecuteWrapper;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.common.constants.JobMode;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.apache.seatunnel.core.starter.flink.Starter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The save modes against the sandbox, with the calls that the engine would make. */
class SaveModesTest {
  private static final String SCHEMA = "schema_save_mode";
  private static final String DATA = "data_save_mode";
  private static final String TEMPLATE = "save_mode_create_template";

  private final Socket notListening = new Socket();
  private Sandbox doris = Sandbox.builder().backends(1).start();
  private CatalogTable source = source(List.of("Id"));

  @BeforeEach
  void reservePort() throws IOException {
    notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  @AfterEach
  void stop() throws IOException {
    notListening.close();
    doris.close();
  }

  private static CatalogTable source(List<String> key) {
    TableSchema schema =
        TableSchema.builder()
            .column(PhysicalColumn.of("note", STRING_TYPE, 10L, true, null, "it's ${table}"))
            .column(PhysicalColumn.of("code", STRING_TYPE, 0L, false, null, null))
            .column(PhysicalColumn.of("Id", INT_TYPE, 0L, false, null, null))
            .primaryKey(key.isEmpty() ? null : PrimaryKey.of("pk", key))
            .constraintKey(
                ConstraintKey.of(
                    ConstraintKey.ConstraintType.UNIQUE_KEY,
                    "uk",
                    List.of(ConstraintKey.ConstraintKeyColumn.of("code", null))))
            .build();
    return CatalogTable.of(
        TableIdentifier.of("source", "shop", "t"),
        schema,
        Map.of("rowtype_duplicate_key", "code, note"),
        List.of(),
        "5\" $1");
  }

  private Map<String, Object> block(Object... options) {
    Map<String, Object> block =
        new HashMap<>(Map.of("fenodes", doris.httpAddress(), "username", "root"));
    block.put("query-port", doris.queryPort());
    for (int i = 0; i < options.length; i += 2) {
      block.put((String) options[i], options[i + 1]);
    }
    return block;
  }

  private SaveModes modes(Object... options) {
    return (SaveModes)
        DorisSinkFactory.sink(new SinkSpec(block(options), source))
            .getSaveModeHandler()
            .orElseThrow();
  }

  private void prepare(Object... options) {
    new SaveModeExecuteWrapper(modes(options)).execute();
  }

  private void loadedTable() {
    doris.sql("CREATE DATABASE shop");
    doris.sql(
        "CREATE TABLE shop.t (id INT, note STRING, code STRING) PARTITION BY RANGE(id) (PARTITION a VALUES LESS THAN (10),"
            + " PARTITION b VALUES LESS THAN (20), PARTITION c VALUES LESS THAN (30))"
            + " PROPERTIES ('replication_num' = '1')");
    doris.sql("INSERT INTO shop.t (id) VALUES (1), (11), (21)");
  }

  private void withoutHttpSql() {
    doris.close();
    doris = Sandbox.builder().withoutHttpSql().start();
  }

  private List<String> ids() {
    return doris.query("SELECT id FROM shop.t ORDER BY id").stream().map(r -> r.get(0)).toList();
  }

  private List<String> columns(String table) {
    return doris.query("DESC " + table).stream()
        .map(column -> String.join(" ", column.subList(0, 3)))
        .toList();
  }

  private String ddl() {
    return doris.query("SHOW CREATE TABLE shop.t").get(0).get(1);
  }

  @Test
  void createsAMissingTableOverHttpAlone() {
    prepare("query-port", closedPort());

    assertThat(columns("shop.t"))
        .containsExactly("Id int No", "note varchar(40) Yes", "code text No");
    assertThat(ddl()).contains("UNIQUE KEY(`Id`)", "tag.location.default: 1");
  }

  private int closedPort() {
    return notListening.getLocalPort();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Id,removed"})
  void withoutAWholeKeyRowsMayRepeat(String key) {
    source = source(key.isEmpty() ? List.of() : List.of(key.split(",")));
    prepare();
    assertThat(ddl()).contains("DUPLICATE KEY");
  }

  @Test
  void usesTheQueryPortWhereHttpRunsNoSql() {
    withoutHttpSql();
    loadedTable();
    prepare(SCHEMA, "RECREATE_SCHEMA");
    assertThat(columns("shop.t")).hasSize(3);
  }

  @Test
  void anAppendNeedsOnlyTheLoadPrivilegeAndChangesNothing() {
    loadedTable();
    doris.addUser("loader", "pw", Privilege.LOAD);
    prepare("username", "loader", "password", "pw", "query-port", closedPort(), TEMPLATE, "${x}");

    assertThat(doris.statements()).isNotEmpty().allMatch(sql -> sql.startsWith("DESC"));
    assertThat(ids()).hasSize(3);
  }

  @Test
  void withNoSqlAtAllOnlyAnAppendGoesOn() {
    withoutHttpSql();
    loadedTable();
    int port = closedPort();
    String allow = "sink.allow-unknown-schema";
    assertThatThrownBy(() -> prepare("query-port", port, "sink.max-retries", 0))
        .hasMessageContainingAll("query-port", allow);
    prepare("query-port", port, allow, true);
    prepare("query-port", port, allow, true, SCHEMA, "ERROR_WHEN_SCHEMA_NOT_EXIST");

    assertThatThrownBy(() ->
            prepare("query-port", port, allow, true, DATA, "DROP_DATA", "sink.max-retries", 0))
        .hasMessageContainingAll("Cannot empty table shop.t", "over JDBC");
    assertThat(ids()).hasSize(3);
  }

  @Test
  void ridesOutAnOutageAndALostReply() {
    withoutHttpSql();
    SaveModes modes = modes("sink.max-retries", 20);
    doris.onNextStatement("CREATE DATABASE", Fault.COMMIT_THEN_DISCONNECT);
    doris.stopFrontend();
    CompletableFuture<Void> back =
        CompletableFuture.runAsync(
            doris::startFrontend, CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS));
    modes.handleSaveMode();
    back.join();
    assertThat(ids()).isEmpty();
  }

  @Test
  void aMissingTableIsAnErrorOrIgnoredIfAskedFor() {
    assertThatThrownBy(() -> prepare(SCHEMA, "error_when_schema_not_exist"))
        .hasMessageContaining("shop.t does not exist");
    doris.stopFrontend();
    prepare(SCHEMA, "IGNORE");
    assertThat(doris.query("SHOW DATABASES")).doesNotContain(List.of("shop"));
  }

  @Test
  void aRestoredJobKeepsItsRowsButGetsAMissingTable() {
    loadedTable();
    modes(SCHEMA, "RECREATE_SCHEMA", DATA, "DROP_DATA").handleSchemaSaveModeWithRestore();
    modes(SCHEMA, "RECREATE_SCHEMA", "table", "added").handleSchemaSaveModeWithRestore();

    assertThat(ids()).hasSize(3);
    assertThat(columns("shop.added")).hasSize(3);
  }

  @Test
  void dropDataEmptiesTheLoadedPartitionsOrElseAll() {
    loadedTable();
    prepare(DATA, "DROP_DATA", "doris.config", Map.of("Partitions", " a, c"));
    assertThat(ids()).containsExactly("11");
    prepare(DATA, "DROP_DATA");
    assertThat(ids()).isEmpty();
  }

  @Test
  void dropDataTakesAListOfPartitions() {
    loadedTable();
    prepare(DATA, "DROP_DATA", "doris.config", Map.of("partitions", List.of("a", "c")));
    assertThat(ids()).containsExactly("11");
  }

  @Test
  void customSqlCannotUndoAnAllOrNothingLoad() {
    assertThatThrownBy(() ->
            modes(
                DATA,
                "CUSTOM_PROCESSING",
                "custom_sql",
                "--daily\nTRUNCATE TABLE t",
                "sink.load-mode",
                "atomic"))
        .hasMessageContaining("custom_sql removes the table's rows");
    modes(DATA, "CUSTOM_PROCESSING", "custom_sql", "TRUNCATE TABLE t2", "sink.load-mode", "atomic");
  }

  @Test
  void aTableThatCustomSqlDropsIsCreatedAnew() {
    loadedTable();
    prepare(DATA, "CUSTOM_PROCESSING", "custom_sql", "DROP TABLE t");
    assertThat(columns("shop.t")).first().isEqualTo("Id int No");
  }

  @Test
  void customSqlKeepsTheRowsOfATableThatTheJobCannotLoad() {
    loadedTable();
    doris.sql("ALTER TABLE shop.t DROP COLUMN note");

    assertThatThrownBy(() -> prepare(DATA, "CUSTOM_PROCESSING", "custom_sql", "TRUNCATE TABLE t"))
        .hasMessageContaining("no column `note`");
    assertThat(ids()).hasSize(3);
  }

  @Test
  void dropDataKeepsTheRowsOfATableThatTheJobCannotLoad() {
    loadedTable();
    doris.sql("ALTER TABLE shop.t DROP COLUMN note");

    assertThatThrownBy(() -> prepare(DATA, "DROP_DATA")).hasMessageContaining("no column `note`");
    assertThat(ids()).hasSize(3);
  }

  @Test
  void rowsAreAnErrorIfAskedFor() {
    loadedTable();
    assertThatThrownBy(() -> prepare(DATA, "ERROR_WHEN_DATA_EXISTS"))
        .hasMessageContaining("shop.t has rows");
    doris.sql("TRUNCATE TABLE shop.t");
    prepare(DATA, "ERROR_WHEN_DATA_EXISTS");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void customSqlRunsInTheDefaultDatabase(boolean jdbc) {
    loadedTable();
    Map<String, Object> block =
        block(
            DATA,
            "CUSTOM_PROCESSING",
            "database",
            "other",
            "default-database",
            "shop",
            "custom_sql",
            "-- don't; keep\r\nDELETE FROM t WHERE id = 1 AND ';' = ';';\r\n/* ; */ DELETE FROM t WHERE id = 21;\r\n");
    if (!jdbc) {
      block.put("query-port", closedPort());
    }
    DorisSinkFactory.sink(new SinkSpec(block, source))
        .getSaveModeHandler()
        .orElseThrow()
        .handleSaveMode();
    assertThat(ids()).containsExactly("11");
  }

  @Test
  void customSqlWhoseReplyIsLostIsNotRepeated() {
    loadedTable();
    doris.onNextStatement("INSERT", Fault.COMMIT_THEN_DISCONNECT);
    assertThatThrownBy(
            () -> prepare(DATA, "CUSTOM_PROCESSING", "custom_sql", "INSERT INTO t (id) VALUES (2)"))
        .hasMessageContaining("INSERT INTO t");
    assertThat(ids()).containsExactly("1", "2", "11", "21");
  }

  @Test
  void fillsInATemplate() {
    prepare(
        TEMPLATE,
        """
        -- The shop's (copy)
        CREATE TABLE IF NOT EXISTS `${database}`.${table_name} (
          ${rowtype_primary_key}, ${rowtype_unique_key}, id,
          tags MAP<STRING,DECIMAL(5,2)> COMMENT 'a, (b',
          ${rowtype_fields},
          INDEX i (note) USING INVERTED
        ) ENGINE=OLAP UNIQUE KEY (${rowtype_primary_key}, ${rowtype_unique_key})
        COMMENT "${comment}"
        DISTRIBUTED BY HASH (${rowtype_primary_key}) PROPERTIES ("replication_num" = "1");
        """);

    assertThat(columns("shop.t"))
        .containsExactly(
            "Id int No",
            "code varchar(65533) No",
            "tags map<text,decimal(5,2)> Yes",
            "note varchar(40) Yes");
    assertThat(doris.query("SHOW TABLE STATUS FROM shop").get(0)).contains("5\" $1");
    assertThat(doris.query("SHOW FULL COLUMNS FROM shop.t").get(3)).contains("it's ${table}");
  }

  @Test
  void aTemplateMayLeaveNoFieldsAndNameNoDatabase() {
    prepare(
        TEMPLATE,
        "CREATE TABLE ${table} (${rowtype_duplicate_key}, `Id` BIGINT, ${rowtype_fields})"
            + " DUPLICATE KEY(${rowtype_duplicate_key}) PROPERTIES ('replication_num' = '1')");
    assertThat(columns("shop.t"))
        .containsExactly("code varchar(65533) No", "note varchar(40) Yes", "Id bigint Yes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CREATE TABLE t (${rowtype_primary_key}) | the source has no such key",
        "CREATE TABLE t (nope, ${rowtype_fields}) | gives column nope no type",
        "CREATE TABLE ${tabel} (${rowtype_fields}) | ${tabel} where it cannot be filled in"
      })
  void aTemplateThatDoesNotFitCostsNoTable(String template, String message) {
    loadedTable();
    source = source(List.of());
    assertThatThrownBy(() -> prepare(SCHEMA, "RECREATE_SCHEMA", TEMPLATE, template))
        .hasMessageContaining(message);
    assertThat(ids()).hasSize(3);
  }

  @Test
  void namesGoToLowerCaseIfAskedFor() {
    prepare("table.identifier", "Shop.Orders", "table", "ignored", "case_sensitive", false);
    assertThat(columns("Shop.orders")).first().isEqualTo("id int No");
  }

  @ParameterizedTest
  @CsvSource({
    "schema_save_mode, RECREATE_SCHEMA, atomic, removes the table's rows",
    "data_save_mode, DROP_DATA, OVERWRITE, removes the table's rows",
    "data_save_mode, DROP_DATA, over-write, removes the table's rows",
    "data_save_mode, CUSTOM_PROCESSING, append, needs custom_sql",
    "schema_save_mode, CREATE, append, must be one of"
  })
  void refusesModesThatCannotWork(String key, String mode, String loadMode, String message) {
    assertThatThrownBy(() -> modes(key, mode, "sink.load-mode", loadMode))
        .hasMessageContaining(message);
  }

  private List<DorisSink> sinks(JobMode mode, int count, Object... options) {
    JobContext job = new JobContext().setJobMode(mode);
    List<DorisSink> sinks =
        Stream.generate(() -> DorisSinkFactory.sink(new SinkSpec(block(options), source)))
            .limit(count)
            .toList();
    sinks.forEach(sink -> sink.setJobContext(job));
    return sinks;
  }

  @ParameterizedTest
  @CsvSource({"BATCH, 1, UNIQUE", "BATCH, 2, DUPLICATE", "STREAMING, 2, UNIQUE"})
  void tablesThatAreCopiedIntoOneKeepRowsWithEqualKeys(JobMode mode, int count, String model) {
    for (DorisSink sink : sinks(mode, count, SCHEMA, "RECREATE_SCHEMA")) {
      SerializationUtils.<DorisSink>deserialize(SerializationUtils.serialize(sink))
          .getSaveModeHandler()
          .orElseThrow()
          .handleSaveMode();
    }
    assertThat(ddl()).contains(model + " KEY");
  }

  @Test
  void onFlinkOnlyABatchJobMayRemoveRows() {
    loadedTable();
    DorisSink streaming = sinks(JobMode.STREAMING, 1, DATA, "DROP_DATA").get(0);
    assertThatThrownBy(() -> Starter.call(streaming::getSaveModeHandler))
        .hasMessageContaining("On Flink");

    DorisSink batch = sinks(JobMode.BATCH, 1, DATA, "DROP_DATA").get(0);
    Starter.call(() -> batch.getSaveModeHandler().orElseThrow().handleSaveMode());
    assertThat(ids()).isEmpty();
  }

  private String check(Object... options) {
    Map<String, Object> block = block(options);
    block.put("table.identifier", "shop.t");
    List<String> report = new ArrayList<>();
    SinkCheck.run(block, false, report::add);
    return String.join("\n", report);
  }

  @Test
  void aCheckSaysWhatTheModesWouldDoAndDoesNone() {
    assertThat(check()).contains("The job will create it");
    assertThatThrownBy(() -> check(SCHEMA, "IGNORE")).hasMessageContaining("Cannot open table");
    loadedTable();
    assertThat(check(SCHEMA, "RECREATE_SCHEMA")).contains("will drop shop.t");
    assertThat(check(DATA, "DROP_DATA")).contains("will first empty shop.t");
    assertThatThrownBy(() -> check(DATA, "ERROR_WHEN_DATA_EXISTS"))
        .hasMessageContaining("has rows");
    assertThat(ids()).hasSize(3);
  }

  @Test
  void aCheckOfATableNamedAfterTheSourceTriesThePortsThatTheJobNeeds() {
    doris.addUser("loader", "pw", Privilege.LOAD);
    List<String> report = new ArrayList<>();
    SinkCheck.run(
        block("query-port", closedPort(), "username", "loader", "password", "pw"),
        false,
        report::add);
    assertThat(report).last().asString().contains("the login works");

    for (Map<String, Object> wrong :
        List.of(
            block("fenodes", "127.0.0.1:" + closedPort()),
            block("password", "wrong"),
            block("query-port", closedPort(), "sink.load-mode", "atomic"))) {
      assertThatThrownBy(() -> SinkCheck.run(wrong, false, line -> {}))
          .isInstanceOf(DorisException.class);
    }
  }
}
