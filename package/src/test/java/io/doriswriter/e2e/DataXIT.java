package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jobs that DataX users already have, through real datax.py and our writer. */
class DataXIT extends EndToEnd {
  /** A failure that no retry can mend. */
  private static final String REJECTION = "[DATA_QUALITY_ERROR]too many filtered rows";

  private final DataX dataX = new DataX(Plugin.OURS);

  @Test
  void runsTheTemplateAsItIs() throws Exception {
    dataX.run(dataXJob(ORDERS)).orThrow();

    assertCopied(ORDERS);
  }

  @Test
  void runsTheTemplateThroughTheShellLauncher() throws Exception {
    DataXJob job = dataXJob(ORDERS);
    Assumptions.assumeTrue(DataX.hasShellLauncher(), "this DataX has no datax.sh");

    new DataX(Plugin.OURS, Jdk.current(), DataX.Launcher.SHELL).run(job).orThrow();

    assertCopied(ORDERS);
  }

  @Test
  void loadsEachRowOnceIntoAGroupCommitTableOfDoris41DespiteLostResponses() throws Exception {
    Needs.dataX();
    doris.close();
    Sandbox sandbox = Sandbox.builder().version(DorisVersion.V4).start();
    doris = Doris.on(sandbox);
    doris
        .database()
        .execute(
            """
            CREATE TABLE orders (%s) DUPLICATE KEY(o_orderkey) DISTRIBUTED BY HASH(o_orderkey)
            PROPERTIES ("replication_num" = "1", "group_commit_mode" = "async_mode")\
            """
                .formatted(
                    ORDERS.table().list(column -> column.name() + " " + column.dorisType())));
    Stream.of(Fault.COMMIT_THEN_DISCONNECT, Fault.NONE, Fault.NONE, Fault.COMMIT_THEN_DISCONNECT)
        .forEach(sandbox::onNextLoad);
    DataXJob job =
        DataXJob.copying(ORDERS.name(), ORDERS.database(), doris)
            .writer("maxBatchRows", 1_000)
            .writer("maxInFlight", 1)
            .writer("loadProps", Map.of("compress_type", "lz4"));

    dataX.run(job).orThrow();

    assertCopied(ORDERS);
    assertThat(sandbox.loads())
        .filteredOn(load -> load.status().equals("Disconnected"))
        .hasSize(2)
        .allMatch(load -> load.headers().containsKey("compress_type"));
  }

  @Test
  void sigtermDropsTheStagingTableAndRecordsAFailure(@TempDir Path directory) throws Exception {
    Path summary = directory.resolve("summary.json");
    DataXJob template =
        dataXJob(ORDERS)
            .writer("connection[0].jdbcUrl", doris.database().jdbcUrl())
            .reader("where", "SLEEP(1) = 0")
            .writer("loadMode", "atomic")
            .writer("summaryFile", "${summary}");
    Map<String, String> variables = new HashMap<>(template.variables());
    variables.put("summary", summary.toString());

    Outcome outcome =
        dataX.run(
            new DataXJob(template.text(), variables),
            log -> {
              if (Outcome.read(log).contains("Begin to read record")) {
                terminateJvmWithArgument(summary.toString());
              }
            });

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(Files.readString(summary)).contains("\"failed\"", "SIGTERM");
    assertThat(doris.database().query("SHOW TABLES")).containsExactly(List.of(ORDERS.name()));
  }

  private static void terminateJvmWithArgument(String argument) {
    ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .filter(process -> process.info().commandLine().orElse("").contains(argument))
        .forEach(ProcessHandle::destroy);
  }

  @Test
  void runsAJobWrittenForTheStockWriter() throws Exception {
    List<String> reversed =
        ORDERS.table().columnNames().stream()
            .sorted((a, b) -> b.compareTo(a))
            .map(name -> "`" + name + "`")
            .toList();
    DataXJob job =
        dataXJob(ORDERS)
            .reader("column", reversed)
            .writer("column", reversed)
            .writer("connection[0].jdbcUrl", doris.database().jdbcUrl())
            .writer("labelPrefix", "nightly_")
            .writer("maxBatchRows", 1_000)
            .writer("batchSize", 104_857_600)
            .writer("flushInterval", 30_000)
            .writer("loadProps", Map.of("column_separator", "\\x01", "line_delimiter", "\\x02"));

    dataX.run(job).orThrow();

    assertCopied(ORDERS);
  }

  @Test
  void runsA2021JobThatNamesFrontends() throws Exception {
    dataX.run(flatJob().writer("feLoadUrl", List.of(doris.httpAddress()))).orThrow();

    assertCopied(ORDERS);
  }

  @Test
  void runsA2021JobThatNamesBackends() throws Exception {
    dataX.run(flatJob().writer("beLoadUrl", Needs.sandbox(doris).backendAddresses())).orThrow();

    assertCopied(ORDERS);
  }

  private DataXJob flatJob() throws Exception {
    Database target = doris.database();
    return dataXJob(ORDERS)
        .with(
            "content[0].writer.parameter",
            Map.of(
                "jdbcUrl", "jdbc:mysql://" + target.address() + "/",
                "database", target.name(),
                "table", ORDERS.name(),
                "column", ORDERS.table().columnNames(),
                "username", target.user(),
                "password", target.password(),
                "maxBatchByteSize", 104_857_600,
                "lineDelimiter", "\n",
                "loadProps", Map.of()));
  }

  @Test
  void runsPreSqlBeforeTheFirstRowAndPostSqlAfterTheLast() throws Exception {
    DataXJob job =
        dataXJob(ORDERS)
            .writer("connection[0].jdbcUrl", doris.database().jdbcUrl())
            .writer("preSql", List.of("TRUNCATE TABLE @table"))
            .writer("postSql", List.of("INSERT INTO audit SELECT COUNT(*) FROM @table"));
    doris.database().execute("INSERT INTO orders (o_orderkey) VALUES (-1)");
    doris.create("audit", "seen BIGINT", "seen");

    dataX.run(job).orThrow();

    assertCopied(ORDERS);
    assertThat(doris.database().query("SELECT seen FROM audit"))
        .containsExactly(List.of(Long.toString(ORDERS.rowCount())));
  }

  @Test
  void loadsEachRowOnceFromManyTasks() throws Exception {
    DataXJob job =
        dataXJob(ORDERS).with("setting.speed.channel", 4).reader("splitPk", "o_orderkey");

    Outcome outcome = dataX.run(job).orThrow();

    assertThat(outcome.output()).containsPattern("splits to \\[\\d{2,}] tasks");
    assertCopied(ORDERS);
  }

  @Test
  void twoHundredSmallSplitsMakeFewLoads() throws Exception {
    Needs.dataX();
    Sandbox sandbox = Needs.sandbox(doris);
    Database source = ORDERS.database();
    doris.create("numbers", "id INT", "id");
    List<String> splits =
        IntStream.range(0, 200)
            .mapToObj(i -> "SELECT seq + %d FROM seq_1_to_1000".formatted(i * 1000))
            .toList();
    DataXJob job =
        DataXJob.copying("numbers", source, doris)
            .with("setting.speed.channel", 8)
            .reader(
                "connection",
                List.of(
                    Map.of(
                        "jdbcUrl",
                        List.of(source.jdbcUrl() + "?useSSL=false"),
                        "querySql",
                        splits)));

    dataX.run(job).orThrow();

    assertThat(doris.database().query("SELECT COUNT(*), COUNT(DISTINCT id) FROM numbers"))
        .containsExactly(List.of("200000", "200000"));
    assertThat(sandbox.loads()).hasSizeBetween(1, 5);
  }

  @Test
  void theTemplateKeepsLatin1TextAndEmoji() throws Exception {
    Needs.dataX();
    ORDERS.database().execute("CREATE TABLE legacy (id INT, old TEXT CHARSET latin1, face TEXT)");
    ORDERS.database().execute("INSERT INTO legacy VALUES (1, _latin1 x'E58D81', '😀')");
    doris.create("legacy", "id INT, old STRING, face STRING", "id");

    dataX.run(DataXJob.copying("legacy", ORDERS.database(), doris)).orThrow();

    assertThat(doris.database().query("SELECT old, face FROM legacy"))
        .containsExactly(List.of("\u00e5\u008d\u0081", "😀"));
  }

  @Test
  void failsTheJobAndSkipsPostSqlWhenDorisRejectsALoad() throws Exception {
    DataXJob job =
        dataXJob(ORDERS)
            .writer("connection[0].jdbcUrl", doris.database().jdbcUrl())
            .writer("postSql", List.of("INSERT INTO @table (o_orderkey) VALUES (-1)"));
    Needs.sandbox(doris).onNextLoad(Fault.fail(REJECTION));

    Outcome outcome = dataX.run(job);

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains(REJECTION);
    assertThat(doris.database().count(ORDERS.name())).isZero();
  }

  @Test
  void failsTheJobAndNamesTheColumnWhenAValueDoesNotFit() throws Exception {
    List<String> columns =
        ORDERS.table().columnNames().stream()
            .map(name -> name.equals("o_custkey") ? "IF(o_orderkey = 7, 'sev' 'en', 1)" : name)
            .toList();

    Outcome outcome = dataX.run(dataXJob(ORDERS).reader("column", columns));

    assertThat(outcome.exitCode()).isNotZero();
    // DataX prints the job too, which is why the value is not spelled out there.
    assertThat(outcome.output().lines())
        .anyMatch(line -> line.matches(".*o_orderkey = 7 .*o_custkey.*") && line.contains("seven"));
  }
}
