package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values of key and sequence columns, where an altered value merges or reorders rows. */
class KeyValuesTest {
  private static final String SEQUENCE_HEADER = "function_column.sequence_col";

  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATETIME    | UNIQUE KEY(id, ts)    | 2024-03-01 09:15:00.000001
          DATETIME(6) | UNIQUE KEY(id, ts)    | 2024-03-01 09:15:00.000000001
          TIMESTAMPTZ | UNIQUE KEY(id, ts)    | 2024-03-01 09:15:00.5
          DATETIME(3) | AGGREGATE KEY(id, ts) | 2024-03-01 09:15:00.0001
          """)
  void rejectsAKeyThatWouldBeTruncatedUnlessAllowed(String type, String model, String time) {
    rig.table("t", "id INT, ts " + type, model, "");
    Object[][] rows = {row(1, "2024-03-01 09:15:00.000"), row(1, time)};

    assertThatThrownBy(() -> rig.load(rig.settings(), "", rows))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("`ts`", time, "allowTimeTruncation");
    rig.load(rig.settings().set(Options.ALLOW_TIME_TRUNCATION, true), "", rows);

    assertThat(rig.count()).isOne();
  }

  @Test
  void truncatesTheSortKeyOfADuplicateTable() {
    rig.table("t", "id INT, ts DATETIME", "DUPLICATE KEY(id, ts)", "");

    rig.load(rig.settings(), "", row(1, "2024-03-01 09:15:00.9"));

    assertThat(rig.column("ts")).containsExactly("2024-03-01 09:15:00");
  }

  @Test
  void rejectsTheSecondInstantOfARepeatedHourInAKey() {
    rig.table("t", "id INT, ts DATETIME", "UNIQUE KEY(id, ts)", "");
    Settings.Builder settings = rig.settings().header("timezone", "America/New_York");

    rig.load(settings, "", row(1, Instant.parse("2026-11-01T05:30:00Z")));

    assertThat(rig.column("ts")).containsExactly("2026-11-01 01:30:00");
    assertThatThrownBy(() -> rig.load(settings, "", row(1, "2026-11-01T01:30:00-05:00")))
        .hasMessageContainingAll("same local time", "allowTimeTruncation");
  }

  @Test
  void rejectsTheKeySeparatorOnlyWhereItMergesKeys() {
    String columns = "a VARCHAR(9), id VARCHAR(9)";
    Object[][] rows = {row("a", "b\2c"), row("a\2b", "c")};
    rig.table("t", columns, "UNIQUE KEY(a, id)", "");

    rig.load(rig.settings().header("strict_mode", "false"), "", rows);
    assertThat(rig.count()).as("rows after an unchecked load").isOne();
    assertThatThrownBy(() -> rig.load(rig.settings(), "", rows))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("`a`", "0x02", "merge-on-write");

    rig.doris().sql("DROP TABLE t");
    rig.table("t", columns, "UNIQUE KEY(a, id)", ", 'enable_unique_key_merge_on_write' = 'false'");
    rig.load(rig.settings(), "", rows);
    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void rejectsAMappedSequenceValueThatWouldBeTruncatedOrInvented() {
    rig.table(
        "t",
        "id INT, ts DATETIME NOT NULL",
        "UNIQUE KEY(id)",
        ", '" + SEQUENCE_HEADER + "' = 'ts'");

    assertThatThrownBy(() -> rig.load(rig.settings(), "", row(1, "2024-03-01 09:15:00.9")))
        .hasMessageContaining("allowTimeTruncation");
    TableWriter writer = rig.writer(rig.settings().set(Options.DELETES, true));
    assertThatThrownBy(() -> writer.row().set("id", 1).set("ts", null).delete())
        .hasMessageContainingAll("`ts`", "NOT NULL");
  }

  /** The field is either only the sequence value, or is also stored in a column of {@code type}. */
  @ParameterizedTest
  @CsvSource({
    "INT,,5,abc,is not a number",
    "INT,,5,3000000000,out of range",
    "INT,STRING,5.0,abc,is not a number",
    "INT,STRING,5,1e3,must be written as 1000",
    "INT,BIGINT,5,3000000000,out of range",
    "DATETIME,DATE,2024-03-01,soon,is not a date",
    "DATETIME,DATETIME(6),2024-03-01 09:15:00,2024-03-01 09:15:00.5,allowTimeTruncation"
  })
  void checksTheFieldOfAHiddenSequenceColumn(
      String sequenceType, String type, String valid, String invalid, String reason) {
    rig.table(
        "t",
        "id INT, v STRING" + (type == null ? "" : ", version " + type),
        "UNIQUE KEY(id)",
        ", 'function_column.sequence_type' = '" + sequenceType + "'");
    Settings.Builder settings = rig.settings().header(SEQUENCE_HEADER, "version");

    rig.load(settings, "id,v,version", row(1, "first", valid));

    assertThatThrownBy(() -> rig.load(settings, "id,v,version", row(1, "second", invalid)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("`version`", reason);
    assertThat(rig.column("v")).containsExactly("first");
  }

  @Test
  void aDeleteByNameMustSetANullableSequenceColumn() {
    rig.table(
        "t",
        "id INT, version INT",
        "UNIQUE KEY(id)",
        ", 'function_column.sequence_col' = 'version'");
    rig.load(rig.settings(), "", Rig.row(1, 5));
    TableWriter writer = rig.writer(rig.settings().set(Options.DELETES, true));

    assertThatThrownBy(() -> writer.row().set("id", 1).delete())
        .hasMessageContaining("does not set its sequence column `version`");
    writer.row().set("id", 1).set("version", 5).delete();
    writer.close();

    assertThat(rig.count()).isZero();
  }
}
