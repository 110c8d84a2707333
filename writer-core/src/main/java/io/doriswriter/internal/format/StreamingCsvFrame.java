package io.doriswriter.internal.format;

import java.util.Map;

/**
 * CSV with two-byte separators that cannot occur in encoded data. Doris splits fields before it
 * removes escapes, so an escape cannot protect a one-byte separator. It can break a two-byte one:
 * the second byte of each separator is always escaped in data.
 */
public final class StreamingCsvFrame extends StreamingFrame {
  private static final char SEPARATOR_START = 1;
  private static final char SEPARATOR_END = 2;
  private static final byte[] SEPARATOR = {SEPARATOR_START, SEPARATOR_END};
  private static final byte[] DELIMITER = {3, 4};
  private static final byte ESCAPE = '\\';
  private static final byte BYTE_ORDER_MARK_START = (byte) 0xEF;

  // With an escape character set, Doris 4 reads two adjacent NULs as one.
  private static final Escapes ESCAPES =
      new Escapes()
          .with(ESCAPE, ESCAPE, ESCAPE)
          .with(0, ESCAPE, (byte) 0)
          .with(SEPARATOR[1], ESCAPE, SEPARATOR[1])
          .with(DELIMITER[1], ESCAPE, DELIMITER[1]);

  /** Doris skips an empty line, so a row with one field gets an empty leading field. */
  private final boolean leadingField;

  public StreamingCsvFrame(int fieldCount, int maxRowBytes) {
    super(new FieldBuffer(ESCAPES, maxRowBytes));
    this.leadingField = fieldCount == 1;
  }

  @Override
  public void addHeaders(Map<String, String> headers) {
    headers.put("format", "csv");
    headers.put("escape", "\\");
    CsvFormat.describeSeparators(SEPARATOR, DELIMITER, headers);
    if (leadingField) {
      headers.computeIfPresent("columns", (name, columns) -> "`__doris_writer_pad__`," + columns);
    }
  }

  @Override
  public void beginRow() {
    out.clear();
    if (leadingField) {
      out.put(SEPARATOR);
    }
  }

  @Override
  public void endField(int position, int start) {
    out.put(SEPARATOR_START);
    out.put(SEPARATOR_END);
  }

  @Override
  public void nullField(int position) {
    out.put('\\');
    out.put('N');
    endField(position, 0);
  }

  @Override
  public void endRow() {
    System.arraycopy(DELIMITER, 0, out.bytes(), out.size() - DELIMITER.length, DELIMITER.length);
    if (out.bytes()[0] == BYTE_ORDER_MARK_START) {
      out.insert(0, '\\'); // Doris removes a byte order mark from the start of some lines.
    }
  }
}
