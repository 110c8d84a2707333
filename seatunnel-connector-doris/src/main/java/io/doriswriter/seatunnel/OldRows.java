package io.doriswriter.seatunnel;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.seatunnel.api.table.catalog.Column;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a source's rows hold in a column that it adds. No change event ever tells. */
final class OldRows {
  private static final Logger LOG = LoggerFactory.getLogger(OldRows.class);

  private OldRows() {}

  /** As text for a DEFAULT of Doris's {@code type}. Null for NULL, and if it cannot be known. */
  static @Nullable String valueOf(Column column, String type, @Nullable String dialect) {
    Object given = column.getDefaultValue();
    if (given == null && column.isNullable()) {
      return null;
    }
    String value;
    try {
      value = given == null ? implicit(column) : explicit(column, given, dialect);
    } catch (NumberFormatException | DateTimeException e) { // An expression.
      value = null;
    }
    if (value == null || type.equals("JSON")) {
      LOG.warn(
          "The rows loaded so far get NULL in the new column {}: SeaTunnel does not tell what they"
              + " hold in the source (default: {}).",
          column.getName(),
          given);
      return null;
    }
    return value;
  }

  /** MySQL's choice for NOT NULL. Other databases refuse such a column unless there are no rows. */
  private static @Nullable String implicit(Column column) {
    String declared = Objects.toString(column.getSourceType(), "").toLowerCase(Locale.ROOT);
    switch (column.getDataType().getSqlType().name()) {
      case "STRING":
        return declared.startsWith("enum") ? null : "";
      case "TIME":
        return "00:00:00";
      case "DATE":
      case "TIMESTAMP":
        return null;
      default:
        return explicit(column, 0, null);
    }
  }

  /** MySQL's binlog source gives Debezium's form of the value; others give SQL. */
  private static @Nullable String explicit(Column column, Object given, @Nullable String dialect) {
    String text = given.toString();
    boolean sql = dialect != null && !dialect.equalsIgnoreCase("MySQL");
    boolean quoted = sql && text.trim().matches("(?s)'(?:[^']++|'')*+'");
    if (quoted) {
      text = text.trim().substring(1, text.trim().length() - 1).replace("''", "'");
    }
    switch (column.getDataType().getSqlType().name()) {
      case "STRING":
        return sql ? (quoted ? text : null) : unescaped(text, column);
      case "BOOLEAN":
      case "TINYINT":
      case "SMALLINT":
      case "INT":
      case "BIGINT":
      case "DECIMAL":
        return number(text).toPlainString();
      case "FLOAT":
        return Float.toString(number(text).floatValue());
      case "DOUBLE":
        return Double.toString(number(text).doubleValue());
      case "DATE":
        return (given instanceof Number
                ? LocalDate.ofEpochDay(((Number) given).longValue())
                : LocalDate.parse(text))
            .toString();
      case "TIME":
        return clock(
            given instanceof Number
                ? LocalTime.ofNanoOfDay(1000 * ((Number) given).longValue())
                : LocalTime.parse(text));
      case "TIMESTAMP":
        LocalDateTime time =
            given instanceof Number
                ? sinceEpoch(((Number) given).longValue(), column.getScale())
                : LocalDateTime.parse(text.replace(' ', 'T'));
        return time.toLocalDate() + " " + clock(time.toLocalTime());
      default:
        return null;
    }
  }

  /** Debezium takes the quotes off a MySQL literal, and leaves its escapes. */
  @SuppressWarnings("JdkObsolete") // Java 8's Matcher takes no StringBuilder.
  private static @Nullable String unescaped(String literal, Column column) {
    // Which quotes it had is not told, nor whether it had any.
    if (literal.contains("\"\"") || literal.matches("0\\d+")) {
      return null;
    }
    StringBuffer text = new StringBuffer();
    Matcher escape = Pattern.compile("(?s)'(')|\\\\([^%_])").matcher(literal);
    while (escape.find()) {
      char escaped = escape.group().charAt(1);
      int control = "0bnrtZ".indexOf(escaped);
      escape.appendReplacement(text, "");
      text.append(control < 0 ? escaped : "\0\b\n\r\t\032".charAt(control));
    }
    String value = escape.appendTail(text).toString();
    return String.valueOf(column.getSourceType()).matches("(?i)char\\b.*")
        ? value.replaceFirst(" +$", "")
        : value;
  }

  private static BigDecimal number(String text) {
    return text.matches("(?i)true|false")
        ? BigDecimal.valueOf(Boolean.parseBoolean(text) ? 1 : 0)
        : new BigDecimal(text.trim());
  }

  private static LocalDateTime sinceEpoch(long count, @Nullable Integer scale) {
    ChronoUnit unit = scale != null && scale > 3 ? ChronoUnit.MICROS : ChronoUnit.MILLIS;
    return LocalDateTime.ofInstant(Instant.EPOCH.plus(count, unit), ZoneOffset.UTC);
  }

  private static String clock(LocalTime time) {
    return time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
  }
}
