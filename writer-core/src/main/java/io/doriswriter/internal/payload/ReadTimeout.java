package io.doriswriter.internal.payload;

import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The time limits for one pass over a source. The total limit starts at construction. */
final class ReadTimeout {
  private static final long MAX_SOCKET_TIMEOUT_MILLIS = 60_000;

  private final long startNanos = System.nanoTime();
  private final Duration idleTimeout;
  private final Duration totalTimeout;
  private final BooleanSupplier cancelled;

  ReadTimeout(Duration idleTimeout, Duration totalTimeout, BooleanSupplier cancelled) {
    this.idleTimeout = idleTimeout;
    this.totalTimeout = totalTimeout;
    this.cancelled = cancelled;
  }

  int getSocketTimeoutMillis() {
    return (int) Math.min(idleTimeout.toMillis(), MAX_SOCKET_TIMEOUT_MILLIS);
  }

  /** Throws if the pass has exceeded its total limit. */
  void checkTotal() throws IOException {
    if (System.nanoTime() - startNanos > totalTimeout.toNanos()) {
      throw createTimeoutException("it did not end within ", totalTimeout);
    }
  }

  /** Throws if a read that has been blocked since {@code readStartNanos} must be abandoned. */
  void checkBlockedRead(long readStartNanos) throws IOException {
    if (cancelled.getAsBoolean()) {
      throw new IOException("the writer was stopped while it waited for data");
    }
    if (System.nanoTime() - readStartNanos > idleTimeout.toNanos()) {
      throw createTimeoutException("it returned no data for ", idleTimeout);
    }
    checkTotal();
  }

  private static IOException createTimeoutException(String reason, Duration limit) {
    return new IOException(
        reason + limit.getSeconds() + " s. To wait longer, raise the timeout header");
  }
}
