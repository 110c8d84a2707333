package io.doriswriter.internal.format;

import java.util.Map;

/** A row layout that is lossless for any data, so its headers can be sent before the first row. */
public abstract class StreamingFrame extends RowFrame {
  StreamingFrame(FieldBuffer out) {
    super(out);
  }

  /** Adds the headers that tell Doris how to read the rows. */
  public abstract void addHeaders(Map<String, String> headers);

  /** Must be called before each field's value is encoded. */
  public void beginField(int index) {}

  @Override
  public final int needs() {
    return 0;
  }
}
