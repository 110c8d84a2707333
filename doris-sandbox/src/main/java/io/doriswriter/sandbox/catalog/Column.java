package io.doriswriter.sandbox.catalog;

import io.doriswriter.sandbox.type.Cells;
import io.doriswriter.sandbox.type.DorisType;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param defaultValue the default's text, or null where none was declared
 * @param autoIncrementStart the first generated value, or null for an ordinary column
 * @param generatedAs the expression of a generated column, or null
 */
public record Column(
    String name,
    DorisType type,
    boolean nullable,
    @Nullable String defaultValue,
    Aggregation aggregation,
    @Nullable Long autoIncrementStart,
    @Nullable String generatedAs,
    String comment) {
  public static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";
  public static final String SEQUENCE = "__DORIS_SEQUENCE_COL__";

  static Column hidden(String name, DorisType type, @Nullable String defaultValue) {
    return new Column(
        name, type, defaultValue == null, defaultValue, Aggregation.NONE, null, null, "");
  }

  public Column named(String other) {
    return new Column(
        other, type, nullable, defaultValue, aggregation, autoIncrementStart, generatedAs, comment);
  }

  public boolean autoIncrement() {
    return autoIncrementStart != null;
  }

  public boolean defaultsToNow() {
    boolean temporal = type.kind() == DorisType.Kind.DATE || type.kind() == DorisType.Kind.DATETIME;
    return temporal && defaultValue != null && defaultValue.startsWith("CURRENT_");
  }

  /** Whether a row may leave this column out. */
  public boolean optional() {
    return nullable || defaultValue != null || autoIncrement();
  }

  /** The default as text to cast, at this time of day. */
  public @Nullable String defaultText(ZonedDateTime now) {
    if (defaultValue == null || !defaultsToNow()) {
      return defaultValue;
    }
    int scale =
        defaultValue.endsWith(")") ? defaultValue.charAt(defaultValue.length() - 2) - '0' : 0;
    return Cells.print(DorisType.of(DorisType.Kind.DATETIME, 0, scale), now.toLocalDateTime());
  }
}
