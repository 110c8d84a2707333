package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.WriteSet;
import io.doriswriter.sandbox.cluster.LabelTakenException;
import io.doriswriter.sandbox.cluster.Transaction;
import io.doriswriter.sandbox.cluster.Transactions;
import io.doriswriter.sandbox.load.Load;
import io.doriswriter.sandbox.load.NewPartitions;
import io.doriswriter.sandbox.version.Quirk;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs an INSERT as a load in a transaction of its own. */
final class InsertRun {
  private static final String FILTERED = "Insert has filtered data in strict mode";

  private final Session session;
  private final InsertPlan plan;
  private final Fault fault;
  private final Table table;
  private final Transactions transactions;
  private final boolean strict;
  private final boolean lenientCasts;
  private final boolean partial;
  private final NewPartitions newPartitions;
  private final Set<String> replaced = new HashSet<>();

  InsertRun(Session session, InsertPlan plan, Fault fault) {
    this.session = session;
    this.plan = plan;
    this.fault = fault;
    this.table = plan.table();
    this.transactions = session.cluster.transactions();
    this.strict = session.variables.isOn("enable_insert_strict");
    this.lenientCasts = !strict || has(Quirk.INSERT_CASTS_LENIENTLY);
    this.partial =
        session.variables.isOn("enable_unique_key_partial_update") && plan.canBePartial();
    this.newPartitions =
        plan.partitions().isEmpty()
                && (!plan.overwrite()
                    || session.variables.isOn("enable_auto_create_when_overwrite"))
            ? NewPartitions.ALLOWED
            : NewPartitions.FORBIDDEN;
    if (plan.overwrite()) {
      replaced.addAll(plan.partitions().isEmpty() ? table.partitionNames() : plan.partitions());
    }
  }

  /** Returns the number of rows loaded. */
  long run() throws InterruptedException {
    try (Load load = Load.ofInsert(session.cluster, table, headers(), newPartitions)) {
      if (plannedAsEmpty()) {
        pause();
        table.publish(WriteSet.emptying(table, replaced));
        return 0;
      }
      Transaction transaction = begin();
      try {
        pause();
        WriteSet writes = read(load);
        commit(transaction, writes);
        return writes.rowCount();
      } finally {
        transactions.abortIfOpen(transaction, "The statement failed");
      }
    }
  }

  private Map<String, String> headers() {
    Map<String, String> headers = new HashMap<>();
    List<String> names = plan.columns().stream().map(Column::name).toList();
    headers.put(
        "columns",
        names.stream().map(name -> "`" + name.replace("`", "``") + "`").collect(joining(",")));
    if (names.contains(Column.SEQUENCE)) {
      headers.put("function_column.sequence_col", Column.SEQUENCE);
    }
    headers.put("partitions", String.join(",", plan.partitions()));
    headers.put("timezone", session.variables.get("time_zone"));
    // An overwrite fills empty partitions, so it finds no old values to keep.
    headers.put("partial_columns", Boolean.toString(partial && !plan.overwrite()));
    headers.put("strict_mode", Boolean.toString(partial ? strict : !lenientCasts));
    headers.put("max_filter_ratio", "1");
    return headers;
  }

  /**
   * The planner prunes tables that were never loaded. If nothing is left, no transaction begins and
   * the label stays unknown.
   */
  private boolean plannedAsEmpty() {
    if (plan.sources().isEmpty() || plan.sources().stream().anyMatch(Table::everLoaded)) {
      return false;
    }
    CollectedRows result = new CollectedRows();
    query(result);
    return result.rows().isEmpty();
  }

  private Transaction begin() {
    long seconds =
        Math.max(
            Long.parseLong(session.variables.get("insert_timeout")),
            Long.parseLong(session.variables.get("query_timeout")));
    try {
      return transactions.begin(table, plan.label(), Duration.ofSeconds(seconds), "frontend");
    } catch (LabelTakenException e) {
      throw DorisException.of("LABEL_ALREADY_EXISTS", String.valueOf(e.getMessage()));
    }
  }

  private WriteSet read(Load load) {
    if (plan.countsRows()) {
      long rows = plan.sources().stream().mapToLong(Table::drainedRows).sum();
      return new WriteSet(
          table, table.generation(), table.layout(), List.of(), rows, new BitSet(), Set.of());
    }
    query(new InsertFeed(load, plan.columns(), lenientCasts));
    WriteSet writes = load.finish();
    boolean allKeysFiltered =
        partial && plan.overwrite() && has(Quirk.STRICT_FILTERS_NEW_KEYS) && writes.rowCount() > 0;
    if (strict && (load.filteredRows() > 0 || allKeysFiltered)) {
      throw DorisException.analysis(
          load.errors().isEmpty() ? FILTERED : FILTERED + ". " + load.errors().get(0));
    }
    return writes;
  }

  private void commit(Transaction transaction, WriteSet writes) throws InterruptedException {
    Duration delay =
        fault.kind() == Fault.Kind.PUBLISH_TIMEOUT
            ? session.cluster.settings().publishDelay()
            : Duration.ZERO;
    if (delay.isZero()) {
      transactions.commit(
          transaction, plan.overwrite() ? writes.replacing(replaced) : writes, delay);
      transaction.awaitEnd();
    } else if (plan.overwrite()) {
      // Doris swaps the partitions without waiting for the publish, so they read as empty until
      // then.
      transactions.precommit(transaction, writes);
      table.publish(WriteSet.emptying(table, replaced));
      transactions.commit(transaction, writes.replacing(Set.of()), delay);
    } else {
      transactions.commit(transaction, writes, delay);
    }
  }

  private void query(ResultSink sink) {
    plan.queries().forEach(query -> new QueryRunner(session.cluster).run(query, sink));
  }

  private void pause() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(fault.pause().toNanos());
  }

  private boolean has(Quirk quirk) {
    return quirk.in(session.cluster.settings().version());
  }
}
