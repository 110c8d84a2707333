package io.doriswriter.internal.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.load.Cluster;
import io.doriswriter.internal.load.LabelRetention;
import io.doriswriter.internal.load.LabelRetention.Evidence;
import io.doriswriter.internal.load.LabelState;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The label of the one INSERT that publishes a job's rows. A run id always gives the same one. */
public final class RunLabel {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

  private final TableName table;
  private final String runIdKey;
  private final Cluster cluster;
  private final String label;
  private final boolean hasRunId;

  /** {@code attempt} names the run if the user has not. */
  public RunLabel(TableName table, Settings settings, Cluster cluster, String attempt) {
    // An overwrite's label commits before its partitions are swapped in, so it proves nothing.
    String runId =
        settings.get(Options.LOAD_MODE) == LoadMode.ATOMIC ? settings.get(Options.RUN_ID) : "";
    UUID id =
        UUID.nameUUIDFromBytes((table + "/" + (runId.isEmpty() ? attempt : runId)).getBytes(UTF_8));
    this.hasRunId = !runId.isEmpty();
    this.table = table;
    this.runIdKey = settings.keyOf(Options.RUN_ID);
    this.cluster = cluster;
    this.label = "doris_writer_run_" + id.toString().replace("-", "");
  }

  /** Whether other jobs may use the same label. */
  boolean hasRunId() {
    return hasRunId;
  }

  /** Whether the run has published its rows. {@code sql} is null if the table is missing. */
  public boolean hasLoaded(@Nullable Sql sql) {
    LabelState state = awaitEnd();
    if (state == LabelState.ABORTED || state == LabelState.UNKNOWN) {
      return false;
    }
    if (state != LabelState.VISIBLE) {
      throw new DorisException(
          "Cannot learn from an FE's HTTP port whether this run has already loaded "
              + table
              + ": "
              + state
              + ".");
    }
    try {
      // A run with no rows takes no label, so this one had some.
      if (sql == null
          || sql.query(table.database(), "SELECT 1 FROM " + table.quoted() + " LIMIT 1")
              .isEmpty()) {
        throw new DorisException(
            "This "
                + runIdKey
                + " has already loaded "
                + table
                + ", which has since been emptied or dropped."
                + " To load it again, give another "
                + runIdKey
                + ".");
      }
      return true;
    } catch (SqlFailure e) {
      throw new DorisException(e.describe(), e);
    }
  }

  /** Waits while an INSERT runs or publishes under the label, and for a while if no FE answers. */
  LabelState awaitEnd() {
    long start = System.nanoTime();
    long lastAnswer = start;
    while (true) {
      LabelState state = cluster.state(label);
      long now = System.nanoTime();
      lastAnswer = state == LabelState.NO_ANSWER ? lastAnswer : now;
      if (state == LabelState.VISIBLE
          || state == LabelState.ABORTED
          || state == LabelState.UNKNOWN
          || now - lastAnswer > LONGEST_SILENCE.toNanos()
          || now - start > Sql.STATEMENT_DEADLINE.toNanos()) {
        return state;
      }
      RetryPolicy.sleep(POLL);
    }
  }

  /** Call before the INSERT. The result tells whether an UNKNOWN state proves it never began. */
  BooleanSupplier startRetentionCheck(LabelRetention retention) {
    Supplier<Evidence> check = retention.startCheck(table.database(), cluster);
    return () -> check.get() == Evidence.RETAINED;
  }

  @Override
  public String toString() {
    return label;
  }
}
