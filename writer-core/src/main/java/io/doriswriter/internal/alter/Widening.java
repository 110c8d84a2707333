package io.doriswriter.internal.alter;

import io.doriswriter.ColumnTypes;
import io.doriswriter.internal.schema.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a type that holds both a column's values and those of another type. */
final class Widening {
  private static final List<String> INTEGERS =
      Arrays.asList("boolean", "tinyint", "smallint", "int", "bigint", "largeint");
  private static final int[] INTEGER_DIGITS = {1, 3, 5, 10, 19, 39};

  /** Holds any number or date. */
  private static final int PRINTED_BYTES = 64;

  /** The decimal digits that survive a round trip through a FLOAT and a DOUBLE. */
  private static final int FLOAT_DIGITS = 6;

  private static final int DOUBLE_DIGITS = 15;

  private Widening() {}

  /**
   * Null if the column will do as it is. The answer may be a type that Doris cannot convert to; it
   * then says so, and later versions can do more.
   */
  static @Nullable String of(ColumnType have, ColumnType want) {
    if (isText(have)) {
      long bytes = isText(want) || !isPlain(want) ? textBytes(want) : PRINTED_BYTES;
      return bytes <= textBytes(have) ? null : ColumnTypes.text(bytes);
    }
    if (!isPlain(have)) {
      return null; // JSON, ARRAY and the like cannot grow. Each value is still checked.
    }
    if (isText(want)) {
      return ColumnTypes.STRING; // Doris refuses a VARCHAR that it thinks too short for a number.
    }
    if (isExact(have) && isExact(want)) {
      return exact(have, want);
    }
    if (have.name().startsWith("date") && want.name().startsWith("date")) {
      return timeDigits(want) <= timeDigits(have) ? null : want.toString();
    }
    if (isFloating(want)) {
      return have.name().equals("double") || have.name().equals(want.name()) ? null : "DOUBLE";
    }
    if (isFloating(have) && isExact(want) && wholeDigits(want) + want.scale() <= DOUBLE_DIGITS) {
      return have.name().equals("double") ? null : "DOUBLE";
    }
    return want.toString();
  }

  /** Whether {@code column} drops a time of day or digits of a second that {@code source} has. */
  static boolean truncatesTime(ColumnType column, ColumnType source) {
    return anyElementMatches(column, source, Widening::truncatesTime)
        || (isTemporal(column) && isTemporal(source) && timeDigits(source) > timeDigits(column));
  }

  /** Whether {@code column} stores only the nearest binary fraction of some source values. */
  static boolean roundsNumber(ColumnType column, ColumnType source) {
    if (!isFloating(column)) {
      return anyElementMatches(column, source, Widening::roundsNumber);
    }
    boolean isFloat = column.name().equals("float");
    return isExact(source)
        ? wholeDigits(source) + source.scale() > (isFloat ? FLOAT_DIGITS : DOUBLE_DIGITS)
        : isFloat && source.name().equals("double");
  }

  /** Compares the element types of two ARRAYs or two MAPs. */
  private static boolean anyElementMatches(
      ColumnType column, ColumnType source, BiPredicate<ColumnType, ColumnType> predicate) {
    return column.name().equals(source.name())
        && IntStream.range(0, Math.min(column.parts().size(), source.parts().size()))
            .anyMatch(i ->
                predicate.test(
                    new ColumnType(column.parts().get(i)), new ColumnType(source.parts().get(i))));
  }

  private static @Nullable String exact(ColumnType have, ColumnType want) {
    if (isInteger(have) && isInteger(want)) {
      // MySQL's TINYINT(1) is a BOOLEAN in a catalog, but a TINYINT in a binlog.
      int held = Math.max(INTEGERS.indexOf(have.name()), INTEGERS.indexOf("tinyint"));
      return INTEGERS.indexOf(want.name()) <= held ? null : want.toString();
    }
    if (isInteger(have) && want.scale() == 0) { // Doris 2.1 turns no integer into a DECIMAL.
      return wholeDigits(want) < wholeDigits(have)
          ? null
          : wholeDigits(want) < INTEGER_DIGITS[INTEGERS.indexOf("bigint")] ? "BIGINT" : "LARGEINT";
    }
    int whole = Math.max(wholeDigits(have), wholeDigits(want));
    int scale = Math.max(have.scale(), want.scale());
    if (whole == wholeDigits(have) && scale == have.scale()) {
      return null;
    }
    return ColumnTypes.fitsDecimal(whole + scale, scale)
        ? ColumnTypes.decimal(whole + scale, scale)
        : want.toString(); // The source's rows fit it, so the table's should.
  }

  private static int wholeDigits(ColumnType type) {
    return isInteger(type)
        ? INTEGER_DIGITS[INTEGERS.indexOf(type.name())]
        : type.size(ColumnTypes.MAX_DECIMAL_DIGITS) - type.scale();
  }

  private static int timeDigits(ColumnType type) {
    return type.name().equals("date") ? -1 : type.size(0);
  }

  private static long textBytes(ColumnType type) {
    return type.name().endsWith("char") ? type.size(ColumnTypes.MAX_VARCHAR) : Integer.MAX_VALUE;
  }

  private static boolean isText(ColumnType type) {
    return type.name().matches("(var)?char|string|text");
  }

  private static boolean isInteger(ColumnType type) {
    return INTEGERS.contains(type.name());
  }

  private static boolean isExact(ColumnType type) {
    return isInteger(type) || type.name().equals("decimal");
  }

  private static boolean isFloating(ColumnType type) {
    return type.name().matches("float|double");
  }

  private static boolean isTemporal(ColumnType type) {
    return type.name().matches("date|datetime|timestamptz");
  }

  private static boolean isPlain(ColumnType type) {
    return isExact(type) || isFloating(type) || type.name().startsWith("date");
  }
}
