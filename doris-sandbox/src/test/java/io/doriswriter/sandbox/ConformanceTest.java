package io.doriswriter.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Cases from Doris's own regression suite, kept beside the repository. */
class ConformanceTest {
  private static final Path CASES = Path.of("..", "..", "shared", "doris-conformance");

  @TestFactory
  List<DynamicTest> loadsAsDorisDoes() throws IOException {
    assumeTrue(Files.isDirectory(CASES), CASES + " is absent");
    try (Stream<Path> folders = Files.list(CASES)) {
      return folders
          .filter(Files::isDirectory)
          .sorted()
          .map(folder -> dynamicTest(folder.getFileName().toString(), () -> check(folder)))
          .toList();
    }
  }

  private static void check(Path folder) throws IOException {
    JsonNode test = new ObjectMapper().readTree(folder.resolve("case.json").toFile());
    JsonNode expect = test.get("expect");
    try (Sandbox doris = Sandbox.builder().start()) {
      doris.sql("CREATE DATABASE d");
      doris.sql(createTable(test));
      for (JsonNode row : test.path("initial_rows")) {
        doris.sql("INSERT INTO d.t VALUES (" + join(row, JsonNode::toString) + ")");
      }
      LoadClient client = new LoadClient(doris);
      LoadClient.Reply reply =
          client.load(
              Files.readAllBytes(folder.resolve(test.get("data").asString())),
              test.get("headers")
                  .propertyStream()
                  .map(header -> header.getKey() + ":" + header.getValue().asString())
                  .toArray(String[]::new));

      for (Map.Entry<String, String> field :
          Map.of(
                  "status",
                  "Status",
                  "total",
                  "NumberTotalRows",
                  "loaded",
                  "NumberLoadedRows",
                  "filtered",
                  "NumberFilteredRows")
              .entrySet()) {
        if (expect.hasNonNull(field.getKey())) {
          assertThat(reply.get(field.getValue()))
              .as(reply.body())
              .isEqualTo(expect.get(field.getKey()).asString());
        }
      }
      if (expect.hasNonNull("message_contains")) {
        assertThat(reply.get("Message")).contains(expect.get("message_contains").asString());
      }
      if (expect.hasNonNull("error_log_contains")) {
        assertThat(client.errorLog(reply)).contains(expect.get("error_log_contains").asString());
      }
      if (expect.hasNonNull("rows")) {
        String columns =
            expect.has("row_columns") ? join(expect.get("row_columns"), JsonNode::asString) : "*";
        assertThat(
                doris.query(
                    "SELECT "
                        + columns
                        + " FROM d.t WHERE "
                        + expect.path("rows_where").asString("TRUE")))
            .containsExactlyInAnyOrderElementsOf(
                expect
                    .get("rows")
                    .valueStream()
                    .map(row -> row.valueStream().map(JsonNode::stringValue).toList())
                    .toList());
      }
    }
  }

  private static String createTable(JsonNode test) {
    assertThat(test.has("range_partitions"))
        .as("no case had partitions when this was written")
        .isFalse();
    String columns = join(test.get("columns"), ConformanceTest::column);
    String keys = join(test.get("key_columns"), JsonNode::asString);
    if (keys.isEmpty()) {
      return "CREATE TABLE d.t ("
          + columns
          + ") PROPERTIES ('enable_duplicate_without_keys_by_default'='true')";
    }
    String model =
        Map.of("DUP_KEYS", "DUPLICATE", "UNIQUE_KEYS", "UNIQUE", "AGG_KEYS", "AGGREGATE")
            .get(test.get("keys_type").asString());
    return "CREATE TABLE d.t (%s) %s KEY(%s) DISTRIBUTED BY HASH(%s)"
            .formatted(columns, model, keys, keys)
        + (test.has("merge_on_write")
            ? " PROPERTIES ('enable_unique_key_merge_on_write'='"
                + test.get("merge_on_write")
                + "')"
            : "");
  }

  private static String column(JsonNode column) {
    JsonNode value = column.get("default");
    return "`%s` %s %s %s DEFAULT %s"
        .formatted(
            column.get("name").asString(),
            column.get("type").asString(),
            column.path("aggregation").asString(),
            column.get("nullable").asBoolean() ? "NULL" : "NOT NULL",
            value.asString().equals("CURRENT_TIMESTAMP") ? value.asString() : value);
  }

  private static String join(JsonNode array, Function<JsonNode, String> text) {
    return array.valueStream().map(text).collect(joining(","));
  }
}
