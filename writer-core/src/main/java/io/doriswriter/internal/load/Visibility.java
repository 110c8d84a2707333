package io.doriswriter.internal.load;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.Scheduler;
import io.doriswriter.internal.plan.LoadHeaders;
import java.time.Duration;
import java.util.function.Consumer;

/** Waits, in steps, until a committed load can be queried. */
final class Visibility {
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final Cluster cluster;
  private final Scheduler clock;
  private final String label;
  private final long transaction;
  private final Duration wait;
  private final long start;
  private long pauseMillis = 5;

  Visibility(Cluster cluster, Scheduler clock, String label, long transaction, Settings settings) {
    Duration configured = settings.get(Options.VISIBILITY_TIMEOUT);
    Duration loadTimeout = LoadHeaders.timeout(settings.get(Options.HEADERS));
    this.cluster = cluster;
    this.clock = clock;
    this.label = label;
    this.transaction = transaction;
    this.wait =
        settings.isSet(Options.VISIBILITY_TIMEOUT) || configured.compareTo(loadTimeout) > 0
            ? configured
            : loadTimeout;
    this.start = clock.nanoTime();
  }

  Step poll(Runnable onVisible, Consumer<String> onFailure) {
    if (isVisible()) {
      onVisible.run();
      return Step.FINISHED;
    }
    if (clock.nanoTime() - start > wait.toNanos()) {
      onFailure.accept(
          "Its rows are committed, but were not seen to become visible within "
              + wait.getSeconds()
              + " s. Do not load them again; check the BEs' health.");
      return Step.FINISHED;
    }
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
    return Step.after(Duration.ofMillis(pauseMillis));
  }

  /** The same, on the caller's thread. */
  void await() {
    Consumer<String> onFailure =
        why -> {
          throw new DorisException("Load " + label + " failed. " + why);
        };
    for (Step step = poll(() -> {}, onFailure);
        step != Step.FINISHED;
        step = poll(() -> {}, onFailure)) {
      RetryPolicy.sleep(step.pause);
    }
  }

  /**
   * Doris evicts a committed transaction only after it has become visible. An unknown label is
   * confirmed by the transaction ID.
   */
  private boolean isVisible() {
    LabelState state = cluster.state(label);
    if ((state == LabelState.NO_ANSWER || state == LabelState.UNKNOWN) && transaction > 0) {
      Reply.Kind kind = cluster.commit(transaction).kind(); // A BE answers this too.
      return kind == Reply.Kind.DONE || kind == Reply.Kind.FORGOTTEN;
    }
    return state == LabelState.VISIBLE || state == LabelState.UNKNOWN;
  }
}
