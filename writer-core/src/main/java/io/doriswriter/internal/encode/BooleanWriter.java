package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;

/** BOOLEAN: true, false, 1 or 0. */
final class BooleanWriter extends NumberWriter {
  BooleanWriter(ValueRules rules) {
    super(rules);
  }

  @Override
  void putLong(FieldBuffer out, long value) {
    if (value != 0 && value != 1) {
      throw neither();
    }
    out.putLong(value);
  }

  @Override
  void putString(FieldBuffer out, String value) {
    String word = value.trim();
    if (word.equals("1") || word.equals("1.0") || word.equalsIgnoreCase("true")) {
      out.put('1');
    } else if (word.equals("0") || word.equals("0.0") || word.equalsIgnoreCase("false")) {
      out.put('0');
    } else {
      throw neither();
    }
  }

  @Override
  void putBytes(FieldBuffer out, byte[] value) {
    putBits(out, value);
  }

  @Override
  void putDecimal(FieldBuffer out, BigDecimal value) {
    if (value.signum() != 0 && value.compareTo(BigDecimal.ONE) != 0) {
      throw neither();
    }
    out.putLong(value.signum());
  }

  private static BadValue neither() {
    return BadValue.unfit("is not true, false, 1 or 0");
  }
}
