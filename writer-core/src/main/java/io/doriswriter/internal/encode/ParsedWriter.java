package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.math.BigDecimal;

/**
 * A column whose text Doris parses. Empty text is NULL. A value of a Java type that the subclass
 * has no use for is judged by its text, or refused.
 */
abstract class ParsedWriter extends ColumnWriter {
  private final String expected;

  ParsedWriter(ValueRules rules, String expected) {
    super(rules);
    this.expected = expected;
  }

  final BadValue wrongKind() {
    return BadValue.unfit("is not " + expected);
  }

  @Override
  abstract void putString(FieldBuffer out, String value);

  @Override
  void putLong(FieldBuffer out, long value) {
    putString(out, Long.toString(value));
  }

  @Override
  void putDouble(FieldBuffer out, double value) {
    putString(out, text(value));
  }

  @Override
  void putFloat(FieldBuffer out, float value) {
    putString(out, text(value));
  }

  @Override
  void putDecimal(FieldBuffer out, BigDecimal value) {
    putString(out, text(value));
  }

  @Override
  void putDateTime(FieldBuffer out, int year, int month, int day, long nanoOfDay) {
    throw wrongKind();
  }

  @Override
  void putTime(FieldBuffer out, long nanoOfDay) {
    throw wrongKind();
  }

  @Override
  void putBytes(FieldBuffer out, byte[] value) {
    putString(out, BinaryText.decodeUtf8(value));
  }

  @Override
  void putNested(FieldBuffer out, Object value) {
    throw wrongKind();
  }
}
