package io.doriswriter;

import io.doriswriter.internal.encode.ColumnWriter;
import io.doriswriter.internal.encode.RowEncoder;
import io.doriswriter.internal.encode.RowFingerprint;
import io.doriswriter.internal.plan.LoadPlan;
import java.time.temporal.ChronoField;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows: one {@code put} for each of {@link TableWriter#columns()}, in order, then {@link
 * #add()}. Values are encoded at once, and nothing passed in is kept. A value that the column
 * cannot hold is reported by {@code add}.
 *
 * <p>For one thread at a time. Rows with the same key take effect in the order that they were
 * added.
 */
public final class RowWriter {
  private final RowEncoder row;
  private final LoadPlan shape;
  private final TableWriter table;
  private final Consumer<String> onSkip;
  private final Runnable sealBatch;
  private long nanosWaited;

  RowWriter(RowEncoder row, LoadPlan shape, TableWriter table, Consumer<String> onSkip) {
    this.onSkip = onSkip;
    this.row = row;
    this.shape = shape;
    this.table = table;
    this.sealBatch = table::startFlush;
  }

  /** NULL, and never the column's default. */
  public RowWriter putNull() {
    row.putNull();
    return this;
  }

  /** A whole number, for a numeric, boolean or text column. */
  public RowWriter put(long value) {
    row.putLong(value);
    return this;
  }

  /** With the fewest digits that identify it. */
  public RowWriter put(double value) {
    row.putDouble(value);
    return this;
  }

  /** With its own digits: {@code 0.1f} is 0.1. */
  public RowWriter put(float value) {
    row.putObject(value);
    return this;
  }

  /** As text, not as a number. */
  public RowWriter put(char value) {
    return put(String.valueOf(value));
  }

  /** Text for any column. Empty text is NULL unless the column holds text. */
  public RowWriter put(@Nullable String value) {
    row.putString(value);
    return this;
  }

  /**
   * Takes a string, boolean or number; a {@code java.time} or {@code java.sql} date or time, or a
   * {@code java.util.Date}; {@code byte[]}; a {@code UUID}, {@code InetAddress} or enum; or a
   * collection, array or map of these.
   */
  public RowWriter put(@Nullable Object value) {
    row.putObject(value);
    return this;
  }

  /** A date, without making an object of it. January is 1. */
  public RowWriter putDate(int year, int month, int day) {
    row.putDateTime(year, month, day, ColumnWriter.NO_TIME);
    return this;
  }

  /** A date and the time on the clock, without making an object of them. */
  public RowWriter putDateTime(int year, int month, int day, long nanoOfDay) {
    row.putDateTime(year, month, day, ChronoField.NANO_OF_DAY.checkValidValue(nanoOfDay));
    return this;
  }

  /**
   * Ends the row and hands it over. Blocks while the memory budget is used up. The row is safe only
   * after {@link TableWriter#flush()}.
   *
   * @throws BadRowException if the row cannot be stored, and bad rows are not to be skipped
   * @throws LoadFailedException if an earlier batch has failed, or too many rows are bad
   */
  public void add() {
    end(RowEncoder.Change.UPSERT);
  }

  /** Like {@link #add()}, but deletes the row with this key. Needs {@link Options#DELETES}. */
  public void delete() {
    end(RowEncoder.Change.DELETE);
  }

  /** How long this writer has been blocked, waiting for Doris to take earlier rows. */
  public long nanosWaited() {
    return nanosWaited;
  }

  private void appendRow() {
    RowFingerprint fingerprint = row.getFingerprint();
    if (fingerprint != null) {
      shape.getDeletedKeys().sealIfReinserted(fingerprint, sealBatch);
    }
    nanosWaited += table.append(row.frame());
    if (fingerprint != null) {
      shape.getDeletedKeys().recordRow(fingerprint);
    }
  }

  private void end(RowEncoder.Change change) {
    try {
      table.checkShape(shape);
      String problem = row.finish(change);
      if (problem == null) {
        appendRow();
        row.countTruncations(shape.getTruncationCounter());
      } else {
        table.skip(problem, row.values());
        onSkip.accept(problem);
      }
    } finally {
      row.reset();
    }
  }
}
