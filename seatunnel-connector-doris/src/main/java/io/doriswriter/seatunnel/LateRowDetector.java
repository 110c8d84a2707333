package io.doriswriter.seatunnel;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * Detects a race in the multi-table wrapper of SeaTunnel 2.3.x. Its consumer thread dequeues a row
 * before it locks the writers, and a checkpoint waits only for an empty queue. The checkpoint can
 * therefore cover a row that no writer has seen.
 */
final class LateRowDetector {
  static final String THREAD_NAME_PREFIX = "st-multi-table-sink-writer";
  static final long UNKNOWN_THREAD = -1;

  private static final String CONSUMER_CLASS_SUFFIX = ".MultiTableWriterRunnable";
  private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final long POLL_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** From 3.0 a checkpoint waits until each dequeued row is written. */
  private static final boolean ENGINE_HAS_RACE =
      !String.valueOf(SinkWriter.class.getPackage().getImplementationVersion())
          .matches("[3-9]\\..*");

  private LateRowDetector() {}

  /**
   * Returns whether a consumer thread holds a dequeued row for the writers whose lock the caller
   * owns.
   *
   * @param consumerThreadId {@link #UNKNOWN_THREAD} before the first row; then every wrapper's
   *     threads are examined
   */
  static boolean hasDequeuedRow(long consumerThreadId) {
    if (!ENGINE_HAS_RACE) {
      return false;
    }
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long[] candidateIds =
        consumerThreadId == UNKNOWN_THREAD
            ? threads.getAllThreadIds()
            : new long[] {consumerThreadId};
    return Arrays.stream(threads.getThreadInfo(candidateIds))
        .filter(info -> info != null && info.getThreadName().startsWith(THREAD_NAME_PREFIX))
        .filter(LateRowDetector::isActive)
        .anyMatch(info -> isWaitingForCaller(threads, info.getThreadId()));
  }

  private static boolean isActive(ThreadInfo info) {
    return info.getThreadState() == Thread.State.RUNNABLE
        || info.getThreadState() == Thread.State.BLOCKED;
  }

  /** Samples the thread until its state is conclusive. A timeout counts as a late row. */
  private static boolean isWaitingForCaller(ThreadMXBean threads, long threadId) {
    for (long start = System.nanoTime(); System.nanoTime() - start < TIMEOUT_NANOS; ) {
      ThreadInfo info = threads.getThreadInfo(threadId, Integer.MAX_VALUE);
      if (info == null || !isActive(info) || !isOutsideWriter(info.getStackTrace())) {
        return false;
      }
      if (info.getThreadState() == Thread.State.BLOCKED && info.getLockOwnerId() >= 0) {
        return info.getLockOwnerId() == Thread.currentThread().getId();
      }
      LockSupport.parkNanos(POLL_INTERVAL_NANOS);
    }
    return true;
  }

  /**
   * Returns whether the stack is a consumer's that is not in a writer. One that is in a writer owns
   * its own lock, so it serves other writers than the caller's.
   */
  private static boolean isOutsideWriter(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals("write")) {
        return false;
      }
      if (frame.getClassName().endsWith(CONSUMER_CLASS_SUFFIX)) {
        return true;
      }
    }
    return false;
  }
}
