package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static io.doriswriter.e2e.Source.TINYINT1;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.harness.data.Column;
import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelCluster;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SeaTunnel's templates on a Zeta cluster of two nodes. */
class ClusterIT extends EndToEnd {
  /** Rows of the schema in the file and Kafka templates. */
  private static final List<List<Object>> ROWS =
      IntStream.range(0, 1_000)
          .mapToObj(i ->
              List.<Object>of(
                  (1L << 40) + i,
                  "顾客 " + i,
                  BigDecimal.valueOf(i * 1_234_567L - 50, 2),
                  "2024-02-29 23:%02d:%02d".formatted(i / 60, i % 60)))
          .toList();

  private static final Source SALES =
      new Source(
          new Table(
              "sales",
              "id",
              List.of(
                  new Column("id", "BIGINT"),
                  new Column("customer", "VARCHAR(40)"),
                  new Column("total", "DECIMAL(12,2)"),
                  new Column("placed_at", "DATETIME")),
              ROWS),
          ROWS.size());

  private static final String OFTEN = "checkpoint.interval = 1000";

  /** Zeta tosses a coin for each subtask's node: 20 all land on one in two runs of a million. */
  private static final int SUBTASKS = 20;

  private static SeaTunnelCluster cluster;

  @BeforeAll
  static void startCluster() throws Exception {
    // The file connector needs Hadoop, which does not run on Java 25.
    cluster = new SeaTunnelCluster(new SeaTunnel(Plugin.OURS, Needs.java17()), 2);
  }

  @AfterAll
  static void stopCluster() throws Exception {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void spreadsAParallelCopyOverBothNodesAndAddsUpItsMetrics() throws Exception {
    Sandbox sandbox = Needs.sandbox(doris);
    sandbox.onNextLoad(Fault.http(503, "Service Unavailable"));
    sandbox.onNextLoad(Fault.delay(Duration.ofMillis(50)));
    doris.create(ORDERS.table());
    SeaTunnelJob job =
        SeaTunnelJob.copying("mysql2doris-parallel.conf", ORDERS.name(), ORDERS.database(), doris);

    long id = cluster.run(job.with("split_rows", 50).env("parallelism = " + SUBTASKS));

    assertCopied(ORDERS);
    assertThat(cluster.logs())
        .allMatch(log ->
            log.lines()
                .anyMatch(line ->
                    line.contains("rows committed") && line.contains(doris.database().name())));
    Map<String, List<Long>> metrics = cluster.metrics(id);
    assertThat(metrics.get("DorisLoadedRows")).hasSize(SUBTASKS);
    assertThat(sum(metrics, "DorisLoadedRows")).isEqualTo(ORDERS.rowCount());
    assertThat(sum(metrics, "DorisLoadedBytes"))
        .isEqualTo(
            sandbox.loads().stream()
                .filter(load -> load.status().equals("Success"))
                .mapToLong(LoadRecord::bytes)
                .sum());
    assertThat(sum(metrics, "DorisSkippedRows")).isZero();
    assertThat(sum(metrics, "DorisRetries")).isEqualTo(1);
    assertThat(sum(metrics, "DorisCommitMillis")).isPositive();
  }

  @Test
  void theParallelTemplateKeepsTinyint1Values() throws Exception {
    doris.create(TINYINT1.table());

    cluster.run(
        SeaTunnelJob.copying(
            "mysql2doris-parallel.conf", TINYINT1.name(), TINYINT1.database(), doris));

    assertCopied(TINYINT1);
  }

  private static long sum(Map<String, List<Long>> metrics, String name) {
    assertThat(metrics).containsKey(name);
    return metrics.get(name).stream().mapToLong(Long::longValue).sum();
  }

  @Test
  void followsAWholeDatabaseFromItsSnapshotThroughItsBinlog() throws Exception {
    try (Shop shop = new Shop()) {
      long id = cluster.submit(shop.jobInto(doris).env(OFTEN));
      eventually().untilAsserted(() -> shop.assertCopiedTo(doris.database()));

      shop.change(2_000);
      eventually().untilAsserted(() -> shop.assertCopiedTo(doris.database()));

      cluster.savepoint(id);
      shop.change(500);
      cluster.restore(id, shop.jobInto(doris).env(OFTEN));
      eventually().untilAsserted(() -> shop.assertCopiedTo(doris.database()));
      cluster.savepoint(id);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "text"})
  void loadsAKafkaTopic(String format) throws Exception {
    Topic topic = new Topic();
    List<String> messages = (format.equals("json") ? json() : csv("")).toList();
    messages.subList(0, 400).forEach(topic::send);
    topic.flush();
    doris.create(SALES.table());
    SeaTunnelJob job =
        topic
            .jobInto(doris, SALES.name())
            .with("kafka_format", format)
            .env(OFTEN + "\nparallelism = 4");

    long id = cluster.submit(job);
    eventually().until(() -> doris.database().count(SALES.name()) >= 400);
    messages.subList(400, 700).forEach(topic::send);
    eventually().until(() -> doris.database().count(SALES.name()) >= 700);
    cluster.savepoint(id);
    messages.subList(700, messages.size()).forEach(topic::send);
    cluster.restore(id, job);

    eventually().untilAsserted(() -> assertCopied(SALES));
    cluster.savepoint(id);
    assertCopied(SALES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "parquet", "orc"})
  void loadsFiles(String format, @TempDir Path folder) throws Exception {
    switch (format) {
      case "csv" ->
          Files.write(
              folder.resolve("sales.csv"),
              Stream.concat(Stream.of(SALES.table().list(Column::name)), csv("\"")).toList());
      case "json" -> Files.write(folder.resolve("sales.json"), json().toList());
      default -> export(format, folder);
    }
    doris.create(SALES.table());

    cluster.run(
        SeaTunnelJob.into("file2doris.conf", SALES.name(), doris)
            .with("file_path", folder)
            .with("file_format", format));

    assertCopied(SALES);
  }

  /** Zeta runs each source as a pipeline of its own, with the same sink and writer indexes. */
  @Test
  void twoSourcesShareOneSink() throws Exception {
    doris.create("both", "id INT", "id");
    String source =
        "FakeSource { plugin_output = %s, row.num = 100, schema { fields { id = int } } }\n";

    cluster.run(
        SeaTunnelJob.loading("both", source.formatted("a") + source.formatted("b"), doris)
            .sink("plugin_input = [a, b]"));

    assertThat(doris.database().count("both")).isEqualTo(200);
  }

  @Test
  void subtasksOnBothNodesOverwriteATableInOneStep() throws Exception {
    doris.create(ORDERS.table());
    SeaTunnelJob job =
        SeaTunnelJob.copying("mysql2doris-parallel.conf", ORDERS.name(), ORDERS.database(), doris)
            .with("split_rows", 200)
            .sink("sink.load-mode = overwrite\nquery-port = " + doris.database().port());

    cluster.run(job);
    cluster.run(job);

    assertCopied(ORDERS);
    assertThat(doris.database().query("SHOW TABLES")).containsExactly(List.of(ORDERS.name()));
  }

  private void export(String format, Path folder) throws Exception {
    SeaTunnelJob copy = SeaTunnelJob.copying(SALES.name(), SALES.database(), doris);
    String sink =
        """
        sink { LocalFile { path = "%1$s", tmp_path = "%1$s/.writing", file_format_type = %2$s } }\
        """
            .formatted(folder, format);
    String source = copy.text().substring(0, copy.text().indexOf("sink {"));
    cluster.run(new SeaTunnelJob(source + sink, copy.variables()));
  }

  private static Stream<String> csv(String quote) {
    return ROWS.stream()
        .map(
            row -> row.stream().map(cell -> quote + cell + quote).collect(Collectors.joining(",")));
  }

  private static Stream<String> json() {
    return ROWS.stream()
        .map(row ->
            JSON.toJSONString(
                Map.of(
                    "id",
                    row.get(0),
                    "customer",
                    row.get(1),
                    "total",
                    row.get(2),
                    "placed_at",
                    row.get(3))));
  }

  private static ConditionFactory eventually() {
    return Eventually.whileAlive(cluster::requireAlive);
  }
}
