package io.doriswriter.internal.load;

import io.doriswriter.internal.Shared;
import io.doriswriter.internal.batch.Batch;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.checkpoint.Precommit;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.load.CommitStatusTracker.CommitStatus;
import io.doriswriter.internal.load.LabelRetention.Evidence;
import io.doriswriter.internal.payload.Parcel;
import io.doriswriter.internal.plan.LoadPlan;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes one batch from its first attempt to a known commit status, always under the same label. It
 * works in steps that never sleep, one at a time, on whichever thread its dispatcher picks.
 *
 * <pre>
 * send -> await visibility            one phase: Doris commits as the body ends
 * send -> commit -> await visibility  two phases: we commit, in order and having seen the counts
 * send -> hold                        a checkpoint takes the load, and commits it later
 * </pre>
 */
final class Delivery {
  private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);

  private final Dispatcher table;
  private final LoadPlan plan;
  private final Cluster cluster;
  private final Shared shared;
  private final Cargo batch;
  private final String label;
  private final CommitStatusTracker tracker;
  private final RowCounts counts;

  private boolean precommitted;
  private boolean held;
  private @Nullable Body body;
  private @Nullable Visibility visibility;
  private long transaction = -1;
  private int failures;

  Delivery(
      Dispatcher table,
      Cluster cluster,
      Shared shared,
      SkippedRows skipped,
      Cargo batch,
      String label) {
    this.table = table;
    this.plan = table.plan();
    this.cluster = cluster;
    this.shared = shared;
    this.batch = batch;
    this.label = label;
    this.tracker = new CommitStatusTracker(cluster, shared.labelRetention(), plan, label);
    this.counts = new RowCounts(plan, skipped, batch, label);
  }

  Step step() {
    if (visibility != null) {
      return table.isStopping() ? Step.FINISHED : visibility.poll(this::recordVisible, this::fail);
    }
    if (table.isStopping()) {
      return giveUp("");
    }
    return precommitted ? commit() : send();
  }

  private Step send() {
    if (tracker.checkResend() == Evidence.POSSIBLY_EVICTED) {
      // A second attempt is safe only while Doris would still reject the label.
      CommitStatus status = tracker.resolve(transaction);
      if (status == CommitStatus.UNKNOWN
          && shared.retries().allows(++failures)
          && tracker.isResolvableLater()) {
        return Step.after(shared.retries().pause(failures));
      }
      if (status != CommitStatus.NOT_LOADED) {
        return conclude(status, Advice.labelEvicted(plan.settings()));
      }
    }
    // In this order: a turn is never taken back, but holding may end.
    boolean holding = table.isHolding();
    boolean inTurn = table.isTurn(batch);
    boolean twoPhase =
        holding
            || (table.allowsTwoPhase()
                && (!inTurn || counts.mayFallShort() || tracker.needsTwoPhaseCommit()));
    if (!inTurn && !twoPhase) {
      return Step.AWAIT_TURN;
    }
    if (body == null) {
      body = batch instanceof Parcel ? ((Parcel) batch).body() : plan.frame((Batch) batch);
    }
    Map<String, String> headers = new TreeMap<>();
    headers.put("max_filter_ratio", counts.maxFilterRatio());
    if (plan.commits().usesLabels()) {
      headers.put("label", label);
    }
    if (twoPhase) {
      headers.put("two_phase_commit", "true");
    }
    boolean earlierMayHaveCommitted = tracker.isInDoubt();
    tracker.beginAttempt();
    if (!twoPhase) {
      tracker.markInDoubt();
    }
    // Doris requests the body once it has granted the label. Only a retention check after that
    // shows that the label was free because no earlier attempt has committed.
    BooleanSupplier abortUpload =
        () -> earlierMayHaveCommitted && tracker.checkResend() != Evidence.RETAINED;
    Reply reply = cluster.load(body, headers, abortUpload);
    if (!earlierMayHaveCommitted && reply.provesNothingCommitted()) {
      tracker.markResolved();
    }
    transaction = reply.transaction();
    return afterLoad(reply, twoPhase, earlierMayHaveCommitted);
  }

  private Step afterLoad(Reply reply, boolean twoPhase, boolean earlierMayHaveCommitted) {
    switch (reply.kind()) {
      case DONE:
      case COMMITTED:
        return afterAcceptance(reply, twoPhase);
      case LABEL_COMMITTED:
        if (!earlierMayHaveCommitted && !batch.label().isEmpty()) {
          return committed(false, Totals.NONE);
        }
        if (!earlierMayHaveCommitted && table.sharesLabels()) {
          tracker.markResolved();
          return table.yieldLabel(label) ? Step.RELABEL : Step.FINISHED;
        }
        return committed(false);
      case LABEL_OPEN:
        if (failures == 0 && batch.label().isEmpty() && table.sharesLabels() && table.isHolding()) {
          // Not ours. If two attempts are alive at once, it may be what a checkpoint relies on.
          table.taken(label);
          return Step.RELABEL;
        }
        // Even a precommitted one is loaded again: its counts were lost with its reply.
        cluster.abort(transaction, label);
        return retry(reply);
      case LABEL_MISMATCH:
        transaction = -1; // It may be another load's, so it is left to expire.

        return giveUp(Advice.labelMismatch(reply));
      case NO_TWO_PHASE:
        return twoPhase && table.forgoTwoPhase() ? Step.NOW : giveUp(reply.describe());
      case TOO_LARGE:
        return batch instanceof Batch
            ? split(reply)
            : giveUp(reply.describe() + " Cut the payload into smaller ones.");
      case BAD_ROWS:
        return giveUp(Advice.badRows(reply, cluster.filterReasons(reply), plan.settings()));
      case REFUSED:
        return giveUp(Advice.refused(reply));
      case TOO_FREQUENT:
      case OVERLOADED:
        table.backOff(reply.kind());
        return retry(reply);
      default:
        return retry(reply);
    }
  }

  private Step afterAcceptance(Reply reply, boolean twoPhase) {
    Optional<String> problem = counts.accept(reply, cluster);
    if (twoPhase) {
      tracker.markResolved(); // The label was free, so no earlier attempt has committed.
      precommitted = true;
      return problem.map(this::giveUp).orElse(Step.NOW);
    }
    table.committedIn(reply.commitTime());
    problem.ifPresent(this::fail); // Before the next batch gets its turn.
    return committed(reply.kind() == Reply.Kind.DONE);
  }

  private Step commit() {
    if (table.isHolding()) {
      held = true;
      counts.reportFiltered();
      return Step.HOLD;
    }
    if (!table.isTurn(batch)) {
      return Step.AWAIT_TURN;
    }
    boolean earlierMayHaveCommitted = tracker.isInDoubt();
    tracker.markInDoubt();
    long start = shared.scheduler().nanoTime();
    Reply reply = cluster.commit(transaction);
    table.committedIn(Duration.ofNanos(shared.scheduler().nanoTime() - start));
    Reply.Kind kind = reply.kind();
    if (kind == Reply.Kind.DONE || kind == Reply.Kind.COMMITTED) {
      return committed(kind == Reply.Kind.DONE);
    }
    if (kind == Reply.Kind.ABORTED || (kind == Reply.Kind.FORGOTTEN && !earlierMayHaveCommitted)) {
      tracker.markResolved();
      counts.discard();
      precommitted = false;
      return held ? giveUp(reply.describe()) : retry(reply); // A held load's rows are not kept.
    }
    return kind == Reply.Kind.FAILED ? retry(reply) : giveUp(reply.describe());
  }

  private Step retry(Reply reply) {
    if (!plan.commits().usesLabels() && tracker.isInDoubt()) {
      return giveUp(
          reply.describe() + " Group commit has no labels, so a retry could double its rows.");
    }
    if (table.isStopping()) {
      return giveUp("");
    }
    Optional<String> spent = precommitted ? Optional.empty() : batch.whySpent(reply.describe());
    if (spent.isPresent()) {
      return giveUp(spent.get());
    }
    if (!shared.retries().allows(++failures)) {
      return giveUp(Advice.exhausted(reply, failures, plan.settings()));
    }
    Duration pause = shared.retries().pause(failures);
    LOG.warn(
        "Load {} into {} is tried again in {} ms. {}",
        label,
        plan.table(),
        pause.toMillis(),
        reply.describe());
    table.count(Totals.ONE_RETRY);
    return Step.after(pause);
  }

  /** The halves get new labels, so this one must be known not to have committed. */
  private Step split(Reply reply) {
    CommitStatus status = tracker.resolveAfterRejection(transaction);
    if (status != CommitStatus.NOT_LOADED) {
      return status == CommitStatus.UNKNOWN ? retry(reply) : committed(false);
    }
    if (batch.rowCount() > 1) {
      LOG.warn("Load {} into {} is split in two. {}", label, plan.table(), reply.describe());
      return Step.SPLIT;
    }
    Optional<String> problem = counts.skipSoleRow(reply);
    problem.ifPresent(this::fail);
    table.settled(batch, problem.isPresent() ? Totals.NONE : Totals.filtered(1));
    return Step.FINISHED;
  }

  /** Makes no more attempts. An empty reason means that the table is stopping for another. */
  private Step giveUp(String reason) {
    if (!reason.isEmpty() && !tracker.isInDoubt()) {
      fail(reason); // At once: settling may take a while, and no later batch may start.
    }
    return conclude(tracker.resolve(transaction), reason);
  }

  private Step conclude(CommitStatus status, String reason) {
    if (status == CommitStatus.COMMITTED) {
      return committed(false);
    }
    if (!reason.isEmpty()) {
      fail(reason);
    }
    counts.discard();
    if (status == CommitStatus.UNKNOWN) {
      table.unknown(batch, label);
    }
    return Step.FINISHED;
  }

  private Step committed(boolean visible) {
    return committed(visible, counts.totals());
  }

  private Step committed(boolean visible, Totals totals) {
    tracker.markResolved();
    table.taken(label);
    table.settled(batch, totals);
    counts.reportFiltered();
    table.announce(batch, label, totals);
    if (visible) {
      recordVisible();
      return Step.FINISHED;
    }
    visibility = new Visibility(cluster, shared.scheduler(), label, transaction, plan.settings());
    return Step.NOW;
  }

  private void recordVisible() {
    if (batch.label().isEmpty()) {
      tracker.recordVisible(transaction);
    }
  }

  /** Whether its body has been delivered. Not to be asked during a step. */
  boolean isUploaded() {
    return precommitted || visibility != null;
  }

  String label() {
    return label;
  }

  /** Of a load that is held. */
  Precommit precommit() {
    return new Precommit(transaction, label, counts.totals().loadedRows());
  }

  Totals totals() {
    return counts.totals();
  }

  /** Ends the delivery after a step has thrown. */
  void crash() {
    if (tracker.isInDoubt()) {
      table.unknown(batch, label);
    }
  }

  private void fail(String reason) {
    table.fail(
        "Load "
            + label
            + (batch instanceof Parcel ? " of " + batch : "")
            + " into "
            + plan.table()
            + " failed. "
            + reason,
        null);
  }
}
