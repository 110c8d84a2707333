package io.doriswriter.internal.source;

import static io.doriswriter.ReaderLimitation.MILLISECOND_TIMESTAMPS;
import static io.doriswriter.ReaderLimitation.NULL_BOOLEAN_AS_FALSE;
import static io.doriswriter.ReaderLimitation.STANDARD_GETTERS;
import static io.doriswriter.internal.source.Mapping.Trait.TEXT_DIFFERS;

import io.doriswriter.ColumnTypes;

/** The Doris type for each type of PostgreSQL. */
final class PostgresTypes {
  private static final String AS_TEXT = "CAST(%s AS text)";
  private static final long BYTES_PER_CHARACTER = 4;

  private PostgresTypes() {}

  /**
   * Any array may have several dimensions, and Doris's ARRAY cannot take every string. A reader
   * that serializes the driver's Java array gives the same JSON only for the simplest elements.
   */
  static Mapping mapArray(String name) {
    Mapping mapping = new Mapping("JSON", "CAST(to_json(%s) AS text)", TEXT_DIFFERS);
    return name.matches("_(int[248]|bool|text|varchar|uuid)")
        ? mapping
        : mapping.markAlteredBy(STANDARD_GETTERS);
  }

  /** Takes what the driver says of a result column. */
  static Mapping map(String name, int precision, int scale) {
    switch (name) {
      case "bool":
        return new Mapping("BOOLEAN", "CAST(%s AS int)").markAlteredBy(NULL_BOOLEAN_AS_FALSE);
      case "int2":
      case "smallserial":
        return new Mapping("SMALLINT");
      case "int4":
      case "serial":
        return new Mapping("INT");
      case "int8":
      case "bigserial":
        return new Mapping("BIGINT");
      case "oid":
        return new Mapping("BIGINT", "CAST(%s AS bigint)");
      case "numeric":
        return ColumnTypes.fitsDecimal(precision, scale)
            ? new Mapping(ColumnTypes.decimal(precision, scale))
            : new Mapping(ColumnTypes.STRING, AS_TEXT);
      case "money": // 19 digits, of which the currency makes up to 4 decimals.
        return new Mapping(ColumnTypes.decimal(23, 4), "CAST(%s AS numeric)", TEXT_DIFFERS)
            .markAlteredBy(STANDARD_GETTERS);
      case "float4":
        return new Mapping("FLOAT");
      case "float8":
        return new Mapping("DOUBLE");
      case "date":
        return new Mapping("DATE", AS_TEXT);
      case "timestamp":
        return dateTime(scale, AS_TEXT);
      case "timestamptz": // The writer converts text with an offset to the load's zone.
        return dateTime(scale, "CAST(%s AT TIME ZONE 'UTC' AS text) || '+00:00'");
      case "time":
      case "timetz":
        return new Mapping(ColumnTypes.text("24:00:00.000000+15:59:59".length()), AS_TEXT)
            .markAlteredBy(STANDARD_GETTERS);
      case "bpchar":
      case "varchar":
        return new Mapping(text(precision * BYTES_PER_CHARACTER));
      case "text":
        return new Mapping(ColumnTypes.STRING);
      case "bit":
        return new Mapping(text(precision), AS_TEXT)
            .markAlteredBy(precision == 1 ? NULL_BOOLEAN_AS_FALSE : STANDARD_GETTERS);
      case "varbit":
        return new Mapping(text(precision), AS_TEXT);
      case "uuid":
        return new Mapping(ColumnTypes.text(36), AS_TEXT);
      case "inet":
      case "cidr":
      case "macaddr":
      case "macaddr8":
        return new Mapping(ColumnTypes.text(49), AS_TEXT);
      case "json":
      case "jsonb":
        return new Mapping("JSON", AS_TEXT);
      case "bytea":
        return new Mapping(ColumnTypes.STRING, "%s", TEXT_DIFFERS);
      default: // Enums, intervals, ranges, XML, geometries and the types of extensions.
        return new Mapping(ColumnTypes.STRING, AS_TEXT);
    }
  }

  private static Mapping dateTime(int digits, String exact) {
    Mapping mapping = new Mapping(ColumnTypes.dateTime(digits), exact);
    return digits > 3 ? mapping.markAlteredBy(MILLISECOND_TIMESTAMPS) : mapping;
  }

  private static String text(long bytesOrUnknown) {
    return bytesOrUnknown > 0 ? ColumnTypes.text(bytesOrUnknown) : ColumnTypes.STRING;
  }
}
