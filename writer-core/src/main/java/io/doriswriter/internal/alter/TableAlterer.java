package io.doriswriter.internal.alter;

import io.doriswriter.ColumnChange;
import io.doriswriter.DorisException;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes changes one at a time, and calls each done only when the table shows it. Others may be
 * making the same changes, or may have begun to.
 */
public final class TableAlterer {
  private static final Logger LOG = LoggerFactory.getLogger(TableAlterer.class);

  /** An FE that is not the master shows a change a moment late. */
  private static final int LOOKS_AFTER_THE_END = 12;

  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private final SqlRoutes routes;
  private final TableName table;
  private final boolean aggregates;
  private final Duration timeout;
  private final long start = System.nanoTime();
  private long pauseMillis;

  public TableAlterer(SqlRoutes routes, TableName table, boolean aggregates, Duration timeout) {
    this.routes = routes;
    this.table = table;
    this.aggregates = aggregates;
    this.timeout = timeout;
  }

  public void apply(List<ColumnChange> changes) throws SqlFailure {
    for (ColumnChange change :
        RemainingChanges.of(
            changes, routes.retrying(() -> readFullColumns(routes.any(), table)).keySet())) {
      pauseMillis = FIRST_PAUSE_MILLIS;
      if (routes.retrying(() -> begin(change))) {
        await(change);
      }
    }
  }

  /** Returns whether this call has set Doris to work. */
  private boolean begin(ColumnChange change) throws SqlFailure {
    Sql sql = routes.any();
    for (String clause; (clause = pending(sql, change)) != null; ) {
      String statement = "ALTER TABLE " + table.quoted() + ' ' + clause;
      try {
        Sql route = SqlText.hasUnicodeNames(statement) ? routes.withSession() : sql;
        route.execute(table.database(), SqlRoutes.allowingNames(statement, route));
        LOG.info("Ran {}", statement);
        return true;
      } catch (SqlFailure e) {
        if (e.describe().contains("is not NORMAL")) {
          pause("an earlier change of the table");
        } else if (e.kind() == SqlFailure.Kind.UNREACHABLE || clause.equals(pending(sql, change))) {
          throw e;
        }
      }
    }
    return false;
  }

  private void await(ColumnChange change) throws SqlFailure {
    for (int looks = 0; routes.retrying(() -> pending(routes.any(), change) != null); ) {
      Map<String, String> job = routes.retrying(this::newestJob);
      String state = job.getOrDefault("State", "FINISHED");
      if (state.equals("CANCELLED") && change.kind() != ColumnChange.Kind.RENAME) {
        throw new DorisException("Doris cancelled the job: " + job.get("Msg") + '.');
      }
      if (state.matches("FINISHED|CANCELLED") && ++looks > LOOKS_AFTER_THE_END) {
        throw new DorisException("Doris took the order to " + change + ", but shows no result.");
      }
      pause("its job to " + change + ", which is " + state);
    }
  }

  private @Nullable String pending(Sql sql, ColumnChange change) throws SqlFailure {
    return AlterClause.of(change, readFullColumns(sql, table).get(change.name()), aggregates);
  }

  /** Returns the rows of SHOW FULL COLUMNS by column name, ignoring case. */
  static Map<String, Map<String, String>> readFullColumns(Sql sql, TableName table)
      throws SqlFailure {
    Map<String, Map<String, String>> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Map<String, String> row :
        sql.query(table.database(), "SHOW FULL COLUMNS FROM " + table.quoted())) {
      columns.put(row.getOrDefault("Field", ""), row);
    }
    return columns;
  }

  private Map<String, String> newestJob() throws SqlFailure {
    String query =
        String.format(
            "SHOW ALTER TABLE COLUMN FROM %s WHERE TableName = %s ORDER BY CreateTime DESC LIMIT 1",
            TableName.quote(table.database()), SqlText.literal(table.table()));
    List<Map<String, String>> jobs = routes.any().query(table.database(), query);
    return jobs.isEmpty() ? Collections.emptyMap() : jobs.get(0);
  }

  private void pause(String awaited) {
    if (System.nanoTime() - start > timeout.toNanos()) {
      throw new DorisException(
          String.format(
              "After %d s Doris is still busy with %s. It goes on: see SHOW ALTER TABLE COLUMN.",
              timeout.getSeconds(), awaited));
    }
    if (pauseMillis == FIRST_PAUSE_MILLIS) {
      LOG.info("Table {}: waiting for {}.", table, awaited);
    }
    RetryPolicy.sleep(Duration.ofMillis(pauseMillis));
    pauseMillis = Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
  }
}
