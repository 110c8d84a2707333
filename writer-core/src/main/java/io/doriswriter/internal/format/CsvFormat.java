package io.doriswriter.internal.format;

import io.doriswriter.internal.batch.Batch;
import java.util.Map;

/**
 * Plain CSV whose separators do not occur in its data.
 *
 * <p>Rows are written with two fixed one-byte separators. Where data holds one of those, a stand-in
 * is written that UTF-8 never uses. Most batches have none and go out as they are; the others get
 * separators of their own from {@link CsvReframing}.
 */
public final class CsvFormat implements Format {
  static final byte DATA_SEPARATOR = (byte) 0xFF;
  static final byte DATA_DELIMITER = (byte) 0xFE;

  /** Stands in at the start of a field, so that a real backslash there always means NULL. */
  static final byte DATA_BACKSLASH = (byte) 0xFD;

  static final int NEEDS_REFRAMING = 1;

  /** A value is the text {@code \N}. */
  static final int NEEDS_ESCAPE = 2;

  /** Doris would skip a line as empty, or drop a byte order mark from its start. */
  static final int NEEDS_LEADING_FIELD = 4;

  private final int fieldCount;
  private final char separator;
  private final char delimiter;
  private final Escapes escapes;

  /** The preferences count if they are single bytes that no number or date can hold. */
  public CsvFormat(int fieldCount, String preferredSeparator, String preferredDelimiter) {
    this.fieldCount = fieldCount;
    char line = isUsable(preferredDelimiter) ? preferredDelimiter.charAt(0) : 2;
    this.separator = isUsable(preferredSeparator) ? preferredSeparator.charAt(0) : 1;
    this.delimiter = line != separator ? line : separator == 2 ? (char) 1 : (char) 2;
    this.escapes = new Escapes().with(separator, DATA_SEPARATOR).with(delimiter, DATA_DELIMITER);
    if (delimiter == '\n') {
      escapes.with('\r', (byte) '\r'); // Only noted: Doris drops one before a line feed.
    }
  }

  private static boolean isUsable(String preference) {
    return preference.matches("[\\p{Cntrl},;|^~!@#$%&*&&[^\\r\\x00]]");
  }

  @Override
  public RowFrame newFrame(int maxRowBytes) {
    return new Frame(new FieldBuffer(escapes, maxRowBytes));
  }

  @Override
  public byte rowEnd() {
    return (byte) delimiter;
  }

  @Override
  public Content frame(Batch batch, Map<String, String> headers) {
    headers.put("format", "csv");
    if (batch.needs() != 0) {
      return new CsvReframing(batch, (byte) separator, (byte) delimiter, headers);
    }
    describeSeparators(new byte[] {(byte) separator}, new byte[] {(byte) delimiter}, headers);
    return batch;
  }

  static void describeSeparators(byte[] separator, byte[] delimiter, Map<String, String> headers) {
    headers.put("column_separator", spell(separator));
    headers.put("line_delimiter", spell(delimiter));
  }

  /** In the hex form of Doris's headers. */
  public static String spell(byte[] separator) {
    StringBuilder hex = new StringBuilder();
    for (byte b : separator) {
      hex.append(b < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(b));
    }
    return hex.toString();
  }

  private final class Frame extends RowFrame {
    private final char separator = CsvFormat.this.separator;
    private int needs;

    Frame(FieldBuffer out) {
      super(out);
    }

    @Override
    public void endField(int position, int start) {
      out.put(separator);
      if (out.bytes()[start] == '\\' || position == 0) {
        checkStart(start);
      }
    }

    private void checkStart(int start) {
      byte[] bytes = out.bytes();
      int length = out.size() - 1 - start;
      if (bytes[start] == '\\') {
        bytes[start] = DATA_BACKSLASH;
        needs |= length == 2 && bytes[start + 1] == 'N' ? NEEDS_ESCAPE : NEEDS_REFRAMING;
      } else if (length == 0 ? fieldCount == 1 : startsWithByteOrderMark(bytes, length)) {
        needs |= NEEDS_LEADING_FIELD;
      }
    }

    private boolean startsWithByteOrderMark(byte[] bytes, int length) {
      return length >= 3
          && bytes[0] == (byte) 0xEF
          && bytes[1] == (byte) 0xBB
          && bytes[2] == (byte) 0xBF;
    }

    @Override
    public void nullField(int position) {
      out.put('\\');
      out.put('N');
      out.put(separator);
    }

    @Override
    public void endRow() {
      out.bytes()[out.size() - 1] = (byte) delimiter;
    }

    @Override
    public int needs() {
      return out.hasEscapes() ? needs | NEEDS_REFRAMING : needs;
    }

    @Override
    public void beginRow() {
      out.clear();
      needs = 0;
    }
  }
}
