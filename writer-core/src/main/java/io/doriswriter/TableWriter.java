package io.doriswriter;

import io.doriswriter.internal.Scheduler;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.batch.BatchLimits;
import io.doriswriter.internal.batch.Batcher;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.format.RowFrame;
import io.doriswriter.internal.load.Cluster;
import io.doriswriter.internal.load.Dispatcher;
import io.doriswriter.internal.load.LabelState;
import io.doriswriter.internal.load.SkippedRows;
import io.doriswriter.internal.payload.Parcel;
import io.doriswriter.internal.payload.PayloadContext;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.staging.Destination;
import io.doriswriter.internal.staging.StagingRules;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows into one table. Rows from all of its {@link RowWriter}s share the same batches, which
 * are sent in the background. Thread-safe.
 */
public final class TableWriter implements AutoCloseable {
  /** A load that is held for longer than this is looked up before a checkpoint relies on it. */
  private static final Duration SURELY_ALIVE = Duration.ofMinutes(1);

  private final Cluster cluster;
  private final Scheduler clock;
  private final SchemaReader schemas;
  private final AtomicLong payloadCount = new AtomicLong();

  /** The number of rows and payloads that the last schema check covered. */
  private final AtomicLong checkedInputCount = new AtomicLong();

  private final Destination destination;
  private final BatchLimits limits;
  private final SkippedRows skipped;
  private final Dispatcher dispatcher;
  private final Batcher batcher;
  private final Consumer<TableWriter> onClose;
  private volatile LoadPlan plan;
  private volatile long preparedAt;

  /** The number of rows and payloads that checkpoints have taken over. */
  private volatile long preparedInputCount;

  private volatile ObjectWriter<NamedValues> named = objects(NamedValues::write);
  private volatile @Nullable LoadListener listener;
  private volatile Consumer<String> onSkippedByDoris = reason -> {};

  /** Who waits for each payload's result. */
  private final Map<Cargo, Consumer<LoadResult>> parcels = new ConcurrentHashMap<>();

  TableWriter(
      LoadPlan plan,
      @Nullable Mark from,
      Destination destination,
      Cluster cluster,
      Shared shared,
      SchemaReader schemas,
      Consumer<TableWriter> onClose) {
    this.limits = new BatchLimits(plan.settings(), shared.memory());
    this.plan = plan;
    this.cluster = cluster;
    this.clock = shared.scheduler();
    this.preparedAt = clock.nanoTime();
    this.schemas = schemas;
    this.destination = destination;
    this.skipped = new SkippedRows(plan, this::announceSkipped);
    this.dispatcher = new Dispatcher(plan, from, cluster, shared, limits, skipped, this::announce);
    this.batcher = new Batcher(limits, shared.memory(), shared.scheduler(), dispatcher);
    this.onClose = onClose;
  }

  /** The values that each row holds, in order. */
  public List<String> columns() {
    return plan.columns();
  }

  /** The position in a row of one of the table's key columns, if the schema could be read. */
  public OptionalInt keyPosition() {
    return plan.keyPositions().stream().mapToInt(position -> position).findFirst();
  }

  /**
   * Whether the order of a key's rows matters, as it does unless the table is known to keep them
   * all.
   */
  public boolean keepsOrder() {
    return plan.commits().needsOrder();
  }

  /** Whether the cluster let us read the table's schema. */
  public boolean isSchemaKnown() {
    return plan.isSchemaKnown();
  }

  /** The positions in a row of the table's unique key. Empty unless a row holds all of one. */
  public List<Integer> uniqueKeyPositions() {
    return plan.hasWholeKey() ? plan.keyPositions() : Collections.emptyList();
  }

  /**
   * Flushes, reads the table's schema again, and takes rows of another shape from then on. Earlier
   * {@link RowWriter}s stop working. No rows may be added during it.
   *
   * @param settings the writer's own, with any change to {@link Options#DELETES}
   */
  public void reshape(List<String> columns, Settings settings) {
    flush();
    if (plan.isStaged()) {
      throw StagingRules.refusal(
          plan,
          "Its rows cannot change their columns, or delete others, on their way through a staging table.");
    }
    LoadPlan next = new LoadPlan(plan.table(), schemas.read(plan.table()), columns, settings);
    schemas.checkServerVersion(next.table(), next.schema(), next.loadedColumns(), settings);
    dispatcher.replan(next);
    plan = next;
    named = objects(NamedValues::write);
  }

  /** Begins a row that is given by column name. */
  public Row row() {
    return new Row(new NamedValues(plan), named);
  }

  /** Begins a row with a map's entries. */
  public Row row(Map<String, ?> values) {
    Row row = row();
    values.forEach(row::set);
    return row;
  }

  /** Makes a writer of objects, which many threads may share. Closing it closes this one. */
  public <T> ObjectWriter<T> objects(RowConverter<? super T> converter) {
    return new ObjectWriter<>(this, converter);
  }

  /**
   * Adds a payload, as one load that commits after the rows and payloads added before it wherever
   * order matters. Blocks only while enough loads are waiting; it is safe after {@link #flush()}.
   *
   * @throws DorisException if it cannot be read, or the names in its first line do not fit
   */
  public void add(Payload payload) {
    pass(createInput(payload));
  }

  private Parcel createInput(Payload payload) {
    return payload.createInput(
        new PayloadContext(
            plan, limits.maxRowBytes(), skipped, this::notifyBadRow, dispatcher::isStopping));
  }

  /** Looks at them all before it sends any. */
  void addAll(List<Payload> payloads, ObjIntConsumer<LoadResult> onCommit) {
    List<Parcel> ready = payloads.stream().map(this::createInput).collect(Collectors.toList());
    Set<String> labels = new HashSet<>();
    for (Parcel parcel : ready) {
      if (!parcel.label().isEmpty() && !labels.add(parcel.label())) {
        throw new DorisException(
            "Two payloads have the label " + parcel.label() + "; nothing was loaded.");
      }
    }
    for (int i = 0; i < ready.size(); i++) {
      int index = i;
      parcels.put(ready.get(i), result -> onCommit.accept(result, index));
      pass(ready.get(i));
    }
  }

  private void pass(Parcel parcel) {
    dispatcher.awaitCapacity();
    if (!batcher.pass(parcel)) {
      checkOpen();
    }
    payloadCount.incrementAndGet();
  }

  private void checkOpen() {
    if (batcher.isClosed()) {
      throw new DorisException("The writer for " + plan.table() + " is closed.");
    }
  }

  /** Sets who hears of committed loads and bad rows. Call it before the first row. */
  public TableWriter listen(LoadListener to) {
    listener = to;
    return this;
  }

  private void announce(Cargo batch, String label, LoadSummary counts) {
    LoadResult result = new LoadResult(label, counts, batch.getSkippedRowCount());
    Optional.ofNullable(parcels.remove(batch)).ifPresent(waiting -> waiting.accept(result));
    Optional.ofNullable(listener).ifPresent(to -> to.onCommit(result));
  }

  /** Makes a writer of rows for one thread. It holds nothing that needs closing. */
  public RowWriter newRowWriter() {
    return newRowWriter(reason -> {});
  }

  /**
   * Makes a writer of rows for one thread.
   *
   * @param onSkip told the reason, from within {@link RowWriter#add()}, when that row is skipped
   */
  public RowWriter newRowWriter(Consumer<String> onSkip) {
    LoadPlan shape = plan;
    return new RowWriter(
        shape.newEncoder(limits.maxRowBytes(), listener != null), shape, this, onSkip);
  }

  /**
   * Sets who is told of each row that Doris itself skipped: on a sender's thread, before {@link
   * #flush()} returns. Doris gives reasons for about 50 rows of a load; the rest get a general one.
   */
  public void onSkippedByDoris(Consumer<String> to) {
    onSkippedByDoris = to;
  }

  private void announceSkipped(String reason) {
    onSkippedByDoris.accept(reason);
    Optional.ofNullable(listener).ifPresent(to -> to.onBadRow(reason, Collections.emptyMap()));
  }

  void checkShape(LoadPlan shape) {
    if (shape != plan) {
      throw new DorisException(
          "The columns of " + plan.table() + " have changed. Make a new RowWriter.");
    }
  }

  /** Returns the nanoseconds that it had to wait. */
  long append(RowFrame row) {
    if (!dispatcher.isBlocked() && batcher.append(row.bytes(), row.size(), row.needs())) {
      return 0;
    }
    long start = System.nanoTime();
    dispatcher.awaitCapacity();
    while (!batcher.append(row.bytes(), row.size(), row.needs())) {
      checkOpen();
      batcher.awaitRoom(row.size());
      dispatcher.awaitCapacity();
    }
    return System.nanoTime() - start;
  }

  void skip(String reason, List<@Nullable Object> values) {
    dispatcher.awaitCapacity();
    if (!skipped.areTolerated()) {
      throw new BadRowException(
          reason
              + " To skip such rows, set "
              + plan.settings().keyOf(Options.BAD_ROWS)
              + " to skip.");
    }
    skipped
        .skipHere(reason, plan.columns(), values)
        .ifPresent(excess -> dispatcher.fail(excess, null));
    notifyBadRow(reason, plan.columns(), values);
    dispatcher.awaitCapacity();
  }

  private void notifyBadRow(String reason, List<String> columns, List<@Nullable Object> values) {
    LoadListener to = listener;
    if (to != null) {
      Map<String, @Nullable Object> row = new LinkedHashMap<>();
      IntStream.range(0, values.size()).forEach(i -> row.put(columns.get(i), values.get(i)));
      to.onBadRow(reason, row);
    }
  }

  /**
   * Blocks until every row added before this call can be queried; or, if the {@link LoadMode}
   * stages rows, is in the staging table; or, under {@link TwoPhaseCommit}, is precommitted.
   *
   * @throws LoadFailedException if any could not be loaded; it tells how many were
   */
  public LoadSummary flush() {
    long inputCount = getInputCount();
    batcher.seal();
    LoadSummary summary = dispatcher.awaitVisible();
    if (plan.isSchemaKnown() && checkedInputCount.get() != inputCount) {
      schemas
          .findSchemaChange(
              plan.table(),
              plan.schema(),
              plan.loadedColumns(),
              summary.getTruncatedValueCounts().keySet())
          .ifPresent(dispatcher::failAndThrow);
      checkedInputCount.set(inputCount);
    }
    return summary;
  }

  private long getInputCount() {
    return batcher.rowsTaken() + payloadCount.get();
  }

  /**
   * Starts to send the rows added so far, and does not wait. Lets many tables flush side by side.
   */
  public void startFlush() {
    batcher.seal();
  }

  /**
   * The first phase of a commit: flushes, and hands over the loads that are held, or the staging
   * table. From then on they are the caller's to {@link DorisClient#commit} or {@link
   * DorisClient#abort}, and count as loaded. No rows may be added during it, or after it if they
   * are staged.
   *
   * @throws LoadFailedException if any row could not be loaded
   */
  public Checkpoint prepare() {
    LoadSummary loaded = flush();
    // Found now, an expired load costs a restart; after the checkpoint, it would cost its rows.
    Optional<String> oldest = dispatcher.oldestHeld();
    if (clock.nanoTime() - preparedAt > SURELY_ALIVE.toNanos() && oldest.isPresent()) {
      LabelState state = cluster.state(oldest.get());
      if (state == LabelState.ABORTED || state == LabelState.UNKNOWN) {
        dispatcher.failAndThrow(
            "Load "
                + oldest.get()
                + " into "
                + plan.table()
                + " was aborted while it waited for a checkpoint. Doris allows it an hour: take checkpoints more often.");
      }
    }
    preparedAt = clock.nanoTime();
    Checkpoint checkpoint = new Checkpoint(dispatcher.handOver(destination.handOver(loaded)));
    preparedInputCount = getInputCount();
    if (plan.isStaged()) {
      dispatcher.stop();
    }
    return checkpoint;
  }

  /**
   * Ends a load that has succeeded: flushes, commits or publishes the rows that wait for that, and
   * closes the writer. No rows may be added during or after it.
   *
   * @throws LoadFailedException which tells what is in the table
   */
  public LoadSummary commit() {
    try {
      batcher.finish();
      flushBeforeClosing();
      dispatcher.stopHolding();
      LoadSummary loaded = flushBeforeClosing();
      dispatcher.stop();
      return destination.publish(loaded);
    } finally {
      abort();
    }
  }

  /** Closing drops the rows that an interrupted flush leaves, so the failure must count them. */
  private LoadSummary flushBeforeClosing() {
    try {
      return flush();
    } catch (DorisException e) {
      if (e.getCause() instanceof InterruptedException) {
        dispatcher.failAndThrow(
            "The thread that closes the writer for " + plan.table() + " was interrupted.");
      }
      throw e;
    }
  }

  /** Does not block. */
  public LoadProgress progress() {
    return new LoadProgress(
        batcher.rowsTaken(),
        batcher.bytesTaken(),
        dispatcher.loadsInFlight(),
        dispatcher.summary());
  }

  /**
   * Closes the writer and drops the rows that are not yet sent, and those that are staged or held.
   * Blocks until the loads under way have ended, cutting them short after a few seconds.
   *
   * @return what is in the table
   */
  public LoadSummary abort() {
    LoadSummary summary = dispatcher.stop();
    batcher.close();
    onClose.accept(this);
    return destination.close(summary);
  }

  /**
   * Flushes and closes the writer. Staged rows and precommitted loads are dropped: only {@link
   * #commit()} and {@link #prepare()} keep them. A second call does nothing.
   *
   * @throws LoadFailedException if an accepted row was dropped or not loaded, even if an earlier
   *     call has thrown the same failure; {@link #abort()} closes without throwing
   */
  @Override
  public void close() {
    try {
      if (dispatcher.isClosed()) {
        return;
      }
      if (!plan.isStaged() && !plan.commits().holdsFirstLoads() && !dispatcher.isHolding()) {
        batcher.finish();
        flushBeforeClosing();
      } else if (getInputCount() != preparedInputCount) {
        dispatcher.failAndThrow(
            "The writer for "
                + plan.table()
                + " was closed with rows that wait for commit(), and drops them. To drop them without an error, call abort().");
      }
    } finally {
      abort();
    }
  }
}
