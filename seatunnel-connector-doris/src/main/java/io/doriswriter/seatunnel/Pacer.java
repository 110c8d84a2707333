package io.doriswriter.seatunnel;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * Lets rows gather in the queue of the engine's multi-table wrapper, where that makes a job faster.
 *
 * <p>A writer that keeps that queue empty must be woken for every few rows, which can cost the
 * engine more than the rows do. A short pause saves those wake-ups; but if the source is the
 * slowest stage, it only moves them to the source's thread. A sink cannot see which is the case, so
 * this tries both ways and keeps to the faster. For the wrapper's thread alone.
 */
final class Pacer {
  private static final int ROWS_BETWEEN_LOOKS = 16;

  /** A longer time between two rows means that the queue was empty. */
  private static final long SLEPT_NANOS = TimeUnit.MICROSECONDS.toNanos(3);

  /** Short enough that the queue, of 1,024 rows, does not fill. */
  private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

  private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** Pauses are kept only if rows come this many times as fast with them. */
  private static final double LEAST_GAIN = 1.1;

  private static final int MOST_TURNS_BETWEEN_TRIALS = 64;

  private final LongSupplier clock;
  private final LongConsumer pause;
  private long turnBegan;
  private long rowsInTurn;
  private long lastRowEnded;
  private boolean pausing;
  private double lastSpeed;
  private int turnsBetweenTrials = 1;

  /** Zero while the other way is on trial. A small job ends before the first. */
  private int turnsToTrial = 4;

  Pacer() {
    this(System::nanoTime, LockSupport::parkNanos);
  }

  Pacer(LongSupplier clock, LongConsumer pause) {
    this.clock = clock;
    this.pause = pause;
    this.turnBegan = clock.getAsLong();
  }

  void beforeRow() {
    if (rowsInTurn % ROWS_BETWEEN_LOOKS == 0) {
      long now = clock.getAsLong();
      if (now - turnBegan >= TURN_NANOS) {
        endTurn(now);
      } else if (pausing && now - lastRowEnded > SLEPT_NANOS) {
        pause.accept(PAUSE_NANOS);
      }
    }
  }

  void afterRow() {
    if (++rowsInTurn % ROWS_BETWEEN_LOOKS == 0) {
      lastRowEnded = clock.getAsLong();
    }
  }

  /** A choice that a trial confirms is tried less often; a new one is tried again at once. */
  private void endTurn(long now) {
    double speed = (double) rowsInTurn / (now - turnBegan);
    if (turnsToTrial > 0) {
      pausing ^= --turnsToTrial == 0;
    } else {
      boolean pausesWin = pausing ? speed > LEAST_GAIN * lastSpeed : lastSpeed > LEAST_GAIN * speed;
      turnsBetweenTrials =
          pausesWin == pausing ? 1 : Math.min(4 * turnsBetweenTrials, MOST_TURNS_BETWEEN_TRIALS);
      turnsToTrial = turnsBetweenTrials;
      pausing = pausesWin;
    }
    lastSpeed = speed;
    turnBegan = now;
    rowsInTurn = 0;
  }
}
