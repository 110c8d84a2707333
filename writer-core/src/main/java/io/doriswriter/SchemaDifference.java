package io.doriswriter;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way in which a Doris table differs from a source's {@link TableDefinition}. Immutable. */
public final class SchemaDifference {
  /** What differs. */
  public enum Kind {
    /** The table lacks a column of the source. */
    MISSING_COLUMN,
    /** The source lacks a column of the table. */
    EXTRA_COLUMN,
    /** The table's type has no time of day, or fewer digits of a second, than the source's. */
    TIME_PRECISION,
    /** The table's type does not hold every value of the source's, for any other reason. */
    TYPE,
    /** The source's column is nullable, and the table's is not. */
    NULLABILITY,
    /** The table's model or unique key does not match the source's keys. */
    KEY
  }

  /** What a load does while the difference remains. */
  public enum Impact {
    /** It rounds, truncates or omits values, or merges distinct rows. */
    DATA_LOSS,
    /** A value that does not fit makes its row bad, so nothing is lost unnoticed. */
    BAD_ROWS,
    /** Every value arrives, or the definition does not show that one would not. */
    NONE
  }

  private final Kind kind;
  private final Impact impact;
  private final String columnName;
  private final String description;
  private final String remedy;
  private final @Nullable ColumnChange columnChange;

  /** For this library's use; callers get instances from {@link SchemaComparison}. */
  public SchemaDifference(
      Kind kind,
      Impact impact,
      String columnName,
      String description,
      String remedy,
      @Nullable ColumnChange columnChange) {
    this.kind = kind;
    this.impact = impact;
    this.columnName = columnName;
    this.description = description;
    this.remedy = remedy;
    this.columnChange = columnChange;
  }

  /** Returns what differs. */
  public Kind getKind() {
    return kind;
  }

  /** Returns what a load does while the difference remains. */
  public Impact getImpact() {
    return impact;
  }

  /** Returns the column's name, or an empty string for {@link Kind#KEY}. */
  public String getColumnName() {
    return columnName;
  }

  /** Returns a sentence that names both sides of the difference. */
  public String getDescription() {
    return description;
  }

  /**
   * Returns an {@code ALTER TABLE} statement, or instructions where none removes the difference.
   */
  public String getRemedy() {
    return remedy;
  }

  /** Returns the remedy as input for {@link Tables#alter}, if it can be applied that way. */
  public Optional<ColumnChange> getColumnChange() {
    return Optional.ofNullable(columnChange);
  }

  @Override
  public String toString() {
    return description + ' ' + remedy;
  }
}
