package io.doriswriter.seatunnel;

import static java.util.Objects.requireNonNull;

import io.doriswriter.BadRowException;
import io.doriswriter.Checkpoint;
import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.LoadFailedException;
import io.doriswriter.LoadSummary;
import io.doriswriter.Options;
import io.doriswriter.RowWriter;
import io.doriswriter.Settings;
import io.doriswriter.TableWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies one subtask's rows to one table, as their shape and their kinds call for. */
final class TableFeed {
  private static final Logger LOG = LoggerFactory.getLogger(TableFeed.class);

  private static final int NO_REPLICAS = -1;
  private static final int AT_RANDOM = -2;

  private final WriterSetup setup;
  private final SinkOptions options;
  private final DorisClient client;
  private final Checkpoint from;
  private final Shape shape;

  /** This run's rows are in the table already. */
  private final boolean idle;

  /** The position of the field that picks a row's replica. */
  private int routedBy = NO_REPLICAS;

  /** The job's {@code sink_error_handler}, if it has one. */
  private final @Nullable BiConsumer<SeaTunnelRow, Throwable> rowErrorHandler;

  /** The row that is being encoded, for {@link #rowErrorHandler}. */
  private @Nullable SeaTunnelRow currentRow;

  /** Whether each row ends with a value for {@link SourceDefinition#SOURCE_TABLE_COLUMN}. */
  private boolean appendsSourceName;

  private boolean deleting;
  private @Nullable TableWriter table;
  private @Nullable RowWriter rows;

  /** An UPDATE_BEFORE row, kept until the next row shows whether its key lives on. */
  private @Nullable SeaTunnelRow before;

  private List<Integer> key = Collections.emptyList();

  TableFeed(WriterSetup setup, DorisClient client) {
    WriterState restored = setup.restored;
    this.setup = setup;
    this.options = setup.options;
    this.client = client;
    this.shape = new Shape(setup.spec.source(), restored);
    this.deleting = options.namesDeleteSign();
    this.rowErrorHandler = ContextHooks.findRowErrorHandler(setup.context);
    this.from =
        restored == null
            ? setup.start
            : restored.checkpoint().redirected(options.database(), options.table());
    // A staged job is restored only from its last checkpoint, which the committer sees to.
    this.idle =
        options.isStaged()
            && (restored != null
                || client.hasCommittedRun(options.database(), options.table(), setup.settings));
    if (idle) {
      LOG.info(
          "This run's rows have already been loaded for {}.{}.",
          options.database(),
          options.table());
    } else if (restored == null) {
      if (needsSourceComparison()) {
        new SourceDefinition(setup.spec.source(), options.target())
            .requireNoDataLoss(client.tables(), setup.settings);
      }
      openWithoutState();
    } else {
      reopen(restored);
    }
  }

  /**
   * Returns whether a writer with no state must compare the table with the source, because the save
   * modes do not. In a streaming job only writer 0 does: any other may be new in a restored job.
   */
  private boolean needsSourceComparison() {
    boolean ignoresSchema = options.target().schemaMode() == TableOptions.SchemaMode.IGNORE;
    return setup.settings.get(Options.BOUNDED)
        ? ignoresSchema
        : setup.context.getIndexOfSubtask() == 0 && (ignoresSchema || setup.engine == Engine.FLINK);
  }

  private void openWithoutState() {
    try {
      open();
    } catch (DorisException e) {
      if (setup.settings.get(Options.RESTART_GUARD).isEmpty()
          || !String.valueOf(e.getMessage()).contains("after it had committed rows")) {
        throw e;
      }
      throw new DorisException(
          String.format(
              "A job with this id has committed rows to %s.%s, but this run has no checkpoint, so it"
                  + " would duplicate them. On SeaTunnel 3, --restore takes only savepoints: after a"
                  + " crash, use --restore-with-checkpoint. To start without state on purpose, use"
                  + " a new job id, or set %s = \"%s\".",
              options.database(),
              options.table(),
              setup.settings.keyOf(Options.FORCE_RESTORE_BEFORE),
              Instant.now().plus(1, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS)),
          e);
    }
  }

  private void reopen(WriterState restored) {
    try {
      open();
    } catch (DorisException e) {
      // The columns may fit again once a schema change is replayed, or the first row shows its
      // shape.
      client.rollBack(restored.checkpoint(), setup.settings);
      LOG.info(
          "Opening {}.{} is put off until its first row. {}",
          options.database(),
          options.table(),
          e.getMessage());
    }
  }

  private Settings settings() {
    return setup.settings.toBuilder().set(Options.DELETES, deleting).build();
  }

  /** Opens the table for rows of the present shape. */
  private RowWriter open() {
    List<String> columns = new ArrayList<>(shape.fields());
    if (table == null) {
      appendsSourceName = needsSourceName();
    }
    if (appendsSourceName) {
      columns.add(SourceDefinition.SOURCE_TABLE_COLUMN);
    }
    if (table == null) {
      table = client.writer(from, columns, settings());
    } else {
      table.reshape(columns, settings());
    }
    key = new ArrayList<>(table.isSchemaKnown() ? table.uniqueKeyPositions() : shape.sourceKey());
    key.removeIf(index -> index >= shape.fields().size());
    checkRoutable();
    rows = table.newRowWriter(this::reportSkippedRow);
    return rows;
  }

  /** The table decides, so that a job keeps its keys when it is left with one source table. */
  private boolean needsSourceName() {
    Predicate<String> isColumn = SourceDefinition.SOURCE_TABLE_COLUMN::equalsIgnoreCase;
    return options.target().addsSourceTableColumn()
        && shape.fields().stream().noneMatch(isColumn)
        && client.tables().getColumnNames(options.database(), options.table()).stream()
            .anyMatch(isColumn);
  }

  /** Returns whether each row holds the table's unique key, which makes a replay idempotent. */
  boolean hasUniqueKey() {
    return table != null && !table.uniqueKeyPositions().isEmpty();
  }

  private RowWriter rows() {
    return rows == null ? open() : rows;
  }

  /** Those that a schema change applies to. */
  List<String> fields() {
    return shape.checkpointedFields();
  }

  Set<String> replayedDrops() {
    return shape.replayedDrops();
  }

  /** The field by whose hash the engine deals rows out to replicas. It asks only once. */
  Optional<Integer> routingField() {
    List<Integer> candidates = new ArrayList<>(key);
    if (table != null) {
      table.keyPosition().ifPresent(candidates::add);
    }
    candidates.addAll(shape.sourceKey());
    return candidates.stream()
        .filter(index -> index < shape.fields().size())
        .filter(shape::isHashedByValue)
        .findFirst();
  }

  /** Other writers get some of this subtask's rows, so each key must stay with one of them. */
  void shareWithReplicas() {
    routedBy = routingField().orElse(AT_RANDOM);
    checkRoutable();
  }

  private void checkRoutable() {
    if (routedBy == AT_RANDOM && table != null && table.keepsOrder()) {
      throw unroutable("it has no key field to go by, or only a binary one");
    }
  }

  private void checkKeyStays(List<String> old, List<String> next) {
    if (routedBy >= 0
        && (table == null || table.keepsOrder())
        && next.indexOf(old.get(routedBy)) != routedBy
        && (next.contains(old.get(routedBy)) || next.size() != old.size())) {
      throw unroutable("a schema change moves its key field " + old.get(routedBy));
    }
  }

  private DorisException unroutable(String why) {
    return new DorisException(
        "With multi_table_sink_replica, SeaTunnel cannot keep each key's rows for "
            + options.database()
            + '.'
            + options.table()
            + " in order: "
            + why
            + ". Remove the option; the sink sends its loads in parallel without it.");
  }

  void write(SeaTunnelRow row) {
    if (idle) {
      return;
    }
    List<String> expected = shape.fields();
    if (shape.settle(row)) {
      checkKeyStays(expected, shape.fields());
      rows = null;
    }
    RowKind kind = row.getRowKind();
    if (before != null && kind == RowKind.UPDATE_AFTER && hasSameKey(before, row)) {
      before = null;
    }
    deleteBefore();
    if (kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER) {
      encodeRow(row, RowWriter::add);
    } else if (options.deletes() == SinkOptions.Deletes.DROP) {
      return;
    } else if (kind == RowKind.UPDATE_BEFORE) {
      before = row.copy(); // Flink may reuse the object.
    } else {
      delete(row);
    }
  }

  private boolean hasSameKey(SeaTunnelRow one, SeaTunnelRow other) {
    rows();
    for (int i = 0; i < key.size(); i++) {
      if (!Objects.deepEquals(one.getField(key.get(i)), other.getField(key.get(i)))) {
        return false;
      }
    }
    return !key.isEmpty();
  }

  private void deleteBefore() {
    SeaTunnelRow row = before;
    if (row != null) {
      before = null;
      delete(row);
    }
  }

  private void delete(SeaTunnelRow row) {
    if (!deleting) {
      allowDeletes(row.getRowKind());
    }
    encodeRow(row, RowWriter::delete);
  }

  private void encodeRow(SeaTunnelRow row, Consumer<RowWriter> operation) {
    RowWriter encoder = shape.put(row, rows());
    if (appendsSourceName) {
      encoder.put(setup.sourceName);
    }
    if (rowErrorHandler == null) {
      operation.accept(encoder);
      return;
    }
    currentRow = row;
    try {
      operation.accept(encoder);
    } catch (BadRowException e) {
      rowErrorHandler.accept(row, e);
    } finally {
      currentRow = null;
    }
  }

  /** Passes on a row that {@code sink.bad-rows = skip} has dropped. */
  private void reportSkippedRow(String reason) {
    if (rowErrorHandler != null) {
      rowErrorHandler.accept(requireNonNull(currentRow), new BadRowException(reason));
    }
  }

  /** Only when the first one comes: most jobs have none, and not every table or load takes them. */
  private void allowDeletes(RowKind kind) {
    rows();
    String cannot =
        "The source sent "
            + (kind == RowKind.DELETE ? "a DELETE" : "an UPDATE_BEFORE")
            + " row, which "
            + options.database()
            + '.'
            + options.table()
            + " cannot apply. ";
    String remedy = "To drop such rows, set sink.enable-delete = false.";
    if (!requireNonNull(table).isSchemaKnown() && options.deletes() != SinkOptions.Deletes.APPLY) {
      throw new DorisException(
          cannot
              + "Its schema cannot be read: if it has a unique key, set sink.enable-delete = true. "
              + remedy);
    }
    try {
      deleting = true;
      open();
    } catch (LoadFailedException e) {
      throw e;
    } catch (DorisException e) {
      throw new DorisException(cannot + e.getMessage() + '\n' + remedy, e);
    }
  }

  void reshape(List<String> fields, Runnable alter) {
    checkKeyStays(shape.fields(), fields);
    deleteBefore();
    if (table != null) {
      table.flush();
    }
    alter.run();
    shape.alter(fields);
    rows = null;
  }

  void restoreFields(List<String> fields) {
    List<String> previous = shape.fields();
    shape.restoreFields(fields);
    if (!fields.equals(previous)) {
      checkKeyStays(previous, fields);
      rows = null;
    }
  }

  void startFlush() {
    if (table != null) {
      table.startFlush();
    }
  }

  Checkpoint prepare() {
    deleteBefore(); // A restore would not bring it back.
    return table == null ? from : table.prepare();
  }

  WriterState state(Checkpoint checkpoint) {
    return new WriterState(
        checkpoint, shape.checkpointedFields(), shape.wasChanged(), shape.retired());
  }

  void report(Consumer<LoadSummary> to) {
    if (table != null) {
      to.accept(table.progress().summary());
    }
  }

  /** Loads the rows that no checkpoint will take. */
  void commit() {
    deleteBefore();
    if (table != null) {
      table.commit();
    }
  }

  void close() {
    if (table != null) {
      // Not close(): a job that succeeds has prepared, and any other must not load more rows.
      LoadSummary summary = table.abort();
      if (summary.getTruncatedValueCounts().isEmpty()) {
        LOG.info("Wrote {}.{}: {}.", options.database(), options.table(), summary);
      } else {
        LOG.warn("Wrote {}.{}: {}.", options.database(), options.table(), summary);
      }
    }
  }
}
