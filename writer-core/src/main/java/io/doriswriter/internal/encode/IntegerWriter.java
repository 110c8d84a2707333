package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;

/** TINYINT to LARGEINT. Doris would drop a fraction even in strict mode. */
final class IntegerWriter extends NumberWriter {
  private final int bits;
  private final long max;

  /** Any number with this many digits fits. */
  private final int safeDigits;

  IntegerWriter(ValueRules rules, int bits) {
    super(rules);
    this.bits = bits;
    this.max = bits >= Long.SIZE ? Long.MAX_VALUE : (1L << (bits - 1)) - 1;
    this.safeDigits = BigInteger.ONE.shiftLeft(bits - 1).toString().length() - 1;
  }

  @Override
  void putLong(FieldBuffer out, long value) {
    if (value > max || value < ~max) {
      throw outOfRange();
    }
    out.putLong(value);
  }

  @Override
  void putString(FieldBuffer out, String value) {
    if (isPlain(value, safeDigits, 0)) {
      out.putAscii(value);
    } else if (isPlain(value, Digits.MAX_SAFE, 0)) {
      putLong(out, Long.parseLong(value));
    } else {
      putDecimal(out, parse(value));
    }
  }

  @Override
  void putBytes(FieldBuffer out, byte[] value) {
    putBits(out, value);
  }

  @Override
  void putDecimal(FieldBuffer out, BigDecimal value) {
    BigDecimal whole = withScale(value, 0, safeDigits + 1);
    if (whole.precision() - whole.scale() > safeDigits
        && whole.toBigInteger().bitLength() >= bits) {
      throw outOfRange();
    }
    plain.putDecimal(out, whole);
  }
}
