package com.alibaba.datax.common.util;

/** A part of the job file. */
public class Configuration {
  public static native Configuration newDefault();

  public native Object set(String path, Object value);

  public native String getString(String path);

  public native Object getInternal();
}
