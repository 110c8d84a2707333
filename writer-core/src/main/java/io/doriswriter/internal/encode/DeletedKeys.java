package io.doriswriter.internal.encode;

import java.util.HashMap;
import java.util.Map;

/**
 * The keys that a partial update may have deleted in its open batch. Doris merges the rows of one
 * load before it reads the table, so a key that is deleted and added again in the same load keeps
 * the deleted row's other columns. The batch must end between the two rows. Thread-safe.
 *
 * <p>A hash collision, or a key of a batch that has since been sealed, costs one early seal.
 */
public final class DeletedKeys {
  /** Bounds the memory at about 5 MiB. */
  public static final int MAX_KEYS = 1 << 16;

  /** {@link RowFingerprint#getDeleteState()} by key hash. */
  private final Map<Long, Long> states = new HashMap<>();

  /** Runs {@code sealBatch} if {@code row} must not join the open batch. */
  public synchronized void sealIfReinserted(RowFingerprint row, Runnable sealBatch) {
    if (requiresNewBatch(row)) {
      sealBatch.run();
      states.clear();
    }
  }

  /** Whether {@code row} may reinsert a deleted key, or no more keys can be tracked. */
  public synchronized boolean requiresNewBatch(RowFingerprint row) {
    Long earlier = states.isEmpty() ? null : states.get(row.getKeyHash());
    return (earlier != null && earlier != row.getDeleteState()) || states.size() >= MAX_KEYS;
  }

  /** Call it after the row is in a batch, so that no other thread's seal can come between. */
  public void recordRow(RowFingerprint row) {
    if (row.getDeleteState() != RowFingerprint.UPSERT) {
      synchronized (this) {
        states.put(row.getKeyHash(), row.getDeleteState());
      }
    }
  }
}
