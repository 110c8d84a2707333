package io.doriswriter.internal.format;

/**
 * One row being written: what stands before, between and after its fields. Ending one field begins
 * the next.
 */
public abstract class RowFrame {
  final FieldBuffer out;

  RowFrame(FieldBuffer out) {
    this.out = out;
  }

  public final FieldBuffer buffer() {
    return out;
  }

  public final byte[] bytes() {
    return out.bytes();
  }

  public final int size() {
    return out.size();
  }

  /** Takes where in the buffer the field's value began. */
  public abstract void endField(int position, int start);

  public abstract void nullField(int position);

  public abstract void endRow();

  /** Bits, known to the format alone, for what this row asks of the batch that it joins. */
  public abstract int needs();

  /** Drops what is written, and begins the first field. */
  public abstract void beginRow();
}
