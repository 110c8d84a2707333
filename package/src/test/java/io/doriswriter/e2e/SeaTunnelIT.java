package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our sink on the real Zeta engine. */
class SeaTunnelIT extends EndToEnd {
  /** A column: its type and value as a SeaTunnel job spells them, then as Doris does. */
  private record Sample(String name, String type, String value, String dorisType, String shown) {
    boolean isNested() {
      return dorisType.contains("<");
    }
  }

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("c_string", "string", "\"中文\\t😀\"", "STRING", "中文\t😀"),
          new Sample("c_boolean", "boolean", "true", "BOOLEAN", "1"),
          new Sample("c_tinyint", "tinyint", "-128", "TINYINT", "-128"),
          new Sample("c_smallint", "smallint", "32767", "SMALLINT", "32767"),
          new Sample("c_int", "int", "-2147483648", "INT", "-2147483648"),
          new Sample("c_bigint", "bigint", "9223372036854775807", "BIGINT", "9223372036854775807"),
          new Sample("c_float", "float", "0.1", "FLOAT", "0.1"),
          new Sample("c_double", "double", "-2.25", "DOUBLE", "-2.25"),
          new Sample(
              "c_decimal",
              "\"decimal(38,18)\"",
              "\"12345678901234567890.123456789012345678\"",
              "DECIMAL(38,18)",
              "12345678901234567890.123456789012345678"),
          new Sample("c_bytes", "bytes", "\"AP8K\"", "STRING", "AP8K"),
          new Sample("c_date", "date", "\"1582-10-10\"", "DATE", "1582-10-10"),
          new Sample("c_time", "time", "\"23:59:01.123456\"", "VARCHAR(18)", "23:59:01.123456"),
          new Sample(
              "c_timestamp",
              "timestamp",
              "\"1986-05-04T02:30:00.000001\"",
              "DATETIME(6)",
              "1986-05-04 02:30:00.000001"),
          new Sample("c_null", "\"null\"", "null", "STRING", null),
          new Sample("c_ints", "\"array<int>\"", "[1, null, -3]", "ARRAY<INT>", "[1, null, -3]"),
          new Sample(
              "c_strings",
              "\"array<string>\"",
              "[\"a, b\", \"\", \"[中]\"]",
              "ARRAY<STRING>",
              "[\"a, b\", \"\", \"[中]\"]"),
          new Sample(
              "c_map",
              "\"map<string, array<int>>\"",
              "{k1 = [1, 2], empty = []}",
              "MAP<STRING,ARRAY<INT>>",
              "{\"k1\": [1, 2], \"empty\": []}"),
          new Sample(
              "c_row",
              "{x = int, y = string, z = date}",
              "{x = 7, y = \"a}b\", z = \"2024-02-29\"}",
              "STRUCT<x:INT,y:STRING,z:DATE>",
              "{\"x\": 7, \"y\": \"a}b\", \"z\": \"2024-02-29\"}"));

  private final SeaTunnel seaTunnel = new SeaTunnel(Plugin.OURS);

  @Test
  void runsTheTemplateAsItIs(@TempDir Path folder) throws Exception {
    Path classes = folder.resolve("classes.log");

    seaTunnel
        .withJvmOptions("-Xlog:class+load:file=" + classes + "::filecount=0")
        .run(seaTunnelJob(ORDERS))
        .orThrow();

    assertCopied(ORDERS);
    assertThat(Files.readAllLines(classes))
        .as("Fastjson2 is slow to start, and a plain job does without it")
        .filteredOn(line -> line.contains("io.doriswriter.shaded."))
        .isNotEmpty()
        .noneMatch(line -> line.contains("fastjson2.JSONFactory"));
  }

  @Test
  void theTemplateKeepsTinyint1Bit1AndLatin1Values() throws Exception {
    ORDERS
        .database()
        .execute(
            "CREATE TABLE levels (id INT, level TINYINT(1), flag BIT(1), old TEXT CHARSET latin1)");
    ORDERS.database().execute("INSERT INTO levels VALUES (1, 5, 1, _latin1 x'E58D81')");
    doris.create("levels", "id INT, level TINYINT, flag BOOLEAN, old STRING", "id");

    seaTunnel.run(SeaTunnelJob.copying("levels", ORDERS.database(), doris)).orThrow();

    assertThat(doris.database().query("SELECT level, flag, old FROM levels"))
        .containsExactly(List.of("5", "1", "\u00e5\u008d\u0081"));
  }

  @Test
  void failsTheJobAndNamesTheColumnWhenAValueDoesNotFit() throws Exception {
    doris.create(
        ORDERS.name(),
        ORDERS
            .table()
            .list(c -> c.name() + " " + (c.name().equals("o_clerk") ? "INT" : c.dorisType())),
        ORDERS.table().key());

    Outcome outcome = seaTunnel.run(SeaTunnelJob.copying(ORDERS.name(), ORDERS.database(), doris));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output().lines())
        .anyMatch(line -> line.contains("o_clerk") && line.contains("Clerk#"));
    assertThat(doris.database().count(ORDERS.name())).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void loadsEveryType(String format) throws Exception {
    doris.create("types", "id INT, " + each(s -> s.name() + " " + s.dorisType()), "id");
    String source =
        """
        FakeSource {
          schema { fields { id = int, %s } }
          rows = [{kind = INSERT, fields = [1, %s]}, {kind = INSERT, fields = [2, %s]}]
        }\
        """
            .formatted(
                each(s -> s.name() + " = " + s.type()), each(Sample::value), each(s -> "null"));

    seaTunnel
        .run(
            SeaTunnelJob.loading("types", source, doris)
                .sink("doris.config { format = " + format + " }"))
        .orThrow();

    List<List<String>> rows =
        doris.database().query("SELECT " + each(Sample::name) + " FROM types ORDER BY id");
    assertThat(rows).hasSize(2);
    assertThat(rows.get(1)).containsOnlyNulls();
    SoftAssertions.assertSoftly(softly -> {
      for (int i = 0; i < SAMPLES.size(); i++) {
        Sample sample = SAMPLES.get(i);
        Function<String, Object> read = sample.isNested() ? JSON::parse : text -> text;
        softly
            .assertThat(read.apply(rows.get(0).get(i)))
            .as(sample.name())
            .isEqualTo(read.apply(sample.shown()));
      }
    });
  }

  /** FakeSource cannot be given a vector, only bounds for a random one. */
  @Test
  void loadsVectors() throws Exception {
    doris.create("vectors", "id INT, bits STRING, dense ARRAY<FLOAT>, sparse MAP<INT,FLOAT>", "id");
    String source =
        """
        FakeSource {
          row.num = 1
          binary.vector.dimension = 16
          vector.dimension = 3
          vector.float.min = 2
          vector.float.max = 3
          schema {
            fields {
              id = int, bits = binary_vector, dense = float_vector, sparse = sparse_float_vector
            }
          }
        }\
        """;

    seaTunnel.run(SeaTunnelJob.loading("vectors", source, doris)).orThrow();

    List<String> row = doris.database().query("SELECT bits, dense, sparse FROM vectors").get(0);
    assertThat(Base64.getDecoder().decode(row.get(0))).hasSize(2);
    assertThat(JSON.parseArray(row.get(1), Float.class))
        .hasSize(3)
        .allSatisfy(value -> assertThat(value).isBetween(2f, 3f));
    assertThat(JSON.parseObject(row.get(2))).hasSize(3);
  }

  private static String each(Function<Sample, String> piece) {
    return SAMPLES.stream().map(piece).collect(Collectors.joining(", "));
  }
}
