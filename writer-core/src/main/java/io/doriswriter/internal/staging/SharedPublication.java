package io.doriswriter.internal.staging;

import static java.util.Objects.requireNonNull;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.load.Cluster;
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

/** Publishes the staging tables of several writers together. It can be repeated. */
public final class SharedPublication {
  private static final Logger LOG = LoggerFactory.getLogger(SharedPublication.class);

  private SharedPublication() {}

  /** Takes the marks of one run, each with a staging table for the plan's table. */
  public static void publish(
      LoadPlan plan, @Nullable Sql jdbc, Cluster cluster, Shared shared, List<Mark> marks) {
    List<TableName> sources =
        marks.stream().map(SharedPublication::source).collect(Collectors.toList());
    RunLabel label = new RunLabel(plan.table(), plan.settings(), cluster, marks.get(0).run());
    Session session;
    boolean present;
    try {
      session = StagingRules.open(plan, jdbc);
      present = StagingTable.exists(session, sources.get(0));
    } catch (SqlFailure e) {
      throw StagingRules.refusal(plan, e.describe());
    }
    LabelState state = label.awaitEnd();
    if (!state.isCommitted() && state != LabelState.ABORTED && state != LabelState.UNKNOWN) {
      throw new DorisException(
          String.format(
              "Cannot learn from an FE's HTTP port whether the INSERT into %s with the label %s has already run: its state is %s. Repeat the commit.",
              plan.table(), label, state));
    }
    BooleanSupplier drop =
        () ->
            sources.stream().filter(source -> !StagingTable.dropOrWarn(session, source)).count()
                == 0;
    try {
      boolean published = state.isCommitted();
      if (published && present) {
        throw new DorisException(
            "This run has already published rows to "
                + plan.table()
                + " (label "
                + label
                + "), so it cannot publish more in the same step. "
                + "Give each table one source, and let one job at a time load it.");
      } else if (published && plan.settings().get(Options.LOAD_MODE) == LoadMode.ATOMIC) {
        LOG.info("The rows of this run are already in {}.", plan.table());
      } else if (!present) {
        throw new DorisException(
            "The staged rows for "
                + plan.table()
                + " are gone, as an earlier attempt to publish them has ended. Look earlier in the log for its outcome, and run the job again if it failed.");
      } else {
        long rows = marks.stream().mapToLong(mark -> requireNonNull(mark.staged()).rows()).sum();
        // A checkpoint does not record whether its writer truncated a time.
        StagedRows staged =
            new StagedRows(plan, session, sources, plan.loadedColumns(), shared.retries());
        new Publication(
                plan,
                session,
                label,
                shared.labelRetention(),
                staged,
                drop,
                Totals.committed(rows, 0, 0))
            .run();
      }
    } finally {
      boolean unused = drop.getAsBoolean();
    }
  }

  /** Drops a staging table that will not be published. */
  public static void discard(Sql jdbc, Mark mark) {
    try {
      StagingTable.dropOrWarn(new Session(jdbc, mark.table().database()), source(mark));
    } catch (SqlFailure e) {
      LOG.warn("Could not drop {}; a later job will. {}", source(mark), e.describe());
    }
  }

  private static TableName source(Mark mark) {
    return new TableName(mark.table().database(), requireNonNull(mark.staged()).table());
  }
}
