package io.doriswriter.internal.load;

import io.doriswriter.internal.Scheduler;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Finds evidence that Doris has not evicted a label. Thread-safe.
 *
 * <p>Doris retains only the newest finished transactions of a database, and evicts them in the
 * order in which they finished. So while it retains a <em>sentinel</em>, one of our transactions
 * that was visible before a request was sent, it retains any transaction of that request too.
 */
public final class LabelRetention {
  /** The result of a retention check. */
  public enum Evidence {
    RETAINED,
    POSSIBLY_EVICTED,
    /** The check could not run; it may later. */
    UNAVAILABLE
  }

  /** An older sentinel is too likely to have been evicted by other jobs' transactions. */
  private static final Duration MAX_SENTINEL_AGE = Duration.ofMinutes(5);

  /** Under {@code assumeLabelsRetained}, the limits within which no evidence is required. */
  private static final Duration ASSUMED_RETENTION = Duration.ofMinutes(10);

  private static final long ASSUMED_LOAD_COUNT = 1000;

  private final Scheduler clock;
  private final boolean assumesRetention;
  private final AtomicLong loadCount = new AtomicLong();
  private final Map<String, Sentinel> sentinelByDatabase = new ConcurrentHashMap<>();

  public LabelRetention(Scheduler clock, boolean assumesRetention) {
    this.clock = clock;
    this.assumesRetention = assumesRetention;
  }

  void countLoad() {
    loadCount.incrementAndGet();
  }

  /** Makes a visible transaction the database's sentinel. {@code transactionId} may be -1. */
  void recordVisible(String database, String label, long transactionId) {
    sentinelByDatabase.put(database, new Sentinel(label, transactionId, clock.nanoTime()));
  }

  /** Whether a check that starts now is likely to succeed. */
  boolean canCheck(String database) {
    Sentinel sentinel = sentinelByDatabase.get(database);
    return assumesRetention
        || (sentinel != null && clock.nanoTime() - sentinel.nanoTime < MAX_SENTINEL_AGE.toNanos());
  }

  /** Call before a request. The result tells whether Doris retains that request's transaction. */
  public Supplier<Evidence> startCheck(String database, Cluster cluster) {
    Sentinel sentinel = sentinelByDatabase.get(database);
    long startNanos = clock.nanoTime();
    long startCount = loadCount.get();
    return () -> {
      if (assumesRetention
          && clock.nanoTime() - startNanos <= ASSUMED_RETENTION.toNanos()
          && loadCount.get() - startCount <= ASSUMED_LOAD_COUNT) {
        return Evidence.RETAINED;
      }
      return sentinel == null ? Evidence.POSSIBLY_EVICTED : sentinel.lookUp(cluster);
    };
  }

  private static final class Sentinel {
    final String label;
    final long transactionId;
    final long nanoTime;

    Sentinel(String label, long transactionId, long nanoTime) {
      this.label = label;
      this.transactionId = transactionId;
      this.nanoTime = nanoTime;
    }

    Evidence lookUp(Cluster cluster) {
      LabelState state = cluster.state(label);
      if (state != LabelState.NO_ANSWER) {
        return state.isCommitted() ? Evidence.RETAINED : Evidence.POSSIBLY_EVICTED;
      }
      // A BE answers this too, and it has no effect on a visible transaction.
      Reply.Kind kind =
          transactionId > 0 ? cluster.commit(transactionId).kind() : Reply.Kind.FAILED;
      return kind == Reply.Kind.DONE
          ? Evidence.RETAINED
          : kind == Reply.Kind.FORGOTTEN ? Evidence.POSSIBLY_EVICTED : Evidence.UNAVAILABLE;
    }
  }
}
