package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Promises 2 and 6 over real sockets: a row is loaded once, and nothing hangs. */
@Timeout(60)
class FaultsTest {
  @RegisterExtension final Rig rig = new Rig();

  @BeforeEach
  void createTable() {
    rig.duplicateTable("v STRING");
  }

  private Settings.Builder oneAtATime(long batchRows) {
    return rig.settings().set(Options.MAX_BATCH_ROWS, batchRows).set(Options.MAX_IN_FLIGHT, 1);
  }

  /** A client's first load has two phases, which {@link LabelsTest} covers. Later ones have one. */
  private TableWriter openWriterAfterFirstLoad(Settings.Builder settings) {
    DorisClient client = rig.client(settings);
    rig.table("earlier", "id INT", "DUPLICATE KEY(id)", "");
    Rig.load(client.writer("shop", "earlier"), Rig.row(1));
    return client.writer("shop", "t");
  }

  static Stream<Fault> passingFaults() {
    return Stream.of(
        Fault.COMMIT_THEN_DISCONNECT,
        Fault.COMMIT_THEN_FAIL,
        Fault.DISCONNECT_MID_BODY,
        Fault.HANG,
        Fault.STOP_READING,
        Fault.status("Maybe"),
        Fault.http(200, "<html>Welcome to nginx!</html>"),
        Fault.http(200, "{\"Status\":\"Success\"}"),
        Fault.http(503, "<html>Service Unavailable</html>"),
        Fault.refuse(
            "[ANALYSIS_ERROR]errCode = 2, detailMessage = current running txns on db 12600 is 2, larger than limit 2"),
        Fault.fail(
            "[INTERNAL_ERROR][E-235]failed to init rowset builder. version count: 2001, exceed limit: 2000"),
        Fault.fail("[MEM_LIMIT_EXCEEDED]process memory used 58 GB exceed limit"));
  }

  @ParameterizedTest
  @MethodSource("passingFaults")
  void loadsRowsOnceUnderOneLabel(Fault fault) {
    TableWriter writer =
        openWriterAfterFirstLoad(
            rig.settings().set(Options.MAX_BATCH_BYTES, 16L << 20).header("timeout", "3"));
    rig.doris()
        .onNextLoad(fault); // Large enough to fill the socket's buffers when the BE stops reading.
    Object[][] rows =
        IntStream.range(0, 20)
            .mapToObj(i -> Rig.row(i, "x".repeat(600_000)))
            .toArray(Object[][]::new);

    LoadSummary summary = Rig.load(writer, rows);

    assertThat(rig.count()).isEqualTo(20);
    assertThat(summary.loadedRows()).isEqualTo(20);
    assertThat(summary.retries()).isPositive();
    assertThat(Set.copyOf(rig.labels())).hasSize(2);
  }

  @Test
  void asksAfterALostReplyEvenWithNoRetriesAllowed() {
    TableWriter writer = openWriterAfterFirstLoad(rig.settings().set(Options.MAX_RETRIES, 0));
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);

    assertThat(Rig.load(writer, Rig.numbered(3)).loadedRows()).isEqualTo(3);
    assertThat(rig.doris().loads()).hasSize(2);
  }

  @Test
  void stopsAfterMaxRetriesAndSaysWhatIsCommitted() {
    rig.doris().onNextLoad(Fault.NONE);
    IntStream.range(0, 3)
        .forEach(i -> rig.doris().onNextLoad(Fault.fail("[INTERNAL_ERROR]disk is on fire")));

    assertThatThrownBy(
            () -> rig.load(oneAtATime(10).set(Options.MAX_RETRIES, 2), "", Rig.numbered(40)))
        .hasMessageContainingAll(
            "shop.t",
            rig.labels().get(1),
            rig.doris().loads().get(3).backend(),
            "disk is on fire",
            "3 attempts",
            "10 rows committed")
        .isInstanceOfSatisfying(
            LoadFailedException.class, e -> assertThat(e.summary().unknownRows()).isZero());
    assertThat(rig.count()).isEqualTo(10);
    assertThat(rig.doris().loads()).hasSize(4);
  }

  @Test
  void reportsAnOutcomeThatCannotBeLearnedAsUnknown() {
    TableWriter writer = openWriterAfterFirstLoad(rig.settings().set(Options.MAX_RETRIES, 0));
    rig.doris().onNextLoad(Fault.http(500, "upstream exploded"));

    assertThatThrownBy(() -> Rig.load(writer, Rig.numbered(3)))
        .hasMessageContainingAll(
            "HTTP 500",
            "upstream exploded",
            "3 rows of unknown outcome",
            "get_load_state",
            rig.labels().get(1));
  }

  @Test
  void neverRetriesWhatDorisRefusesForGood() {
    assertThatThrownBy(
            () -> rig.load(rig.settings().header("partitions", "nope"), "", Rig.numbered(1)))
        .hasMessageContaining("nope");
    assertThat(rig.doris().loads()).hasSize(1);
  }

  @Test
  void splitsABatchThatIsTooLarge() {
    IntStream.range(0, 2)
        .forEach(i ->
            rig.doris()
                .onNextLoad(Fault.fail("[INTERNAL_ERROR][E-238]too many segments in rowset")));
    Object[][] rows =
        IntStream.range(0, 9)
            .mapToObj(i -> Rig.row(i, "\1\2" + "x".repeat(30_000) + i))
            .toArray(Object[][]::new);

    rig.load(oneAtATime(100), "", rows);

    assertThat(rig.column("v"))
        .containsExactlyElementsOf(Stream.of(rows).map(row -> (String) row[1]).toList());
    assertThat(rig.doris().loads())
        .extracting(LoadRecord::rows)
        .containsExactly(9L, 4L, 2L, 2L, 5L);
  }

  @Test
  void makesFewerAndLargerLoadsWhenDorisHasTooManyVersions() {
    IntStream.range(0, 3)
        .forEach(i -> rig.doris().onNextLoad(Fault.fail("[E-235]version count: 2001")));

    rig.load(oneAtATime(10), "", Rig.numbered(400));

    assertThat(rig.count()).isEqualTo(400);
    assertThat(rig.doris().loads()).extracting(LoadRecord::rows).contains(80L);
  }

  @Test
  void failsRatherThanDoubleRowsUnderGroupCommit() {
    Settings.Builder grouped = rig.settings().header("group_commit", "sync_mode");
    rig.load(grouped, "", Rig.numbered(2));
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);

    assertThatThrownBy(() -> rig.load(grouped, "", Rig.numbered(3)))
        .hasMessageContainingAll("Group commit", "3 rows of unknown outcome");
    assertThat(rig.count()).isEqualTo(5);
  }

  @Test
  void failsWhenAColumnHasGoneDuringTheJob() {
    TableWriter writer = rig.writer(rig.settings());
    rig.doris().sql("DROP TABLE t");
    rig.duplicateTable("renamed STRING");
    writer.newRowWriter().put(1).put("lost").add();

    assertThatThrownBy(writer::flush)
        .hasMessageContainingAll("[v]", "dropped or renamed", "1 row committed");
  }

  @Test
  void givesEachRunItsOwnLabels() {
    rig.load(rig.settings(), "", Rig.numbered(2));
    rig.load(rig.settings(), "", Rig.numbered(2));

    assertThat(rig.count()).isEqualTo(4);
  }

  @Test
  void refusesAReplayOnlyOnceRowsAreCommitted() {
    Settings.Builder guarded =
        rig.settings()
            .set(Options.RESTART_GUARD, "job-1")
            .set(Options.MAX_BATCH_ROWS, 1L)
            .set(Options.MAX_RETRIES, 0);
    rig.doris().onNextLoad(Fault.fail("[INTERNAL_ERROR]oops"));
    assertThatThrownBy(() -> rig.load(guarded, "", Rig.numbered(5))).hasMessageContaining("oops");

    rig.load(guarded, "", Rig.numbered(5));

    assertThatThrownBy(() -> rig.writer(guarded)).hasMessageContaining("would double them");
    // With no FE to ask, the label itself tells.
    guarded
        .set(Options.ALLOW_UNKNOWN_SCHEMA, true)
        .frontends(rig.doris().backendAddresses().get(0));
    assertThatThrownBy(() -> rig.load(guarded, "id,v", Rig.numbered(5)))
        .hasMessageContaining("would double them");
    assertThat(rig.count()).isEqualTo(5);
  }

  @Test
  void passesAnErrorOnASenderThreadToTheCaller() {
    rig.doris().sql("DROP TABLE t");
    rig.duplicateTable("v JSON NOT NULL");
    TableWriter writer =
        rig.writer(
            rig.settings().set(Options.BAD_ROWS, BadRows.SKIP).header("strict_mode", "false"));
    writer.onSkippedByDoris(reason -> {
      throw new OutOfMemoryError("Java heap space");
    });
    writer.newRowWriter().put(1).put("{oops").add();

    assertThatThrownBy(writer::flush)
        .isInstanceOf(LoadFailedException.class)
        .hasCauseInstanceOf(OutOfMemoryError.class);
  }
}
