package io.doriswriter.seatunnel;

import static java.util.Objects.requireNonNull;

import io.doriswriter.Checkpoint;
import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.TwoPhaseCommit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.seatunnel.api.sink.MultiTableResourceManager;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;

/** One subtask's part in a table's checkpoints. The engine calls it from one thread at a time. */
class DorisSinkWriter
    implements SinkWriter<SeaTunnelRow, CommitInfo, WriterState>,
        SupportMultiTableSinkWriter<Void> {
  private static final int ROWS_BETWEEN_METRICS = 1 << 14;
  private static final String STAGED_CHECKPOINT_ERROR =
      "sink.load-mode cannot resume from a checkpoint, so its job must take none: remove checkpoint.interval. The table is unchanged.";

  private final WriterSetup setup;
  private final boolean bounded;
  private final SinkMetrics metrics;
  private final SharedClient shared;
  private final TableFeed feed;
  private Replica replica = new Replica();
  private @Nullable Checkpoint prepared;
  private @Nullable Throwable failure;
  private long rowsSincePrepare;
  private boolean awaitingSnapshot;
  private boolean last;
  private boolean closed;

  DorisSinkWriter(WriterSetup setup) {
    if (setup.options.isStaged() && setup.engine == Engine.FLINK) {
      throw new DorisException(
          "sink.load-mode needs Zeta or Spark: on Flink, SeaTunnel does not tell a sink which commit is the last.");
    }
    this.setup = setup;
    this.bounded = setup.settings.get(Options.BOUNDED);
    this.metrics = new SinkMetrics(setup.context.getMetricsContext());
    this.shared = SharedClient.acquire(setup.settings);
    try {
      this.feed = new TableFeed(setup, shared.client());
    } catch (RuntimeException e) {
      shared.close();
      throw e;
    }
    ContextHooks.registerFlushAction(setup.context, () -> runGuarded(this::flushOnTimer));
  }

  @Override
  public MultiTableResourceManager<Void> initMultiTableResourceManager(int tables, int queues) {
    return new Replica.All(queues);
  }

  @Override
  public void setMultiTableResourceManager(MultiTableResourceManager<Void> manager, int queue) {
    Replica.All all = (Replica.All) manager;
    replica = all.get(queue);
    replica.add(this, all.count > 1 ? feed::shareWithReplicas : () -> {});
  }

  /** Keeps a key's rows on one writer when there are several replicas. */
  @Override
  public Optional<Integer> primaryKey() {
    return feed.routingField();
  }

  /** What a row holds now. */
  final List<String> fields() {
    return feed.fields();
  }

  /** The names whose next drop is a replay. The caller takes each out as that comes. */
  final Set<String> replayedDrops() {
    return feed.replayedDrops();
  }

  /** Loads the rows of the old shape, runs {@code alter}, and takes rows of the new shape. */
  final void reshape(List<String> newFields, Consumer<DorisClient> alter) {
    feed.reshape(newFields, () -> alter.accept(shared.client()));
  }

  /** Takes rows with {@code restoredFields} from now on, and leaves the table as it is. */
  final void restoreFields(List<String> restoredFields) {
    feed.restoreFields(restoredFields);
  }

  @Override
  public void write(SeaTunnelRow row) {
    replica.beforeRow();
    rowsSincePrepare++;
    checkUsable();
    try {
      if (rowsSincePrepare % ROWS_BETWEEN_METRICS == 0) {
        feed.report(metrics::update);
      }
      feed.write(row);
      replica.afterRow();
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  /** Runs {@code action} unless an earlier call has failed, and records its own failure. */
  final void runGuarded(Runnable action) {
    checkUsable();
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    }
  }

  private void checkUsable() {
    checkNotFailed();
    if (closed) {
      throw new DorisException("The writer for " + getTableName() + " is closed.");
    }
  }

  /**
   * A failed call may have consumed a row or a transaction, so no later call may succeed. The
   * wrapper can take a checkpoint before it sees a failed write, and on 3.x it retries calls.
   */
  private void checkNotFailed() {
    if (failure != null) {
      throw new DorisException(Objects.toString(failure.getMessage(), failure.toString()), failure);
    }
  }

  private String getTableName() {
    return setup.options.database() + '.' + setup.options.table();
  }

  final void startFlush() {
    feed.startFlush();
  }

  /** Where rows wait for a checkpoint, a flush would only open more transactions. */
  private void flushOnTimer() {
    TwoPhaseCommit mode = setup.settings.get(Options.TWO_PHASE_COMMIT);
    boolean commitsImmediately =
        mode == TwoPhaseCommit.OFF
            || (mode == TwoPhaseCommit.AUTO
                && (feed.hasUniqueKey() || (bounded && prepared == null)));
    if (commitsImmediately && !setup.options.isStaged()) {
      feed.startFlush();
    }
  }

  /**
   * Overrides the method of SeaTunnel 2.3.9 and later. On 3.x a commit can follow a failed {@link
   * #snapshotState}, so a checkpoint that must not commit has to fail here.
   */
  public Optional<CommitInfo> prepareCommit(long checkpointId) {
    if (setup.options.isStaged() && !setup.engine.isLast(checkpointId)) {
      throw new DorisException(STAGED_CHECKPOINT_ERROR);
    }
    return prepareCommit();
  }

  @Override
  public Optional<CommitInfo> prepareCommit() {
    runGuarded(this::prepareTransactions);
    List<Checkpoint> all = new ArrayList<>(setup.spares.get());
    all.add(0, requireNonNull(prepared));
    // Spark does not know its number of tasks, and commits only if all have succeeded.
    boolean needsAllWriters = setup.options.isStaged() && setup.engine == Engine.ZETA;
    return Optional.of(
        new CommitInfo(
            all, setup.engine, needsAllWriters ? setup.context.getNumberOfParallelSubtasks() : 0));
  }

  private void prepareTransactions() {
    long start = System.nanoTime();
    replica.beginCheckpoint();
    Checkpoint checkpoint = feed.prepare();
    // Elsewhere a batch job's tasks may end hours apart, and their loads would expire meanwhile.
    if (bounded && setup.engine != Engine.ZETA && !setup.options.isStaged()) {
      shared.client().commit(Collections.singletonList(checkpoint), setup.settings);
      checkpoint = checkpoint.withoutPendingRows();
    }
    prepared = checkpoint;
    rowsSincePrepare = 0;
    awaitingSnapshot = true;
    metrics.countCommit(Duration.ofNanos(System.nanoTime() - start));
    feed.report(metrics::update);
  }

  @Override
  public List<WriterState> snapshotState(long checkpointId) {
    Checkpoint checkpoint = requireNonNull(prepared);
    awaitingSnapshot = false;
    boolean isLast = bounded && setup.engine.isLast(checkpointId);
    if (setup.options.isStaged() && !isLast) {
      throw failCheckpoint(STAGED_CHECKPOINT_ERROR);
    }
    if (!(isLast && canLoadLateRows()) && (rowsSincePrepare > 0 || replica.hasDequeuedRow())) {
      throw failCheckpoint(
          "SeaTunnel passed on a row too late for the checkpoint that it belongs to. The checkpoint fails, so that the row is not lost; the job can restart from the one before.");
    }
    last = isLast;
    return Collections.singletonList(feed.state(checkpoint));
  }

  /** A late row can neither join a prepared staging table nor commit after pending transactions. */
  private boolean canLoadLateRows() {
    return bounded && !requireNonNull(prepared).hasPendingRows();
  }

  private DorisException failCheckpoint(String why) {
    shared.client().abort(requireNonNull(prepared));
    return new DorisException(why);
  }

  /** Spark ends a failed task with this alone. Zeta calls it only for a task that is failing. */
  @Override
  public void abortPrepare() {
    last = false;
    awaitingSnapshot = false;
    close();
  }

  /** A job that succeeds has just prepared; any other's uncommitted rows are dropped. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    replica.remove(this);
    try {
      // Flink ends its input with a prepare that no snapshot follows.
      if (setup.engine == Engine.FLINK ? awaitingSnapshot : last) {
        loadLateRows();
      }
    } finally {
      releaseResources();
    }
  }

  private void releaseResources() {
    try {
      feed.close();
      feed.report(metrics::update);
    } finally {
      shared.close();
    }
  }

  /** Loads the rows that the wrapper passed on after the job's last prepare, or throws. */
  private void loadLateRows() {
    if (replica.hasDequeuedRow() || (rowsSincePrepare > 0 && !canLoadLateRows())) {
      throw new DorisException(
          "SeaTunnel passed on a row too late for the job's last commit, so it is not in "
              + getTableName()
              + ". SeaTunnel 3.0 and later do not have this race.");
    }
    if (rowsSincePrepare > 0) {
      checkNotFailed();
      feed.commit();
    }
  }
}
