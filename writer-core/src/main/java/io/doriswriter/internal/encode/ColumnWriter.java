package io.doriswriter.internal.encode;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.schema.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as text that Doris reads back exactly. This class serves a field of unknown type
 * and checks nothing; a subclass for each family of types refuses, with {@link BadValue}, what its
 * column would alter. An instance belongs to one producer.
 */
public class ColumnWriter {
  /** In place of the time of day, for a date alone. */
  public static final long NO_TIME = -1;

  private static final int MAX_PLAIN_SCALE = 1000;

  final ValueRules rules;
  private final int maxBytes;
  private @Nullable JsonText json;

  ColumnWriter(ValueRules rules) {
    this(rules, Integer.MAX_VALUE);
  }

  ColumnWriter(ValueRules rules, int maxBytes) {
    this.rules = rules;
    this.maxBytes = maxBytes;
  }

  /** Throws {@link BadValue} for an unknown type, unless {@code rules} are lenient. */
  static ColumnWriter of(ColumnType type, ValueRules rules) {
    switch (type.name()) {
      case "boolean":
        return new BooleanWriter(rules);
      case "tinyint":
        return new IntegerWriter(rules, 8);
      case "smallint":
        return new IntegerWriter(rules, 16);
      case "int":
        return new IntegerWriter(rules, 32);
      case "bigint":
        return new IntegerWriter(rules, 64);
      case "largeint":
        return new IntegerWriter(rules, 128);
      case "decimal":
        return new DecimalWriter(rules, type.size(38), type.scale());
      case "float":
        return new FloatWriter(rules, Float.SIZE);
      case "double":
        return new FloatWriter(rules, Double.SIZE);
      case "date":
        return new DateTimeWriter(rules, DateTimeWriter.DATE_ONLY);
      case "datetime":
        return new DateTimeWriter(rules, type.size(0));
      case "timestamptz":
        return new TimestampTzWriter(rules, type.size(0));
      case "timestamp_ns":
        return new TimestampNsWriter(rules);
      case "uuid":
        return new UuidWriter(rules);
      case "char":
      case "varchar":
      case "text":
      case "string":
        return new TextWriter(rules, type);
      case "json":
      case "jsonb":
        return new JsonWriter(rules, JsonValidator.forJson(rules));
      case "variant":
        // Doris casts a typed path, and stores NULL where that fails.
        return type.parts().stream()
                .allMatch(part -> part.isEmpty() || part.startsWith("PROPERTIES"))
            ? new JsonWriter(rules, JsonValidator.forVariant())
            : ofUnchecked("is a VARIANT with typed paths", rules);
      case "ipv4":
      case "ipv6":
        return new IpWriter(rules, type);
      case "array":
      case "map":
      case "struct":
        return new NestedWriter(rules, type);
      default:
        return ofUnchecked("has the unknown type " + Excerpt.of(type.toString()), rules);
    }
  }

  private static ColumnWriter ofUnchecked(String reason, ValueRules rules) {
    if (!rules.isLenient()) {
      throw BadValue.unfit(reason);
    }
    return new ColumnWriter(rules);
  }

  /** Whether {@link #pollTruncation()} can ever return true. */
  boolean canTruncate() {
    return false;
  }

  /** Returns and clears whether a value was accepted although its column keeps only part of it. */
  boolean pollTruncation() {
    return false;
  }

  /** Whether the column has no other way than NULL to hold this value. */
  final boolean isNull(Object value) {
    return this instanceof ParsedWriter && JavaValues.isEmptyText(value);
  }

  /** Whether values stand in quotes inside an ARRAY, MAP or STRUCT. */
  boolean isQuoted() {
    return true;
  }

  /** For the caller, once a value is written: its length is known only then. */
  final void checkLength(int bytes) {
    if (bytes > maxBytes) {
      throw BadValue.unfit("takes " + bytes + " bytes, " + describeLengthLimit());
    }
  }

  String describeLengthLimit() {
    return "and Doris counts a column's length in bytes";
  }

  void putString(FieldBuffer out, String value) {
    out.putText(value);
  }

  void putLong(FieldBuffer out, long value) {
    out.putLong(value);
  }

  void putBoolean(FieldBuffer out, boolean value) {
    putLong(out, value ? 1 : 0);
  }

  void putDouble(FieldBuffer out, double value) {
    out.putAscii(text(value));
  }

  void putFloat(FieldBuffer out, float value) {
    out.putAscii(text(value));
  }

  void putDecimal(FieldBuffer out, BigDecimal value) {
    int scale = value.scale();
    if (scale < 0 || scale > Digits.MAX_SAFE || value.precision() > Digits.MAX_SAFE) {
      out.putAscii(text(value));
      return;
    }
    out.putDecimal(value.scaleByPowerOfTen(scale).longValue(), scale);
  }

  /** Keeps the exponent of 1e999999999, which would otherwise fill the heap with zeros. */
  static String text(BigDecimal value) {
    return Math.abs((long) value.scale()) > MAX_PLAIN_SCALE
        ? value.toString()
        : value.toPlainString();
  }

  /** The fewest digits that identify it. Before Java 19 the JDK is slow, and may print more. */
  static String text(double value) {
    return NumberOutput.toString(value, true);
  }

  /** Widening would print 0.1f as 0.10000000149011612. */
  static String text(float value) {
    return NumberOutput.toString(value, true);
  }

  void putDateTime(FieldBuffer out, int year, int month, int day, long nanoOfDay) {
    DateText.putDate(out, year, month, day);
    if (nanoOfDay != NO_TIME) {
      out.put(' ');
      DateText.putTime(out, nanoOfDay, DateText.digitsNeeded(nanoOfDay));
    }
  }

  void putInstant(FieldBuffer out, Instant value) {
    ZonedDateTime zoned = JavaValues.toZonedDateTime(value, rules.zone);
    if (rules.requiresExactTime() && !zoned.withEarlierOffsetAtOverlap().equals(zoned)) {
      throw BadValue.truncatedTime(
          "has the same local time in "
              + rules.zone
              + " as an earlier instant, which a key or sequence column cannot tell apart unless"
              + " the timezone header is a fixed offset");
    }
    putObject(out, zoned.toLocalDateTime());
  }

  /** Converts a value of a less common Java type to one that {@link #putObject} dispatches. */
  Object convertValue(Object value) {
    return JavaValues.simplify(value, rules.zone);
  }

  void putTime(FieldBuffer out, long nanoOfDay) {
    DateText.putTime(out, nanoOfDay, DateText.digitsNeeded(nanoOfDay));
  }

  void putBytes(FieldBuffer out, byte[] value) {
    BinaryText.put(out, value, rules.binaryEncoding);
  }

  /** Takes a collection, an array or a map. */
  void putNested(FieldBuffer out, Object value) {
    FieldBuffer text = toJson(out, value);
    if (text.hasEscapes() && !rules.schemaKnown) {
      throw BadValue.impossible(
          "holds quotes, backslashes or control characters, which JSON and ARRAY, MAP or STRUCT"
              + " columns need spelled differently, and the table's schema cannot be read");
    }
    out.putText(text);
  }

  final FieldBuffer toJson(FieldBuffer out, Object value) {
    if (json == null) {
      json = new JsonText(rules, out.limit());
    }
    return json.of(value);
  }

  /** Sorts a value by its Java type. */
  final void putObject(FieldBuffer out, Object value) {
    if (value instanceof String) {
      putString(out, (String) value);
    } else if (value instanceof Number) {
      putNumber(out, (Number) value);
    } else if (value instanceof LocalDate) {
      LocalDate date = (LocalDate) value;
      putDateTime(out, date.getYear(), date.getMonthValue(), date.getDayOfMonth(), NO_TIME);
    } else if (value instanceof LocalDateTime) {
      LocalDateTime time = (LocalDateTime) value;
      putDateTime(
          out,
          time.getYear(),
          time.getMonthValue(),
          time.getDayOfMonth(),
          time.toLocalTime().toNanoOfDay());
    } else if (value instanceof Boolean) {
      putBoolean(out, (Boolean) value);
    } else if (value instanceof byte[]) {
      out.checkLimit(((byte[]) value).length);
      putBytes(out, (byte[]) value);
    } else if (value instanceof Instant) {
      putInstant(out, (Instant) value);
    } else if (value instanceof LocalTime) {
      putTime(out, ((LocalTime) value).toNanoOfDay());
    } else if (JavaValues.isNested(value)) {
      putNested(out, value);
    } else {
      putObject(out, convertValue(value));
    }
  }

  private void putNumber(FieldBuffer out, Number value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      putLong(out, value.longValue());
    } else if (value instanceof BigDecimal) {
      putDecimal(out, (BigDecimal) value);
    } else if (value instanceof Double) {
      putDouble(out, value.doubleValue());
    } else if (value instanceof Float) {
      putFloat(out, value.floatValue());
    } else if (value instanceof BigInteger) {
      BigInteger big = (BigInteger) value;
      if (big.bitLength() < Long.SIZE) {
        putLong(out, big.longValue());
      } else {
        putDecimal(out, new BigDecimal(big));
      }
    } else {
      putString(out, value.toString());
    }
  }
}
