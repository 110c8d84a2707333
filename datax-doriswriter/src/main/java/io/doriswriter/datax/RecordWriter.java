package io.doriswriter.datax;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.plugin.TaskPluginCollector;
import io.doriswriter.BadRowException;
import io.doriswriter.DorisException;
import io.doriswriter.RowWriter;
import io.doriswriter.TableWriter;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands one task's records to the core. */
final class RecordWriter {
  private static final boolean HAS_NANOS =
      Arrays.stream(DateColumn.class.getMethods())
          .anyMatch(method -> method.getName().equals("getNanos"));

  /** Reading the clock for every row would cost a tenth as much as encoding it. */
  private static final int TIMED_EVERY = 31;

  private final JobLoad load;
  private final TaskPluginCollector dirty;
  private final BadRecordMessages messages;
  private final int columnCount;
  private final RowWriter rows;
  private final WallClock clock;
  private @Nullable Record current;

  private RecordWriter(JobLoad load, TableWriter table, TaskPluginCollector dirty) {
    this.load = load;
    this.dirty = dirty;
    this.columnCount = table.columns().size();
    this.messages = new BadRecordMessages(table);
    this.rows = table.newRowWriter(this::reportSkippedRecord);
    this.clock = new WallClock(load.spec().dateZone());
  }

  /** Takes records until the reader has no more. */
  static void writeAll(RecordReceiver reader, JobLoad load, TaskPluginCollector dirty) {
    TableWriter table = load.table();
    if (table != null) {
      new RecordWriter(load, table, dirty).writeAll(reader);
      return;
    }
    while (reader.getFromReader() != null) {
      // An earlier run has loaded these, and a writer cannot stop its reader.
    }
  }

  private void writeAll(RecordReceiver reader) {
    long start = System.nanoTime();
    long encoding = 0;
    int untimed = 0;
    try {
      for (Record record = reader.getFromReader();
          record != null;
          record = reader.getFromReader()) {
        boolean timed = ++untimed == TIMED_EVERY;
        long before = timed ? busyNanos() : 0;
        write(record);
        if (timed) {
          encoding += (busyNanos() - before) * TIMED_EVERY;
          untimed = 0;
          countSkippedByDoris(load, dirty);
        }
      }
    } finally {
      load.times().add(System.nanoTime() - start, encoding, rows.nanosWaited());
    }
  }

  /** A clock that stands still while this task waits for Doris. */
  private long busyNanos() {
    return System.nanoTime() - rows.nanosWaited();
  }

  static void countSkippedByDoris(JobLoad load, TaskPluginCollector dirty) {
    if (!load.skippedByDoris().isEmpty()) {
      Record unknown = unknownRecord();
      load.skippedByDoris().drain(reason -> dirty.collectDirtyRecord(unknown, reason));
    }
  }

  /**
   * Stands for a row that Doris skipped, whose record is long gone; DataX does not count a null. A
   * proxy, because the interface has gained methods over DataX's versions.
   */
  private static Record unknownRecord() {
    return (Record)
        Proxy.newProxyInstance(
            Record.class.getClassLoader(),
            new Class<?>[] {Record.class},
            (record, method, arguments) -> method.getReturnType() == int.class ? (Object) 0 : null);
  }

  private void write(Record record) {
    current = record;
    if (record.getColumnNumber() < columnCount) {
      String reason = "It has " + record.getColumnNumber() + " of " + columnCount + " values.";
      throw new DorisException(describeRecord(record, reason));
    }
    for (int i = 0, count = record.getColumnNumber(); i < count; i++) {
      Column column = record.getColumn(i);
      Object value = column == null ? null : column.getRawData();
      if (value instanceof String) {
        // Decimals and floats too, as the driver printed them.
        rows.put(load.mapNullMarker((String) value));
      } else if (value instanceof Long && column instanceof DateColumn) {
        putDate((DateColumn) column, (Long) value);
      } else if (value instanceof Boolean) {
        rows.put((Boolean) value ? 1 : 0); // As MySQL shows a BIT, in a text column too.
      } else {
        rows.put(value);
      }
    }
    try {
      rows.add();
    } catch (BadRowException e) {
      String advice =
          load.spec().reportsDirtyRecords()
              ? " If the job has an errorLimit, also set reportDirtyRecords to false."
              : "";
      throw new BadRowException(describeRecord(record, e.getMessage() + advice));
    }
  }

  private void reportSkippedRecord(String reason) {
    if (load.spec().reportsDirtyRecords()) {
      Record record = requireNonNull(current);
      dirty.collectDirtyRecord(record, describeRecord(record, reason));
    }
  }

  private String describeRecord(Record record, String reason) {
    return messages.describeRecord(
        reason,
        record.getColumnNumber(),
        index -> {
          Column column = record.getColumn(index);
          return column == null || column.getRawData() == null ? "NULL" : column.asString();
        });
  }

  private void putDate(DateColumn column, long epochMillis) {
    DateColumn.DateType type = column.getSubType();
    clock.read(epochMillis, HAS_NANOS ? column.getNanos() : 0);
    if (type == DateColumn.DateType.DATE) {
      clock.putDate(rows);
    } else if (type == DateColumn.DateType.TIME) {
      clock.putTime(rows);
    } else {
      clock.putDateTime(rows);
    }
  }
}
