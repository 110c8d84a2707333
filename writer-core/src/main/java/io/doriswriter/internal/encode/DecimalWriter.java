package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;

/** DECIMAL. Doris would round extra decimals even in strict mode. */
final class DecimalWriter extends NumberWriter {
  private final int wholeDigits;
  private final int scale;

  DecimalWriter(ValueRules rules, int precision, int scale) {
    super(rules);
    this.wholeDigits = precision - scale;
    this.scale = scale;
  }

  @Override
  void putLong(FieldBuffer out, long value) {
    if (wholeDigits <= Digits.MAX_SAFE
        && (value >= Digits.power(wholeDigits) || value <= -Digits.power(wholeDigits))) {
      throw outOfRange();
    }
    out.putLong(value);
  }

  @Override
  void putString(FieldBuffer out, String value) {
    if (isPlain(value, wholeDigits, scale)) {
      out.putAscii(value);
    } else {
      putDecimal(out, parse(value));
    }
  }

  @Override
  void putDecimal(FieldBuffer out, BigDecimal value) {
    plain.putDecimal(out, withScale(value, scale, wholeDigits));
  }
}
