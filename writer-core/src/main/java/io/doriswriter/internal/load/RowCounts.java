package io.doriswriter.internal.load;

import io.doriswriter.Options;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.plan.LoadPlan;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds Doris's counts for one batch against ours, and against the table's bad-row limits. */
final class RowCounts {
  private final LoadPlan plan;
  private final SkippedRows skipped;
  private final Cargo batch;
  private final String label;

  private @Nullable Reply accepted;
  private long filtered;
  private boolean reported;
  private boolean judged;
  private List<String> reasons = Collections.emptyList();

  RowCounts(LoadPlan plan, SkippedRows skipped, Cargo batch, String label) {
    this.plan = plan;
    this.skipped = skipped;
    this.batch = batch;
    this.label = label;
  }

  /** Whether Doris may leave rows out, so that only its reply tells how many were loaded. */
  boolean mayFallShort() {
    return skipped.areTolerated() || plan.hasWhere() || batch.rowCount() < 0;
  }

  String maxFilterRatio() {
    return skipped.ratioFor(batch.rowCount());
  }

  /**
   * Takes the counts of a load that Doris accepted. Returns what is wrong with them, if anything.
   */
  Optional<String> accept(Reply reply, Cluster cluster) {
    accepted = reply;
    filtered = Math.max(0, reply.filteredRows());
    reasons = filtered > 0 ? cluster.filterReasons(reply) : Collections.emptyList();
    long rows = batch.rowCount() < 0 ? reply.totalRows() : batch.rowCount();
    if (batch.rowCount() < 0 && !judged) {
      skipped.countSealed(rows);
      judged = true;
    }
    Optional<String> excess = skipped.reserve(filtered);
    long unselected = Math.max(0, reply.unselectedRows());
    if (reply.totalRows() != rows || reply.loadedRows() + filtered + unselected != rows) {
      return Optional.of(
          String.format(
              "%d rows were sent, but Doris read %d and loaded %d.",
              rows, reply.totalRows(), reply.loadedRows()));
    }
    if (unselected > 0 && !plan.hasWhere()) {
      return Optional.of(
          "Doris left out "
              + unselected
              + " rows though no where header is set. It does so for rows of"
              + " an immutable partition.");
    }
    return excess.map(why -> reasons.isEmpty() ? why : why + " In this load: " + reasons.get(0));
  }

  /** Forgets the counts of a transaction that did not commit. */
  void discard() {
    skipped.unreserve(filtered);
    accepted = null;
    filtered = 0;
  }

  /** Treats a row that is too large even alone as a bad row. Returns why not, if it cannot be. */
  Optional<String> skipSoleRow(Reply reply) {
    String reason =
        "One row of " + batch.bytes() + " bytes is too large for Doris. " + reply.describe();
    if (!skipped.areTolerated()) {
      return Optional.of(
          reason
              + " Raise that limit, or set "
              + plan.settings().keyOf(Options.BAD_ROWS)
              + " to skip.");
    }
    Optional<String> excess = skipped.reserve(1);
    if (!excess.isPresent()) {
      skipped.report(1, Collections.singletonList(reason), label);
    }
    return excess.map(why -> why + " " + reason);
  }

  /** The counts of the batch, now that it has committed. */
  Totals totals() {
    if (accepted != null) {
      return Totals.committed(
              accepted.loadedRows(), Math.max(0, accepted.unselectedRows()), batch.bytes())
          .plus(Totals.filtered(filtered));
    }
    // The reply was lost. Where no row may be left out, a commit means that all were loaded.
    return mayFallShort() && batch.rowCount() != 0
        ? Totals.committed(0, 0, batch.bytes()).plus(Totals.unknown(batch))
        : Totals.committed(batch.rowCount(), 0, batch.bytes());
  }

  /** A second call does nothing. */
  void reportFiltered() {
    skipped.report(reported ? 0 : filtered, reasons, label);
    reported = true;
  }
}
