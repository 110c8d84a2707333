package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.sql.JdbcSql;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A writer opens only with the table's schema, and on a release that stores its rows correctly. */
@Timeout(30)
class SchemaReadingTest {
  @RegisterExtension final Rig rig = new Rig();

  static List<Fault> listTransientFaults() {
    return List.of(
        Fault.http(200, "{\"code\":1,\"data\":\"Failed to execute sql: Too many connections\"}"),
        Fault.http(404, "Not Found"),
        Fault.http(408, "Request Timeout"),
        Fault.http(200, "{\"code\":0,\"data\":{\"meta\":[],\"data\":[]}}"));
  }

  @ParameterizedTest
  @MethodSource("listTransientFaults")
  void retriesTheSchemaQueryAndStillChecksValues(Fault fault) {
    rig.duplicateTable("n INT");
    rig.doris().onNextStatement("^DESC", fault);

    assertThatThrownBy(() -> rig.load(rig.settings(), "id,n", row(1, "3.7")))
        .isInstanceOf(BadRowException.class);
    assertThat(rig.count()).isZero();
  }

  @ParameterizedTest
  @MethodSource("listTransientFaults")
  void failsOnceTheRetriesAreExhausted(Fault fault) {
    rig.duplicateTable("n INT");
    rig.doris().onNextStatement("^DESC", fault);
    rig.doris().onNextStatement("^DESC", fault);
    Settings.Builder settings = rig.settings().set(Options.MAX_RETRIES, 0);

    assertThatThrownBy(() -> rig.writer(settings, "id", "n"))
        .hasMessageContainingAll("nothing was loaded", "jdbcUrl", "allowUnknownSchema");
    assertThatThrownBy(() -> rig.client(settings).tables().presence("shop", "t"))
        .hasMessageContaining("cannot be read");
  }

  @Test
  void fallsBackToJdbcAndRetriesBothRoutes() {
    rig.duplicateTable("n INT");
    rig.doris().onNextStatement("^DESC", Fault.http(404, "Not Found"));
    rig.doris().onNextStatement("^DESC", Fault.DISCONNECT_MID_BODY);
    rig.doris().onNextStatement("^DESC", Fault.http(404, "Not Found"));

    assertThat(rig.writer(rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl())).columns())
        .containsExactly("id", "n");
  }

  /** The default retries would outlast the test's timeout. */
  @Test
  void failsWithoutRetriesWhereSqlIsPermanentlyDenied() {
    rig.start(Sandbox.builder().withoutHttpSql());
    rig.duplicateTable("n INT");
    Settings.Builder backendsOnly =
        rig.settings().frontends().set(Options.BACKENDS, rig.doris().backendAddresses());

    assertThatThrownBy(() -> rig.writer(rig.settings(), "id", "n"))
        .hasMessageContainingAll("ADMIN", "enable_all_http_auth", "jdbcUrl", "allowUnknownSchema");
    assertThatThrownBy(() -> rig.writer(rig.settings().set(Options.JDBC_URL, "jdbc:none://fe/")))
        .hasMessageContainingAll("No JDBC driver", "allowUnknownSchema");
    assertThatThrownBy(() -> rig.writer(backendsOnly, "id", "n"))
        .hasMessageContainingAll("No FE address", "allowUnknownSchema");
    assertThat(rig.client(rig.settings()).tables().presence("shop", "t"))
        .isEqualTo(Tables.Presence.UNKNOWN);

    rig.load(rig.settings().set(Options.ALLOW_UNKNOWN_SCHEMA, true), "id,n", row(1, 2));
    assertThat(rig.rows("*")).containsExactly("1|2");
  }

  @Test
  void readsTheSchemaOverTheJdbcUrlOfAWriter() {
    rig.start(Sandbox.builder().withoutHttpSql());
    rig.duplicateTable("n INT");
    Settings writerSettings = rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl()).build();

    assertThat(rig.client(rig.settings()).writer("shop", "t", List.of(), writerSettings).columns())
        .containsExactly("id", "n");
  }

  @Test
  void readsTheWriteModeAndSequenceColumnOfUniqueTablesOnly() {
    String columns = "id INT, ts DATETIME(3)";
    rig.table("mapped", columns, "UNIQUE KEY(id)", ", 'function_column.sequence_col' = 'ts'");
    rig.table(
        "hidden",
        columns,
        "UNIQUE KEY(id)",
        ", 'function_column.sequence_type' = 'BIGINT', 'enable_unique_key_merge_on_write' = 'false'");
    rig.table("plain", columns, "DUPLICATE KEY(id)", "");

    assertThat(readSchema("plain").getSequenceColumn()).isNull();
    assertThat(rig.doris().statements()).noneMatch(sql -> sql.startsWith("SHOW"));
    TableSchema mapped = readSchema("mapped");
    assertThat(mapped.isMergeOnWrite()).isTrue();
    assertThat(mapped.getSequenceColumn()).isSameAs(mapped.column("ts"));
    TableSchema hidden = readSchema("hidden");
    assertThat(hidden.isMergeOnWrite()).isFalse();
    assertThat(hidden.getSequenceColumn().type().name()).isEqualTo("bigint");
    assertThat(hidden.getServerVersion()).hasToString("4.1.5");
  }

  private TableSchema readSchema(String table) {
    Settings settings = rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl()).build();
    return new SchemaReader(new JdbcSql(settings), null, settings)
        .read(new TableName("shop", table));
  }

  @Test
  void readsTheDecimalPrecisionThatDoris20OmitsFromDesc() {
    rig.start(Sandbox.builder().version(DorisVersion.V2_0));
    rig.duplicateTable("price DECIMAL(9,2), quantity DECIMAL(5,0)");
    assertThat(rig.doris().query("DESC t").get(1).get(1)).isEqualTo("decimal");

    rig.load(rig.settings(), "", row(1, "9.50", 12345));

    assertThatThrownBy(() -> rig.load(rig.settings(), "", row(2, "1", 1234567)))
        .isInstanceOf(BadRowException.class);
    assertThat(rig.rows("*")).containsExactly("1|9.50|12345");
  }

  private void setVersion(String version) {
    rig.doris().sql("SET GLOBAL version_comment = 'Doris version doris-" + version + "-rc01-1a2b'");
  }

  @ParameterizedTest
  @CsvSource({"2.1.10,is 2.1.10", "3.0.8,is 3.0.8", "0.0.0,allowUnknownSchema"})
  void rejectsFlexibleUpdatesWhereTheyMayOverwriteWholeRows(String version, String expected) {
    rig.uniqueTable("a INT, b INT");
    setVersion(version);
    Settings.Builder flexible =
        rig.settings("json").header("unique_key_update_mode", "UPDATE_FLEXIBLE_COLUMNS");

    assertThatThrownBy(() -> rig.writer(flexible, "id", "a"))
        .hasMessageContainingAll("needs Doris 3.1", expected);
    setVersion("3.1.0");
    assertThat(rig.writer(flexible, "id", "a").columns()).containsExactly("id", "a");
  }

  @ParameterizedTest
  @CsvSource({"2.0.13,2.0.14", "2.1.5,2.1.6", "3.0.0,3.0.1"})
  void rejectsNestedTextOnReleasesThatDoubleItsBackslashes(String affected, String fixed) {
    rig.duplicateTable("paths ARRAY<STRING>, sizes STRUCT<text:INT>");
    setVersion(affected);

    rig.writer(rig.settings(), "id", "sizes");
    assertThat(rig.doris().statements()).noneMatch(sql -> sql.contains("version_comment"));
    assertThatThrownBy(() -> rig.writer(rig.settings()))
        .hasMessageContainingAll("Doris " + affected, "column paths", "allowUnknownSchema");
    assertThat(rig.writer(rig.settings().set(Options.ALLOW_UNKNOWN_SCHEMA, true)).columns())
        .contains("paths");
    setVersion(fixed);
    assertThat(rig.writer(rig.settings()).columns()).contains("paths");
  }
}
