package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Partial updates, which run outside strict mode on older releases. */
class PartialUpdateValuesTest {
  @RegisterExtension final Rig rig = new Rig();

  private Settings.Builder createPartialSettings() {
    return rig.settings().header("partial_columns", "true");
  }

  @ParameterizedTest
  @EnumSource(names = {"V2_1", "V4"})
  void addsNewKeysAndNeverTruncatesALongString(DorisVersion version) {
    rig.start(Sandbox.builder().version(version));
    rig.uniqueTable("v STRING, n INT");

    rig.load(createPartialSettings(), "id,v", row(1, "short"));

    assertThatThrownBy(
            () -> rig.load(createPartialSettings(), "id,v", row(1, "x".repeat(11 << 20))))
        .hasMessageContaining("too long");
    assertThat(rig.column("v")).containsExactly("short");
  }

  @Test
  void rejectsJsonThatWouldReplaceTheOldValueWithNull() {
    rig.start(Sandbox.builder().version(DorisVersion.V2_1));
    rig.uniqueTable("doc JSON, n INT");
    String longestKey = "{\"" + "k".repeat(64) + "\":18446744073709551615}";
    rig.load(createPartialSettings(), "id,doc", row(1, longestKey));

    for (String document :
        List.of(
            "{\"\":1}",
            "{\"" + "k".repeat(65) + "\":1}",
            "[".repeat(101) + "]".repeat(101),
            "[1e400]",
            "[18446744073709551616]",
            "[-9223372036854775809]")) {
      assertThatThrownBy(() -> rig.load(createPartialSettings(), "id,doc", row(1, document)))
          .as(document)
          .isInstanceOf(BadRowException.class);
    }
    assertThat(rig.column("doc")).containsExactly(longestKey);
  }

  @Test
  void endsTheBatchOnlyBetweenADeleteAndAnUpsertOfTheSameKey() {
    rig.uniqueTable("a INT, b INT");
    rig.load(rig.settings(), "", row(7, 1, 1), row(70, 1, 1));
    TableWriter writer = rig.writer(createPartialSettings().set(Options.DELETES, true), "id", "a");
    RowWriter rows = writer.newRowWriter();

    for (int id = 100; id < 300; id += 2) {
      rows.put(id).put(1).add();
      rows.put(id).putNull().delete();
    }
    rows.put(7).putNull().delete();
    rows.put(70).put(2).add();
    writer.newRowWriter().put("007").put(2).add();

    assertThat(writer.flush().loads()).isEqualTo(2);
    assertThat(rig.rows("*")).containsExactly("7|2|null", "70|2|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id, a, __DORIS_DELETE_SIGN__             |          | true | 0
          id, a, op, __DORIS_DELETE_SIGN__=(op='D') |          | D    | U
          id, a, op                                | op = 'D' | D    | U
          """)
  void endsTheBatchAfterADeleteThatAFieldAsksFor(
      String columns, String condition, String delete, String upsert) {
    rig.uniqueTable("a INT, b INT");
    rig.load(rig.settings(), "", row(1, 1, 1), row(2, 1, 1));
    Settings.Builder settings = createPartialSettings().header("columns", columns);
    if (condition != null) {
      settings.header("merge_type", "MERGE").header("delete", condition);
    }

    LoadSummary summary =
        rig.load(
            settings,
            "",
            row(2, 2, upsert),
            row(1, 1, delete),
            row(2, 3, upsert),
            row(1, 2, upsert));

    assertThat(rig.rows("*")).containsExactly("1|2|null", "2|3|1");
    assertThat(summary.loads()).isEqualTo(2);
  }
}
