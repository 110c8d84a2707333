package io.doriswriter.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;

/** Copies long stretches of ASCII in bulk, and checks them eight bytes at a time. */
final class PlainRuns {
  static final int MOST_CHARS = 2048;

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = EACH_BYTE << 7;

  /** The one encoder that every JVM since Java 8 runs with vector instructions. */
  private final CharsetEncoder latin1 = ISO_8859_1.newEncoder();

  private final CharBuffer chars = CharBuffer.allocate(MOST_CHARS);
  private final ByteBuffer bytes = ByteBuffer.allocate(MOST_CHARS).order(ByteOrder.nativeOrder());

  /** A run ends at a byte below the floor, or at one of the two highest that are escaped. */
  private final long floor;

  private final long first;
  private final long second;

  PlainRuns(Escapes escapes) {
    int[] escaped = escapes.characters();
    int count = escaped.length;
    this.floor = count > 2 ? (escaped[count - 3] + 1) * EACH_BYTE : 0;
    this.first = escaped[Math.max(0, count - 2)] * EACH_BYTE;
    this.second = escaped[count - 1] * EACH_BYTE;
  }

  /** Copies a start of the range that needs no escapes, and returns its length, perhaps 0. */
  int copy(String text, int start, int end, byte[] out, int at) {
    text.getChars(start, end, chars.array(), 0);
    chars.clear().limit(end - start);
    bytes.clear();
    latin1.encode(chars, bytes, false);
    int whole = bytes.position() & -Long.BYTES;
    int length = 0;
    while (length < whole && isPlain(bytes.getLong(length))) {
      length += Long.BYTES;
    }
    System.arraycopy(bytes.array(), 0, out, at, length);
    return length;
  }

  /** Taking more from an ASCII byte than it holds sets its high bit. */
  private boolean isPlain(long word) {
    long borrows = (word - floor) | ((word ^ first) - EACH_BYTE) | ((word ^ second) - EACH_BYTE);
    return ((word | borrows) & HIGH_BITS) == 0;
  }
}
