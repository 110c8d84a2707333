package io.doriswriter.internal.format;

/** Decimal digits, and the powers of ten that fit a long. */
public final class Digits {
  public static final int MAX_SAFE = 18;
  private static final long[] POWERS = new long[MAX_SAFE + 1];

  static {
    POWERS[0] = 1;
    for (int i = 1; i <= MAX_SAFE; i++) {
      POWERS[i] = POWERS[i - 1] * 10;
    }
  }

  private Digits() {}

  public static long power(int exponent) {
    return POWERS[exponent];
  }

  /** Writes a point and this many digits, and returns where they end. */
  static int putFraction(long value, int width, byte[] out, int point) {
    long rest = value;
    int at = point + width - 1;
    for (; at > point + 1; at -= 2) {
      long higher = rest / 100;
      putPair((int) (rest - higher * 100), out, at);
      rest = higher;
    }
    putPair((int) rest, out, at); // If the width is odd, the point replaces a zero.
    out[point] = '.';
    return point + 1 + width;
  }

  /** Writes three numbers below 100 as two digits each, with a character between them. */
  static void putPairs(int first, int second, int third, char between, byte[] out, int at) {
    putPair(third, out, at + 6);
    out[at + 5] = (byte) between;
    putPair(second, out, at + 3);
    out[at + 2] = (byte) between;
    putPair(first, out, at);
  }

  /** Writes a number below 100 as two digits. */
  static void putPair(int value, byte[] out, int at) {
    int tens = (value * 103) >>> 10;
    out[at + 1] = (byte) ('0' + value - tens * 10);
    out[at] = (byte) ('0' + tens);
  }
}
