package io.doriswriter.internal.load;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.checkpoint.Position;
import io.doriswriter.internal.plan.LoadPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clears up after an earlier attempt at a stream: follows its labels, and aborts what is open. */
public final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  /** Doris keeps no label for longer. */
  private static final Duration LABEL_LIFE = Duration.ofHours(12);

  /** Labels in a row that may never have reached Doris, beyond those of the loads in flight. */
  private static final int SPLIT_LABELS = 8;

  /** The FE evicts labels this often. */
  private static final Duration MIN_TIME_TO_EVICTION = Duration.ofSeconds(30);

  /** Bounds the sequence numbers that one writer can have used. */
  private static final int MAX_LOADS_PER_SECOND = 100;

  private final Cluster cluster;
  private final Shared shared;
  private final Settings settings;
  private final Mark from;
  private final boolean refusesReplay;

  private Recovery(
      Cluster cluster, Shared shared, Settings settings, Mark from, boolean refusesReplay) {
    this.cluster = cluster;
    this.shared = shared;
    this.settings = settings;
    this.from = from;
    this.refusesReplay = refusesReplay && !from.isForced(settings);
  }

  /** Returns the mark from which a writer with this plan goes on. */
  public static Mark resume(
      Cluster cluster, Shared shared, LoadPlan plan, Mark from, boolean hasFrontend) {
    Mark mark = from.at(from.position().withPrefix(plan.settings().get(Options.LABEL_PREFIX)));
    if (from.hasBegun() && !mark.position().label().equals(from.position().label())) {
      rollBack(cluster, shared, plan.settings(), from);
    }
    boolean refuses =
        plan.commits().refusesReplay(from.hasBegun()) && from.replay() != Mark.Replay.ALLOWED;
    return new Recovery(cluster, shared, plan.settings(), mark, refuses)
        .run(hasFrontend && (from.hasBegun() || plan.isSchemaKnown()));
  }

  /** For a stream that no writer goes on with. */
  public static void rollBack(Cluster cluster, Shared shared, Settings settings, Mark to) {
    Mark mark =
        to.hasBegun() ? to : to.at(to.position().withPrefix(settings.get(Options.LABEL_PREFIX)));
    new Recovery(cluster, shared, settings, mark, to.replay() == Mark.Replay.REFUSED).run(true);
  }

  /**
   * Returns the mark from which to go on.
   *
   * @param expectsFrontend if false, silence is not waited out: the first load finds a replay too
   */
  private Mark run(boolean expectsFrontend) {
    List<String> committed = new ArrayList<>();
    Instant now = shared.scheduler().now();
    Position last = follow(from.position(), committed, expectsFrontend);
    long oldest =
        Math.max(Position.periodAt(from.time()) - 1, Position.periodAt(now.minus(LABEL_LIFE)));
    // One period more on either side allows for other machines' clocks.
    for (long period = Math.max(oldest, last.period() + 1);
        period <= Position.periodAt(now) + 1;
        period++) {
      Position found = follow(last.inPeriod(period), committed, expectsFrontend);
      last = found.isBeforeFirst() ? last : found;
    }
    if (refusesReplay && committed.isEmpty() && expectsFrontend) {
      findRetainedLabel(now).ifPresent(committed::add);
    }
    if (refusesReplay && !committed.isEmpty()) {
      throw new DorisException(Advice.replay(from, committed.get(0), settings));
    }
    return from.at(last);
  }

  /**
   * Searches the latest periods for a committed label after the start of the chain, which a busy
   * database may have evicted. The retained labels are the last of their period, so sampling the
   * sequence numbers in steps of a tenth finds one if a tenth of the period's loads are retained.
   */
  private Optional<String> findRetainedLabel(Instant now) {
    Duration elapsed = Duration.between(from.time(), now);
    if (elapsed.compareTo(MIN_TIME_TO_EVICTION) < 0) {
      return Optional.empty();
    }
    long maxLoadCount =
        Math.min(elapsed.getSeconds(), Position.PERIOD.getSeconds()) * MAX_LOADS_PER_SECOND;
    List<Position> starts = new ArrayList<>();
    for (long period = Position.periodAt(now);
        period >= Position.periodAt(now) - 1 && period > from.position().period();
        period--) {
      starts.add(from.position().inPeriod(period));
    }
    starts.add(from.position());
    for (Position start : starts) {
      for (long offset = 2; offset <= maxLoadCount; offset += 1 + offset / 10) {
        String label = start.plus(offset).label();
        if (close(label, true).isCommitted()) {
          return Optional.of(label);
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the last label of the period that has committed. Those after it are free again. */
  private Position follow(Position start, List<String> committed, boolean expectsFrontend) {
    Position last = start;
    Position next = start;
    int gap = start.isBeforeFirst() ? 1 : longestGap();
    while (gap > 0) {
      next = next.next();
      LabelState state = close(next.label(), expectsFrontend);
      gap = state == LabelState.UNKNOWN ? gap - 1 : longestGap();
      if (state.isCommitted()) {
        committed.add(next.label());
        last = next;
      }
    }
    return last;
  }

  private int longestGap() {
    return shared.maxInFlight() + SPLIT_LABELS;
  }

  /** Returns the label's state once nothing is open under it. */
  private LabelState close(String label, boolean expectsFrontend) {
    for (int failures = 1; ; failures++) {
      LabelState state = cluster.state(label);
      if (state.isOpen()) {
        LOG.info(
            "Aborting load {} into {}, which an earlier attempt left open.", label, from.table());
        cluster.abort(-1, label);
        state = cluster.state(label);
      }
      if (state == LabelState.NO_ANSWER && !expectsFrontend) {
        return LabelState.UNKNOWN;
      }
      if (state != LabelState.NO_ANSWER && !state.isOpen()) {
        return state;
      }
      if (state == LabelState.PRECOMMITTED && failures > 2) {
        // Doris 2.0 cannot abort by label. No one will commit it, and it expires.
        LOG.warn(
            "Load {} into {} could not be aborted; Doris will do so within an hour.",
            label,
            from.table());
        return state;
      }
      if (!shared.retries().allows(failures)) {
        throw new DorisException(
            "Cannot resume loading "
                + from.table()
                + ": what became of the earlier load "
                + label
                + " cannot be learned from an FE ("
                + state
                + "). Nothing was loaded; try again when the cluster is well.");
      }
      RetryPolicy.sleep(shared.retries().pause(failures));
    }
  }
}
