package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A payload that names its own columns is subject to the same rules as a writer's column list. */
class PayloadColumnsTest {
  @RegisterExtension final Rig rig = new Rig();

  private static Payload createCsv(String text) {
    return Payload.of(text.getBytes(UTF_8), PayloadFormat.csvWithNames(","));
  }

  private void load(Settings.Builder settings, Payload payload) {
    rig.client(settings).load("shop", "t", payload);
  }

  private Settings.Builder createAtomicSettings() {
    return rig.settings()
        .set(Options.JDBC_URL, rig.doris().jdbcUrl())
        .set(Options.LOAD_MODE, LoadMode.ATOMIC);
  }

  @Test
  void neverCopiesAutoIncrementValuesFromAStagingTable() {
    rig.table("t", "id BIGINT NOT NULL AUTO_INCREMENT, v INT", "UNIQUE KEY(id)", "");

    assertThatThrownBy(() -> load(createAtomicSettings(), createCsv("v\n1")))
        .hasMessageContaining("without the auto-increment column");
    assertThatThrownBy(() -> load(createAtomicSettings(), createCsv("v\n1").unchecked()))
        .hasMessageContaining("without the auto-increment column");
    for (String text : new String[] {"v\n1", "v\n2"}) {
      TableWriter writer = rig.writer(createAtomicSettings(), "v");
      writer.add(createCsv(text));
      writer.commit();
    }

    assertThat(rig.column("v")).containsExactly("1", "2");
  }

  @Test
  void rejectsAColumnThatTheWriterDoesNotList() {
    rig.duplicateTable("a INT, b INT");

    assertThatThrownBy(() -> rig.writer(rig.settings(), "id", "a").add(createCsv("id,a,b\n1,1,1")))
        .hasMessageContaining("without the columns [b]");
  }

  @Test
  void rejectsDeletesThatWouldStayInAStagingTable() {
    rig.uniqueTable("a INT");

    assertThatThrownBy(
            () -> load(createAtomicSettings(), createCsv("id,a,__DORIS_DELETE_SIGN__\n1,1,1")))
        .hasMessageContaining("deletes would not reach the table");
  }

  @Test
  void rejectsAKeyThatReturnsAfterItsDeleteInAPartialUpdate() {
    rig.uniqueTable("a INT, b INT");
    rig.load(rig.settings(), "", Rig.row(1, 1, 1), Rig.row(2, 2, 2));
    Settings.Builder settings =
        rig.settings().headers(new Headers().partialUpdate().deleteWhere("a=0"));

    assertThatThrownBy(() -> load(settings, createCsv("id,a\n1,0\n1,9")))
        .hasMessageContainingAll("line 3", "inherit");
    load(settings, createCsv("id,a\n1,0\n2,9"));

    assertThat(rig.rows("id, a, b")).containsExactly("2|9|2");
  }

  @Test
  void rejectsRowsThatWouldMergeUnderAnOmittedKey() {
    rig.uniqueTable("a INT");

    assertThatThrownBy(() -> load(rig.settings(), createCsv("a\n1\n2")))
        .hasMessageContaining("`id`=NULL");
    assertThatThrownBy(() -> rig.writer(rig.settings(), "a")).hasMessageContaining("`id`=NULL");
    assertThatThrownBy(() -> rig.writer(rig.settings()).row().set("a", 1).add())
        .hasMessageContaining("part of the key");
    rig.load(rig.settings().header("columns", "id=NULL"), "a", Rig.row(3));

    assertThat(rig.rows("id, a")).containsExactly("null|3");
  }

  @Test
  void keepsAJsonStringAStringAndAppliesEveryDefault() {
    rig.duplicateTable("doc JSON, v STRING DEFAULT 'NULL'");

    load(
        rig.settings(),
        Payload.of(
            """
            {"id":1,"doc":"1e5"}
            {"id":2,"doc":"null"}
            {"id":3,"doc":"{\\"a\\":1}"}
            """
                .getBytes(UTF_8),
            PayloadFormat.jsonLines()));

    assertThat(rig.rows("doc, v"))
        .containsExactly("\"1e5\"|NULL", "\"null\"|NULL", "{\"a\":1}|NULL");
  }

  @Test
  void copiesAByteArrayThatTheCallerReuses() {
    rig.duplicateTable("v INT");
    byte[] buffer = "1,1".getBytes(UTF_8);
    Payload payload = Payload.of(buffer, PayloadFormat.csv(","));
    buffer[0] = '2';

    load(rig.settings(), payload);

    assertThat(rig.column("id")).containsExactly("1");
  }
}
