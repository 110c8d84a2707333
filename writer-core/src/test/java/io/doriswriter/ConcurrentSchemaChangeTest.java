package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A schema change during a job fails it only if the change can alter the job's values. */
@Timeout(30)
class ConcurrentSchemaChangeTest {
  private static final Fault BAD_GATEWAY = Fault.http(502, "Bad Gateway");

  @RegisterExtension final Rig rig = new Rig();

  private void recreateTable(String columns) {
    rig.doris().sql("DROP TABLE t");
    rig.duplicateTable(columns);
  }

  private static TableWriter addRow(TableWriter writer, String value) {
    writer.newRowWriter().put(1).put(value).add();
    return writer;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATETIME              | DATETIME(6)           | 2027-01-01 09:15:00.123456
          DATETIME(6)           | DATETIME(3)           | 2027-01-01 09:15:00.123456
          DATETIME              | DATE                  | 2027-01-01 09:15:00
          DECIMAL(10,4)         | DECIMAL(10,2)         | 1.2345
          DECIMAL(10,2)         | DECIMAL(10,4)         | 1.5
          DECIMAL(10,0)         | INT                   | 1
          DECIMAL(10,2)         | BIGINT                | 1.5
          BIGINT                | DOUBLE                | 9007199254740993
          FLOAT                 | DOUBLE                | 0.12345678901234567
          INT                   | STRING                | 007
          STRING                | VARCHAR(10)           | a
          VARCHAR(10)           | CHAR(10)              | a
          INT                   | INT NOT NULL          | 1
          ARRAY<DECIMAL(10,4)>  | ARRAY<DECIMAL(10,2)>  | [1.2345]
          STRUCT<a:INT,b:INT>   | STRUCT<b:INT,a:INT>   | {"a":1,"b":2}
          """)
  void failsAfterAChangeThatCanAlterAValue(String before, String after, String value) {
    rig.duplicateTable("v " + before);
    TableWriter writer = rig.writer(rig.settings().set(Options.BAD_ROWS, BadRows.SKIP));
    recreateTable("v " + after);

    assertThatThrownBy(addRow(writer, value)::flush)
        .isInstanceOf(LoadFailedException.class)
        .hasMessageContainingAll("v changed from", "allowUnknownSchema");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VARCHAR(10)   | VARCHAR(20)       | abc                 | abc
          CHAR(10)      | STRING            | abc                 | abc
          INT           | BIGINT            | 7                   | 7
          INT           | DECIMAL(12,2)     | 7                   | 7.00
          DECIMAL(10,2) | DECIMAL(12,4)     | 1.25                | 1.2500
          DATE          | DATETIME          | 2027-01-01          | 2027-01-01 00:00:00
          DATETIME      | DATETIME(3)       | 2027-01-01 09:15:00 | 2027-01-01 09:15:00.000
          INT NOT NULL  | INT               | 7                   | 7
          ARRAY<INT>    | ARRAY<BIGINT>     | [7]                 | [7]
          INT           | INT, added STRING | 7                   | 7
          """)
  void continuesAfterAHarmlessChange(String before, String after, String value, String expected) {
    rig.duplicateTable("v " + before + ", unloaded INT");
    TableWriter writer = rig.writer(rig.settings(), "id", "v");
    recreateTable("v " + after);

    addRow(writer, value).flush();

    assertThat(rig.column("v")).containsExactly(expected);
  }

  @Test
  void checksTheSchemaAfterAPayload() {
    rig.duplicateTable("v DECIMAL(10,4)");
    TableWriter writer = rig.writer(rig.settings());
    recreateTable("v DECIMAL(10,2)");

    writer.add(Payload.of("1,1.2345\n".getBytes(UTF_8), PayloadFormat.csv(",")));

    assertThatThrownBy(writer::flush).hasMessageContaining("v changed from");
  }

  @Test
  void retriesTheCheckAndFindsARenamedColumn() {
    rig.duplicateTable("v STRING");
    TableWriter writer = rig.writer(rig.settings());
    rig.doris().sql("ALTER TABLE t RENAME COLUMN v w");
    rig.doris().onNextStatement("^DESC", BAD_GATEWAY);

    assertThatThrownBy(addRow(writer, "a")::flush).hasMessageContaining("dropped or renamed");
  }

  @Test
  void failsIfTheCheckCannotRunUnlessThatIsAllowed() {
    rig.duplicateTable("v STRING");
    Settings.Builder settings = rig.settings().set(Options.MAX_RETRIES, 0);
    TableWriter strict = rig.writer(settings);
    TableWriter lenient = rig.writer(settings.set(Options.ALLOW_UNKNOWN_SCHEMA, true));
    rig.doris().onNextStatement("^DESC", BAD_GATEWAY);
    rig.doris().onNextStatement("^DESC", BAD_GATEWAY);

    assertThatThrownBy(addRow(strict, "a")::flush)
        .hasMessageContainingAll("Cannot check", "502", "allowUnknownSchema", "1 row committed");
    assertThat(addRow(lenient, "b").flush().loadedRows()).isOne();
  }

  private Settings.Builder createStagedSettings(LoadMode mode) {
    return rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl()).set(Options.LOAD_MODE, mode);
  }

  @ParameterizedTest
  @EnumSource(names = {"ATOMIC", "OVERWRITE"})
  void rejectsAChangeBetweenStagingAndTheInsert(LoadMode mode) {
    rig.duplicateTable("v DECIMAL(10,4)");
    Settings.Builder settings = createStagedSettings(mode);
    TableWriter writer = addRow(rig.writer(settings), "1.2345");
    writer.flush();
    Checkpoint checkpoint = addRow(rig.writer(settings), "1.2345").prepare();
    recreateTable("v DECIMAL(10,2)");

    assertThatThrownBy(writer::commit).hasMessageContainingAll("v changed from", "is unchanged");
    assertThatThrownBy(() -> rig.client(settings).commit(checkpoint))
        .hasMessageContainingAll("v changed from", "is unchanged");
    assertThat(rig.count()).isZero();
    assertThat(rig.doris().query("SHOW TABLES")).containsExactly(List.of("t"));
  }

  @Test
  void insertsStagedRowsAfterAHarmlessChange() {
    rig.duplicateTable("v VARCHAR(5), dropped INT");
    Settings.Builder settings = createStagedSettings(LoadMode.ATOMIC);
    TableWriter writer = addRow(rig.writer(settings, "id", "v"), "a");
    writer.flush();
    Checkpoint checkpoint = addRow(rig.writer(settings, "id", "v"), "a").prepare();
    recreateTable("v VARCHAR(50), added INT DEFAULT '7'");

    writer.commit();
    rig.client(settings).commit(checkpoint);

    assertThat(rig.rows("*")).containsExactly("1|a|7", "1|a|7");
  }
}
