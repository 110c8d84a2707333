package io.doriswriter.seatunnel;

import io.doriswriter.ColumnTypes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;

/** The Doris type for each of SeaTunnel's. Goes by name, as later versions add types. */
final class SourceTypes {
  static final String MYSQL = "MySQL";

  private static final String JSON = "JSON";
  private static final int UTF8_BYTES = 4;
  private static final Pattern CHARACTERS =
      Pattern.compile("|[\\w ]*(?:char|text|string)[\\w ]*(?:\\((\\d{1,9})\\D*)?");

  /** Doris types that SeaTunnel passes as STRING, and that a source's type may be named after. */
  private static final List<String> NAMED_TYPES = Arrays.asList(JSON, "VARIANT", "IPV4", "IPV6");

  /** SeaTunnel's substitute for a decimal type that is unbounded or has over 38 digits. */
  private static final DecimalType SUBSTITUTE_DECIMAL = new DecimalType(38, 18);

  /**
   * The PostgreSQL catalog's substitute. It spells a declared type with a space after the comma.
   */
  private static final String UNBOUNDED_NUMERIC = "numeric(38,10)";

  private final boolean isMySql;
  private final boolean castsWideDecimals;

  /** {@code dialect} is the name of the source's catalog or SQL dialect. */
  SourceTypes(String dialect, boolean castsWideDecimals) {
    this.isMySql = dialect.equalsIgnoreCase(MYSQL);
    this.castsWideDecimals = castsWideDecimals;
  }

  /** For a column that a source has read from DDL, where MySQL's scale of 0 means what it says. */
  String ofDeclared(Column column) {
    String type = of(column);
    return isMySql && type.startsWith("DATETIME") && Objects.equals(column.getScale(), 0)
        ? ColumnTypes.dateTime(0)
        : type;
  }

  String of(Column column) {
    String declared = Objects.toString(column.getSourceType(), "");
    String upperCaseName = declared.toUpperCase(Locale.ROOT);
    long length = column.getColumnLength() == null ? 0 : column.getColumnLength();
    switch (column.getDataType().getSqlType().name()) {
      case "STRING":
        return NAMED_TYPES.contains(upperCaseName) ? upperCaseName : text(declared, length);
      case "BYTES":
        if (upperCaseName.equals("BIT(1)")) {
          return "BOOLEAN";
        }
        return length > 0 ? ColumnTypes.binary(capped(length)) : ColumnTypes.STRING;
      case "DECIMAL":
        if (upperCaseName.equals("LARGEINT")) {
          return upperCaseName;
        }
        return isSubstitute((DecimalType) column.getDataType(), declared)
            ? getWideDecimalType()
            : of(column.getDataType());
      case "TIMESTAMP":
      case "TIMESTAMP_TZ":
        return ColumnTypes.dateTime(
            findFractionDigits(column).orElse(ColumnTypes.MAX_FRACTION_DIGITS));
      default:
        return of(column.getDataType());
    }
  }

  /**
   * Returns whether SeaTunnel has put {@code type} in place of a wider one. A MySQL query reports
   * only the name DECIMAL, and there DECIMAL(38,18) is taken at face value.
   */
  private static boolean isSubstitute(DecimalType type, String declared) {
    return declared.equals(UNBOUNDED_NUMERIC)
        || (type.equals(SUBSTITUTE_DECIMAL) && !declared.matches("|DECIMAL|.*\\(38, ?18\\).*"));
  }

  private String getWideDecimalType() {
    return castsWideDecimals ? "DOUBLE" : ColumnTypes.STRING;
  }

  /**
   * Returns the digits of a second in a timestamp column, if the source declares them. A scale of 0
   * proves nothing by itself: MySQL's driver reports it for each column of a query, and the
   * PostgreSQL catalog for a plain {@code timestamp}, which has six digits.
   */
  OptionalInt findFractionDigits(Column column) {
    Integer scale = column.getScale();
    String declared = Objects.toString(column.getSourceType(), "");
    if (scale == null || scale < 0) {
      return OptionalInt.empty();
    }
    if (scale > 0
        || declared.matches(".*\\(0\\).*|(small)?datetime")
        || (isMySql && declared.equals("timestamp"))) {
      return OptionalInt.of(scale);
    }
    return declared.matches("timestamp(tz)?")
        ? OptionalInt.of(ColumnTypes.MAX_FRACTION_DIGITS)
        : OptionalInt.empty();
  }

  /**
   * Sources give a length in characters, or in bytes of their own character set: either way no
   * value has more characters. For other types, such as an ENUM in a binlog, it means something
   * else.
   */
  private static String text(String declared, long length) {
    Matcher type = CHARACTERS.matcher(declared.toLowerCase(Locale.ROOT));
    // SeaTunnel gives PostgreSQL's unbounded bpchar a length of one character.
    if (length <= 0 || !type.matches() || declared.equals("bpchar")) {
      return ColumnTypes.STRING;
    }
    long declaredLength = type.group(1) == null ? 0 : Long.parseLong(type.group(1));
    long characters = declaredLength > 0 ? Math.min(length, declaredLength) : length;
    return ColumnTypes.text(UTF8_BYTES * capped(characters));
  }

  private static long capped(long length) {
    return Math.min(length, Integer.MAX_VALUE);
  }

  private String of(SeaTunnelDataType<?> type) {
    String name = type.getSqlType().name();
    switch (name) {
      case "BOOLEAN":
      case "TINYINT":
      case "SMALLINT":
      case "INT":
      case "BIGINT":
      case "FLOAT":
      case "DOUBLE":
      case "DATE":
        return name;
      case "DECIMAL":
        return decimal((DecimalType) type);
      case "TIMESTAMP":
      case "TIMESTAMP_TZ":
        return ColumnTypes.dateTime(ColumnTypes.MAX_FRACTION_DIGITS);
      case "TIME":
        return ColumnTypes.text("23:59:59.999999999".length());
      case "ARRAY":
        String element = of(((ArrayType<?, ?>) type).getElementType());
        return element.equals(JSON) ? JSON : "ARRAY<" + element + ">";
      case "MAP":
        String key = of(((MapType<?, ?>) type).getKeyType());
        String value = of(((MapType<?, ?>) type).getValueType());
        // Doris nests no JSON, and has only plain map keys.
        return key.equals(JSON) || key.contains("<") || value.equals(JSON)
            ? JSON
            : "MAP<" + key + "," + value + ">";
      case "ROW":
        return JSON;
      case "FLOAT_VECTOR":
      case "FLOAT16_VECTOR":
      case "BFLOAT16_VECTOR":
        return "ARRAY<FLOAT>";
      case "SPARSE_FLOAT_VECTOR":
        return "MAP<INT,FLOAT>";
      default:
        return ColumnTypes.STRING;
    }
  }

  private String decimal(DecimalType type) {
    if (ColumnTypes.fitsDecimal(type.getPrecision(), type.getScale())) {
      return ColumnTypes.decimal(type.getPrecision(), type.getScale());
    }
    return type.getPrecision() > ColumnTypes.MAX_DECIMAL_DIGITS
        ? getWideDecimalType()
        : ColumnTypes.STRING;
  }
}
