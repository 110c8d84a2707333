package io.doriswriter.sandbox.type;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Prints values as a result set shows them. */
public final class Cells {
  private static final int MICROSECOND_DIGITS = 6;

  private Cells() {}

  /** Prints a value of a known type. BITMAP and HLL show as NULL, as in Doris. */
  public static @Nullable String print(DorisType type, @Nullable Object value) {
    if (value == null || value instanceof byte[]) {
      return null;
    }
    return value instanceof LocalDateTime time ? dateTime(time, type.scale()) : print(value);
  }

  public static String print(Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case Double _, Float _ -> floating((Number) value);
      case Boolean truth -> truth ? "1" : "0";
      case LocalDateTime time ->
          dateTime(time, time.get(NANO_OF_SECOND) == 0 ? 0 : MICROSECOND_DIGITS);
      default -> value.toString();
    };
  }

  private static String dateTime(LocalDateTime time, int scale) {
    StringBuilder text = new StringBuilder(26).append(time.toLocalDate());
    twoDigits(text.append(' '), time.getHour());
    twoDigits(text.append(':'), time.getMinute());
    twoDigits(text.append(':'), time.getSecond());
    if (scale > 0) {
      text.append('.')
          .append(Integer.toString(1_000_000_000 + time.get(NANO_OF_SECOND)), 1, 1 + scale);
    }
    return text.toString();
  }

  private static void twoDigits(StringBuilder text, int value) {
    text.append(value / 10).append(value % 10);
  }

  /** Digits that read back as the same number, with an exponent below 1e-4 and from 1e16. */
  private static String floating(Number value) {
    String text = value.toString();
    if (text.indexOf('E') < 0) {
      return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }
    BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return digits.toPlainString();
    }
    int size = Math.abs(exponent);
    return digits.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (size < 10 ? "0" : "")
        + size;
  }
}
