package io.doriswriter.internal.load;

import io.doriswriter.internal.load.LabelRetention.Evidence;
import io.doriswriter.internal.plan.LoadPlan;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tracks whether a transaction under {@code label} is in doubt after a lost response, and resolves
 * it with {@code get_load_state}.
 */
final class CommitStatusTracker {
  enum CommitStatus {
    COMMITTED,
    NOT_LOADED,
    UNKNOWN
  }

  private final Cluster cluster;
  private final LabelRetention retention;
  private final LoadPlan plan;
  private final String label;
  private boolean labelUsed;

  /** Non-null while in doubt. It covers the first request whose outcome is not known. */
  private @Nullable Supplier<Evidence> retentionCheck;

  /** Whether a later transaction under the label may hide the one that is in doubt. */
  private boolean resentInDoubt;

  private LabelState lastState = LabelState.NO_ANSWER;

  CommitStatusTracker(Cluster cluster, LabelRetention retention, LoadPlan plan, String label) {
    this.cluster = cluster;
    this.retention = retention;
    this.plan = plan;
    this.label = label;
  }

  /**
   * Whether the load should use two-phase commit because a lost response could not otherwise be
   * resolved: a precommitted transaction is never evicted.
   */
  boolean needsTwoPhaseCommit() {
    return !plan.commits().isIdempotent() && !retention.canCheck(plan.table().database());
  }

  /** Call before each load request. */
  void beginAttempt() {
    labelUsed = true;
    resentInDoubt = isInDoubt();
    retention.countLoad();
  }

  /** Call before a request that can commit. */
  void markInDoubt() {
    if (retentionCheck == null) {
      retentionCheck = retention.startCheck(plan.table().database(), cluster);
    }
  }

  /** Call once the outcome of every such request is known. */
  void markResolved() {
    retentionCheck = null;
    resentInDoubt = false;
  }

  boolean isInDoubt() {
    return retentionCheck != null;
  }

  /** Call once the load is visible, unless its label is the user's, which others may reuse. */
  void recordVisible(long transactionId) {
    if (plan.commits().usesLabels()) {
      retention.recordVisible(plan.table().database(), label, transactionId);
    }
  }

  /**
   * Whether sending the rows again is safe if Doris accepts the label. It is on a table where
   * loading them twice has the same result as loading them once.
   */
  Evidence checkResend() {
    return plan.commits().isIdempotent() ? Evidence.RETAINED : checkRetention();
  }

  private Evidence checkRetention() {
    return retentionCheck == null ? Evidence.RETAINED : retentionCheck.get();
  }

  /** Aborts an open transaction under the label, and returns whether any has committed. */
  CommitStatus resolve(long transactionId) {
    return getStatus(abortIfOpen(transactionId));
  }

  /**
   * The same after a final rejection of the only request in doubt. A gateway that rejects a request
   * does not forward it later, so a label that Doris never saw was not loaded.
   */
  CommitStatus resolveAfterRejection(long transactionId) {
    LabelState state = abortIfOpen(transactionId);
    if (state == LabelState.UNKNOWN && !resentInDoubt && checkResend() == Evidence.RETAINED) {
      markResolved();
    }
    return getStatus(state);
  }

  private LabelState abortIfOpen(long transactionId) {
    if (!plan.commits().usesLabels() || !labelUsed) {
      return LabelState.NO_ANSWER;
    }
    LabelState state = cluster.state(label);
    if (state.isOpen() || (state == LabelState.NO_ANSWER && transactionId > 0)) {
      cluster.abort(transactionId, label);
      return isInDoubt() ? cluster.state(label) : state;
    }
    return state;
  }

  /** Whether the last {@link #resolve} got no response, or found the transaction still open. */
  boolean isResolvableLater() {
    return lastState == LabelState.NO_ANSWER || lastState.isOpen();
  }

  private CommitStatus getStatus(LabelState state) {
    lastState = state;
    if (isInDoubt() && state.isCommitted()) {
      return CommitStatus.COMMITTED;
    }
    if (state == LabelState.ABORTED && (!resentInDoubt || checkRetention() == Evidence.RETAINED)) {
      markResolved();
    }
    return isInDoubt() ? CommitStatus.UNKNOWN : CommitStatus.NOT_LOADED;
  }
}
