package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each Stream Load header keeps its meaning, with the body that we send. */
class HeadersTest {
  @RegisterExtension final Rig rig = new Rig();

  /** Runs a test for both formats. */
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  @interface InBothFormats {}

  @InBothFormats
  void matchesNamesWhateverTheirCaseQuotingOrScript(String format) {
    rig.duplicateTable("shop_id INT, `城市` STRING, `key` INT, `a-b` INT");

    rig.load(rig.settings(format), "城市,`SHOP_ID`,Id,key,a-b", row("上海", 7, 1, 8, 9));

    assertThat(rig.rows("*")).containsExactly("1|7|上海|8|9");
  }

  @Test
  void reportsEveryColumnProblemBeforeTheFirstRow() {
    rig.table("t", "id INT, u BITMAP BITMAP_UNION", "AGGREGATE KEY(id)", "");

    assertThatThrownBy(() -> rig.writer(rig.settings(), "id", "nmae", "ID", "u"))
        .hasMessageContainingAll(
            "no column `nmae`", "`id` is listed twice", "`u`=to_bitmap(`u`)", "[id, u]");
  }

  @InBothFormats
  void addsExpressionsAndConstantsToTheFieldList(String format) {
    rig.duplicateTable("v STRING, origin STRING, twice INT");

    rig.load(
        rig.settings(format).header("columns", "ORIGIN = 'a,b=c',\n twice=id*2, v=concat(v, '!')"),
        "",
        row(4, "x"));

    assertThat(rig.rows("*")).containsExactly("4|x!|a,b=c|8");
  }

  @InBothFormats
  void buildsBitmapsAndHllsFromExpressions(String format) {
    rig.table("t", "id INT, uv BITMAP BITMAP_UNION, h HLL HLL_UNION", "AGGREGATE KEY(id)", "");

    rig.load(
        rig.settings(format).header("columns", "id,u,uv=to_bitmap(u),h=hll_hash(u)"),
        "id,user_id",
        row(1, 5),
        row(1, 6),
        row(1, 5));

    assertThat(rig.rows("bitmap_to_string(uv), hll_cardinality(h)")).containsExactly("5,6|2");
  }

  @Test
  void readsAFullHeaderByPositionInCsvAndByNameInJson() {
    rig.duplicateTable("a STRING, b STRING");

    rig.load(rig.settings("csv").header("columns", "id,b,a"), "id,a,b", row(1, "A", "B"));
    rig.load(rig.settings("json").header("columns", "b,id"), "id,a,b", row(2, "A", "B"));

    assertThat(rig.rows("*")).containsExactly("1|B|A", "2|null|B");
    assertThatThrownBy(() -> rig.writer(rig.settings().header("columns", "id,a"), "id", "a", "b"))
        .hasMessageContaining("names 2 fields, but each row has 3");
  }

  @Test
  void followsJsonPaths() {
    rig.duplicateTable("a STRING, b STRING");
    Settings.Builder settings =
        rig.settings("json").header("jsonpaths", "[\"$.no\", \"$.y\", \"$.x\"]");

    rig.load(settings, "x,y,no,extra", row("X", "Y", 1, "dropped"));
    rig.load(settings.header("columns", "id,b,t,a=concat(t,t)"), "x,y,no", row("X", "Y", 2));

    assertThat(rig.rows("*")).containsExactly("1|Y|X", "2|XX|Y");
    assertThatThrownBy(() -> rig.writer(settings, "x", "y", "number")).hasMessageContaining("$.no");
  }

  @InBothFormats
  void countsRowsThatWhereLeavesOut(String format) {
    rig.duplicateTable("v STRING");

    LoadSummary summary =
        rig.load(rig.settings(format).header("where", "id > 2"), "", Rig.numbered(5));

    assertThat(rig.column("id")).containsExactly("3", "4", "5");
    assertThat(summary.loadedRows()).isEqualTo(3);
    assertThat(summary.unselectedRows()).isEqualTo(2);
  }

  @Test
  void keepsToTheNamedPartitions() {
    rig.table(
        "t", "id INT, v STRING",
        "DUPLICATE KEY(id) PARTITION BY RANGE(id) (PARTITION p1 VALUES LESS THAN ('3'), PARTITION p2 VALUES LESS THAN ('9'))",
            "");
    Settings.Builder first = rig.settings().header("partitions", "p1");

    rig.load(first, "", Rig.numbered(2));

    assertThatThrownBy(() -> rig.load(first, "", Rig.numbered(3)))
        .hasMessageContaining("no partition");
    assertThat(rig.count()).isEqualTo(2);
  }

  @InBothFormats
  void deletesByConditionBySignAndByCall(String format) {
    rig.uniqueTable("v STRING");
    rig.load(rig.settings(format), "", Rig.numbered(5));

    rig.load(
        rig.settings(format).header("merge_type", "MERGE").header("delete", "op='D'"),
        "id,v,op",
        row(1, "", "D"),
        row(5, "new", "U"));
    rig.load(
        rig.settings(format).header("hidden_columns", "__DORIS_DELETE_SIGN__"),
        "id,v,__doris_delete_sign__",
        row(2, "", 1));
    try (TableWriter writer = rig.writer(rig.settings(format).set(Options.DELETES, true))) {
      RowWriter rows = writer.newRowWriter();
      rows.put(3).putNull().delete();
      rows.put(6).put("six").add();
    }

    assertThat(rig.rows("*")).containsExactly("4|v4", "5|new", "6|six");
  }

  @Test
  void neverLoadsADeleteAsAnInsert() {
    rig.duplicateTable("v STRING");
    RowWriter rows = rig.writer(rig.settings()).newRowWriter();

    assertThatThrownBy(() -> rows.put(1).put("a").delete())
        .hasMessageContaining("deletes option is off");
    assertThatThrownBy(() -> rig.writer(rig.settings().set(Options.DELETES, true)))
        .hasMessageContaining("no unique key");
  }

  @InBothFormats
  void letsTheSequenceColumnDecide(String format) {
    rig.table(
        "t", "id INT, v STRING", "UNIQUE KEY(id)", ", 'function_column.sequence_type' = 'int'");

    rig.load(
        rig.settings(format).header("function_column.sequence_col", "version"),
        "id,v,version",
        row(1, "new", 9),
        row(1, "old", 3));

    assertThat(rig.column("v")).containsExactly("new");
  }

  @InBothFormats
  void updatesOnlyTheListedColumnsAndStillChecksValues(String format) {
    rig.start(Sandbox.builder().version(DorisVersion.V2_1)); // Its strict mode refuses new keys.
    rig.uniqueTable("v STRING, score INT, doc JSON, day DATE");
    rig.load(rig.settings(format), "id,v,score", row(1, "kept", 1));
    Settings.Builder partial = rig.settings(format).header("partial_columns", "TRUE");

    rig.load(partial, "ID,SCORE", row(1, 2), row(2, 3));

    assertThat(rig.rows("id, v, score")).containsExactly("1|kept|2", "2|null|3");
    assertThatThrownBy(() -> rig.load(partial, "id,doc", row(1, "{a:1}")))
        .hasMessageContaining("not valid JSON");
    assertThatThrownBy(() -> rig.load(partial, "id,day", row(1, "soon")))
        .hasMessageContaining("not a date");
  }

  @ParameterizedTest
  @EnumSource(DorisVersion.class)
  void aFixedColumnUpdateKeepsTheOtherColumnsOnEveryVersion(DorisVersion version) {
    rig.start(Sandbox.builder().version(version));
    rig.uniqueTable("a INT, b INT");
    rig.load(rig.settings(), "", row(1, 1, 1));

    rig.load(
        rig.settings().header("unique_key_update_mode", "UPDATE_FIXED_COLUMNS"), "id,a", row(1, 2));

    assertThat(rig.rows("id, a, b")).containsExactly("1|2|1");
  }

  @Test
  void rejectsAnUpdateModeThatVersionsWouldReadDifferently() {
    assertThatThrownBy(() -> Settings.builder().header("unique_key_update_mode", "FIXED").build())
        .hasMessageContaining("must be UPSERT");
    assertThatThrownBy(() ->
            Settings.builder()
                .header("unique_key_update_mode", "UPSERT")
                .header("partial_columns", "true")
                .build())
        .hasMessageContaining("contradicts partial_columns");
  }

  @Test
  void alwaysSendsZoneTimeoutAndStrictModeAndPassesOtherHeadersOn() {
    rig.duplicateTable("v STRING");

    rig.load(
        rig.settings()
            .header("Exec_Mem_Limit", "1073741824")
            .header("label", "mine")
            .header("time_zone", "Z"),
        "",
        row(1, "a"));

    assertThat(rig.lastHeaders())
        .containsEntry("exec_mem_limit", "1073741824")
        .containsEntry("timezone", "+00:00")
        .containsEntry("timeout", "300")
        .containsEntry("strict_mode", "true");
    assertThat(rig.labels().get(0)).startsWith("doris_writer_");
  }

  @ParameterizedTest
  @CsvSource({"GMT+8,+08:00", "UTC,+00:00", "CST,Asia/Shanghai", "Japan,Asia/Tokyo"})
  void spellsTheZoneAsDorisTakesIt(String given, String sent) {
    rig.duplicateTable("v STRING");

    rig.load(rig.settings().header("timezone", given), "", row(1, "a"));

    assertThat(rig.lastHeaders()).containsEntry("timezone", sent);
  }

  @Test
  void givesOmittedColumnsTheirDefaultsAndNumbers() {
    rig.table(
        "t",
        "id BIGINT NOT NULL AUTO_INCREMENT, v STRING, n INT DEFAULT '7'",
        "DUPLICATE KEY(id)",
        "");

    rig.load(rig.settings(), "id,v", row(null, "a"));

    assertThat(rig.rows("*")).containsExactly("1|a|7");
  }

  @Test
  void readsTheSchemaOfATableWithMoreThanAThousandColumns() {
    rig.duplicateTable(
        IntStream.range(0, 1100).mapToObj(i -> "c" + i + " INT").collect(Collectors.joining(",")));

    assertThat(rig.writer(rig.settings()).columns()).hasSize(1101);
  }

  @Test
  void refusesAColumnsHeaderThatDropsEveryField() {
    rig.table("few", "id INT, v STRING", "DUPLICATE KEY(id)", "");
    DorisClient client = rig.client(rig.settings().header("columns", "a,b"));

    assertThatThrownBy(() -> client.writer("shop", "few"))
        .hasMessageContaining("names none of its columns");
  }
}
