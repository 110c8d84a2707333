package io.doriswriter.internal.load;

import io.doriswriter.BadRows;
import io.doriswriter.LoadFailedException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.checkpoint.Precommit;
import io.doriswriter.internal.plan.LoadPlan;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words a failure so that an operator can act on it. */
final class Advice {
  private Advice() {}

  static String badRows(Reply reply, List<String> reasons, Settings settings) {
    StringBuilder text = new StringBuilder(reply.describe());
    if (!reasons.isEmpty()) {
      text.append(" The first bad row: ").append(reasons.get(0));
    }
    if (!reply.errorUrl().isEmpty()) {
      text.append(" Doris's list: ").append(Excerpt.of(reply.errorUrl()));
    }
    String remedy =
        settings.get(Options.BAD_ROWS) == BadRows.SKIP
            ? "raise " + settings.keyOf(Options.MAX_BAD_ROWS)
            : "set " + settings.keyOf(Options.BAD_ROWS) + " to skip";
    return text + " Fix the rows; or " + remedy + ", with room in max_filter_ratio if that is set.";
  }

  static String refused(Reply reply) {
    String words = reply.describe();
    if (Replies.isDenial(reply.response())) {
      return words
          + " Check the username and password, and that the user has LOAD_PRIV on the table.";
    }
    if (words.contains("100-continue")) {
      return words
          + " A proxy has dropped the Expect header; make it pass that on, or list the BEs.";
    }
    return words + " A retry would fail the same way; correct the job or the table.";
  }

  static String labelMismatch(Reply reply) {
    return reply.describe()
        + " The response has the label "
        + Excerpt.ofValue(reply.response().json().get("Label").text())
        + " instead of ours, so a retry could duplicate rows. Check that the BEs' wait_internal_group_commit_finish is false, and that no proxy removes the label or group_commit header.";
  }

  static String labelEvicted(Settings settings) {
    return "Its response was lost, and Doris may have evicted its label since, so a retry could duplicate rows. Raise the FE's label_num_threshold; or, to resend regardless, set "
        + settings.keyOf(Options.ASSUME_LABELS_RETAINED)
        + " to true.";
  }

  static String exhausted(Reply reply, int attempts, Settings settings) {
    boolean pressure =
        reply.kind() == Reply.Kind.TOO_FREQUENT || reply.kind() == Reply.Kind.OVERLOADED;
    return reply.describe()
        + " Gave up after "
        + attempts
        + (attempts == 1 ? " attempt." : " attempts.")
        + (pressure
            ? " Doris is overloaded: let it catch up, or run fewer jobs on it at once."
            : " Check the cluster and the network, or raise "
                + settings.keyOf(Options.MAX_RETRIES)
                + ".");
  }

  /** Adds to a table's first failure what became of its rows. */
  static LoadFailedException failure(
      LoadPlan plan,
      String reason,
      @Nullable Throwable cause,
      Totals totals,
      List<String> unknownLabels) {
    String text = reason + (cause == null ? "" : " " + cause) + '\n';
    if (plan.isStaged()) {
      return new LoadFailedException(
          text + plan.table() + " is unchanged.", Totals.withoutLoads(totals), cause);
    }
    text += "This attempt, in " + plan.table() + ": " + totals + ". No more will be sent.";
    if (!unknownLabels.isEmpty() && plan.commits().usesLabels()) {
      text +=
          " Before running the job again, ask an FE what became of "
              + String.join(", ", unknownLabels)
              + ": GET /api/"
              + plan.table().database()
              + "/get_load_state?label=...";
    }
    return new LoadFailedException(text, totals, cause);
  }

  static String replay(Mark from, String label, Settings settings) {
    if (!from.hasBegun()) {
      return "This job was restarted after it had committed rows to "
          + from.table()
          + " (load "
          + label
          + "), and loading them again would double them. Look earlier in the log (on a cluster, the server's) for why it restarted,"
          + " remove the first attempt's rows, and run it again.";
    }
    return "Rows that follow the checkpoint of "
        + from.time()
        + " are already committed to "
        + from.table()
        + " (load "
        + label
        + "), and going on from it would double them. Restore a later checkpoint; or remove those rows, and "
        + force(from, settings);
  }

  /** Why a load that a checkpoint holds is not committed. */
  static String uncommitted(
      Mark mark, Precommit load, Reply reply, int attempts, Settings settings) {
    String what =
        "Load "
            + load.label()
            + " of "
            + load.rows()
            + " rows into "
            + mark.table()
            + " belongs to the checkpoint of "
            + mark.time()
            + ", but ";
    switch (reply.kind()) {
      case FAILED:
        return what
            + "could not be committed. "
            + exhausted(reply, attempts, settings)
            + " Restore the job within an hour of that time, and it is committed then.";
      case FORGOTTEN:
        return what
            + "Doris no longer knows whether it was committed. "
            + reply.describe()
            + " That is to be expected of an old savepoint, whose job committed it before it stopped. To go on as if it had been, "
            + force(mark, settings);
      default:
        return what
            + "its rows are not in the table and cannot be committed. "
            + reply.describe()
            + " Doris aborts a load that has waited for an hour. Load those rows again from the source; or, to go on without them, "
            + force(mark, settings);
    }
  }

  /** The suggested time covers the checkpoint's other tables too. */
  private static String force(Mark mark, Settings settings) {
    Instant covering =
        Collections.min(Arrays.asList(mark.time().plus(Duration.ofMinutes(10)), Instant.now()))
            .plusSeconds(1)
            .truncatedTo(ChronoUnit.SECONDS);
    return "set " + settings.keyOf(Options.FORCE_RESTORE_BEFORE) + " = \"" + covering + "\".";
  }
}
