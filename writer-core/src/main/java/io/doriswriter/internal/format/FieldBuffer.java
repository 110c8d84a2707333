package io.doriswriter.internal.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A reusable byte array that values are encoded into, with one table of escapes for their text. */
public final class FieldBuffer {
  private static final int INITIAL_BYTES = 1 << 12;
  private static final int KEPT_BYTES = 1 << 20;
  private static final int SLICE_CHARS = PlainRuns.MOST_CHARS;
  private static final int SHORT_CHARS = 128;
  private static final int LONGEST_ESCAPE = 6;
  private static final int LONGEST_NUMBER = 20;

  private final Escapes escapes;
  private final int limit;
  private byte[] bytes = new byte[INITIAL_BYTES];
  private int size;
  private int escapeCount;
  private int escapeBytes;
  private @Nullable PlainRuns runs;

  public FieldBuffer(Escapes escapes, int limit) {
    this.escapes = escapes;
    this.limit = limit;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public int limit() {
    return limit;
  }

  /** Whether any text was escaped since the last {@link #clear()}. */
  public boolean hasEscapes() {
    return escapeCount > 0;
  }

  /** A position that grows by the UTF-8 length of what is written, not counting escapes. */
  public int plainSize() {
    return size - escapeBytes;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public void clear() {
    size = 0;
    escapeCount = 0;
    escapeBytes = 0;
    if (bytes.length > KEPT_BYTES) {
      bytes = new byte[INITIAL_BYTES];
    }
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      grow(more);
    }
  }

  private void grow(int more) {
    checkLimit();
    long doubled = Math.min(2L * bytes.length, limit);
    bytes = Arrays.copyOf(bytes, (int) Math.max(doubled, (long) size + more));
  }

  public void checkLimit() {
    checkLimit(size);
  }

  /** Rejects an input of {@code byteCount} bytes before any copy of it is made. */
  public void checkLimit(int byteCount) {
    if (byteCount > limit) {
      throw BadValue.impossible(
          "makes the row larger than " + limit + " bytes, a quarter of the memory budget");
    }
  }

  public void put(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  public void put(byte[] raw) {
    put(raw, 0, raw.length);
  }

  void put(byte[] raw, int start, int length) {
    reserve(length);
    System.arraycopy(raw, start, bytes, size, length);
    size += length;
  }

  /** Writes text that is known to be ASCII with nothing to escape, such as a number. */
  @SuppressWarnings("deprecation") // It keeps the low bytes, which here are all that there is.
  public void putAscii(String text) {
    int length = text.length();
    reserve(length);
    text.getBytes(0, length, bytes, size);
    size += length;
  }

  public void putLong(long value) {
    reserve(LONGEST_NUMBER);
    size = NumberOutput.outputLong(value, bytes, size);
  }

  /** Writes {@code unscaled} over ten to the power of {@code scale}. Neither may pass 18 digits. */
  public void putDecimal(long unscaled, int scale) {
    reserve(2 * LONGEST_NUMBER);
    byte[] out = bytes;
    int at = size;
    if (unscaled < 0) {
      out[at++] = '-';
    }
    long magnitude = Math.abs(unscaled);
    // Cents are by far the most common, and dividing by a constant is several times as fast.
    long whole = scale == 2 ? magnitude / 100 : magnitude / Digits.power(scale);
    at = NumberOutput.outputLong(whole, out, at);
    size =
        scale > 0
            ? Digits.putFraction(magnitude - whole * Digits.power(scale), scale, out, at)
            : at;
  }

  /** Takes a year from 0 to 9999. */
  public void putDate(int year, int month, int day) {
    reserve(10);
    byte[] out = bytes;
    int at = size;
    size = at + 10;
    Digits.putPairs(year % 100, month, day, '-', out, at + 2);
    Digits.putPair(year / 100, out, at);
  }

  public void putTime(int hour, int minute, int second) {
    reserve(8);
    Digits.putPairs(hour, minute, second, ':', bytes, size);
    size += 8;
  }

  /** Writes a point and this many digits, at least one. */
  public void putFraction(long value, int width) {
    reserve(width + 1);
    size = Digits.putFraction(value, width, bytes, size);
  }

  /** Writes any text as escaped UTF-8. */
  public void putText(String text) {
    putText(text, 0, text.length());
  }

  /** The range must not end inside a surrogate pair. */
  public void putText(String text, int start, int stop) {
    int end = Math.min(stop, start + SHORT_CHARS);
    reserve(end - start);
    int next = putPlain(text, start, end);
    if (next < stop) {
      putRest(text, next, stop, next == end);
    }
  }

  private void putRest(String text, int start, int stop, boolean plainSoFar) {
    boolean plain = plainSoFar;
    for (int next = start; next < stop; ) {
      int end = Math.min(stop, next + SLICE_CHARS);
      reserve((end - next) * LONGEST_ESCAPE);
      if (plain && end - next >= SHORT_CHARS) {
        runs = runs == null ? new PlainRuns(escapes) : runs;
        int copied = runs.copy(text, next, end, bytes, size);
        next += copied;
        size += copied;
      }
      int before = size - next;
      next = putSlice(text, next, end);
      plain = size - next == before;
    }
  }

  /** Copies text up to the first character that is not its own byte, and returns where that is. */
  private int putPlain(String text, int start, int end) {
    byte[] out = bytes;
    boolean[] special = escapes.special();
    int shift = size - start;
    int i = start;
    for (; i < end; i++) {
      char c = text.charAt(i);
      if (c >= 0x80 || special[c]) {
        break;
      }
      out[i + shift] = (byte) c;
    }
    size = i + shift;
    return i;
  }

  private int putSlice(String text, int start, int end) {
    byte[] out = bytes;
    boolean[] special = escapes.special();
    int at = size;
    int i = start;
    while (i < end) {
      char c = text.charAt(i++);
      if (c < 0x80) {
        if (special[c]) {
          at = putEscape(c, at);
        } else {
          out[at++] = (byte) c;
        }
      } else if (c < 0x800) {
        out[at++] = (byte) (0xC0 | (c >> 6));
        out[at++] = (byte) (0x80 | (c & 0x3F));
      } else if (!Character.isSurrogate(c)) {
        out[at++] = (byte) (0xE0 | (c >> 12));
        out[at++] = (byte) (0x80 | ((c >> 6) & 0x3F));
        out[at++] = (byte) (0x80 | (c & 0x3F));
      } else {
        int point = text.codePointAt(i - 1);
        if (point < 0x10000) {
          throw BadValue.impossible("holds half of a surrogate pair, which is not valid Unicode");
        }
        i++;
        out[at++] = (byte) (0xF0 | (point >> 18));
        out[at++] = (byte) (0x80 | ((point >> 12) & 0x3F));
        out[at++] = (byte) (0x80 | ((point >> 6) & 0x3F));
        out[at++] = (byte) (0x80 | (point & 0x3F));
      }
    }
    size = at;
    return i;
  }

  /** Writes what another buffer holds, as text. */
  public void putText(FieldBuffer utf8) {
    boolean[] special = escapes.special();
    byte[] from = utf8.bytes;
    int end = utf8.size;
    int copied = 0;
    for (int i = 0; i < end; i++) {
      if (special[from[i] & 0xFF]) {
        put(from, copied, i - copied);
        reserve(LONGEST_ESCAPE);
        size = putEscape(from[i], size);
        copied = i + 1;
      }
    }
    put(from, copied, end - copied);
  }

  private int putEscape(int ascii, int at) {
    byte[] escape = escapes.of(ascii);
    System.arraycopy(escape, 0, bytes, at, escape.length);
    escapeCount++;
    escapeBytes += escape.length - 1;
    return at + escape.length;
  }

  public void insert(int at, char ascii) {
    reserve(1);
    System.arraycopy(bytes, at, bytes, at + 1, size++ - at);
    bytes[at] = (byte) ascii;
  }
}
