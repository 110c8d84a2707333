package io.doriswriter.internal.batch;

import io.doriswriter.internal.format.Content;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Encoded rows in pooled chunks. Owned by its batcher until sealed, then by one delivery. */
public final class Batch implements Cargo, Content {
  private static final int CHUNK_BYTES = MemoryBudget.CHUNK_BYTES;

  private final MemoryBudget memory;
  private final List<byte[]> chunks;

  /** The batches that read these chunks: more than one after a split. */
  private final AtomicInteger readers;

  private final long start;
  private long end;
  private long allocatedBytes;
  private long rowCount;
  private int needs;
  private boolean released;

  Batch(MemoryBudget memory) {
    this.memory = memory;
    this.chunks = new ArrayList<>();
    this.readers = new AtomicInteger(1);
    this.start = 0;
  }

  private Batch(Batch whole, long start, long end, long rowCount) {
    this.memory = whole.memory;
    this.chunks = whole.chunks;
    this.readers = whole.readers;
    this.needs = whole.needs;
    this.start = start;
    this.end = end;
    this.rowCount = rowCount;
    readers.incrementAndGet();
  }

  /** Returns false, having changed nothing, if the budget has no room. */
  boolean append(byte[] row, int size, int rowNeeds) {
    if (end + size > allocatedBytes) {
      allocatedBytes = memory.grow(chunks, allocatedBytes, end + size);
      if (end + size > allocatedBytes) {
        return false;
      }
    }
    for (int copied = 0; copied < size; ) {
      int offset = (int) (end % CHUNK_BYTES);
      int piece = Math.min(size - copied, CHUNK_BYTES - offset);
      System.arraycopy(row, copied, chunks.get((int) (end / CHUNK_BYTES)), offset, piece);
      copied += piece;
      end += piece;
    }
    rowCount++;
    needs |= rowNeeds;
    return true;
  }

  long getAllocatedBytes() {
    return allocatedBytes;
  }

  /** Makes two batches over the same memory, each with half of the rows. */
  public List<Batch> halve(byte rowEnd) {
    long firstRows = rowCount / 2;
    long cut = start;
    for (long rows = 0; rows < firstRows; cut++) {
      rows += chunks.get((int) (cut / CHUNK_BYTES))[(int) (cut % CHUNK_BYTES)] == rowEnd ? 1 : 0;
    }
    return Arrays.asList(
        new Batch(this, start, cut, firstRows), new Batch(this, cut, end, rowCount - firstRows));
  }

  @Override
  public long bytes() {
    return length();
  }

  @Override
  public long rowCount() {
    return rowCount;
  }

  /** What any of its rows asks of the format. */
  public int needs() {
    return needs;
  }

  @Override
  public long length() {
    return end - start;
  }

  public int chunkCount() {
    return MemoryBudget.chunksFor(end) - (int) (start / CHUNK_BYTES);
  }

  public byte[] chunk(int index) {
    return chunks.get(index + (int) (start / CHUNK_BYTES));
  }

  public int chunkStart(int index) {
    return index == 0 ? (int) (start % CHUNK_BYTES) : 0;
  }

  public int chunkEnd(int index) {
    return index == chunkCount() - 1 ? (int) ((end - 1) % CHUNK_BYTES) + 1 : CHUNK_BYTES;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    for (int i = 0; i < chunkCount(); i++) {
      out.write(chunk(i), chunkStart(i), chunkEnd(i) - chunkStart(i));
    }
  }

  @Override
  public void release() {
    if (!released && readers.decrementAndGet() == 0) {
      memory.giveBack(chunks);
    }
    released = true;
  }
}
