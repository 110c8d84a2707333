package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import io.doriswriter.sandbox.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Promise 5: bad rows are named, and with a tolerance kept and counted. */
@Timeout(60)
class BadRowsTest {
  @RegisterExtension final Rig rig = new Rig();

  /** We check {@code n}; only Doris checks {@code doc}, as an expression sets it. */
  @BeforeEach
  void createTable() {
    rig.duplicateTable("n INT, doc JSON NOT NULL");
  }

  private static Object[][] rows(int count, Set<Integer> badHere, Set<Integer> badThere) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id ->
            row(
                id,
                badHere.contains(id) ? "x" + id : "1",
                badThere.contains(id) ? "{oops" + id : "{}"))
        .toArray(Object[][]::new);
  }

  private Settings.Builder settings() {
    return rig.settings().header("columns", "id, n, doc, doc=doc");
  }

  private Settings.Builder skipping() {
    return settings().set(Options.BAD_ROWS, BadRows.SKIP);
  }

  @Test
  void showsTheRowColumnAndReasonFromDorisAndDoesNotRetry() {
    assertThatThrownBy(() -> rig.load(settings(), "", rows(1000, Set.of(), Set.of(500))))
        .isInstanceOf(LoadFailedException.class)
        .hasMessageContainingAll("doc", "{oops500", "not nullable", "0 rows committed");
    assertThat(rig.doris().loads()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(longs = {20, 50, 1000})
  void judgesTheRatioOnAllRowsSoFarWhereverBatchesEnd(long batchRows) {
    Settings.Builder settings =
        settings().header("max_filter_ratio", "0.1").set(Options.MAX_BATCH_ROWS, batchRows);

    LoadSummary summary =
        rig.load(settings, "", rows(100, Set.of(90, 91), Set.of(95, 96, 97, 98, 99, 100)));

    assertThat(summary.loadedRows()).isEqualTo(92).isEqualTo(rig.count());
    assertThat(summary.filteredRows()).isEqualTo(8);
  }

  @Test
  void doesNotHoldLaterBadRowsAgainstABatchUnderWay() throws InterruptedException {
    rig.doris().onNextLoad(Fault.delay(Duration.ofMillis(300)));
    TableWriter writer =
        rig.writer(settings().header("max_filter_ratio", "0.1").set(Options.MAX_BATCH_ROWS, 100L));
    RowWriter rows = writer.newRowWriter();

    IntStream.range(0, 100).forEach(id -> rows.put(id).put(1).put(id < 9 ? "{oops" : "{}").add());
    IntStream.range(0, 100).forEach(id -> rows.put(id).put(id < 9 ? "x" : "1").put("{}").add());
    Rig.eventually(() -> rig.count() == 91);

    assertThat(writer.flush().filteredRows()).isEqualTo(18);
  }

  @Test
  void loadsNothingOfABatchThatBreaksTheRatio() {
    Settings.Builder settings = settings().header("max_filter_ratio", "0.1");

    assertThatThrownBy(() -> rig.load(settings, "", rows(10, Set.of(1, 2), Set.of())))
        .hasMessageContainingAll("2 of the 10 rows", "max_filter_ratio 0.1", "\"x1\"");
    assertThatThrownBy(() -> rig.load(settings, "", rows(10, Set.of(1), Set.of(2))))
        .hasMessageContaining("{oops2");
    assertThatThrownBy(() -> rig.load(settings, "", rows(1, Set.of(1), Set.of())))
        .hasMessageContaining("1 of the 1 rows");
    assertThat(rig.count()).isZero();
  }

  @Test
  void stopsPastTheLimitEvenWhenParallelLoadsEachStayUnderIt() {
    IntStream.range(0, 3).forEach(i -> rig.doris().onNextLoad(Fault.delay(Duration.ofSeconds(2))));
    Settings.Builder settings =
        skipping().set(Options.MAX_BAD_ROWS, 2L).set(Options.MAX_BATCH_ROWS, 10L);

    assertThatThrownBy(() -> rig.load(settings, "", rows(30, Set.of(), Set.of(1, 11, 21))))
        .hasMessageContaining("more than the 2 that maxBadRows allows")
        .isInstanceOfSatisfying(
            LoadFailedException.class,
            e -> assertThat(e.summary().loadedRows()).isEqualTo(rig.count()).isLessThan(27));
  }

  @Test
  void countsExactlyWhenAReplyIsLost() {
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    rig.doris().onNextCommit(Fault.COMMIT_THEN_DISCONNECT);

    LoadSummary summary = rig.load(skipping(), "", rows(100, Set.of(), Set.of(1, 2, 3)));

    assertThat(summary.loadedRows()).isEqualTo(97).isEqualTo(rig.count());
    assertThat(summary.filteredRows()).isEqualTo(3);
  }

  @Test
  void tellsOfEverySkippedRowThoughDorisLogsOnlySome() {
    List<String> here = new ArrayList<>();
    List<String> there = Collections.synchronizedList(new ArrayList<>());
    TableWriter writer = rig.writer(skipping());
    writer.onSkippedByDoris(there::add);
    List<String> heard = Collections.synchronizedList(new ArrayList<>());
    writer.listen(
        new LoadListener() {
          @Override
          public void onBadRow(String reason, Map<String, Object> values) {
            heard.add(reason);
          }
        });
    RowWriter rows = writer.newRowWriter(here::add);

    rows.put(0).put("x").put("{}").add();
    IntStream.range(0, 200).forEach(id -> rows.put(id).put(1).put("{oops").add());
    writer.flush();

    assertThat(here).singleElement().asString().contains("`n`", "\"x\"");
    assertThat(there).hasSize(200).first().asString().contains("{oops");
    assertThat(heard).hasSize(201);
  }

  @Test
  void keepsSkippedRowsWholeInTheRejectFile(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("rejects.jsonl");

    rig.load(
        skipping().set(Options.REJECT_FILE, file.toString()),
        "",
        row(1, "half \uD83D\n", null),
        row(2, 2, "{oops"),
        row(3, 3, "{}"),
        row(4, 4.5, Map.of("k", List.of(new byte[] {1}))));

    List<JSONObject> lines = Files.readAllLines(file).stream().map(JSON::parseObject).toList();
    assertThat(lines)
        .extracting(line -> line.get("rejectedBy"))
        .containsExactly("writer", "writer", "doris");
    assertThat(lines.get(0).getJSONObject("row"))
        .containsEntry("id", "1")
        .containsEntry("n", "half \uD83D\n")
        .containsEntry("doc", null);
    assertThat(lines.get(1).getJSONObject("row").toString())
        .isEqualTo("{\"id\":\"4\",\"n\":\"4.5\",\"doc\":{\"k\":[\"AQ==\"]}}");
    assertThat(lines.get(2).getString("reason")).contains("{oops");
    assertThat(rig.column("id")).containsExactly("3");
  }

  /** Skips a row of 100 MB, with the FE's address and the reject file as arguments. */
  static final class HugeRowProgram {
    private HugeRowProgram() {}

    static void main(String[] arguments) {
      Settings settings =
          Settings.builder()
              .frontends(arguments[0])
              .credentials("root", "")
              .set(Options.BAD_ROWS, BadRows.SKIP)
              .set(Options.REJECT_FILE, arguments[1])
              .build();
      try (DorisClient client = new DorisClient(settings);
          TableWriter writer = client.writer("shop", "t")) {
        // Two bytes for each char, as in any String of Java 8.
        writer.newRowWriter().put(1).put(1).put("中".repeat(100_000_000 / 3)).add();
        writer.newRowWriter().put(2).put(1).put("{}").add();
      }
    }
  }

  @Test
  void writesAHugeRowToTheRejectFileWithoutCopyingIt(@TempDir Path directory) throws Exception {
    Path file = directory.resolve("rejects.jsonl");
    Path log = directory.resolve("log");

    Process program =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx192m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                HugeRowProgram.class.getName(),
                rig.doris().httpAddress(),
                file.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    rig.own(program::destroyForcibly);

    int exitCode = program.waitFor();
    assertThat(exitCode).as(Files.readString(log)).isZero();
    assertThat(Files.size(file)).isBetween(100_000_000L, 100_002_000L);
    assertThat(rig.column("id")).containsExactly("2");
  }

  @Test
  void refusesAnUnwritableRejectFileBeforeTheFirstRow(@TempDir Path directory) {
    assertThatThrownBy(
            () -> rig.writer(skipping().set(Options.REJECT_FILE, directory + "/no/such/file")))
        .hasMessageContainingAll("reject file", "no/such/file");
  }

  @Test
  void treatsARowTooLargeForTheBudgetAsBad() {
    Object[] huge = row(1, 1, "\"" + "x".repeat(5 << 20) + "\"");

    assertThatThrownBy(() -> rig.load(settings().set(Options.MEMORY_BUDGET, 4L << 20), "", huge))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("`doc`", "memory budget");
    assertThat(
            rig.load(skipping().set(Options.MEMORY_BUDGET, 4L << 20), "", huge, row(2, 1, "{}"))
                .loadedRows())
        .isOne();
  }

  @Test
  void treatsARowTooLargeForTheServerAsBad() {
    IntStream.range(0, 2)
        .forEach(i -> rig.doris().onNextLoad(Fault.http(413, "Request Entity Too Large")));

    LoadSummary summary =
        rig.load(skipping().set(Options.MAX_IN_FLIGHT, 1), "", rows(2, Set.of(), Set.of()));

    assertThat(rig.column("id")).containsExactly("2");
    assertThat(summary.filteredRows()).isOne();
  }
}
