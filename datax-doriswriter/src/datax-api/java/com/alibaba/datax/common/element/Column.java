package com.alibaba.datax.common.element;

/** One value of a record. */
public abstract class Column {
  /** Null for SQL NULL. */
  public native Object getRawData();

  /** Null for SQL NULL. */
  public native String asString();
}
