package io.doriswriter.internal.batch;

import io.doriswriter.internal.Scheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The chunks that hold all of a client's rows. They are made when first needed and then reused. Its
 * lock is taken last: nothing else is called while it is held.
 */
public final class MemoryBudget {
  static final int CHUNK_BYTES = 1 << 16;

  private final long capacityBytes;
  private final Scheduler scheduler;
  private final Deque<byte[]> free = new ArrayDeque<>();
  private final Set<Batcher> batchers = ConcurrentHashMap.newKeySet();
  private final AtomicLong sealedBytes = new AtomicLong();
  private long usedBytes;

  public MemoryBudget(long bytes, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.capacityBytes = bytes / CHUNK_BYTES * CHUNK_BYTES;
  }

  long bytes() {
    return capacityBytes;
  }

  /** Of all tables, since the client was made. */
  long sealedBytes() {
    return sealedBytes.get();
  }

  void countSealed(long bytes) {
    sealedBytes.addAndGet(bytes);
  }

  void register(Batcher batcher) {
    batchers.add(batcher);
  }

  void unregister(Batcher batcher) {
    batchers.remove(batcher);
  }

  /**
   * Grows {@code chunks} to hold {@code requiredBytes}, keeping their contents. It allocates all
   * that is needed or nothing, so that two large rows cannot starve each other. A first chunk
   * starts small and doubles, so that thousands of nearly empty batches fit.
   *
   * @param currentBytes the total length of {@code chunks}
   * @return the new total length, or {@code currentBytes} if the budget has no room
   */
  synchronized long grow(List<byte[]> chunks, long currentBytes, long requiredBytes) {
    long newBytes =
        requiredBytes <= CHUNK_BYTES / 2
            ? Long.highestOneBit(requiredBytes) * 2
            : (long) chunksFor(requiredBytes) * CHUNK_BYTES;
    if (usedBytes + newBytes - currentBytes > capacityBytes) {
      return currentBytes;
    }
    if (currentBytes < CHUNK_BYTES) {
      byte[] first = allocate((int) Math.min(newBytes, CHUNK_BYTES));
      if (!chunks.isEmpty()) {
        System.arraycopy(chunks.remove(0), 0, first, 0, (int) currentBytes);
      }
      chunks.add(first);
    }
    while (chunks.size() < chunksFor(newBytes)) {
      chunks.add(allocate(CHUNK_BYTES));
    }
    usedBytes += newBytes - currentBytes;
    // Small chunks are not pooled, so pooled ones give way to them.
    while (usedBytes + (long) free.size() * CHUNK_BYTES > capacityBytes) {
      free.pop();
    }
    return newBytes;
  }

  private byte[] allocate(int length) {
    return length < CHUNK_BYTES || free.isEmpty() ? new byte[length] : free.pop();
  }

  synchronized void giveBack(List<byte[]> chunks) {
    for (byte[] chunk : chunks) {
      usedBytes -= chunk.length;
      if (chunk.length == CHUNK_BYTES) {
        free.push(chunk);
      }
    }
    chunks.clear();
    notifyAll();
  }

  /**
   * Waits a moment for room. If open batches hold most of the budget no load would ever free it, so
   * the largest is sent first. Call it with no batcher's lock held.
   */
  void awaitRoom(int rowBytes) throws InterruptedException {
    Batcher largest = null;
    long most = 0;
    long open = 0;
    for (Batcher batcher : batchers) {
      long allocated = batcher.getAllocatedBytes();
      open += allocated;
      if (allocated > most) {
        most = allocated;
        largest = batcher;
      }
    }
    if (largest != null && open > capacityBytes / 2) {
      largest.seal();
    }
    synchronized (this) {
      // One more chunk may replace a small first one.
      if (usedBytes + (chunksFor(rowBytes) + 1L) * CHUNK_BYTES > capacityBytes) {
        scheduler.await(this);
      }
    }
  }

  static int chunksFor(long bytes) {
    return (int) ((bytes + CHUNK_BYTES - 1) / CHUNK_BYTES);
  }
}
