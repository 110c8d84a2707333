package io.doriswriter.internal.encode;

import io.doriswriter.BinaryEncoding;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.schema.ColumnType;

/** CHAR, VARCHAR and STRING: takes anything, up to the column's length in bytes. */
final class TextWriter extends ColumnWriter {
  /** The default of {@code string_type_length_soft_limit_bytes} in the releases that truncate. */
  private static final int DEFAULT_STRING_BYTES = 10 << 20;

  /** A merge-on-write key joins its columns with the bytes 0x01 and 0x02, and escapes neither. */
  private static final char MIN_INNER_KEY_CHAR = 3;

  private final boolean unbounded;

  /** A lower character is a bad value. */
  private final char minChar;

  TextWriter(ValueRules rules, ColumnType type) {
    super(rules, type.size(getStringLimit(rules)));
    this.unbounded = type.size(0) == 0;
    // CHAR is padded to a fixed length, so its end in a key is unambiguous.
    this.minChar =
        type.name().equals("char")
            ? (char) 1
            : rules.scope == ValueRules.Scope.INNER_KEY ? MIN_INNER_KEY_CHAR : (char) 0;
  }

  /** The limit is a server setting, so it is left to a server that rejects longer values. */
  private static int getStringLimit(ValueRules rules) {
    return rules.overLimit == ValueRules.OverLimit.STORES_NULL_OR_TRUNCATES
        ? DEFAULT_STRING_BYTES
        : Integer.MAX_VALUE;
  }

  @Override
  String describeLengthLimit() {
    return unbounded
        ? "which Doris 4 would truncate to "
            + DEFAULT_STRING_BYTES
            + " in a partial update unless strict_mode is true"
        : super.describeLengthLimit();
  }

  @Override
  void putString(FieldBuffer out, String value) {
    for (int c = 0; c < minChar; c++) {
      if (value.indexOf(c) >= 0) {
        throw BadValue.unfit(
            minChar == MIN_INNER_KEY_CHAR
                ? "holds the byte 0x0"
                    + c
                    + ", which a merge-on-write table confuses with the end of this key column"
                : "holds a NUL, at which Doris ends a CHAR");
      }
    }
    out.putText(value);
  }

  @Override
  void putBoolean(FieldBuffer out, boolean value) {
    out.putAscii(String.valueOf(value));
  }

  @Override
  void putBytes(FieldBuffer out, byte[] value) {
    if (rules.binaryEncoding == BinaryEncoding.UTF8) {
      putString(out, BinaryText.decodeUtf8(value));
    } else {
      super.putBytes(out, value);
    }
  }
}
