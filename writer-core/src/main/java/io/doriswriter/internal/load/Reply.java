package io.doriswriter.internal.load;

import io.doriswriter.internal.http.Response;
import java.time.Duration;
import java.util.Objects;

/** What an answer to a load or a commit means. Made only by {@link Replies}. */
public final class Reply {
  /** The meanings, each of which calls for a different next step. */
  enum Kind {
    /** A load is visible, or under two phases precommitted. To a commit: visible. */
    DONE,
    /** Committed, and visible later. */
    COMMITTED,
    /** An earlier transaction under this label is still open. */
    LABEL_OPEN,
    /** An earlier transaction under this label has committed. */
    LABEL_COMMITTED,
    /** The load did not run under our label, so no label protects a retry. */
    LABEL_MISMATCH,
    /** The transaction to be committed was aborted. */
    ABORTED,
    /** Doris does not know the transaction to be committed. */
    FORGOTTEN,
    /** Cloud mode has no two-phase commit for this table. */
    NO_TWO_PHASE,
    /** Too many versions or transactions: fewer and larger loads would help. */
    TOO_FREQUENT,
    /** Short of memory: fewer loads would help. */
    OVERLOADED,
    /** A smaller batch may pass. */
    TOO_LARGE,
    /** Doris filtered more rows than it was allowed to. */
    BAD_ROWS,
    /** The same request would fail again. */
    REFUSED,
    /** Anything else, silence included. The same request may pass later. */
    FAILED
  }

  private final Kind kind;
  private final Response response;
  private final boolean bodySent;
  private final long transaction;

  Reply(Kind kind, Response response, boolean bodySent, long transaction) {
    this.kind = kind;
    this.response = response;
    this.bodySent = bodySent;
    this.transaction = transaction;
  }

  Kind kind() {
    return kind;
  }

  Response response() {
    return response;
  }

  boolean bodySent() {
    return bodySent;
  }

  /**
   * Of this attempt alone. Any other failure may follow a commit: Doris's commit call can time out,
   * and a gateway can replace Doris's response.
   */
  boolean provesNothingCommitted() {
    return !bodySent
        || (response.json().get("Status").is("Fail")
            && (kind == Kind.BAD_ROWS || kind == Kind.TOO_LARGE || kind == Kind.TOO_FREQUENT));
  }

  /** Not positive if the answer names none. */
  long transaction() {
    return transaction;
  }

  long totalRows() {
    return number("NumberTotalRows");
  }

  long loadedRows() {
    return number("NumberLoadedRows");
  }

  long filteredRows() {
    return number("NumberFilteredRows");
  }

  long unselectedRows() {
    return number("NumberUnselectedRows");
  }

  /** Of a load in one phase: what Doris took once it had the rows. */
  Duration commitTime() {
    return Duration.ofMillis(Math.max(0, number("CommitAndPublishTimeMs")));
  }

  private long number(String field) {
    return Replies.number(response, field);
  }

  /** Empty if there is none. */
  public String errorUrl() {
    return Objects.toString(response.json().get("ErrorURL").text(), "");
  }

  String describe() {
    return response.describe();
  }
}
