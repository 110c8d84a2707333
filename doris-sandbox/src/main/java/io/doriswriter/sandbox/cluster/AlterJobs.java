package io.doriswriter.sandbox.cluster;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.SchemaChange;
import io.doriswriter.sandbox.catalog.Table;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** Schema changes: light ones take effect at once, the others in the background. Thread-safe. */
public final class AlterJobs {
  /** The states that SHOW ALTER TABLE COLUMN reports. */
  public enum State {
    WAITING_TXN,
    RUNNING,
    FINISHED,
    CANCELLED
  }

  /** One job as it stands. */
  public record Job(long id, Table table, State state, String message) {}

  /** Doris shares its ids among all kinds of objects, so jobs do not start at 1. */
  private static final int FIRST_ID = 99_998;

  private final Transactions transactions;
  private final Threads threads;
  private final Duration delay;
  private final List<Job> jobs = new CopyOnWriteArrayList<>();

  AlterJobs(Transactions transactions, Threads threads, Duration delay) {
    this.transactions = transactions;
    this.threads = threads;
    this.delay = delay;
  }

  /** Oldest first. */
  public List<Job> all() {
    return List.copyOf(jobs);
  }

  /** Runs {@code alter} while no other ALTER does, unless the table has a job under way. */
  public synchronized void exclusively(Table table, Runnable alter) {
    if (jobs.stream()
        .anyMatch(job -> job.table().equals(table) && job.state().compareTo(State.FINISHED) < 0)) {
      throw DorisException.analysis(
          "Table["
              + table.name()
              + "]'s state(SCHEMA_CHANGE) is not NORMAL. Do not allow doing ALTER ops");
    }
    alter.run();
  }

  public synchronized void runLight(Table table, SchemaChange change) {
    table.alter(change);
    jobs.add(new Job(FIRST_ID + (long) jobs.size(), table, State.FINISHED, ""));
  }

  /** The job waits for the transactions that are open on the table now. */
  public synchronized void start(Table table, SchemaChange change) {
    int index = jobs.size();
    jobs.add(new Job(FIRST_ID + (long) index, table, State.WAITING_TXN, ""));
    List<Transaction> earlier = transactions.unfinished(table);
    threads.execute(() -> {
      try {
        for (Transaction transaction : earlier) {
          transaction.awaitEnd();
        }
        move(index, State.RUNNING, "");
        TimeUnit.NANOSECONDS.sleep(delay.toNanos());
        finish(index, change);
      } catch (RuntimeException e) {
        move(index, State.CANCELLED, String.valueOf(e.getMessage()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    });
  }

  private synchronized void finish(int index, SchemaChange change) {
    jobs.get(index).table().alter(change);
    move(index, State.FINISHED, "");
  }

  private synchronized void move(int index, State state, String message) {
    Job job = jobs.get(index);
    jobs.set(index, new Job(job.id(), job.table(), state, message));
  }
}
