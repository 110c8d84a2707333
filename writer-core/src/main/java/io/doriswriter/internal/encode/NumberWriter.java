package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** What the numeric columns share: reading a number out of text or bytes. */
abstract class NumberWriter extends ParsedWriter {
  /** Longer text is no number that Doris holds, and BigDecimal reads it in quadratic time. */
  static final int MAX_TEXT_LENGTH = 1100;

  /** From these magnitudes on, a value's shortest text is a different integer than the value. */
  static final float FLOAT_INTEGER_LIMIT = 0x1p24f;

  private static final double DOUBLE_INTEGER_LIMIT = 0x1p53;

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,9})?");

  /** Writes what a subclass has checked. */
  final ColumnWriter plain;

  NumberWriter(ValueRules rules) {
    super(rules, "a number");
    this.plain = new ColumnWriter(rules);
  }

  @Override
  final boolean isQuoted() {
    return false;
  }

  @Override
  void putDouble(FieldBuffer out, double value) {
    if (Math.abs(value) >= DOUBLE_INTEGER_LIMIT && Double.isFinite(value)) {
      putDecimal(out, new BigDecimal(value));
    } else {
      super.putDouble(out, value);
    }
  }

  @Override
  void putFloat(FieldBuffer out, float value) {
    if (Math.abs(value) >= FLOAT_INTEGER_LIMIT) {
      putDouble(out, value);
    } else {
      super.putFloat(out, value);
    }
  }

  /** Whether the text is a sign, digits and perhaps a fraction, within these numbers of digits. */
  static boolean isPlain(String text, int maxWholeDigits, int maxFractionDigits) {
    int length = text.length();
    int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
    int point = length;
    for (int i = start; i < length; i++) {
      char c = text.charAt(i);
      if (c == '.' && point == length) {
        point = i;
      } else if (c < '0' || c > '9') {
        return false;
      }
    }
    int whole = point - start;
    return whole > 0
        && (whole <= maxWholeDigits || (whole == 1 && text.charAt(start) == '0'))
        && (point == length || (point < length - 1 && length - point - 1 <= maxFractionDigits));
  }

  /** The slow way, for exponents, padding, extra zeros and bad text. */
  final BigDecimal parse(String text) {
    String trimmed = text.trim();
    if (trimmed.length() > MAX_TEXT_LENGTH || !NUMBER.matcher(trimmed).matches()) {
      throw wrongKind();
    }
    return new BigDecimal(trimmed);
  }

  /** The value with no more than this many decimals, if only zeros are lost. */
  static BigDecimal withScale(BigDecimal value, int scale, int maxWholeDigits) {
    if (value.signum() == 0) {
      return BigDecimal.ZERO;
    }
    BigDecimal exact = value.scale() > scale ? dropZeros(value, scale) : value;
    if ((long) exact.precision() - exact.scale() > maxWholeDigits) {
      throw outOfRange();
    }
    return exact;
  }

  /** Divides once. Java 8's {@code stripTrailingZeros} divides once for each zero. */
  private static BigDecimal dropZeros(BigDecimal value, int scale) {
    // The first test keeps 1e-999999999 from computing its power of ten.
    if (value.scale() - scale < value.precision()) {
      BigDecimal truncated = value.setScale(scale, RoundingMode.DOWN);
      if (truncated.compareTo(value) == 0) {
        return truncated;
      }
    }
    throw BadValue.unfit(
        scale == 0 ? "is not a whole number" : "has more than " + scale + " decimals");
  }

  /** What the column holds, once it has been sent this text. */
  Object stored(String text) {
    return new BigDecimal(text).stripTrailingZeros();
  }

  static BadValue outOfRange() {
    return BadValue.unfit("is out of range");
  }

  /** Bytes could be a BIT, a binary float or text, and only integer columns take the first. */
  @Override
  void putBytes(FieldBuffer out, byte[] value) {
    throw wrongKind();
  }

  /** Takes a MySQL BIT: an unsigned number, its most significant byte first. */
  final void putBits(FieldBuffer out, byte[] value) {
    if (value.length > 16) {
      throw outOfRange();
    }
    putObject(out, new BigInteger(1, value));
  }
}
