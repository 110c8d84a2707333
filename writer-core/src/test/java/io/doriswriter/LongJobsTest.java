package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.sim.SimulatedDoris;
import io.doriswriter.sim.VirtualTime;
import io.doriswriter.sim.Wire;
import java.time.Duration;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Jobs of hours, against a Doris that drops a precommit after one and forgets labels in minutes.
 */
class LongJobsTest {
  private final VirtualTime time = new VirtualTime(new Random(1));
  private final SimulatedDoris doris = SimulatedDoris.healthy(time);
  private final Wire wire = new Wire(doris, Wire.Bug.NONE);
  private final Mark start = Mark.start(Simulated.TABLE, "run", "", time.now());
  private int next;

  private static Settings settings(TwoPhaseCommit mode, boolean bounded) {
    return Simulated.settings()
        .set(Options.TWO_PHASE_COMMIT, mode)
        .set(Options.BOUNDED, bounded)
        .set(Options.MAX_BATCH_BYTES, 20L)
        .build();
  }

  private void writeARowAMinute(TableWriter writer, int minutes) {
    RowWriter rows = writer.newRowWriter();
    for (int i = 0; i < minutes; i++) {
      rows.put(next++).put(0).put(0).add();
      time.pass(Duration.ofMinutes(1));
    }
  }

  private void commit(Checkpoint checkpoint) {
    checkpoint.mark().precommits().forEach(load -> doris.commit(load.transaction()));
  }

  private void assertAllRowsInOrder() {
    assertThat(doris.committedRows()).isEqualTo(IntStream.range(0, next).boxed().toList());
  }

  @Test
  void aBatchJobOutlastsThePrecommitTimeout() {
    TableWriter writer =
        Simulated.writer(settings(TwoPhaseCommit.ON, true), "AGG_KEYS", start, wire, time);

    writeARowAMinute(writer, 25);
    assertThat(doris.committedRows()).isEmpty();
    writeARowAMinute(writer, 200);
    commit(writer.prepare());

    assertAllRowsInOrder();
  }

  @Test
  void loadsThatAreCommittedEarlyWaitForThoseOfTheLastCheckpoint() {
    TableWriter writer =
        Simulated.writer(settings(TwoPhaseCommit.ON, true), "AGG_KEYS", start, wire, time);
    writeARowAMinute(writer, 3);
    Checkpoint slow = writer.prepare();

    writeARowAMinute(writer, 40);
    assertThat(doris.committedRows()).isEmpty();
    commit(slow);
    writeARowAMinute(writer, 60);
    commit(writer.prepare());

    assertAllRowsInOrder();
  }

  @Test
  void aRestartIsRefusedLongAfterTheFirstLabelsAreForgotten() {
    Settings settings = settings(TwoPhaseCommit.AUTO, true);
    TableWriter writer = Simulated.writer(settings, "DUP_KEYS", start, wire, time);
    writeARowAMinute(writer, 20 * 60);
    writer.abort();

    assertThatThrownBy(() -> Simulated.writer(settings, "DUP_KEYS", start, wire, time))
        .hasMessageContaining("would double them");
  }

  @Test
  void aRestartIsRefusedAfterABusyDatabaseEvictsTheStartOfItsLabels() {
    Settings settings = settings(TwoPhaseCommit.AUTO, true);
    TableWriter writer = Simulated.writer(settings, "DUP_KEYS", start, wire, time);
    RowWriter rows = writer.newRowWriter();
    for (int id = 0; id < 900; id++) {
      rows.put(id).put(0).put(0).add();
      time.pass(Duration.ofMillis(200));
    }
    writer.abort();
    doris.evictAllBut(50);

    assertThatThrownBy(() -> Simulated.writer(settings, "DUP_KEYS", start, wire, time))
        .hasMessageContaining("would double them");
  }

  @Test
  void aStreamFailsItsCheckpointRatherThanStoreAnExpiredLoad() {
    TableWriter writer =
        Simulated.writer(settings(TwoPhaseCommit.AUTO, false), "DUP_KEYS", start, wire, time);

    writeARowAMinute(writer, 70);

    assertThatThrownBy(writer::prepare).hasMessageContaining("take checkpoints more often");
    assertThat(doris.committedRows()).isEmpty();
  }
}
