package io.doriswriter.sandbox.type;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.version.Quirk;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Doris's lenient cast from text: what cannot be read becomes NULL. */
public final class Cast {

  private static final int MAX_LONG_DIGITS = 18;
  private static final int SMALLER_STRING_BYTES = 1 << 20;

  private final ZoneId zone;
  private final boolean strict;
  final DorisVersion version;

  /** The cast of SQL expressions and DDL, which is the same for every version. */
  public Cast(ZoneId zone, boolean strict) {
    this(zone, strict, DorisVersion.V4);
  }

  /** Offsets in dates are converted to {@code zone}; {@code strict} refuses to cut long strings. */
  public Cast(ZoneId zone, boolean strict, DorisVersion version) {
    this.version = version;
    this.zone = zone;
    this.strict = strict;
  }

  /** Casts text, or what an expression returned, to a value of {@link DorisType#valueClass}. */
  public @Nullable Object to(DorisType type, @Nullable Object value) {
    if (value == null || value instanceof byte[] || type.isSketch()) {
      return type.isSketch() && value instanceof byte[] ? value : null;
    }
    if (value instanceof PrintedValue printed) {
      return printed.type().equals(type) ? printed.text() : parse(type, printed.text());
    }
    if (value instanceof Number number && type.kind() == DorisType.Kind.BOOLEAN) {
      return number.doubleValue() == 0 ? 0L : 1L;
    }
    if (value instanceof Double number && Double.isFinite(number) && type.isNumber()) {
      return parse(type, BigDecimal.valueOf(number).toPlainString());
    }
    if (value instanceof Float number && type.kind() == DorisType.Kind.DOUBLE) {
      return number.doubleValue();
    }
    String text = Cells.print(value);
    Object parsed = parse(type, text);
    return parsed == null
            && type.kind() == DorisType.Kind.DECIMAL
            && Quirk.SALVAGES_DECIMALS.in(version)
        ? Numbers21.salvageDecimal(type, trim(text))
        : parsed;
  }

  @Nullable Object parse(DorisType type, String text) {
    Object value = read(type, text);
    return Quirk.NARROWER_NUMBERS.in(version) ? Numbers21.narrow(type, trim(text), value) : value;
  }

  private @Nullable Object read(DorisType type, String text) {
    return switch (type.kind()) {
      case BOOLEAN -> bool(trim(text));
      case TINYINT -> integer(trim(text), Byte.SIZE);
      case SMALLINT -> integer(trim(text), Short.SIZE);
      case INT -> integer(trim(text), Integer.SIZE);
      case BIGINT -> integer(trim(text), Long.SIZE);
      case LARGEINT -> {
        BigInteger value = wholePart(trim(text));
        yield value == null || value.bitLength() >= 128 ? null : new BigDecimal(value);
      }
      case DECIMAL -> decimal(trim(text), type);
      case FLOAT -> {
        String literal = floatingLiteral(text);
        if (literal == null) {
          yield null;
        }
        yield Quirk.PARSES_FLOAT_AS_DOUBLE.in(version)
            ? (float) Double.parseDouble(literal)
            : Float.parseFloat(literal);
      }
      case DOUBLE -> toDouble(text);
      case DATE -> DateText.date(prepareDate(text), zone);
      case DATETIME -> DateText.dateTime(prepareDate(text), type.scale(), zone);
      case TIMESTAMPTZ -> DateText.toUtcText(trim(text), type.scale(), zone);
      case CHAR, VARCHAR, STRING -> text;
      case JSON -> JsonText.normalize(text, version);
      case VARIANT -> VariantText.normalize(text, version);
      case IPV4 -> IpText.v4(trim(text));
      case IPV6 -> IpText.v6(trim(text));
      case ARRAY, MAP, STRUCT -> new NestedText(this).parse(type, text);
      case BITMAP, HLL -> null;
    };
  }

  private String prepareDate(String text) {
    return Quirk.IGNORES_WORDS_AFTER_DATES.in(version)
        ? DateText.dropTrailingWord(trim(text))
        : trim(text);
  }

  /**
   * Applies a string type's byte limit. Outside strict mode 4.x first cuts the value to that many
   * <em>characters</em>, so multi-byte text may still be too long.
   */
  public String fit(DorisType type, String text) {
    int limit =
        Quirk.SMALLER_STRING_LIMIT.in(version)
            ? Math.min(type.size(), SMALLER_STRING_BYTES)
            : type.size();
    String kept = text;
    if (text.length() > limit / 3 && Utf8.encode(text).length > limit) {
      boolean cuts = !strict && !Quirk.FILTERS_LONG_STRINGS.in(version);
      if (cuts && text.codePointCount(0, text.length()) > limit) {
        kept = text.substring(0, text.offsetByCodePoints(0, limit));
      }
      byte[] bytes = Utf8.encode(kept);
      if (bytes.length > limit) {
        throw new BadRowException(
            (type.kind() == DorisType.Kind.STRING
                    ? "the length of input string is too long than vec schema. first 32 bytes of input str: [%s] schema length: 2147483643; limit length: %d; actual length: %d; "
                    : "the length of input is too long than schema. first 32 bytes of input str: [%s] schema length: %d; actual length: %d; ")
                .formatted(Utf8.decode(bytes, 0, Math.min(32, bytes.length)), limit, bytes.length));
      }
    }
    // CHAR is padded with NULs on disk and read back up to the first one.
    int padding = type.kind() == DorisType.Kind.CHAR ? kept.indexOf(0) : -1;
    return padding < 0 ? kept : kept.substring(0, padding);
  }

  public static @Nullable Double toDouble(String text) {
    String literal = floatingLiteral(text);
    return literal == null ? null : Double.valueOf(literal);
  }

  /** Strips what C's {@code isspace} matches, which is less than {@link String#trim} does. */
  static String trim(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (to > from && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  private static @Nullable Long bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "1", "t", "true", "on", "yes" -> 1L;
      case "0", "f", "false", "off", "no" -> 0L;
      default -> null;
    };
  }

  private static @Nullable Long integer(String text, int bits) {
    BigInteger value = wholePart(text);
    return value == null || value.bitLength() >= bits ? null : value.longValue();
  }

  /** A fraction is dropped, not rounded; an exponent is not understood. */
  private static @Nullable BigInteger wholePart(String text) {
    int start = skipSign(text, 0);
    int end = skipDigits(text, start);
    int fractionStart = text.startsWith(".", end) ? end + 1 : end;
    if (skipDigits(text, fractionStart) < text.length() || end == start) {
      return null;
    }
    return end <= MAX_LONG_DIGITS
        ? BigInteger.valueOf(Long.parseLong(text, 0, end, 10))
        : new BigInteger(text.substring(0, end));
  }

  /** Digits with an optional sign, point and exponent. Java's own parsers take more. */
  private static boolean isNumber(String text) {
    int start = skipSign(text, 0);
    int end = skipDigits(text, start);
    int points = text.startsWith(".", end) ? 1 : 0;
    end = skipDigits(text, end + points);
    if (end - start == points) {
      return false;
    }
    if (end == text.length()) {
      return true;
    }
    int exponent = skipSign(text, end + 1);
    return (text.charAt(end) == 'e' || text.charAt(end) == 'E')
        && exponent < text.length()
        && skipDigits(text, exponent) == text.length();
  }

  static int skipSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }

  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  static @Nullable BigDecimal exactly(String text) {
    try {
      return isNumber(text) ? new BigDecimal(text) : null;
    } catch (NumberFormatException exponentTooLarge) {
      return null;
    }
  }

  static @Nullable BigDecimal decimal(String text, DorisType type) {
    BigDecimal value = exactly(text);
    if (value == null) {
      return null;
    }
    // Settled before rescaling, which would spell out every digit of 1e999999999.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (wholeDigits > type.size()) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() > type.size() ? null : rounded;
  }

  private static @Nullable String floatingLiteral(String raw) {
    String text = trim(raw);
    if (isNumber(text)) {
      return text;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      case "nan", "+nan", "-nan" -> "NaN";
      default -> null;
    };
  }
}
