package io.doriswriter.internal.batch;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Scheduler;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a table's rows into one open batch, and seals it by size, row count or age. Thread-safe.
 * Batches are handed on under its lock, so they arrive in the order of their rows.
 */
public final class Batcher {
  /** Where batches go. Neither method may block. */
  public interface Outlet {
    void submit(Cargo batch);

    void fail(String reason, @Nullable Throwable cause);
  }

  /** Bytes between two readings of the clock. */
  private static final int LOOK_EVERY = 1 << 18;

  private final BatchLimits limits;
  private final MemoryBudget memory;
  private final Scheduler scheduler;
  private final Outlet outlet;

  private Batch open;
  private @Nullable Future<?> ageTimer;
  private long openedAt;
  private long nextLook = LOOK_EVERY;
  private long earlierRows;
  private long earlierBytes;
  private boolean closed;

  public Batcher(BatchLimits limits, MemoryBudget memory, Scheduler scheduler, Outlet outlet) {
    this.limits = limits;
    this.memory = memory;
    this.scheduler = scheduler;
    this.outlet = outlet;
    this.open = new Batch(memory);
    memory.register(this);
  }

  /** Waits a moment for room for a row, after {@link #append} has found none. */
  public void awaitRoom(int size) {
    try {
      memory.awaitRoom(size);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DorisException("Interrupted while waiting for Doris to take earlier rows.", e);
    }
  }

  /** Copies a row in. Returns false if there is no room for it, or the batcher is closed. */
  public synchronized boolean append(byte[] row, int size, int needs) {
    if (open.length() + size > limits.bytes() || (open.length() >= nextLook && isRipe())) {
      seal();
    }
    if (closed || !open.append(row, size, needs)) {
      return false;
    }
    if (open.rowCount() >= limits.rows()) {
      seal();
    } else if (open.rowCount() == 1) {
      Batch young = open;
      openedAt = scheduler.nanoTime();
      nextLook = LOOK_EVERY;
      ageTimer = scheduler.schedule(() -> sealIfStillOpen(young), limits.age());
    }
    return true;
  }

  private boolean isRipe() {
    nextLook = open.length() + LOOK_EVERY;
    return limits.isRipe(open.length(), scheduler.nanoTime() - openedAt);
  }

  private synchronized void sealIfStillOpen(Batch batch) {
    try {
      if (open == batch) {
        seal();
      }
    } catch (Throwable e) {
      outlet.fail("A batch could not be sealed.", e);
    }
  }

  public synchronized void seal() {
    if (open.rowCount() > 0) {
      outlet.submit(takeOpen());
    }
  }

  /** Hands on a payload, after the rows that were added before it. Returns false if closed. */
  public synchronized boolean pass(Cargo payload) {
    seal();
    if (!closed) {
      outlet.submit(payload);
    }
    return !closed;
  }

  private Batch takeOpen() {
    Batch batch = open;
    open = new Batch(memory);
    earlierRows += batch.rowCount();
    earlierBytes += batch.length();
    memory.countSealed(batch.length());
    if (ageTimer != null) {
      ageTimer.cancel(false);
    }
    return batch;
  }

  public synchronized long rowsTaken() {
    return earlierRows + open.rowCount();
  }

  public synchronized long bytesTaken() {
    return earlierBytes + open.length();
  }

  synchronized long getAllocatedBytes() {
    return open.getAllocatedBytes();
  }

  /** Sends the open batch and takes no more rows. */
  public synchronized void finish() {
    seal();
    closed = true;
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** Drops the open batch and takes no more rows. */
  public synchronized void close() {
    closed = true;
    takeOpen().release();
    memory.unregister(this);
  }
}
