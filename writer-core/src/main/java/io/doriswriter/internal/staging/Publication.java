package io.doriswriter.internal.staging;

import io.doriswriter.DorisException;
import io.doriswriter.LoadFailedException;
import io.doriswriter.LoadMode;
import io.doriswriter.LoadSummary;
import io.doriswriter.Options;
import io.doriswriter.internal.load.LabelRetention;
import io.doriswriter.internal.load.LabelState;
import io.doriswriter.internal.load.Totals;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes staging tables with one labelled INSERT. The table keeps its identity: Doris overwrites
 * through temporary partitions, not by swapping tables.
 */
final class Publication {
  private static final Logger LOG = LoggerFactory.getLogger(Publication.class);

  private final LoadPlan plan;
  private final boolean overwrite;
  private final Session session;
  private final RunLabel label;
  private final StagedRows staged;
  private final LabelRetention retention;
  private final BooleanSupplier dropSources;
  private final LoadSummary loaded;
  private LoadSummary outcome;

  /** {@code dropSources} tells whether it has dropped them. */
  Publication(
      LoadPlan plan,
      Session session,
      RunLabel label,
      LabelRetention retention,
      StagedRows staged,
      BooleanSupplier dropSources,
      LoadSummary loaded) {
    this.plan = plan;
    this.overwrite = plan.settings().get(Options.LOAD_MODE) == LoadMode.OVERWRITE;
    this.session = session;
    this.label = label;
    this.retention = retention;
    this.staged = staged;
    this.dropSources = dropSources;
    this.loaded = loaded;
    this.outcome = Totals.withoutLoads(loaded);
  }

  /** What the table has gained, also after a failure. */
  LoadSummary outcome() {
    return outcome;
  }

  void run() {
    boolean hasRows;
    String statement;
    try {
      if (label.hasRunId() && label.hasLoaded(session.getRoute())) {
        return;
      }
      hasRows = checkRows();
      if (!hasRows && !checkEmptyOverwrite()) {
        return;
      }
      statement = buildStatement(staged.selectColumns());
    } catch (SqlFailure | DorisException e) {
      throw failed(e.getMessage() + " " + plan.table() + " is unchanged.", e);
    }
    try {
      insert(statement, hasRows);
    } catch (LoadFailedException e) {
      throw e;
    } catch (DorisException e) { // An interrupt, for example.
      throw inDoubt(String.valueOf(e.getMessage()), e);
    }
  }

  /** Returns whether any row is staged. */
  private boolean checkRows() throws SqlFailure {
    boolean expectsRows = loaded.loadedRows() > 0;
    // An atomic INSERT that copies nothing is harmless, and its label reveals that.
    if ((expectsRows && !overwrite) || staged.hasRows()) {
      return true;
    }
    if (expectsRows) {
      throw new DorisException(
          "The staging tables "
              + staged.getTables()
              + " are empty, though rows were loaded into them.");
    }
    return false;
  }

  /** Returns whether a job with no rows must run its INSERT, which then empties the target. */
  private boolean checkEmptyOverwrite() throws SqlFailure {
    if (!overwrite || plan.settings().get(Options.ALLOW_EMPTY_OVERWRITE)) {
      return overwrite;
    }
    if (loaded.filteredRows() == 0 && staged.isTargetEmpty()) {
      return false;
    }
    throw new DorisException(
        "No row was loaded: the source is empty, or all its rows were left out. To empty the table in that case, set "
            + plan.settings().keyOf(Options.ALLOW_EMPTY_OVERWRITE)
            + " to true.");
  }

  private void insert(String statement, boolean hasRows) {
    LOG.info(
        "Publishing {} rows from {} to {} under the label {}.",
        loaded.loadedRows(),
        staged.getTables(),
        plan.table(),
        label);
    BooleanSupplier isLabelRetained = label.startRetentionCheck(retention);
    outcome = Totals.inDoubt(loaded);
    try {
      session.execute(statement, Sql.STATEMENT_DEADLINE);
    } catch (SqlFailure e) {
      resolve(e, hasRows, isLabelRetained);
      return;
    }
    // With no rows Doris takes no label. With some, OK can also mean cancelled or not yet visible.
    LabelState state = hasRows ? label.awaitEnd() : LabelState.VISIBLE;
    if (!state.isCommitted()) {
      throw inDoubt("Doris accepted the INSERT, but its label is " + state + ".", null);
    }
    committed(loaded, state);
  }

  /** Works out what an INSERT that failed, or never answered, has done. */
  private void resolve(SqlFailure failure, boolean hasRows, BooleanSupplier isLabelRetained) {
    boolean refused = failure.kind() == SqlFailure.Kind.REFUSED;
    LabelState state = label.awaitEnd();
    if (!refused && state == LabelState.UNKNOWN) {
      // The statement may still be on its way. Once its source is gone it can only fail.
      state = dropSources.getAsBoolean() ? label.awaitEnd() : LabelState.NO_ANSWER;
    }
    // Without a response, the label may also be unknown because Doris has evicted it.
    boolean notLoaded =
        state == LabelState.ABORTED
            || (state == LabelState.UNKNOWN && (refused || isLabelRetained.getAsBoolean()));
    // An overwrite's label commits before its partitions are swapped in, or not at all if empty.
    if (overwrite ? refused || (notLoaded && hasRows) : notLoaded) {
      outcome = Totals.withoutLoads(loaded);
      throw failed(failure.describe() + " " + plan.table() + " is unchanged.", null);
    }
    if (overwrite || !state.isCommitted()) {
      throw inDoubt(failure.describe(), null);
    }
    boolean byAnotherRun = failure.describe().contains("has already been used");
    committed(byAnotherRun ? Totals.withoutLoads(loaded) : loaded, state);
  }

  private void committed(LoadSummary gained, LabelState state) {
    outcome = gained;
    if (state != LabelState.VISIBLE) {
      throw failed(
          "Its rows are committed, but were not seen to become visible. Do not load them again.",
          null);
    }
  }

  private LoadFailedException inDoubt(String why, @Nullable Throwable cause) {
    return failed(
        why
            + " The outcome of the INSERT with the label "
            + label
            + " is unknown."
            + (overwrite
                ? " The table holds either all its old rows or all the new ones. Run the job again."
                : " The table has either all of the job's rows or none. Ask an FE which: GET /api/"
                    + plan.table().database()
                    + "/get_load_state?label="
                    + label),
        cause);
  }

  private String buildStatement(List<String> columnNames) {
    String columns = columnNames.stream().map(TableName::quote).collect(Collectors.joining(","));
    return (overwrite ? "INSERT OVERWRITE TABLE " : "INSERT INTO ")
        + Session.formatTarget(plan.table(), plan.partitions())
        + " WITH LABEL "
        + label
        + " ("
        + columns
        + ") "
        + staged.getTables().stream()
            .map(source -> "SELECT " + columns + " FROM " + source.quoted())
            .collect(Collectors.joining(" UNION ALL "));
  }

  private LoadFailedException failed(String why, @Nullable Throwable cause) {
    return new LoadFailedException(
        "Publishing to " + plan.table() + " failed. " + why, outcome, cause);
  }
}
