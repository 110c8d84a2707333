package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * FLOAT and DOUBLE, which hold the nearest value. One that would become zero or infinite is bad.
 */
final class FloatWriter extends NumberWriter {
  private static final int SAFE_DIGITS = 37;
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)\\s*[-+]?(nan|inf|infinity)\\s*");

  /**
   * Doris 2.1 rounds text to a double, and then to a float. Text of this length is never close
   * enough to the midpoint of two floats for the first rounding to change the second.
   */
  private static final int SAFE_FLOAT_LENGTH = 14;

  private final boolean singlePrecision;

  /** Takes 32 for FLOAT or 64 for DOUBLE. */
  FloatWriter(ValueRules rules, int bits) {
    super(rules);
    this.singlePrecision = bits == Float.SIZE;
  }

  @Override
  void putLong(FieldBuffer out, long value) {
    if (singlePrecision && Math.abs((float) value) >= FLOAT_INTEGER_LIMIT) {
      putFloat(out, (float) value);
    } else {
      out.putLong(value);
    }
  }

  @Override
  void putDouble(FieldBuffer out, double value) {
    checkFinite(value);
    if (!singlePrecision) {
      plain.putDouble(out, value);
      return;
    }
    float nearest = (float) value;
    if (Double.isFinite(value)) {
      checkRange(nearest, value == 0);
    }
    putFloat(out, nearest);
  }

  @Override
  void putFloat(FieldBuffer out, float value) {
    checkFinite(value);
    float magnitude = Math.abs(value);
    // Other floats go as doubles, whose text Doris reads as exactly this value for either type.
    if (magnitude < FLOAT_INTEGER_LIMIT && (!singlePrecision || magnitude >= 1e-3f)) {
      plain.putFloat(out, value);
    } else {
      plain.putDouble(out, value);
    }
  }

  @Override
  void putString(FieldBuffer out, String value) {
    if ((!singlePrecision || value.length() <= SAFE_FLOAT_LENGTH)
        && isPlain(value, SAFE_DIGITS, SAFE_DIGITS)) {
      out.putAscii(value);
    } else if (NOT_FINITE.matcher(value).matches()) {
      checkFinite(Double.NaN);
      out.putAscii(value.trim());
    } else {
      putDecimal(out, parse(value));
    }
  }

  @Override
  void putDecimal(FieldBuffer out, BigDecimal value) {
    double nearest = singlePrecision ? value.floatValue() : value.doubleValue();
    checkRange(nearest, value.signum() == 0);
    putDouble(out, nearest);
  }

  /** Adding zero makes -0 the same as 0. */
  @Override
  Object stored(String text) {
    return (singlePrecision ? Float.parseFloat(text) : Double.parseDouble(text)) + 0.0;
  }

  /** Doris 4 stores NaN and infinity. Older releases reject them, but only in strict mode. */
  private void checkFinite(double value) {
    if (!Double.isFinite(value) && !rules.isRejectedIfUnparsable()) {
      throw BadValue.unfit("is not finite");
    }
  }

  private static void checkRange(double nearest, boolean wasZero) {
    if (Double.isInfinite(nearest) || (nearest == 0 && !wasZero)) {
      throw outOfRange();
    }
  }
}
