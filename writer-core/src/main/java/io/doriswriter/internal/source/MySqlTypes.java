package io.doriswriter.internal.source;

import static io.doriswriter.ReaderLimitation.MILLISECOND_TIMESTAMPS;
import static io.doriswriter.ReaderLimitation.NULL_BOOLEAN_AS_FALSE;
import static io.doriswriter.ReaderLimitation.NULL_YEAR_AS_ZERO;
import static io.doriswriter.ReaderLimitation.STANDARD_GETTERS;
import static io.doriswriter.internal.source.Mapping.Trait.TEXT_DIFFERS;
import static io.doriswriter.internal.source.Mapping.Trait.ZERO_IS_NULL;

import io.doriswriter.ColumnTypes;
import io.doriswriter.internal.schema.ColumnType;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** The Doris type for each type of MySQL and MariaDB. */
final class MySqlTypes {
  private static final String AS_TEXT = "CAST(%s AS CHAR)";
  private static final String AS_NUMBER = "CAST(%s AS UNSIGNED)";
  private static final int TINY_BYTES = 255;

  /** Every other character set ends at U+FFFF. Even latin1 has the euro sign, of three bytes. */
  private static final Pattern FOUR_BYTES = Pattern.compile("(utf8mb4|utf16|utf32|gb18030).*|");

  private MySqlTypes() {}

  /** {@code declared} is as SHOW COLUMNS prints it. {@code collation} is empty if unknown. */
  static Mapping map(String declared, String collation) {
    ColumnType type = new ColumnType(declared);
    int sign = declared.toLowerCase(Locale.ROOT).contains("unsigned") ? 1 : 0;
    switch (type.name()) {
      case "tinyint": // TINYINT(1) too: it holds 127 as well as 1.
        return new Mapping(ColumnTypes.integer(8 + sign));
      case "smallint":
        return new Mapping(ColumnTypes.integer(16 + sign));
      case "mediumint":
        return new Mapping(ColumnTypes.integer(24 + sign));
      case "int":
      case "integer":
        return new Mapping(ColumnTypes.integer(32 + sign));
      case "bigint":
        return new Mapping(ColumnTypes.integer(64 + sign));
      case "year":
        return new Mapping("SMALLINT", AS_NUMBER).markAlteredBy(NULL_YEAR_AS_ZERO);
      case "bit":
        return type.size(1) == 1
            ? new Mapping("BOOLEAN", AS_NUMBER, TEXT_DIFFERS).markAlteredBy(NULL_BOOLEAN_AS_FALSE)
            : new Mapping(ColumnTypes.integer(type.size(1) + 1), AS_NUMBER, TEXT_DIFFERS)
                .markAlteredBy(STANDARD_GETTERS);
      case "decimal":
        return ColumnTypes.fitsDecimal(type.size(10), type.scale())
            ? new Mapping(ColumnTypes.decimal(type.size(10), type.scale()))
            : new Mapping(ColumnTypes.text(type.size(10) + (long) "-0.".length()), AS_TEXT);
      case "float": // The server prints a FLOAT with six digits, and a DOUBLE with all.
        Mapping single = new Mapping("FLOAT", "%s + 0E0");
        // FLOAT(m,d) is rounded to d decimals when it is stored, and printed with all of them.
        return declared.contains(",") ? single : single.markAlteredBy(STANDARD_GETTERS);
      case "double":
        return new Mapping("DOUBLE");
      case "date":
        return new Mapping("DATE", dateText("0000-00-00"), ZERO_IS_NULL);
      case "datetime":
      case "timestamp":
        return dateTime(type.size(0));
      case "time":
        return new Mapping(ColumnTypes.text("-838:59:59.000000".length()), AS_TEXT)
            .markAlteredBy(STANDARD_GETTERS);
      case "char":
      case "varchar":
        return new Mapping(ColumnTypes.text(type.size(1) * bytesPerCharacter(collation)));
      case "tinytext":
        return new Mapping(
            ColumnTypes.text(
                TINY_BYTES * (collation.startsWith("utf8") ? 1 : bytesPerCharacter(collation))));
      case "text":
      case "mediumtext":
      case "longtext":
        return new Mapping(ColumnTypes.STRING);
      case "enum":
      case "set": // The declaration lists every member, so no value is longer.
        return new Mapping(ColumnTypes.text(membersBytes(declared)));
      case "json":
        return new Mapping("JSON", AS_TEXT);
      case "uuid":
      case "inet4":
      case "inet6":
        return new Mapping(ColumnTypes.text(45), AS_TEXT);
      case "binary":
      case "varbinary":
        return new Mapping(ColumnTypes.binary(type.size(1)), "%s", TEXT_DIFFERS);
      case "tinyblob":
        return new Mapping(ColumnTypes.binary(TINY_BYTES), "%s", TEXT_DIFFERS);
      default: // Blobs, geometries and vectors, which all arrive as bytes.
        return new Mapping(ColumnTypes.STRING, "%s", TEXT_DIFFERS);
    }
  }

  private static Mapping dateTime(int digits) {
    String zero = "0000-00-00 00:00:00.000000".substring(0, digits == 0 ? 19 : 20 + digits);
    Mapping mapping = new Mapping(ColumnTypes.dateTime(digits), dateText(zero), ZERO_IS_NULL);
    return digits > 3 ? mapping.markAlteredBy(MILLISECOND_TIMESTAMPS) : mapping;
  }

  /** As text, a date meets neither the JVM's calendar nor its time zone. */
  private static String dateText(String zero) {
    return "NULLIF(" + AS_TEXT + ", '" + zero + "')";
  }

  /** The catalog shows a character past U+FFFF as a question mark. */
  private static long membersBytes(String declared) {
    return declared.getBytes(StandardCharsets.UTF_8).length
        + 3 * declared.chars().filter(c -> c == '?').count();
  }

  private static long bytesPerCharacter(String collation) {
    return collation.startsWith("ascii") ? 1 : FOUR_BYTES.matcher(collation).matches() ? 4 : 3;
  }
}
