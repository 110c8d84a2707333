package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs against a model of the engine's queue, on a fake clock. */
class PacerTest {
  private static final int ROWS = 2_000_000;
  private static final int WRITE_NANOS = 200;

  private final Random noise = new Random(1);
  private long now;
  private long pausedNanos;
  private final Pacer pacer = new Pacer(() -> now, nanos -> pausedNanos = nanos);
  private int pauses;

  /**
   * Returns the nanoseconds for each row.
   *
   * @param waitNanos the usual wait for a row when the queue is empty
   * @param gathered how many rows come during a pause
   */
  private double run(int rows, int waitNanos, int gathered) {
    long start = now;
    int queued = 0;
    for (int row = 0; row < rows; row++) {
      if (queued > 0) {
        queued--;
      } else {
        now += (long) (waitNanos * (0.5 + noise.nextDouble()));
      }
      pacer.beforeRow();
      if (pausedNanos > 0) {
        now += pausedNanos;
        queued += gathered;
        pausedNanos = 0;
        pauses++;
      }
      now += WRITE_NANOS;
      pacer.afterRow();
    }
    return (double) (now - start) / rows;
  }

  @Test
  void pausesWhereRowsThenComeFaster() {
    assertThat(run(ROWS, 8_000, 200)).isLessThan(2_000);
  }

  @Test
  void losesLittleWhereAPauseGathersNothing() {
    assertThat(run(ROWS, 8_000, 0)).isLessThan(1.02 * (8_000 + WRITE_NANOS));
  }

  @Test
  void neverPausesWhileRowsAreWaiting() {
    run(ROWS, 100, 0);

    assertThat(pauses).isZero();
  }

  @Test
  void neverPausesForAFewRowsOrForATrickle() {
    now += 200_000_000; // The engine starts a writer well before its source.
    run(1_000, 8_000, 200);
    run(1_000, 10_000_000, 0);

    assertThat(pauses).isZero();
  }

  @Test
  void followsAJobThatChanges() {
    run(ROWS, 8_000, 200);

    assertThat(run(ROWS, 8_000, 0)).isLessThan(1.05 * (8_000 + WRITE_NANOS));
    assertThat(run(ROWS, 8_000, 200)).isLessThan(2_500);
  }
}
