package io.doriswriter.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;

/** Threads and time. Deliveries touch neither directly, so a test can supply both. */
public interface Scheduler {
  /** Runs a task that may block on the network. */
  void execute(Runnable task);

  /** Runs a task that makes a short request or two, and must not wait behind uploads. */
  void executeBrief(Runnable task);

  /** Runs a task that may block, but must not wait behind anything that loads do. */
  void executeAside(Runnable task);

  /** Runs an upload whose source may stall, without occupying a sender thread. */
  void executeOnOwnThread(Runnable task);

  /** Runs, after a delay, a task that must not block. */
  Future<?> schedule(Runnable task, Duration delay);

  long nanoTime();

  /** The time on the clock, which other processes share. */
  Instant now();

  /** Waits on a monitor that the caller holds, for a second at most. Call it in a loop. */
  void await(Object monitor) throws InterruptedException;
}
