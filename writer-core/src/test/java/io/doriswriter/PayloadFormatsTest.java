package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.doriswriter.internal.json.Json;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How CSV and JSON payloads are decompressed, parsed and checked. */
class PayloadFormatsTest {
  private static final PayloadFormat CSV = PayloadFormat.csv(",");
  private static final PayloadFormat NAMED_CSV = PayloadFormat.csvWithNames(",");
  private static final PayloadFormat JSON_LINES = PayloadFormat.jsonLines();
  private static final PayloadFormat JSON_ARRAY = PayloadFormat.jsonArray();

  @RegisterExtension final Rig rig = new Rig();
  private DorisClient client;

  private static Payload createPayload(String text, PayloadFormat format) {
    return Payload.of(text.getBytes(UTF_8), format);
  }

  private LoadResult loadPayload(Payload payload) {
    if (client == null) {
      client = rig.client(rig.settings());
    }
    return client.load("shop", "t", payload);
  }

  private void assertLoads(Payload payload, String... expectedRows) {
    rig.doris().sql("TRUNCATE TABLE t");
    assertThat(loadPayload(payload).loadedRows()).isEqualTo(expectedRows.length);
    assertThat(rig.rows("*")).containsExactly(expectedRows);
  }

  private void assertRejects(String text, PayloadFormat format, String... expectedParts) {
    assertThatThrownBy(() -> loadPayload(createPayload(text, format)))
        .hasMessageContainingAll(expectedParts)
        .message()
        .hasSizeLessThan(2000);
    assertThat(rig.count()).isZero();
  }

  /** Formats that Doris can also parse itself. */
  private static Stream<Arguments> getPlainFormats() {
    return Stream.of(
        arguments(CSV, "1,a b\n2,中\n"),
        arguments(CSV.skippingLines(1).linesEndingIn(";"), "x;1,a b;2,中"),
        arguments(PayloadFormat.csv("||").linesEndingIn("\1\2"), "1||a b\1\0022||中"),
        arguments(PayloadFormat.csv(" ").enclosedBy('"'), "1 \"a b\"\r\n2 中\r\n"),
        arguments(PayloadFormat.csvWithNames("\t"), "\uFEFFV\tid\r\na b\t1\r\n中\t2\r\n"),
        arguments(PayloadFormat.csvWithNames("，").enclosedBy('"'), "\"id\"， v\n1，a b\n2，中"),
        arguments(NAMED_CSV.skippingLines(1), "\"Orders\n\nv,id\na b,1\n中,2\n"),
        arguments(PayloadFormat.csvWithNamesAndTypes(","), "v,id\nString,Int32\na b,1\n中,2\n"),
        arguments(
            JSON_LINES.linesEndingIn(";"), "{\"id\":1,\n\"v\":\"a b\"};{\"id\":2,\"v\":\"中\"}"),
        arguments(
            JSON_ARRAY.jsonRoot("$.data").jsonPaths("$.k[1]", "$.o.text"),
            "{\"data\":[{\"k\":[[],1],\"o\":{\"text\":\"a b\"}},{\"k\":[0,2],\"o\":{\"text\":\"中\"}}]}"));
  }

  @Test
  void loadsPlainFormatsCheckedAndUnchecked() {
    rig.duplicateTable("v STRING");

    for (Arguments arguments : getPlainFormats().toList()) {
      PayloadFormat format = (PayloadFormat) arguments.get()[0];
      byte[] bytes = arguments.get()[1].toString().getBytes(UTF_8);
      assertLoads(Payload.of(new ByteArrayInputStream(bytes), format), "1|a b", "2|中");
      assertLoads(Payload.of(new ByteArrayInputStream(bytes), format).unchecked(), "1|a b", "2|中");
      assertThat(rig.doris().loads().getLast().bytes()).isEqualTo(bytes.length);
      assertThat(loadPayload(Payload.of(bytes, format)).bytes()).isEqualTo(bytes.length);
    }
  }

  @ParameterizedTest
  @EnumSource
  void loadsASpreadsheetExportWithAnyLineEnd(DorisVersion version) {
    rig.start(Sandbox.builder().version(version));
    rig.duplicateTable("v STRING, price DECIMAL(10,2)");
    String csv =
        "\uFEFF\"id\",v,price,,\n1,\"5\"\" disk\",,,\n\n,,,,\n  \n2, a,1.5\n3,\"\\N\",\\N\n4,,\"2\"\n";

    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertLoads(
          createPayload(csv.replace("\n", lineEnd), NAMED_CSV),
          "1|5\" disk|null",
          "2| a|1.50",
          "3|\\N|null",
          "4||2.00");
    }
  }

  @Test
  void readsQuotesEscapesAndCharsetsAsTheFormatSays() {
    rig.duplicateTable("v STRING");
    Charset gbk = Charset.forName("GBK");

    assertLoads(createPayload("1,\"a\"", CSV.withoutQuotes()), "1|\"a\"");
    assertLoads(createPayload("1,'a,''b'", CSV.enclosedBy('\'')), "1|a,'b");
    assertLoads(
        createPayload("1,\\N\n2,\\\\N\n3,N\n4,a\\,\\tb\\N", CSV.escapedBy('\\')),
        "1|null",
        "2|\\N",
        "3|N",
        "4|a,\tbN");
    assertLoads(createPayload("id, v\n1, \"a, b\"", PayloadFormat.csvWithNames(", ")), "1|a, b");
    assertLoads(Payload.of("1,中".getBytes(gbk), CSV.encodedIn(gbk)), "1|中");
    assertLoads(Payload.of("\uFEFF1,中".getBytes(UTF_16LE), CSV), "1|中");
    assertThatThrownBy(() -> loadPayload(Payload.of("1,a\n2,中".getBytes(gbk), CSV)))
        .hasMessageContainingAll("line 2", "not valid UTF-8", "encodedIn");
  }

  @Test
  void namesTheLineOfAnAmbiguousCsvValue() {
    rig.start(Sandbox.builder().version(DorisVersion.V2_1));
    rig.duplicateTable("v STRING, price DECIMAL(10,2), due DATE");

    assertRejects("1,\"a\nb\",1,\n\n2,,\"1,234.50\",", CSV, "line 4", "`price`", "1,234.50");
    assertRejects("id,due\r1,04/01/27", NAMED_CSV, "line 2", "`due`", "04/01/27");
    assertRejects("title\n1,,1.239,", CSV.skippingLines(1), "line 2", "more than 2 decimals");
    assertRejects("1,,1,234.50,2027-01-01", CSV, "line 1", "5 fields, but 4");
    assertRejects("id,v\n1,\"a\n2,b\n", NAMED_CSV, "line 2", "closing quote");
    assertRejects("id,v\n1,\"a\"b\n", NAMED_CSV, "line 2", "withoutQuotes");
    assertRejects("id, v\n1, \"a\"", NAMED_CSV, "line 2", "space after the separator");
    assertRejects("id;v\n1;a", NAMED_CSV, "id;v", "separator");
    assertRejects("x,".repeat(20_000), NAMED_CSV, "no column `x`");
    assertRejects("1||\uFDD0||||", PayloadFormat.csv("||"), "U+FDD0");
  }

  @Test
  void stopsAtARecordThatExceedsTheRowLimit() {
    rig.duplicateTable("v STRING");
    client = rig.client(rig.settings().set(Options.MEMORY_BUDGET, 1L << 20));

    assertRejects("1,\"" + "a\n".repeat(200_000), CSV, "longer than");
    assertRejects("{\"v\":\"" + "a".repeat(400_000), JSON_LINES, "longer than");
    assertRejects("{\"v\":\"" + "中".repeat(100_000) + "\"}", JSON_LINES, "line 1", "larger than");
  }

  @ParameterizedTest
  @EnumSource
  void preservesAnyText(DorisVersion version) {
    rig.start(Sandbox.builder().version(version));
    rig.duplicateTable("v STRING");
    List<String> pieces =
        List.of("\0", "\1", "\2", "\3", "\4", "\\", "N", "\"", "|", "\r", "\n", "\uFEFF", "😀");
    Random random = new Random(11);
    List<String> values = new ArrayList<>(List.of("\uFEFF", "\\N", "", "\1\2", "\3\4"));
    while (values.size() < 2000) {
      values.add(
          random
              .ints(random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining()));
    }
    StringBuilder csv = new StringBuilder("v||id|\n");
    StringBuilder json = new StringBuilder();
    for (int id = 0; id < values.size(); id++) {
      csv.append("\"%s\"||%d|\n".formatted(values.get(id).replace("\"", "\"\""), id));
      json.append("{\"v\":%s,\"id\":%d}\n".formatted(Json.quote(values.get(id)), id));
    }

    for (Payload payload :
        List.of(
            createPayload(csv.toString(), PayloadFormat.csvWithNames("||").linesEndingIn("|\n")),
            createPayload(json.toString(), JSON_LINES))) {
      rig.doris().sql("TRUNCATE TABLE t");
      loadPayload(payload);
      assertThat(rig.column("v")).isEqualTo(values);
    }
  }

  @Test
  void loadsAQuotedEmptyStringAsTheOnlyField() {
    rig.duplicateTable("v STRING");

    loadPayload(createPayload("v\n\"\"\n\n \n", NAMED_CSV));

    assertThat(rig.column("v")).containsExactlyInAnyOrder("", " ");
  }

  @ParameterizedTest
  @EnumSource
  void loadsJsonNumbersExactlyAndDefaultsForMissingKeys(DorisVersion version) {
    rig.start(Sandbox.builder().version(version));
    rig.duplicateTable(
        "the_total DECIMAL(38,10), big LARGEINT, v STRING DEFAULT 'none', tags ARRAY<STRING>");

    assertLoads(
        createPayload(
            """
            \uFEFF{"ID":1,"theTotal":12345678901234567.891,"v":123456789012345678901234}\r

            {"id":2,"big":170141183460469231731687303715884105727,"tags":["\\u4e2d"]}
            {"id":3,"v":null} {"id":4,"v":{"a":[1.10,1e400]}}
            """,
            JSON_LINES),
        "1|12345678901234567.8910000000|null|123456789012345678901234|null",
        "2|null|170141183460469231731687303715884105727|none|[\"中\"]",
        "3|null|null|null|null",
        "4|null|null|{\"a\":[1.10,1e400]}|null");
  }

  @Test
  void selectsJsonValuesByRootAndPaths() {
    rig.duplicateTable("v STRING");

    assertLoads(
        createPayload(
            "{\"v\":{\"data\":0},\"data\":[0,[{\"id\":1,\"x\":[],\"V\":true}]]}",
            JSON_ARRAY.jsonRoot("$.data[1]").ignoringUnknownKeys()),
        "1|true");
    assertLoads(
        createPayload(
            "[{\"o\":{\"a.b\":1}}]\n[{\"o\":{\"a.b\":2}}]",
            JSON_ARRAY.jsonPaths("$.o.\"a.b\"", "$.o")),
        "1|{\"a.b\":1}",
        "2|{\"a.b\":2}");
  }

  @Test
  void namesTheLineOfABadJsonRecord() {
    rig.uniqueTable("v INT");

    assertRejects("{\"id\":1}\n{\"id\":2,\"v\":3.7}", JSON_LINES, "line 2", "`v`", "3.7");
    assertRejects("[{\"id\":1},\n{\"id\":2,\"w\":1}]", JSON_ARRAY, "line 2", "ignoringUnknownKeys");
    assertRejects("{\"id\":1,\"ID\":2}", JSON_LINES, "two keys for `id`");
    assertRejects("{\"v\":1}", JSON_LINES, "no key for `id`");
    assertRejects("{}", JSON_LINES, "none of [id, v]");
    assertRejects("[1]", JSON_ARRAY, "Expected a JSON object");
    assertRejects("[{\"id\":1},\n", JSON_ARRAY, "line 2", "not valid JSON");
    assertRejects("{\"id\":1}", JSON_ARRAY.jsonRoot("$.data"), "$.data");
    assertRejects("{\"id\":1}", JSON_LINES.jsonPaths("$.id"), "one for each");
    assertRejects("{\"id\":1}", JSON_LINES.jsonPaths("$.id", "$.v[*]"), "unchecked()");
  }

  @Test
  void skipsAMalformedJsonLineAsAWhole() {
    rig.duplicateTable("v INT");
    client = rig.client(rig.settings().set(Options.BAD_ROWS, BadRows.SKIP));

    assertLoads(createPayload("{\"id\":1}x\n{\"id\":\n{\"id\":3}", JSON_LINES), "3|null");
  }

  @ParameterizedTest
  @CsvSource({"GZ,gz", "BZ2,bzip2", "LZ4,lz4-framed", "DEFLATE,deflate"})
  void loadsCompressedDataOnlyIfItEndsProperly(Payload.Codec codec, String compressorName)
      throws IOException {
    rig.start(Sandbox.builder().version(DorisVersion.V2_1));
    rig.duplicateTable("v STRING");
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(compressorName, compressed)) {
      out.write(
          IntStream.range(0, 300)
              .mapToObj("{\"id\":%d}\n"::formatted)
              .collect(Collectors.joining())
              .getBytes(UTF_8));
    }
    int length = compressed.size();
    compressed.write(compressed.toByteArray());
    byte[] twoMembers = compressed.toByteArray();

    for (int prefix :
        new int[] {1, length * 2 / 3, length - 1, length + 1, length + 8, 2 * length - 1}) {
      Payload truncated =
          Payload.of(Arrays.copyOf(twoMembers, prefix), JSON_LINES).compressed(codec);
      assertThatThrownBy(() -> loadPayload(truncated), "%d of %d bytes", prefix, length)
          .hasMessageContaining("cannot be read to the end");
    }
    assertThat(rig.count()).isZero();

    int memberCount = codec == Payload.Codec.DEFLATE ? 1 : 2;
    loadPayload(
        Payload.of(Arrays.copyOf(twoMembers, memberCount * length), JSON_LINES).compressed(codec));
    assertThat(rig.count()).isEqualTo(memberCount * 300L);
  }

  @Test
  void requiresUncheckedForACodecThatOnlyDorisReads() {
    rig.duplicateTable("v STRING");

    assertThatThrownBy(() -> loadPayload(createPayload("x", CSV).compressed(Payload.Codec.LZOP)))
        .hasMessageContaining("Payload.unchecked()");
  }
}
