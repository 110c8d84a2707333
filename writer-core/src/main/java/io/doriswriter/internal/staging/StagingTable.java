package io.doriswriter.internal.staging;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Scheduler;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A copy of a table's structure, held under a lease that is renewed until it is dropped. */
final class StagingTable {
  private static final Logger LOG = LoggerFactory.getLogger(StagingTable.class);
  private static final Duration CREATE_DEADLINE = Duration.ofMinutes(10);
  private static final int RENEWALS_PER_LEASE = 6;

  /** No one renews a table that waits for the job's slower writers. */
  private static final Duration LAST_LEASE = Duration.ofHours(24);

  private final Session session;
  private final Scheduler scheduler;
  private final Duration lease;
  private final TableName name;

  /** Held while a renewal runs, so that the last lease is written last. Taken before this. */
  private final Object renewing = new Object();

  private @Nullable Future<?> renewal;
  private boolean ended;

  /** Uses each privilege that the table's life needs, so that none is found missing hours later. */
  StagingTable(
      Session session,
      TableName target,
      List<String> partitions,
      Duration lease,
      Scheduler scheduler)
      throws SqlFailure {
    this.session = session;
    this.scheduler = scheduler;
    this.lease = lease;
    long now = session.now();
    this.name = new TableName(target.database(), StagingName.create(now + lease.getSeconds()));
    drop(session, name);
    dropAbandoned(now);
    try {
      session.execute(
          StagingDdl.buildStatement(session, target, partitions, name), CREATE_DEADLINE);
      renew(lease);
      checkExactCopy(target);
      session.query("SELECT 1 FROM " + name.quoted() + " LIMIT 0");
    } catch (SqlFailure | RuntimeException e) {
      close();
      throw e;
    }
    scheduleRenewal();
  }

  /** Doris copies a table by parsing its DDL again, which can change a default with a backslash. */
  private void checkExactCopy(TableName target) throws SqlFailure {
    List<Map<String, String>> copied = session.query("DESC " + name.quoted());
    List<String> alteredColumns =
        session.query("DESC " + target.quoted()).stream()
            .filter(column -> !copied.contains(column))
            .map(column -> column.get("Field"))
            .collect(Collectors.toList());
    if (!alteredColumns.isEmpty()) {
      throw new DorisException(
          "Doris cannot make an exact copy of "
              + target
              + " to stage rows in; nothing was changed. The copy differs in the columns "
              + alteredColumns
              + ": look for a quote or a backslash in their defaults.");
    }
  }

  TableName name() {
    return name;
  }

  private void dropAbandoned(long now) throws SqlFailure {
    for (Map<String, String> table : list(session, name.database())) {
      String other = table.getOrDefault("Name", "");
      if (StagingName.isAbandoned(other, table.getOrDefault("Comment", ""), now)) {
        LOG.info("Dropping {}, the staging table of a job that died.", other);
        dropOrWarn(session, new TableName(name.database(), other));
      }
    }
  }

  private void renew(Duration term) throws SqlFailure {
    String comment = StagingName.leaseComment(name.table(), session.now() + term.getSeconds());
    session.execute(
        "ALTER TABLE " + name.quoted() + " MODIFY COMMENT '" + comment + "'", Sql.QUERY_DEADLINE);
  }

  private synchronized void scheduleRenewal() {
    if (!ended) {
      // Not on a sender: they may all be held up by slow loads for longer than the lease.
      renewal =
          scheduler.schedule(
              () -> scheduler.executeAside(this::renewAndRepeat),
              lease.dividedBy(RENEWALS_PER_LEASE));
    }
  }

  private void renewAndRepeat() {
    try {
      synchronized (renewing) {
        if (!hasEnded()) {
          renew(lease);
        }
      }
    } catch (SqlFailure e) {
      // If the lease ends and another job drops the table, this one fails on its next load.
      if (!hasEnded()) {
        LOG.warn("Could not renew the lease of {}; trying again. {}", name, e.describe());
      }
    } finally {
      scheduleRenewal();
    }
  }

  private synchronized boolean hasEnded() {
    return ended;
  }

  /** Returns whether this call dropped the table. */
  boolean close() {
    return end() && dropOrWarn(session, name);
  }

  /** Leaves the table to whoever will publish it. */
  void handOver() {
    try {
      if (end()) {
        synchronized (renewing) {
          renew(Collections.max(Arrays.asList(lease, LAST_LEASE)));
        }
      }
    } catch (SqlFailure e) {
      LOG.warn("Could not renew the lease of {}. {}", name, e.describe());
    }
  }

  private synchronized boolean end() {
    boolean first = !ended;
    ended = true;
    if (renewal != null) {
      renewal.cancel(false);
    }
    return first;
  }

  static boolean exists(Session session, TableName table) throws SqlFailure {
    return list(session, table.database()).stream()
        .anyMatch(row -> table.table().equals(row.get("Name")));
  }

  private static List<Map<String, String>> list(Session session, String database)
      throws SqlFailure {
    return session.query(
        "SHOW TABLE STATUS FROM "
            + TableName.quote(database)
            + " LIKE '"
            + StagingName.PREFIX
            + "%'");
  }

  static boolean dropOrWarn(Session session, TableName table) {
    // The interrupt that ended the job would close a virtual thread's socket.
    boolean interrupted = Thread.interrupted();
    try {
      drop(session, table);
      return true;
    } catch (SqlFailure e) {
      LOG.warn("Could not drop {}; a later job will. {}", table, e.describe());
      return false;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** FORCE keeps it out of the recycle bin. */
  private static void drop(Session session, TableName table) throws SqlFailure {
    session.execute("DROP TABLE IF EXISTS " + table.quoted() + " FORCE", Sql.QUERY_DEADLINE);
  }
}
