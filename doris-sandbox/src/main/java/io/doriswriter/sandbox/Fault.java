package io.doriswriter.sandbox;

import java.time.Duration;

/**
 * One scripted misbehaviour of a server. The comments here describe it on a load: see {@link
 * Sandbox#onNextLoad}, and also {@link Sandbox#onNextCommit} and {@link Sandbox#onNextStatement}.
 *
 * @param kind what happens
 * @param pause the wait of {@link #delay}
 * @param httpCode the status code of {@link #http}
 * @param text the message, body or status of the faults that take one
 */
public record Fault(Kind kind, Duration pause, int httpCode, String text) {
  /** One for each constant and factory method of {@link Fault}. */
  public enum Kind {
    NONE,
    COMMIT_THEN_DISCONNECT,
    DISCONNECT_MID_BODY,
    COMMIT_THEN_FAIL,
    COMMIT_THEN_EVICT,
    COMMIT_THEN_HTTP,
    PUBLISH_TIMEOUT,
    HANG,
    STOP_READING,
    DELAY,
    FAIL,
    REFUSE,
    HTTP,
    STATUS
  }

  /** Behaves normally: holds a place in the script. */
  public static final Fault NONE = of(Kind.NONE, "");

  /** Commits (under two-phase commit, precommits), then drops the connection without a reply. */
  public static final Fault COMMIT_THEN_DISCONNECT = of(Kind.COMMIT_THEN_DISCONNECT, "");

  /**
   * As {@link #COMMIT_THEN_DISCONNECT}, and evicts every finished transaction, as in a busy
   * database.
   */
  public static final Fault COMMIT_THEN_EVICT = of(Kind.COMMIT_THEN_EVICT, "");

  /** Drops the connection after the first bytes of the body, and aborts the transaction. */
  public static final Fault DISCONNECT_MID_BODY = of(Kind.DISCONNECT_MID_BODY, "");

  /** Commits, then says {@code Fail}, as a backend does whose commit call timed out. */
  public static final Fault COMMIT_THEN_FAIL = of(Kind.COMMIT_THEN_FAIL, "");

  /** Commits and says {@code Publish Timeout}. The rows appear after the publish delay. */
  public static final Fault PUBLISH_TIMEOUT = of(Kind.PUBLISH_TIMEOUT, "");

  /** Reads the body and never answers. The transaction stays open until aborted or timed out. */
  public static final Fault HANG = of(Kind.HANG, "");

  /** Stalls after the first bytes of the body, until the transaction is aborted or times out. */
  public static final Fault STOP_READING = of(Kind.STOP_READING, "");

  /** Waits before the commit. */
  public static Fault delay(Duration pause) {
    return new Fault(Kind.DELAY, pause, 0, "");
  }

  /** Reads the body, aborts the transaction and says {@code Fail} with exactly this message. */
  public static Fault fail(String message) {
    return of(Kind.FAIL, message);
  }

  /** Says {@code Fail} with exactly this message before the body, taking no label. */
  public static Fault refuse(String message) {
    return of(Kind.REFUSE, message);
  }

  /** Reads the body and sends this reply, as a proxy might. Nothing is loaded. */
  public static Fault http(int code, String body) {
    return new Fault(Kind.HTTP, Duration.ZERO, code, body);
  }

  /** Commits (under two-phase commit, precommits), then sends this reply, as a gateway might. */
  public static Fault commitThenHttp(int code, String body) {
    return new Fault(Kind.COMMIT_THEN_HTTP, Duration.ZERO, code, body);
  }

  /** Reads the body, aborts the transaction and replies with this {@code Status}. */
  public static Fault status(String unknownStatus) {
    return of(Kind.STATUS, unknownStatus);
  }

  private static Fault of(Kind kind, String text) {
    return new Fault(kind, Duration.ZERO, 0, text);
  }
}
