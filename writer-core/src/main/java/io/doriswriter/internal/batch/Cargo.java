package io.doriswriter.internal.batch;

import java.util.Optional;

/** What one load carries: a batch of rows, or a payload of the user's. */
public interface Cargo {
  /** Negative while it is unknown: a checked payload counts its rows as it is first sent. */
  long rowCount();

  /** The size of its rows, once it has been sent. */
  long bytes();

  /** Returns the number of bad rows that were skipped while the body was written. */
  default long getSkippedRowCount() {
    return 0;
  }

  /** Returns whether writing the body can block on a caller's stream or on a URL. */
  default boolean hasBlockingSource() {
    return false;
  }

  /** Gives up the memory; the counts stay. A second call does nothing. */
  default void release() {}

  /** The user's own; empty if the writer is to make one. */
  default String label() {
    return "";
  }

  /** Why it cannot be sent once more, if it cannot. */
  default Optional<String> whySpent(String lastFault) {
    return Optional.empty();
  }
}
