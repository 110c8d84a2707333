package io.doriswriter.internal.schema;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Decides whether values that were encoded for one column definition are exact in another. */
final class ColumnCompatibility {
  private static final List<String> INTEGER_TYPES =
      Arrays.asList("tinyint", "smallint", "int", "bigint", "largeint");
  private static final int[] INTEGER_DIGITS = {3, 5, 10, 19, 39};
  private static final int EXACT_DOUBLE_DIGITS = 15;

  private ColumnCompatibility() {}

  /**
   * Describes a change from {@code before} to {@code after} that can alter or reject a value.
   *
   * @param timesTruncated whether the encoder may have cut a time to the precision of {@code
   *     before}
   */
  static Optional<String> findIncompatibility(
      TableColumn before, TableColumn after, boolean timesTruncated) {
    boolean compatible =
        isCompatible(before.type(), after.type(), timesTruncated)
            && (after.isNullable() || !before.isNullable())
            && before.isKey() == after.isKey()
            && before.isAutoIncrement() == after.isAutoIncrement()
            && before.isGenerated() == after.isGenerated();
    return compatible
        ? Optional.empty()
        : Optional.of(
            before.name() + " changed from " + formatColumn(before) + " to " + formatColumn(after));
  }

  private static String formatColumn(TableColumn column) {
    return column.type()
        + (column.isKey() ? " KEY" : "")
        + (column.isNullable() ? "" : " NOT NULL")
        + (column.isAutoIncrement() ? " AUTO_INCREMENT" : "")
        + (column.isGenerated() ? " GENERATED" : "");
  }

  private static boolean isCompatible(ColumnType before, ColumnType after, boolean timesTruncated) {
    if (before.toString().equalsIgnoreCase(after.toString())) {
      return true;
    }
    if (before.isText() && after.isText()) {
      // CHAR ends a value at its first NUL.
      return getMaxBytes(after) >= getMaxBytes(before)
          && (!after.name().equals("char") || before.name().equals("char"));
    }
    if (isExactNumber(before)) {
      return isNumberCompatible(before, after);
    }
    if (before.name().equals("date") && after.name().equals("datetime")) {
      return !timesTruncated;
    }
    if (!before.name().equals(after.name())) {
      return false;
    }
    if (before.name().matches("date|datetime|timestamptz")) {
      return after.size(0) == before.size(0) || (after.size(0) > before.size(0) && !timesTruncated);
    }
    return before.isNested() && areElementsCompatible(before, after);
  }

  private static boolean isNumberCompatible(ColumnType before, ColumnType after) {
    if (isInteger(before) && after.name().equals("double")) {
      return getIntegerDigits(before) <= EXACT_DOUBLE_DIGITS;
    }
    if (!isExactNumber(after) || after.scale() < before.scale()) {
      return false;
    }
    // An integer type holds only some of the numbers that have its maximum number of digits.
    int requiredDigits =
        getIntegerDigits(before) + (isInteger(after) && !isInteger(before) ? 1 : 0);
    return getIntegerDigits(after) >= requiredDigits;
  }

  private static boolean areElementsCompatible(ColumnType before, ColumnType after) {
    if (before.parts().size() != after.parts().size()) {
      return false;
    }
    for (int i = 0; i < before.parts().size(); i++) {
      String oldElement = before.parts().get(i);
      String newElement = after.parts().get(i);
      int typeStart = before.name().equals("struct") ? oldElement.indexOf(':') + 1 : 0;
      if (!oldElement.regionMatches(true, 0, newElement, 0, typeStart)
          || !isCompatible(
              new ColumnType(oldElement.substring(typeStart)),
              new ColumnType(newElement.substring(typeStart)),
              true)) {
        return false;
      }
    }
    return true;
  }

  private static int getMaxBytes(ColumnType text) {
    return text.size(Integer.MAX_VALUE);
  }

  private static boolean isInteger(ColumnType type) {
    return INTEGER_TYPES.contains(type.name());
  }

  private static boolean isExactNumber(ColumnType type) {
    return isInteger(type) || type.name().equals("decimal");
  }

  private static int getIntegerDigits(ColumnType number) {
    return isInteger(number)
        ? INTEGER_DIGITS[INTEGER_TYPES.indexOf(number.name())]
        : number.size(0) - number.scale();
  }
}
