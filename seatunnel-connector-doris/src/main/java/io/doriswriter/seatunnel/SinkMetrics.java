package io.doriswriter.seatunnel;

import io.doriswriter.LoadSummary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.seatunnel.api.common.metrics.Counter;
import org.apache.seatunnel.api.common.metrics.MetricsContext;

/** Adds one writer's progress to counters that all of a subtask's tables share. */
final class SinkMetrics {
  private final List<Consumer<LoadSummary>> totals = new ArrayList<>();
  private final Counter commitMillis;

  SinkMetrics(MetricsContext metrics) {
    follow(metrics.counter("DorisLoadedRows"), LoadSummary::loadedRows);
    follow(metrics.counter("DorisLoadedBytes"), LoadSummary::bytes);
    follow(metrics.counter("DorisSkippedRows"), LoadSummary::filteredRows);
    follow(metrics.counter("DorisRetries"), LoadSummary::retries);
    this.commitMillis = metrics.counter("DorisCommitMillis");
  }

  private void follow(Counter counter, ToLongFunction<LoadSummary> total) {
    AtomicLong counted = new AtomicLong();
    totals.add(summary -> {
      long now = total.applyAsLong(summary);
      counter.inc(now - counted.getAndSet(now));
    });
  }

  void update(LoadSummary summary) {
    totals.forEach(total -> total.accept(summary));
  }

  /** The time that a checkpoint waited for Doris to commit, or precommit, its rows. */
  void countCommit(Duration time) {
    commitMillis.inc(time.toMillis());
  }
}
