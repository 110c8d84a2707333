package io.doriswriter;

/** A way in which a JDBC reader alters the values of a column that is selected without a cast. */
public enum ReaderLimitation {
  /**
   * Each JDBC type is read with its usual getter, which does not fit TIME, BIT(n), MySQL's FLOAT,
   * or PostgreSQL's money and most of its arrays.
   */
  STANDARD_GETTERS,

  /** A timestamp keeps only its milliseconds. */
  MILLISECOND_TIMESTAMPS,

  /** A NULL boolean or BIT(1) becomes false. */
  NULL_BOOLEAN_AS_FALSE,

  /** A NULL YEAR becomes 0. */
  NULL_YEAR_AS_ZERO
}
