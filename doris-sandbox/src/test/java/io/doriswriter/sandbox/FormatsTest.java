package io.doriswriter.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends SandboxFixture {
  @Test
  void skipsEmptyLinesWithoutCountingThem() throws IOException {
    table("v STRING");
    assertThat(loaded("id,v\n1,a\r\n\n\r\n2,\\N\n", "format:csv_with_names").get("NumberTotalRows"))
        .isEqualTo("2");
    assertThat(rows()).containsExactly("1|a", "2|NULL");
  }

  @Test
  void readsHexSeparatorsAndKeepsCarriageReturnsWithThem() throws IOException {
    table("v STRING");
    loaded("1\1\2a\r\0002\1\2b\n", "column_separator:\\x0102", "line_delimiter:\\X00");
    loaded("3\uFF80c", "column_separator:\\x80");
    assertThat(rows()).containsExactly("1|a\r", "2|b\n", "3|c");
    assertThat(refused("column_separator:\\x1")).contains("Hex str length error");
  }

  @Test
  void escapeDropsItselfAndOneOfTwoNuls() throws IOException {
    table("v STRING");
    loaded("1,\\\\N\n2,a\\nb\n3,\0\0\n4,\\\0\\\0", "escape:\\");
    assertThat(rows()).containsExactly("1|\\N", "2|anb", "3|\0", "4|\0\0");
  }

  @Test
  void dropsAByteOrderMarkAtTheStartOfEachBlock() throws IOException {
    table("v STRING");
    loaded(
        IntStream.range(0, 5000).mapToObj(i -> "\uFEFFa," + i).collect(joining("\n")),
        "columns:v,id");
    assertThat(rows("SELECT id FROM t WHERE v = 'a' ORDER BY id")).containsExactly("0", "4064");
  }

  @Test
  void stopsEarlyWhenNoBadRowIsTolerated() throws IOException {
    table("v STRING");
    LoadClient.Reply reply = client.load("bad\n".repeat(1000));
    assertThat(reply.get("Message")).contains("Encountered unqualified data, stop processing");
    assertThat(client.errorLog(reply).lines())
        .hasSize(51)
        .allMatch(line -> line.contains("Column count mismatch"));
  }

  @Test
  void handsJsonNumbersAndNestedValuesToTheCastAsWritten() throws IOException {
    table("n DECIMAL(38,20), s STRING DEFAULT 'none'");
    loaded(
        """
        {"id":1,"n":0.12345678901234567891,"s":{"a": [1.0, "中"]},"id":9}
        {"id":2,"S":"wrong case"}
        {"id":3,"s":null}
        {"id":4,"s":true}
        """,
        "format:json");
    assertThat(rows())
        .containsExactly(
            "1|0.12345678901234567891|{\"a\": [1.0, \"中\"]}",
            "2|NULL|none",
            "3|NULL|NULL",
            "4|NULL|1");
  }

  @Test
  void readsALargeJsonArray() throws IOException {
    table("v ARRAY<INT>");
    loaded(
        IntStream.range(0, 20_000)
            .mapToObj(i -> "{\"id\":" + i + ",\"v\":[" + i + "]}")
            .collect(joining(",", "[", "]")),
        "format:json",
        "strip_outer_array:true");
    assertThat(rows("SELECT COUNT(*) FROM t WHERE v = concat('[', id, ']')"))
        .containsExactly("20000");
  }

  @Test
  void followsJsonRootAndPaths() throws IOException {
    table("v STRING");
    loaded(
        "{\"rows\":[{\"k\":1,\"a\":{\"b.c\":[\"x\",\"y\"]}}]}",
        "format:json",
        "strip_outer_array:true",
        "json_root:$.rows",
        "jsonpaths:[\"$.k\",\"$.a.\\\"b.c\\\"[1]\"]");
    assertThat(rows()).containsExactly("1|y");
  }

  @Test
  void filtersJsonOfTheWrongShape() throws IOException {
    table("v STRING");
    LoadClient.Reply reply =
        loaded(
            "[{\"id\":1}]\n{\"other\":1}\n{\"id\":\n{\"v\":\"\\ud800\"}",
            "format:json",
            "max_filter_ratio:1");
    assertThat(reply.get("NumberFilteredRows")).isEqualTo("4");
    assertThat(client.errorLog(reply))
        .contains(
            "`strip_outer_array` must be TRUE", "no column matching", "Parse json data failed");
  }

  @Test
  void capsJsonBodiesUnlessReadByLine() throws IOException {
    table("v STRING");
    LoadClient.Reply reply =
        client.load(new byte[(100 << 20) + 1], "format:json", "strip_outer_array:true");
    assertThat(reply.get("Message")).contains("exceed", "streaming_load_json_max_mb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "lz4", "deflate"})
  void decompresses(String codec) throws IOException {
    table("v STRING");
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (codec) {
          case "gz" -> new GZIPOutputStream(body);
          case "lz4" -> new LZ4FrameOutputStream(body);
          default -> new DeflaterOutputStream(body);
        }) {
      out.write("1\ta\n".getBytes(UTF_8));
    }
    assertThat(client.load(body.toByteArray(), "compress_type:" + codec).get("Status"))
        .isEqualTo("Success");
    assertThat(client.load("2\tnot compressed", "compress_type:" + codec).get("Status"))
        .isEqualTo("Fail");
    assertThat(rows()).containsExactly("1|a");

    byte[] truncated = Arrays.copyOf(body.toByteArray(), body.size() - 3);
    assertThat(client.load(truncated, "compress_type:" + codec).get("Status")).isEqualTo("Success");
    assertThat(rows()).containsExactly("1|a", "1|a");
  }

  @Test
  void drainModeCountsRowsAndStoresNone() throws IOException {
    restart(Sandbox.builder().drain());
    table("v STRING");
    assertThat(
            loaded("1,abc\1\2\3\1\2\3".repeat(100_000) + "2,\1", "line_delimiter:\\x010203")
                .get("NumberLoadedRows"))
        .isEqualTo("100001");
    assertThat(
            loaded("[{\"v\":\"},{\\\"\"},{\"v\":{}}]", "format:json", "strip_outer_array:true")
                .get("NumberLoadedRows"))
        .isEqualTo("2");
    loaded("{}\n{}\n", "format:json");
    loaded("1,uncommitted", "two_phase_commit:true");
    assertThat(rows("SELECT COUNT(*) FROM d.t")).containsExactly("100005");
    doris.sql("TRUNCATE TABLE t");
    assertThat(rows("SELECT COUNT(*) FROM d.t")).containsExactly("0");
  }
}
