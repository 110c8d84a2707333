package io.doriswriter.sandbox.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.TableSchema.Model;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.type.DorisType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's rows, and the rules by which new ones merge with them. Thread-safe. */
public final class Table {
  /** Where a key's row is. A deleted key stays, since its sequence value still beats older rows. */
  private record Slot(long rowId, @Nullable Object sequence, boolean deleted) {}

  private static final char KEY_MARKER = 2;

  private final long id;
  private final String database;
  private final String name;
  private final Instant created;
  private final Store store;
  private final AtomicLong generated = new AtomicLong();
  private final AtomicLong drainedRows = new AtomicLong();

  // Written under this object's lock.
  private Map<List<Object>, Slot> slots = new HashMap<>();
  private long lastRowId;
  private volatile TableSchema schema;
  private volatile boolean everLoaded;
  private int truncatedAt;
  private final Map<String, Integer> replacedAt = new HashMap<>();
  private final AtomicInteger generation = new AtomicInteger();
  private volatile boolean dropped;
  private final List<SchemaChange> changes = new CopyOnWriteArrayList<>();

  Table(long id, String database, String name, TableSchema schema, Instant created, Store store) {
    this.created = created;
    this.id = id;
    this.database = database;
    this.name = name;
    this.schema = schema;
    this.store = store;
    createStorage(storageName(), schema.columns());
  }

  private void createStorage(String storage, List<Column> stored) {
    String columns =
        stored.stream().map(c -> Sql.name(c.name()) + " " + storageType(c)).collect(joining(","));
    store.execute(
        "CREATE TABLE %s(%s BIGINT INVISIBLE PRIMARY KEY,%s)"
            .formatted(storage, RowWriter.ROW_ID, columns));
  }

  /** Doris lets a SUM outgrow its declared precision. */
  private static String storageType(Column column) {
    boolean growing =
        column.aggregation() == Aggregation.SUM && column.type().valueClass() == BigDecimal.class;
    return growing ? "NUMERIC(76," + column.type().scale() + ")" : column.type().storageType();
  }

  public long id() {
    return id;
  }

  public String database() {
    return database;
  }

  public String name() {
    return name;
  }

  public TableSchema schema() {
    return schema;
  }

  public Instant created() {
    return created;
  }

  public synchronized void setComment(String comment) {
    schema = schema.with(schema.partitioning(), comment);
  }

  /** An unpartitioned table has one partition, named as the table. */
  public List<String> partitionNames() {
    Partitioning partitioning = schema.partitioning();
    return partitioning.columns().isEmpty()
        ? List.of(name)
        : partitioning.partitions().stream().map(Partitioning.Partition::name).toList();
  }

  /** The name of the partition that has a place for this row, if any. */
  public @Nullable String partitionOf(@Nullable Object[] row) {
    Partitioning partitioning = schema.partitioning();
    if (partitioning.columns().isEmpty()) {
      return name;
    }
    Partitioning.Partition partition = partitioning.find(row);
    return partition == null ? null : partition.name();
  }

  /** The partition stays even if the load that asked for it fails. */
  public synchronized void addPartitionFor(@Nullable Object[] row) {
    Partitioning old = schema.partitioning();
    if (old.find(row) == null) {
      schema = schema.with(old.with(AutoPartitions.forKey(old, old.key(row))), schema.comment());
    }
  }

  /** Whether any row has arrived since the table was made, truncated or overwritten whole. */
  public boolean everLoaded() {
    return everLoaded;
  }

  /** The table's name in H2. */
  public String storageName() {
    return storageName(layout());
  }

  private String storageName(int layout) {
    return "T" + id + "_" + layout;
  }

  /** Counts changes of the columns. Rows planned before one still land. */
  public int layout() {
    return changes.size();
  }

  /** Changes nothing if a value does not convert. The old storage stays for running queries. */
  public synchronized void alter(SchemaChange change) {
    String next = storageName(layout() + 1);
    store.execute("DROP TABLE IF EXISTS " + next);
    createStorage(next, change.after());
    store.run(connection -> {
      try (RowWriter from = new RowWriter(connection, storageName(), schema.columns());
          RowWriter to = new RowWriter(connection, next, change.after())) {
        from.copyTo(to, change);
        to.commit();
      }
    });
    Map<List<Object>, Slot> converted = new HashMap<>();
    slots.forEach((key, slot) ->
        converted.put(
            IntStream.range(0, key.size()).mapToObj(i -> change.convert(i, key.get(i))).toList(),
            slot));
    slots = converted;
    schema = change.applyTo(schema);
    changes.add(change);
  }

  private WriteSet inPresentLayout(WriteSet writes) {
    return writes.layout() == layout()
        ? writes
        : inPresentLayout(writes.after(changes.get(writes.layout())));
  }

  /**
   * Counts truncations and overwrites. Rows planned before one that hit their partition commit, and
   * are lost.
   */
  public int generation() {
    return generation.get();
  }

  public boolean dropped() {
    return dropped;
  }

  /** The rows committed in drain mode. */
  public long drainedRows() {
    return drainedRows.get();
  }

  public long nextAutoIncrement(Column column) {
    return requireNonNull(column.autoIncrementStart()) + generated.getAndIncrement();
  }

  /** Fails a partial update that brings a new key but omits a column that no row can lack. */
  public synchronized void checkNewKeys(WriteSet planned, boolean newKeysAllowed) {
    WriteSet writes = inPresentLayout(planned);
    Optional<Column> required =
        writes.omitted().stream()
            .filter(i -> i < schema.columns().size())
            .mapToObj(schema.columns()::get)
            .filter(column -> !column.optional())
            .findFirst();
    if ((required.isEmpty() && newKeysAllowed) || !hasNewKey(writes)) {
      return;
    }
    throw newKeysAllowed
        ? DorisException.of(
            "E-207",
            "the unmentioned column `"
                + required.orElseThrow().name()
                + "` should have default value or be nullable for newly inserted rows in non-strict mode partial update")
        : DorisException.of(
            "E-7003",
            "Can't append new rows in partial update when partial_update_new_key_behavior is ERROR.");
  }

  /**
   * Removes the rows, deletes too, whose key the table has never held. Returns the number of such
   * keys, since a load's rows have merged by the time Doris looks them up.
   */
  public synchronized int removeNewKeys(List<Object[]> rows) {
    Set<List<Object>> absent =
        rows.stream().map(this::key).filter(key -> !slots.containsKey(key)).collect(toSet());
    rows.removeIf(row -> absent.contains(key(row)));
    return absent.size();
  }

  private synchronized boolean hasNewKey(WriteSet writes) {
    return writes.rows().stream().anyMatch(row -> !deletes(row) && !exists(slots.get(key(row))));
  }

  /** Makes a committed transaction's rows visible, all at once. */
  public synchronized void publish(WriteSet planned) {
    WriteSet writes = inPresentLayout(planned);
    if (dropped || writes.generation() < truncatedAt) {
      return;
    }
    Set<String> replaced = writes.replaced();
    List<Object[]> rows = replaced.isEmpty() ? surviving(writes) : writes.rows();
    if (!replaced.isEmpty()) {
      int next = generation.incrementAndGet();
      replaced.forEach(partition -> replacedAt.put(partition, next));
      // Where there are slots, the partition columns are among the keys.
      slots.keySet().removeIf(key -> replaced.contains(partitionOf(key.toArray())));
      if (replaced.containsAll(partitionNames()) && rows.isEmpty()) {
        forgetRows();
      }
    }
    everLoaded |= writes.rowCount() > 0;
    drainedRows.addAndGet(writes.rowCount() - writes.rows().size());
    if (rows.isEmpty() && replaced.isEmpty()) {
      return;
    }
    store.run(connection -> {
      try (RowWriter writer = new RowWriter(connection, storageName(), schema.columns())) {
        if (!replaced.isEmpty()) {
          writer.deleteIf(row -> replaced.contains(partitionOf(row)));
        }
        for (Object[] row : mergeWithinLoad(rows)) {
          switch (schema.model()) {
            case DUPLICATE -> writer.insert(++lastRowId, row);
            case UNIQUE -> replace(writer, row, writes.omitted());
            case AGGREGATE -> accumulate(writer, row);
          }
        }
        writer.commit();
      }
    });
  }

  private List<Object[]> surviving(WriteSet writes) {
    return writes.generation() == generation.get()
        ? writes.rows()
        : writes.rows().stream()
            .filter(row -> replacedAt.getOrDefault(partitionOf(row), 0) <= writes.generation())
            .toList();
  }

  /**
   * A load's rows meet each other before they meet the table's, which a partial update can tell.
   */
  private Collection<Object[]> mergeWithinLoad(List<Object[]> rows) {
    if (schema.model() == Model.DUPLICATE) {
      return rows;
    }
    Map<List<Object>, Object[]> merged = new LinkedHashMap<>();
    for (Object[] row : rows) {
      merged.merge(
          key(row),
          row,
          (older, newer) ->
              schema.model() == Model.AGGREGATE
                  ? aggregate(older, newer)
                  : ValueOrder.compare(sequence(newer), sequence(older)) < 0 ? older : newer);
    }
    return merged.values();
  }

  private void replace(RowWriter writer, @Nullable Object[] row, BitSet omitted)
      throws SQLException {
    List<Object> key = key(row);
    Slot old = slots.get(key);
    Object sequence =
        old != null && omitted.get(schema.sequenceIndex()) ? old.sequence() : sequence(row);
    if (old != null && ValueOrder.compare(sequence, old.sequence()) < 0) {
      return;
    }
    if (old != null && !old.deleted()) {
      if (!omitted.isEmpty()) {
        Object[] stored = writer.read(old.rowId());
        omitted.stream().filter(i -> i < stored.length).forEach(i -> row[i] = stored[i]);
      }
      writer.delete(old.rowId());
    }
    slots.put(key, new Slot(++lastRowId, sequence, deletes(row)));
    if (!deletes(row)) {
      writer.insert(lastRowId, row);
    }
  }

  private void accumulate(RowWriter writer, @Nullable Object[] row) throws SQLException {
    Slot old = slots.put(key(row), new Slot(++lastRowId, null, false));
    if (old == null) {
      writer.insert(lastRowId, row);
    } else {
      writer.insert(lastRowId, aggregate(writer.read(old.rowId()), row));
      writer.delete(old.rowId());
    }
  }

  private @Nullable Object[] aggregate(@Nullable Object[] older, @Nullable Object[] newer) {
    for (int i = schema.keyCount(); i < older.length; i++) {
      Column column = schema.columns().get(i);
      older[i] = column.aggregation().merge(column.type(), older[i], newer[i]);
    }
    return older;
  }

  private static boolean exists(@Nullable Slot slot) {
    return slot != null && !slot.deleted();
  }

  private List<Object> key(@Nullable Object[] row) {
    Object[] key = Arrays.copyOf(row, schema.keyCount());
    // The primary key index joins columns with 0x02, so it cannot tell where a VARCHAR ends.
    for (int i = 0; i + 1 < key.length && schema.mergeOnWrite(); i++) {
      if (key[i] instanceof String first
          && key[i + 1] instanceof String second
          && schema.columns().get(i).type().kind() == DorisType.Kind.VARCHAR
          && first.indexOf(KEY_MARKER) >= 0) {
        key[i] = first.substring(0, first.indexOf(KEY_MARKER));
        key[i + 1] = first.substring(first.indexOf(KEY_MARKER) + 1) + KEY_MARKER + second;
      }
    }
    return Arrays.asList(key);
  }

  private @Nullable Object sequence(@Nullable Object[] row) {
    return schema.sequenceType() == null ? null : row[schema.sequenceIndex()];
  }

  private boolean deletes(@Nullable Object[] row) {
    return !Objects.equals(row[schema.deleteSignIndex()], 0L);
  }

  /** Deletes the rows that match a condition in H2's dialect, and counts them. */
  public synchronized long delete(String condition) {
    Set<Long> deleted = new HashSet<>();
    String sql =
        "SELECT %s FROM %s AS %s WHERE %s"
            .formatted(RowWriter.ROW_ID, storageName(), Sql.name(name), condition);
    store.run(connection -> {
      try (RowWriter writer = new RowWriter(connection, storageName(), schema.columns());
          Statement statement = connection.createStatement();
          ResultSet matches = statement.executeQuery(sql)) {
        while (matches.next()) {
          deleted.add(matches.getLong(1));
          writer.delete(matches.getLong(1));
        }
        writer.commit();
      }
    });
    slots.values().removeIf(slot -> deleted.contains(slot.rowId()));
    return deleted.size();
  }

  /** Doris skips a table that was never loaded, so a transaction open on it still lands. */
  public synchronized void truncate() {
    if (everLoaded) {
      store.execute("TRUNCATE TABLE " + storageName());
      forgetRows();
      truncatedAt = generation.incrementAndGet();
    }
  }

  synchronized void drop() {
    dropped = true;
    IntStream.rangeClosed(0, layout()).forEach(i -> store.execute("DROP TABLE " + storageName(i)));
    forgetRows();
  }

  private void forgetRows() {
    slots = new HashMap<>();
    drainedRows.set(0);
    everLoaded = false;
  }
}
