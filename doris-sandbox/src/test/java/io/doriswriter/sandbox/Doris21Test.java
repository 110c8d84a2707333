package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each difference, shown by giving both versions the same load. */
class Doris21Test extends SandboxFixture {
  private interface Probe {
    String run() throws IOException;
  }

  /** What the probe finds on 2.1, then on 4. */
  private List<String> onBoth(Probe probe) throws IOException {
    List<String> found = new ArrayList<>();
    for (DorisVersion version : List.of(DorisVersion.V2_1, DorisVersion.V4)) {
      restart(Sandbox.builder().version(version));
      found.add(probe.run());
    }
    return found;
  }

  /** What each text becomes in a column of the type. */
  private List<String> cells(String type, String... texts) throws IOException {
    return onBoth(() -> {
      table("v " + type);
      StringBuilder body = new StringBuilder();
      for (int i = 0; i < texts.length; i++) {
        body.append(i).append('\t').append(texts[i]).append('\n');
      }
      client.load(body.toString());
      return String.join(" ; ", rows("SELECT v FROM t ORDER BY id"));
    });
  }

  /** The rows that a load leaves, or the reason why it failed. */
  private String outcome(String body, String... headers) throws IOException {
    LoadClient.Reply reply =
        client.load(
            body,
            Stream.concat(Stream.of(headers), Stream.of("column_separator:,"))
                .toArray(String[]::new));
    if (reply.get("Status").equals("Success")) {
      return String.join(" ; ", rows());
    }
    return reply.json().has("ErrorURL") ? client.errorLog(reply) : reply.get("Message");
  }

  private List<String> outcomes(String columns, String body, String... headers) throws IOException {
    return onBoth(() -> {
      table(columns);
      return outcome(body, headers);
    });
  }

  private List<String> updates(String body, String... headers) throws IOException {
    return onBoth(() -> {
      uniqueTable("a INT, b INT", "");
      loaded("1,1,1");
      return outcome(body, headers);
    });
  }

  @Test
  void filtersLongStrings() throws IOException {
    List<String> found = outcomes("v VARCHAR(3)", "1,abcd");
    assertThat(found.get(0))
        .contains("column_name[v], the length of input is too long than schema");
    assertThat(found.get(1)).isEqualTo("1|abc");

    found = outcomes("v STRING", "1," + "x".repeat((1 << 20) + 1));
    assertThat(found.get(0)).contains("too long than vec schema", "limit length: 1048576");
    assertThat(found.get(1).length()).isEqualTo((1 << 20) + 3);
  }

  @Test
  void readsFewerNumbers() throws IOException {
    assertThat(cells("DOUBLE", "NaN", "-inf", "1e999", "1.5"))
        .containsExactly("NULL ; NULL ; NULL ; 1.5", "NaN ; -Infinity ; Infinity ; 1.5");
    assertThat(cells("FLOAT", "1e39")).containsExactly("NULL", "Infinity");
    assertThat(cells("BOOLEAN", "yes", "TRUE", "0", "01", "2"))
        .containsExactly("NULL ; 1 ; 0 ; 1 ; NULL", "1 ; 1 ; 0 ; NULL ; NULL");
    assertThat(cells("INT", ".5", "3.5")).containsOnly("NULL ; 3");
  }

  @Test
  void roundsFloatsTwice() throws IOException {
    assertThat(cells("FLOAT", "7.038531E-26")).containsExactly("7.0385313e-26", "7.038531e-26");
  }

  @Test
  void dropsExcessDigitsOfAWholeDecimal() throws IOException {
    assertThat(cells("DECIMAL(10,0)", "12345678971", "1e25"))
        .containsExactly("1234567897 ; 9999999999", "NULL ; NULL");
  }

  @Test
  void ignoresWordsAfterDates() throws IOException {
    assertThat(cells("DATE", "2024-03-01x", "1709251200"))
        .containsExactly("2024-03-01 ; 2017-09-25", "NULL ; NULL");
    assertThat(cells("DATETIME", "2024-03-01 01:00:00 PM", "2024-03-01 01:00:00 UTC"))
        .containsExactly("2024-03-01 01:00:00 ; 2024-03-01 01:00:00", "NULL ; 2024-03-01 09:00:00");
  }

  @Test
  void parsesJsonDifferently() throws IOException {
    assertThat(cells("JSON", "[01234,0x1F,+1]", "none", "{\"\":1}"))
        .containsExactly("NULL ; null ; {\"\":1}", "NULL ; null ; {\"\":1}");
    assertThat(cells("VARIANT", "{\"n\":18446744073709551615,\"b\":true}", "{\"a\":[]}"))
        .containsExactly(
            "{\"b\":1,\"n\":0} ; NULL", "{\"b\":true,\"n\":18446744073709551615} ; {}");
  }

  @Test
  void clampsDecimalsEvenInStrictMode() throws IOException {
    assertThat(cells("DECIMAL(4,2)", "123", "-1e5", "1,5", "abc", "1.005"))
        .containsExactly("99.99 ; -99.99 ; 1.00 ; NULL ; 1.01", "NULL ; NULL ; NULL ; NULL ; 1.01");
    assertThat(outcomes("v DECIMAL(4,2)", "1,123", "strict_mode:true").get(0)).isEqualTo("1|99.99");
    assertThat(outcomes("v DECIMAL(4,2)", "1,99.995").get(0))
        .contains("decimal value is not valid");
    assertThat(cells("ARRAY<DECIMAL(4,2)>", "[123]")).containsExactly("[null]", "[null]");
  }

  @Test
  void strictPartialUpdatesFilterNewKeys() throws IOException {
    assertThat(updates("1,5\n2,5", "partial_columns:true", "columns:id,a", "strict_mode:true"))
        .containsExactly("[DATA_QUALITY_ERROR]too many filtered rows", "1|5|1 ; 2|5|NULL");
    assertThat(
            updates(
                "1,5\n2,5",
                "partial_columns:true",
                "columns:id,a",
                "strict_mode:true",
                "max_filter_ratio:0.5"))
        .containsExactly("1|5|1", "1|5|1 ; 2|5|NULL");
  }

  @Test
  void ignoresNewerHeaders() throws IOException {
    assertThat(updates("1,5", "unique_key_update_mode:UPDATE_FIXED_COLUMNS", "columns:id,a"))
        .containsExactly("1|5|NULL", "1|5|1");
    List<String> found =
        updates(
            "2,5", "partial_columns:true", "columns:id,a", "partial_update_new_key_behavior:ERROR");
    assertThat(found.get(0)).isEqualTo("1|1|1 ; 2|5|NULL");
    assertThat(found.get(1)).startsWith("[E-7003]Can't append new rows");
    assertThat(outcomes("v STRING", "1,", "empty_field_as_null:true"))
        .containsExactly("1|", "1|NULL");
  }

  @Test
  void readsJsonAsOneDocumentUnlessAsked() throws IOException {
    String body = "{\"id\":1}\n{\"id\":2}";
    assertThat(outcomes("v INT", body, "format:json")).containsExactly("1|NULL", "1|NULL ; 2|NULL");
    assertThat(outcomes("v INT", body, "format:json", "read_json_by_line:true"))
        .containsOnly("1|NULL ; 2|NULL");
  }

  @Test
  void refusesMoreCompression() throws IOException {
    assertThat(outcomes("v INT", "", "format:json", "compress_type:gz"))
        .containsExactly(
            "[NOT_IMPLEMENTED_ERROR]compress data of JSON format is not supported.", "");
    assertThat(outcomes("v INT", "", "format:csv", "compress_type:lz4frame"))
        .containsExactly("[E-1101]unknown data format, format=csv", "");
  }

  @Test
  void keepsEnclosingQuotesAndKnowsNoDoubledOnes() throws IOException {
    assertThat(outcomes("v STRING", "1,\"a,b\"", "enclose:\""))
        .containsExactly("1|\"a,b\"", "1|a,b");
    assertThat(outcomes("v STRING", "1,\"a,b\"", "enclose:\"", "trim_double_quotes:true"))
        .containsOnly("1|a,b");
    assertThat(outcomes("v STRING", "1,'a''b'", "enclose:'", "escape:\\"))
        .containsExactly("1|a''b", "1|a'b");
    List<String> found = outcomes("v STRING", "1,'a'',b'", "enclose:'");
    assertThat(found.get(0)).contains("actual column number in csv file is  more than");
    assertThat(found.get(1)).isEqualTo("1|a'',b");
  }

  @Test
  void onlyMapsAndStructsHonourBackslashes() throws IOException {
    assertThat(cells("MAP<STRING,STRING>", "{\"a\":\"x\\\"y\",\"b\":\"z\"}").get(0))
        .isEqualTo("{\"a\":\"x\\\"y\",\"b\":\"z\"}");
    assertThat(cells("STRUCT<a:STRING,b:INT>", "{\"a\":\"x\\\"y\",\"b\":1}", "{x,2}", "{x}"))
        .containsExactly(
            "{\"a\":\"x\\\"y\",\"b\":1} ; {\"a\":\"x\",\"b\":2} ; NULL",
            "NULL ; {\"a\":\"x\",\"b\":2} ; NULL");
    assertThat(cells("ARRAY<STRING>", "[\"x\\\"y\",\"z\"]")).containsOnly("[\"x\\\"y\\\",\\\"z\"]");
  }

  @Test
  void splitsNestedValuesLessCarefully() throws IOException {
    assertThat(cells("ARRAY<STRING>", "[ 'a' ,b]", "[a,,b]"))
        .containsExactly("[\"'a' \",\"b\"] ; NULL", "[\"a\",\"b\"] ; [\"a\",\"\",\"b\"]");
    assertThat(cells("MAP<STRING,STRING>", "{a:1,a:2}", "{a:1,b}", "{a:1:2}", "{a:}").get(0))
        .isEqualTo("{\"a\":\"1\",\"a\":\"2\"} ; {\"a\":\"1\"} ; {\"a\":\"1:2\"} ; NULL");
  }

  @Test
  void expectsAFieldForAConstantColumn() throws IOException {
    assertThat(outcomes("v INT", "1,2", "columns:v=7").get(0)).isEqualTo("1|7");
    assertThat(outcomes("v INT", "1", "columns:v=7").get(1)).isEqualTo("1|7");
  }

  @Test
  void answersInItsOwnWords() throws IOException {
    assertThat(onBoth(this::refused))
        .containsExactly(
            "[NOT_FOUND]TStatus: errCode = 7, detailMessage = unknown table, tableName=t",
            "[NOT_FOUND]TStatus: errCode = 7, detailMessage = table not found, tableName=t");
    assertThat(onBoth(() -> rows("SELECT @@version_comment").get(0)))
        .containsExactly("Doris version doris-2.1.10-sandbox", "doris version doris-4.1.5-sandbox");
    assertThat(
            onBoth(() -> {
              table("v INT");
              return client.load("1").get("FirstErrorMsg");
            }))
        .containsExactly("", "Column count mismatch: expected 2, but found 1. Src line: 1");
    assertThat(
            onBoth(() -> {
              table("v INT NOT NULL");
              return client
                  .frontend("GET /api/d/t/_schema", "")
                  .json()
                  .at("/data/properties/1/is_nullable")
                  .asString();
            }))
        .containsExactly("", "No");
  }
}
