package io.doriswriter.internal.encode;

import io.doriswriter.DorisException;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.format.RowFrame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one producer's values into a framed row, and remembers the first that was bad. */
public final class RowEncoder {
  /** What a row does to its key. */
  public enum Change {
    UPSERT,
    DELETE
  }

  private final Columns columns;
  private final ColumnWriter[] writers;
  private final @Nullable ColumnWriter fallback;
  private final RowFrame frame;
  private final FieldBuffer out;
  private final boolean deletes;

  /** The indexes of the fields whose writers can truncate a value. */
  private final int[] truncatingFields;

  private final @Nullable SequenceCheck[] sequenceChecks;
  private final @Nullable RowFingerprint fingerprint;

  /** Whether any field needs a second look once it is encoded. Most tables have none. */
  private final boolean inspectsFields;

  /** The row as it was given; kept only where a reject file or a listener wants it. */
  private final @Nullable List<@Nullable Object> values;

  private int position;
  private int valueStart;
  private int plainStart;
  private boolean truncationsPolled;
  private @Nullable String problem;

  /** A NULL that only a delete can do without. */
  private @Nullable String missing;

  /** Set {@code tracksKeys} to compute {@link #getFingerprint()} for each row. */
  public RowEncoder(
      Columns columns, RowFrame frame, boolean deletes, boolean keepsValues, boolean tracksKeys) {
    this.columns = columns;
    this.writers = columns.newWriters();
    this.fallback = columns.newFallback();
    this.frame = frame;
    this.out = frame.buffer();
    this.deletes = deletes;
    this.values = keepsValues ? new ArrayList<>() : null;
    this.truncatingFields =
        IntStream.range(0, writers.length).filter(i -> writers[i].canTruncate()).toArray();
    this.sequenceChecks = new SequenceCheck[writers.length];
    boolean hasSequenceCheck = false;
    for (int i = 0; i < writers.length; i++) {
      sequenceChecks[i] = columns.newSequenceCheck(i);
      hasSequenceCheck |= sequenceChecks[i] != null;
    }
    this.fingerprint = tracksKeys ? new RowFingerprint(columns.getFields(), writers) : null;
    this.inspectsFields = tracksKeys || hasSequenceCheck;
    frame.beginRow();
  }

  public void putNull() {
    putObject(null);
  }

  /** Omits a field, so that Doris applies its default. Only for a frame with named fields. */
  public void skipField() {
    if (values != null) {
      values.add(null);
    }
    position++;
  }

  public void putLong(long value) {
    if (values != null || !isWanted()) {
      putObject(value);
      return;
    }
    try {
      begin().putLong(out, value);
      end();
    } catch (BadValue e) {
      refused(value, e);
    }
    position++;
  }

  public void putDouble(double value) {
    if (values != null || !isWanted()) {
      putObject(value);
      return;
    }
    try {
      begin().putDouble(out, value);
      end();
    } catch (BadValue e) {
      refused(value, e);
    }
    position++;
  }

  public void putString(@Nullable String value) {
    if (value == null || value.isEmpty() || values != null || !isWanted()) {
      putObject(value);
      return;
    }
    try {
      begin().putString(out, value);
      end();
    } catch (BadValue e) {
      refused(value, e);
    }
    position++;
  }

  public void putDateTime(int year, int month, int day, long nanoOfDay) {
    if (values != null) {
      values.add(DateText.show(year, month, day, nanoOfDay));
    }
    if (isWanted()) {
      try {
        begin().putDateTime(out, year, month, day, nanoOfDay);
        end();
      } catch (BadValue e) {
        refused(DateText.show(year, month, day, nanoOfDay), e);
      }
    }
    position++;
  }

  public void putObject(@Nullable Object value) {
    if (values != null) {
      values.add(value);
    }
    if (isWanted()) {
      try {
        if (value != null && !writers[position].isNull(value)) {
          begin().putObject(out, value);
          end();
        } else if (columns.takesNull(position)) {
          frame.nullField(position);
        } else {
          putFiller(value);
        }
      } catch (BadValue e) {
        refused(value, e);
      }
    }
    position++;
  }

  /** Doris wants a value for a NOT NULL column even in a row that deletes. */
  private void putFiller(@Nullable Object value) {
    BadValue refusal =
        BadValue.impossible(
            (value == null ? "is" : "means NULL here, which is")
                + " not allowed in a NOT NULL column");
    String filler = deletes ? columns.filler(position) : null;
    if (filler == null) {
      throw refusal;
    }
    if (missing == null) {
      missing = columns.describeBadValue(position, value, refusal);
    }
    begin();
    out.putText(filler);
    frame.endField(position, valueStart);
  }

  private boolean isWanted() {
    return position < writers.length && problem == null;
  }

  private ColumnWriter begin() {
    valueStart = out.size();
    plainStart = out.plainSize();
    return writers[position];
  }

  private void end() {
    writers[position].checkLength(out.plainSize() - plainStart);
    if (inspectsFields) {
      SequenceCheck check = sequenceChecks[position];
      if (check != null) {
        check.checkField(out, valueStart);
      }
      addToFingerprint();
    }
    frame.endField(position, valueStart);
  }

  private void addToFingerprint() {
    if (fingerprint != null) {
      fingerprint.addField(position, out.bytes(), valueStart, out.size());
    }
  }

  private void refused(@Nullable Object value, BadValue cause) {
    if (fallback == null || value == null || !cause.isSendable()) {
      problem = columns.describeBadValue(position, value, cause);
      return;
    }
    try {
      out.truncate(valueStart);
      fallback.putObject(out, value);
      addToFingerprint();
      frame.endField(position, valueStart);
    } catch (BadValue e) {
      problem = columns.describeBadValue(position, value, e);
    }
  }

  /**
   * Ends the row.
   *
   * @return what is wrong with its values, or null if {@link #frame()} holds it
   * @throws DorisException if the row shows that the job itself is wrong, which no tolerance covers
   */
  public @Nullable String finish(Change change) {
    if (position != writers.length) {
      throw new DorisException(columns.describeBadWidth(position));
    }
    if (change == Change.DELETE && !deletes) {
      throw new DorisException("A row was to be deleted, but the deletes option is off.");
    }
    if (missing != null && change == Change.UPSERT) {
      return missing;
    }
    if (problem != null) {
      return problem;
    }
    if (fingerprint != null && change == Change.DELETE) {
      fingerprint.markDelete();
    }
    try {
      if (deletes) {
        out.put(change == Change.DELETE ? '1' : '0');
        frame.endField(position, out.size() - 1);
      }
      frame.endRow();
      out.checkLimit();
      return null;
    } catch (BadValue e) {
      return columns.describeTooLarge(out.limit());
    }
  }

  /** Adds the finished row's truncated values to {@code counter}. */
  public void countTruncations(TruncationCounter counter) {
    for (int index : truncatingFields) {
      if (writers[index].pollTruncation()) {
        counter.increment(index);
      }
    }
    truncationsPolled = true;
  }

  /** Returns the finished row's fingerprint, or null unless the encoder tracks keys. */
  public @Nullable RowFingerprint getFingerprint() {
    return fingerprint;
  }

  public RowFrame frame() {
    return frame;
  }

  /** The row's values, if they are kept. */
  public List<@Nullable Object> values() {
    return values == null ? Collections.emptyList() : values;
  }

  public void reset() {
    if (values != null) {
      values.clear();
    }
    if (!truncationsPolled) {
      for (int index : truncatingFields) {
        writers[index].pollTruncation();
      }
    }
    truncationsPolled = false;
    if (fingerprint != null) {
      fingerprint.reset();
    }
    frame.beginRow();
    position = 0;
    problem = null;
    missing = null;
  }
}
