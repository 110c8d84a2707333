package io.doriswriter.seatunnel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;

/**
 * The writers, one for each table, that the engine's multi-table wrapper feeds from one queue and
 * one thread. It makes up for what that wrapper leaves undone.
 */
final class Replica {
  /** A subtask's replicas, by the index of their queue. */
  static final class All implements MultiTableResourceManager<Void> {
    private final Map<Integer, Replica> replicas = new HashMap<>();
    final int count;

    All(int count) {
      this.count = count;
    }

    Replica get(int queue) {
      return replicas.computeIfAbsent(queue, unused -> new Replica());
    }
  }

  /**
   * Open writers that the wrapper has not taken over yet, and would not close if the next one
   * failed, with the thread that created each.
   */
  private static final Map<DorisSinkWriter, Thread> UNOWNED = new ConcurrentHashMap<>();

  private final List<DorisSinkWriter> writers = new CopyOnWriteArrayList<>();
  private final Pacer pacer = new Pacer();
  private long consumerThreadId = LateRowDetector.UNKNOWN_THREAD;

  /** Whether rows come on the wrapper's own thread, which takes them from a queue. */
  private boolean queued;

  /** Whether the current checkpoint is known to have no dequeued row. */
  private boolean drained;

  static DorisSinkWriter make(Supplier<DorisSinkWriter> factory) {
    try {
      DorisSinkWriter writer = factory.get();
      UNOWNED.put(writer, Thread.currentThread());
      return writer;
    } catch (RuntimeException e) {
      throw closeUnowned(e);
    }
  }

  private static RuntimeException closeUnowned(RuntimeException cause) {
    UNOWNED.forEach((writer, creator) -> {
      if (creator.equals(Thread.currentThread())) {
        writer.abortPrepare();
      }
    });
    return cause;
  }

  /** If {@code check} fails, so does the wrapper, and it closes none of its writers. */
  void add(DorisSinkWriter writer, Runnable check) {
    writers.add(writer);
    try {
      check.run();
    } catch (RuntimeException e) {
      writers.forEach(DorisSinkWriter::close);
      throw closeUnowned(e);
    }
    UNOWNED.remove(writer);
  }

  /** Releases every reference to a closed writer. */
  void remove(DorisSinkWriter writer) {
    writers.remove(writer);
    UNOWNED.remove(writer);
  }

  /** The wrapper prepares one table after another; this lets their loads run side by side. */
  void beginCheckpoint() {
    drained = false;
    writers.forEach(DorisSinkWriter::startFlush);
  }

  void beforeRow() {
    if (consumerThreadId == LateRowDetector.UNKNOWN_THREAD) {
      Thread thread = Thread.currentThread();
      consumerThreadId = thread.getId();
      queued = thread.getName().startsWith(LateRowDetector.THREAD_NAME_PREFIX);
    }
    if (queued) {
      pacer.beforeRow();
    }
  }

  void afterRow() {
    pacer.afterRow();
  }

  /**
   * Returns whether the wrapper has dequeued a row and waits for the lock that the caller owns. It
   * enqueues none during a checkpoint, so one negative result holds for all of the tables.
   */
  boolean hasDequeuedRow() {
    drained = drained || !LateRowDetector.hasDequeuedRow(consumerThreadId);
    return !drained;
  }
}
