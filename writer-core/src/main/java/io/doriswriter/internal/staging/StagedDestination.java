package io.doriswriter.internal.staging;

import io.doriswriter.DorisException;
import io.doriswriter.LoadSummary;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.checkpoint.Staged;
import io.doriswriter.internal.load.Cluster;
import io.doriswriter.internal.load.LabelState;
import io.doriswriter.internal.load.Probe;
import io.doriswriter.internal.load.Totals;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers a writer's rows in a staging table, which it or a checkpoint then publishes. */
public final class StagedDestination implements Destination {
  private static final Logger LOG = LoggerFactory.getLogger(StagedDestination.class);

  /** How long a close from another thread, such as a shutdown hook, waits for a running INSERT. */
  private static final Duration INSERT_GRACE_PERIOD = Duration.ofSeconds(5);

  private final LoadPlan plan;
  private final Shared shared;
  private final RunLabel label;
  private final Session session;
  private final StagingTable staging;
  private final Lock lock = new ReentrantLock();
  private @Nullable LoadSummary outcome;

  public StagedDestination(LoadPlan plan, @Nullable Sql jdbc, Cluster cluster, Shared shared) {
    Settings settings = plan.settings();
    this.plan = plan;
    this.shared = shared;
    this.label = new RunLabel(plan.table(), settings, cluster, UUID.randomUUID().toString());
    try {
      this.session = StagingRules.open(plan, jdbc);
      if (cluster.state(label.toString()) == LabelState.NO_ANSWER) {
        throw StagingRules.refusal(plan, "It needs an FE's HTTP address, and none answers.");
      }
      if (label.hasRunId()) {
        label.hasLoaded(jdbc); // Throws now, before any row is staged, if those rows are gone.
      }
      new Probe(plan, cluster).throwIfRefused(); // LOAD on the table itself.
      this.staging =
          new StagingTable(
              session,
              plan.table(),
              plan.partitions(),
              settings.get(Options.STAGING_LEASE),
              shared.scheduler());
    } catch (SqlFailure e) {
      throw StagingRules.refusal(plan, e.describe() + getAdvice(plan, e.describe()));
    }
  }

  private static String getAdvice(LoadPlan plan, String failure) {
    if (failure.matches("(?is).*(access|command) denied.*")) {
      return " It needs the SELECT, LOAD, ALTER, CREATE and DROP privileges on the database.";
    }
    if (!failure.matches(
        "\\[CREATE TABLE.*(Syntax error|(mismatched|extraneous) input|no viable alternative).*")) {
      return "";
    }
    // Doris copies a table by parsing its DDL again, in which it does not escape these quotes.
    List<String> columns =
        plan.schema().columns().stream()
            .filter(column ->
                column.getDefaultText().contains("\"") || column.getDefaultText().endsWith("\\"))
            .map(TableColumn::name)
            .collect(Collectors.toList());
    return columns.isEmpty()
        ? " Doris cannot copy a table whose comment holds a single quote; change it with ALTER TABLE ... MODIFY COMMENT."
        : " Doris cannot copy a table with a default that holds a double quote or ends in a backslash, as in the columns "
            + columns
            + ".";
  }

  @Override
  public TableName loadTable() {
    return staging.name();
  }

  @Override
  public LoadSummary publish(LoadSummary loaded) {
    StagedRows staged =
        new StagedRows(
            plan,
            session,
            Collections.singletonList(staging.name()),
            loaded.getTruncatedValueCounts().keySet(),
            shared.retries());
    Publication publication =
        new Publication(
            plan, session, label, shared.labelRetention(), staged, staging::close, loaded);
    lock.lock();
    try {
      if (outcome != null) {
        throw new DorisException("The writer for " + plan.table() + " has already ended.");
      }
      try {
        publication.run();
      } finally {
        outcome = publication.outcome();
      }
      return outcome;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Staged handOver(LoadSummary loaded) {
    lock.lock();
    try {
      staging.handOver();
      outcome = loaded;
      return new Staged(staging.name().table(), plan.columns(), loaded.loadedRows());
    } finally {
      lock.unlock();
    }
  }

  @Override
  public LoadSummary close(LoadSummary loaded) {
    if (!tryLock()) {
      // Without its source, the INSERT still commits all of its rows or none.
      LOG.warn(
          "The outcome of the INSERT into {} with the label {} is unknown.", plan.table(), label);
      staging.close();
      return Totals.inDoubt(loaded);
    }
    try {
      if (outcome == null) {
        outcome = Totals.withoutLoads(loaded);
        if (loaded.loadedRows() > 0) {
          LOG.warn(
              "{} staged rows were never committed, and {} is unchanged.",
              loaded.loadedRows(),
              plan.table());
        }
      }
      staging.close();
      return outcome;
    } finally {
      lock.unlock();
    }
  }

  private boolean tryLock() {
    try {
      return lock.tryLock() || lock.tryLock(INSERT_GRACE_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
