package io.doriswriter.sandbox;

import static java.util.Objects.requireNonNull;

/** A request that the sandbox refused, in the words that Doris uses. */
public final class DorisException extends RuntimeException {
  private static final String FRONTEND_PREFIX = "errCode = 2, detailMessage = ";
  private static final int UNKNOWN_ERROR = 1105;

  private final String status;
  private final int errorNumber;

  private DorisException(String status, int errorNumber, String message) {
    super(message);
    this.status = status;
    this.errorNumber = errorNumber;
  }

  /** An error that the frontend raises while it analyses a statement or plans a load. */
  public static DorisException analysis(String detail) {
    return analysis(UNKNOWN_ERROR, detail);
  }

  /** An analysis error that has a MySQL error number of its own. */
  public static DorisException analysis(int errorNumber, String detail) {
    return new DorisException("ANALYSIS_ERROR", errorNumber, FRONTEND_PREFIX + detail);
  }

  /** A missing database or table. The status depends on the call that missed it. */
  public static DorisException notFound(String status, String detail) {
    return of(status, "errCode = 7, detailMessage = " + detail);
  }

  /** An error whose message is used as it stands. */
  public static DorisException of(String status, String message) {
    return new DorisException(status, UNKNOWN_ERROR, message);
  }

  /** Something that Doris may well accept, but that the sandbox does not model. */
  public static DorisException unsupported(String what) {
    return analysis("The sandbox does not support " + what);
  }

  /** For SQL that has overflowed the stack. */
  public static DorisException tooDeep() {
    return unsupported("an expression this long or deep");
  }

  /**
   * Doris's name for the kind of error, such as {@code ANALYSIS_ERROR}. The storage layer's errors
   * go by number, such as {@code E-217}.
   */
  public String status() {
    return status;
  }

  /** The error number on the MySQL protocol. */
  public int errorNumber() {
    return errorNumber;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
