package io.doriswriter.sandbox.type;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where Doris 2.1 reads numbers otherwise than {@link Cast} does. */
final class Numbers21 {
  private static final Pattern BOOLEAN_DIGIT = Pattern.compile("\\+?0*([01])(?:\\.\\d*)?");
  private static final Pattern BEFORE_JUNK = Pattern.compile("(?s)([+-]?+\\d*+\\.?+\\d*+)[^eE].*");

  private Numbers21() {}

  /** Turns what 4.x makes of the trimmed text into what 2.1 does. */
  static @Nullable Object narrow(DorisType type, String text, @Nullable Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> {
        Matcher digit = BOOLEAN_DIGIT.matcher(text);
        if (digit.matches()) {
          yield Long.valueOf(digit.group(1));
        }
        yield text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? value : null;
      }

      case FLOAT, DOUBLE ->
          value instanceof Number number && Double.isFinite(number.doubleValue()) ? value : null;
      default -> value;
    };
  }

  /**
   * What 2.1 stores for a DECIMAL field that 4.x cannot read. Strict mode does not notice.
   *
   * @throws BadRowException if only rounding made it overflow, which a later check catches
   */
  static @Nullable BigDecimal salvageDecimal(DorisType type, String text) {
    Matcher junk = BEFORE_JUNK.matcher(text);
    String digits = junk.matches() ? junk.group(1) : text;
    BigDecimal exact = Cast.exactly(digits);
    if (exact == null || exact.signum() == 0) {
      return null;
    }
    BigDecimal fitting = Cast.decimal(digits, type);
    if (fitting != null) {
      return fitting;
    }
    if (type.scale() == 0 && exact.scale() == 0 && exact.precision() > type.size()) {
      // With no scale to overflow, the digits past the precision are dropped.
      return exact.movePointLeft(exact.precision() - type.size()).setScale(0, RoundingMode.DOWN);
    }
    BigDecimal bound = BigDecimal.ONE.scaleByPowerOfTen(type.size() - type.scale());
    if (exact.abs().compareTo(bound) < 0) {
      throw new BadRowException(
          "decimal value is not valid for definition, value=%s, precision=%d, scale=%d"
              .formatted(digits, type.size(), type.scale()));
    }
    BigDecimal largest = bound.subtract(BigDecimal.valueOf(1, type.scale()));
    return exact.signum() < 0 ? largest.negate() : largest;
  }
}
