package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints, commits and restores. A job that is not closed stands for one that was killed. */
class ExactlyOnceTest extends SinkTest {
  private static final Map<String, Object> DEFAULTS = Map.of();
  private static final Map<String, Object> TWO_PHASE = Map.of("sink.enable-2pc", true);
  private static final Map<String, Object> A_LOAD_A_ROW = Map.of("sink.max-batch-bytes", 1);

  private static Map<String, Object> adviceIn(Throwable error) {
    Matcher advice =
        Pattern.compile("set (sink.force-restore-before) = \"(.+?)\"").matcher(error.getMessage());
    assertThat(advice.find()).as(error.getMessage()).isTrue();
    return Map.of(advice.group(1), advice.group(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"DUPLICATE", "AGGREGATE"})
  void aStreamsRowsAppearWithTheirCheckpoint(String model) {
    table(model);
    Job job = streaming(Map.of("doris.batch.size", 1)).start(1).insert(1, "a").insert(2, "b");

    Job.Stored checkpoint = job.snapshot();
    assertThat(values()).isEmpty();
    job.commit(checkpoint);
    job.commit(checkpoint);

    assertThat(values()).containsExactly("a", "b");
    assertThat(doris.loads()).as("as in the stock sink, the row limit is unused").hasSize(1);
  }

  @Test
  void aQuietStreamReachesAUniqueTableWithNoCheckpoint() throws InterruptedException {
    table("UNIQUE");
    streaming(Map.of("sink.flush-interval", 50)).start(1).insert(1, "a");

    for (int i = 0; i < 2000 && values().isEmpty(); i++) {
      Thread.sleep(10);
    }
    assertThat(values()).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5})
  void restoreCommitsWhatWasCheckpointedAndAbortsTheRest(int parallelism) {
    table("DUPLICATE");
    Job first = streaming(A_LOAD_A_ROW).start(3);
    Job.Stored checkpoint = first.insert(0, "a").insert(1, "b").insert(2, "c").snapshot();
    IntStream.range(3, 30).forEach(id -> first.insert(id, "lost"));
    first.prepare();

    Job second = streaming(DEFAULTS).restore(parallelism, checkpoint);

    assertThat(values()).containsExactly("a", "b", "c");
    assertThat(openLabels()).isEmpty();
    second.insert(3, "d").insert(4, "e").checkpoint();
    assertThat(values()).containsExactly("a", "b", "c", "d", "e");
  }

  @Test
  void aRestartBeforeTheFirstCheckpointAbortsAndStartsOver() {
    table("DUPLICATE");
    Job first = streaming(A_LOAD_A_ROW).start(1).insert(1, "a").insert(2, "b");
    first.prepare();

    own(first.again()).start(1).insert(1, "a").insert(2, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b");
    assertThat(openLabels()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void restoreAbortsTheLoadsOfWritersThatNoCheckpointKnows(int parallelism) {
    table("DUPLICATE");
    Job first = streaming(DEFAULTS).start(1);
    first.insert(0, "lost").prepare();
    Job.Stored checkpoint = own(first.resubmitted()).start(1).insert(0, "a").checkpoint();
    own(first.resubmitted()).restore(3, checkpoint).insert(1, "lost").insert(2, "lost").prepare();

    own(first.resubmitted()).restore(parallelism, checkpoint).insert(1, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b");
    assertThat(openLabels()).isEmpty();
  }

  @Test
  void loadsCommitInTheOrderOfTheirRowsWhateverOrderTheEngineUses() {
    table("AGGREGATE");
    Job job = streaming(A_LOAD_A_ROW).start(1);
    Job.Stored earlier = job.insert(7, "a").snapshot();
    doris.onNextLoad(Fault.delay(Duration.ofMillis(300)));
    Job.Stored later = job.insert(7, "b").insert(7, "c").snapshot();

    job.committer().commit(List.of(later.info(), earlier.info()));

    assertThat(values()).containsExactly("c");
  }

  @Test
  void faultsAreRetriedInPlace() {
    table("DUPLICATE");
    Job job = streaming(A_LOAD_A_ROW).start(1);
    doris.onNextLoad(Fault.http(503, "busy"));
    doris.onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    Stream.of(
            Fault.refuse("[INTERNAL_ERROR]try again"),
            Fault.NONE,
            Fault.http(503, ""),
            Fault.http(503, ""),
            Fault.COMMIT_THEN_DISCONNECT)
        .forEach(doris::onNextCommit);

    job.insert(1, "a").insert(2, "b").insert(3, "c").checkpoint();

    assertThat(values()).containsExactly("a", "b", "c");
    MetricsContext metrics = job.contexts.get(0).getMetricsContext();
    assertThat(metrics.counter("DorisLoadedRows").getCount()).isEqualTo(3);
    assertThat(metrics.counter("DorisLoadedBytes").getCount()).isEqualTo(12);
    assertThat(metrics.counter("DorisRetries").getCount()).isGreaterThanOrEqualTo(2);
    assertThat(metrics.counter("DorisCommitMillis").getCount()).isPositive();
  }

  @Test
  void aCheckpointLargerThanTheServersLimitTakesSeveralLoads() {
    use(Sandbox.builder().maxLoadBytes(1000));
    table("DUPLICATE");
    Job job = streaming(DEFAULTS).start(1);
    IntStream.range(0, 500).forEach(id -> job.insert(id, "value"));

    job.checkpoint();

    assertThat(values()).hasSize(500);
  }

  @Test
  void commitWaitsUntilRowsAreVisible() {
    use(Sandbox.builder().publishDelay(Duration.ofMillis(400)));
    table("DUPLICATE");

    streaming(DEFAULTS).start(1).insert(1, "a").checkpoint();

    assertThat(values()).containsExactly("a");
  }

  @Test
  void commitFailsAtTheConfiguredVisibilityTimeout() {
    use(Sandbox.builder().publishDelay(Duration.ofHours(1)));
    table("DUPLICATE");
    Job job = streaming(Map.of("sink.visibility-timeout-ms", 50)).start(1).insert(1, "a");

    assertThatThrownBy(job::checkpoint).hasMessageContaining("become visible");
  }

  @Test
  void anExpiredLoadIsAnErrorUntilTheUserAcceptsTheGap() {
    table("DUPLICATE");
    Job first = streaming(DEFAULTS).start(1);
    Job.Stored checkpoint = first.insert(1, "lost").snapshot();
    first.committer().abort(List.of(checkpoint.info()));

    Throwable error = catchThrowable(() -> streaming(DEFAULTS).restore(1, checkpoint));

    assertThat(error).hasMessageContainingAll("of 1 rows into shop.t", "cannot be committed");
    streaming(adviceIn(error)).restore(1, checkpoint).insert(2, "b").checkpoint();
    assertThat(values()).containsExactly("b");
  }

  @Test
  void aSavepointWhoseLabelsAreForgottenNamesTheWayOn() {
    table("DUPLICATE");
    Job.Stored savepoint = streaming(DEFAULTS).start(1).insert(1, "a").checkpoint();
    doris.forgetLabels();

    Throwable error = catchThrowable(() -> streaming(DEFAULTS).restore(1, savepoint));

    assertThat(error).hasMessageContaining("no longer knows");
    streaming(adviceIn(error)).restore(1, savepoint).insert(2, "b").checkpoint();
    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void anOutdatedCheckpointIsRefusedWhereItWouldDoubleRows() {
    table("DUPLICATE");
    Job first = streaming(DEFAULTS).start(1);
    Job.Stored outdated = first.insert(1, "a").checkpoint();
    first.insert(2, "b").checkpoint();

    Throwable error = catchThrowable(() -> streaming(DEFAULTS).restore(1, outdated));

    assertThat(error).hasMessageContaining("would double them");
    doris.sql("DELETE FROM shop.t WHERE id = 2");
    streaming(adviceIn(error)).restore(1, outdated).insert(2, "b").checkpoint();
    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void twoRunsWithOnePrefixKeepToTheirOwnLoads() {
    table("DUPLICATE");
    Map<String, Object> options = Map.of("sink.enable-2pc", true, "sink.label-prefix", "nightly");
    Job.Stored first = streaming(options).start(1).insert(1, "a").snapshot();
    Job second = streaming(options).start(1);
    Job.Stored pending = second.insert(2, "b").snapshot();

    streaming(options).restore(1, first).insert(3, "c").checkpoint();
    second.commit(pending);

    assertThat(values()).containsExactly("a", "b", "c");
    assertThat(doris.loads()).allMatch(load -> load.label().startsWith("nightly"));
  }

  @Test
  void aReplayIntoAUniqueTableIsNotTakenForTheLoadsBeforeIt() {
    table("UNIQUE");
    Job first = streaming(A_LOAD_A_ROW).start(1);
    Job.Stored checkpoint = first.insert(1, "a").checkpoint();
    first.insert(2, "b").insert(3, "c").prepare();

    streaming(A_LOAD_A_ROW)
        .restore(1, checkpoint)
        .insert(2, "B")
        .insert(3, "C")
        .insert(4, "D")
        .checkpoint();

    assertThat(values()).containsExactly("a", "B", "C", "D");
  }

  @Test
  void withTwoPhaseOffAStreamMayRepeatRows() {
    table("DUPLICATE");
    Map<String, Object> off = Map.of("sink.enable-2pc", false);
    Job first = streaming(off).start(1);
    Job.Stored checkpoint = first.insert(1, "a").checkpoint();
    first.insert(2, "b").prepare();

    streaming(off).restore(1, checkpoint).insert(2, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b", "b");
  }

  @Test
  void cloudModeLoadsAUniqueTableWithoutTheTwoPhasesThatItRefuses() {
    use(Sandbox.builder().cloudMode());
    table("UNIQUE");
    Job first = streaming(TWO_PHASE).start(1);
    Job.Stored checkpoint = first.insert(1, "a").checkpoint();
    first.insert(2, "b").prepare();

    streaming(TWO_PHASE).restore(1, checkpoint).insert(2, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b");
  }

  /** SeaTunnel 3 starts such a job when {@code --restore} finds no savepoint. */
  @Test
  void rejectsAStatelessStartUnderTheIdOfAJobThatHasCommitted() {
    table("DUPLICATE");
    Job first = streaming(DEFAULTS).start(1).insert(1, "a");
    first.checkpoint();

    Throwable error = catchThrowable(() -> own(first.resubmitted()).start(1));

    assertThat(error).hasMessageContaining("--restore-with-checkpoint");
    own(first.resubmitted(adviceIn(error))).start(1).insert(2, "b").checkpoint();
    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void aTableWhoseSchemaCannotBeReadIsHeldToo() {
    use(Sandbox.builder().withoutHttpSql());
    table("DUPLICATE");
    doris.onNextStatement("DESC", Fault.DISCONNECT_MID_BODY); // The sink's column lookup.
    doris.onNextStatement("DESC", Fault.DISCONNECT_MID_BODY);
    Job job = streaming(Map.of("sink.allow-unknown-schema", true)).start(1);

    Job.Stored checkpoint = job.insert(1, "a").snapshot();
    assertThat(values()).isEmpty();
    job.commit(checkpoint);
    assertThat(values()).containsExactly("a");
  }

  @Test
  void groupCommitCannotBeExactlyOnce() {
    table("DUPLICATE");

    assertThatThrownBy(() -> streaming(Map.of("doris.config.group_commit", "sync_mode")).start(1))
        .hasMessageContainingAll("group_commit", "sink.enable-2pc");
  }

  @Test
  void aBatchJobRefusesARestartThatWouldDoubleRows() {
    table("DUPLICATE");
    Job first = batch(DEFAULTS).start(1).insert(1, "a");
    first.prepare();

    assertThatThrownBy(() -> first.again().start(1)).hasMessageContaining("restarted");
    assertThat(values()).containsExactly("a");
  }

  @Test
  void aBatchJobResumesFromItsCheckpoints() {
    table("DUPLICATE");
    Job first = batch(DEFAULTS).start(1);
    Job.Stored checkpoint = first.insert(1, "a").checkpoint();
    first.insert(2, "b").prepare();

    own(first.again()).restore(1, checkpoint).insert(2, "b").finish();

    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void aBatchJobThatFailsOneRowAfterACheckpointCanResume() {
    table("DUPLICATE");
    Job first = batch(TWO_PHASE).start(1);
    Job.Stored checkpoint = first.insert(1, "a").checkpoint();
    first.insert(2, "b").close();
    assertThat(values()).containsExactly("a");

    own(first.again()).restore(1, checkpoint).insert(2, "b").finish();

    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void aTwoPhaseBatchJobThatFailsLeavesNothingAndCanRestart() {
    table("DUPLICATE");
    Job first = batch(Map.of("sink.enable-2pc", true, "sink.max-batch-bytes", 1)).start(1);
    IntStream.range(0, 20).forEach(id -> first.insert(id, "a"));
    first.close();
    assertThat(values()).isEmpty();

    own(first.again()).start(1).insert(1, "a").finish();

    assertThat(values()).containsExactly("a");
    assertThat(openLabels()).isEmpty();
  }

  @Test
  void aTwoPhaseBatchJobCommitsEarlyRatherThanHoardTransactions() {
    table("AGGREGATE");
    Job job = batch(Map.of("sink.enable-2pc", true, "sink.max-batch-bytes", 1)).start(1);
    IntStream.range(0, 150).forEach(n -> job.insert(7, "v" + n));

    job.prepare();

    assertThat(openLabels()).isEmpty();
    assertThat(values()).containsExactly("v149");
    assertThatThrownBy(() -> job.again().start(1)).hasMessageContaining("would double them");
  }

  @Test
  void aRowThatFailedFailsTheCheckpointThatTheEngineTakesAllTheSame() {
    table("DUPLICATE", "v INT");
    Job job = batch(DEFAULTS).start(1);
    assertThatThrownBy(() -> job.insert(1, "one")).hasMessageContaining("Bad value");

    assertThatThrownBy(job::finish).hasMessageContaining("Bad value");
  }

  @Test
  void aRowThatMissesItsCheckpointFailsIt() {
    table("DUPLICATE");
    Job job = streaming(DEFAULTS).start(1).insert(1, "a");
    job.prepare();
    job.insert(2, "late");

    assertThatThrownBy(() -> job.writers.get(0).snapshotState(1)).hasMessageContaining("too late");
    assertThat(openLabels()).isEmpty();
  }

  @Test
  void aRowThatMissesABatchJobsLastCheckpointIsLoaded() {
    table("DUPLICATE");
    Job job = batch(DEFAULTS).start(1);
    job.commit(job.snapshot(Long.MAX_VALUE));

    job.insert(1, "late").close();

    assertThat(values()).containsExactly("late");
  }

  /**
   * Flink's aggregated committer comes late, and gets what it has restored while the new writers
   * are at work.
   */
  @Test
  void followsFlinksOrderOfCalls() {
    table("DUPLICATE");
    Job first = streaming(DEFAULTS).on(Engine.FLINK).start(1);
    Job.Stored checkpoint = first.insert(1, "a").snapshot();
    first.insert(2, "b").prepare();

    Job second = own(first.again()).restore(1, checkpoint);
    List<CommitInfo> next = second.insert(2, "b").prepare();
    second.committer().commit(List.of(checkpoint.info()));
    assertThat(values()).containsExactly("a");
    second.commit(new Job.Stored(List.of(), SerializationUtils.serialize(next.get(0))));

    assertThat(values()).containsExactly("a", "b");
    assertThat(openLabels()).isEmpty();
  }

  @Test
  void aSparkTaskThatIsAbortedLeavesNothingOpen() {
    table("DUPLICATE");
    Job first =
        batch(Map.of("sink.enable-2pc", true, "sink.max-batch-bytes", 1)).on(Engine.SPARK).start(1);
    first.insert(1, "a").insert(2, "b").insert(3, "c").writers.get(0).abortPrepare();

    own(first.again()).start(1).insert(1, "a").snapshot(1);

    assertThat(values()).containsExactly("a");
    assertThat(openLabels()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void randomCrashesLeaveEveryRowOnce(long seed) {
    Random random = new Random(seed);
    table(seed % 2 == 0 ? "UNIQUE" : "DUPLICATE");
    List<Fault> faults =
        List.of(Fault.COMMIT_THEN_DISCONNECT, Fault.DISCONNECT_MID_BODY, Fault.COMMIT_THEN_FAIL);
    Map<String, Object> options = Map.of("sink.max-batch-bytes", 40);
    Job job = streaming(options).start(2);
    Job.Stored stored = job.checkpoint();
    int checkpointed = 0;
    int next = 0;
    for (int round = 0; round < 25; round++) {
      if (random.nextInt(6) == 0) {
        doris.onNextLoad(faults.get(random.nextInt(faults.size())));
        doris.onNextCommit(faults.get(random.nextInt(faults.size())));
      }
      for (int rows = random.nextInt(25); rows > 0; rows--, next++) {
        job.insert(next, "v" + next);
      }
      // A crash before the checkpoint is stored, one before it is committed, or none.
      int crash = random.nextInt(4);
      if (crash == 0) {
        job.prepare();
      } else {
        stored = crash == 1 ? job.snapshot() : job.checkpoint();
        checkpointed = next;
      }
      if (crash < 2) {
        job = streaming(options).restore(1 + random.nextInt(3), stored);
        stored = job.checkpoint();
        next = checkpointed;
      }
    }
    while (next < checkpointed + 25) {
      job.insert(next, "v" + next++);
    }
    job.checkpoint();

    assertThat(values()).isEqualTo(IntStream.range(0, next).mapToObj(id -> "v" + id).toList());
    assertThat(openLabels()).isEmpty();
  }
}
