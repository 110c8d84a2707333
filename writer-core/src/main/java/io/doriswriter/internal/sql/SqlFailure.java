package io.doriswriter.internal.sql;

import io.doriswriter.internal.Excerpt;
import java.util.regex.Pattern;

/** SQL did not run, or did not answer. */
public final class SqlFailure extends Exception {
  private static final long serialVersionUID = 1L;
  private static final Pattern MISSING =
      Pattern.compile("(?i)unknown (table|database)|does not exist");

  /** With no database to open its session in, a statement cannot resolve a bare table name. */
  private static final Pattern NO_DATABASE =
      Pattern.compile("(?i)unknown database|database \\S+ does not exist|no database selected");

  /** What the caller can do about it. */
  public enum Kind {
    /** Doris did not answer; it may later. */
    UNREACHABLE,
    /** This route does not run SQL for this user; another may. */
    UNAVAILABLE,
    /** Doris said no to the login or the statement. */
    REFUSED
  }

  private final Kind kind;
  private final boolean permanent;

  SqlFailure(Kind kind, String description) {
    this(kind, description, kind == Kind.REFUSED);
  }

  private SqlFailure(Kind kind, String description, boolean permanent) {
    super(Excerpt.of(description));
    this.kind = kind;
    this.permanent = permanent;
  }

  /** A failure that recurs until the job's or the cluster's configuration changes. */
  static SqlFailure createPermanent(Kind kind, String description) {
    return new SqlFailure(kind, description, true);
  }

  /** A response that cannot be the statement's result. */
  public static SqlFailure createInvalidResult(String description) {
    return new SqlFailure(Kind.UNAVAILABLE, description);
  }

  /** The failure of both routes, which is permanent only if each is. */
  SqlFailure combineWith(SqlFailure other, Kind combinedKind) {
    return new SqlFailure(
        combinedKind,
        describe() + " " + other.describe(),
        combinedKind == Kind.REFUSED || (permanent && other.permanent));
  }

  /** Whether a retry is certain to fail. */
  public boolean isPermanent() {
    return permanent;
  }

  public Kind kind() {
    return kind;
  }

  public String describe() {
    return String.valueOf(getMessage());
  }

  /** Whether the table, or its database, does not exist. */
  public boolean isMissing() {
    return saysMissing(describe());
  }

  static boolean saysMissing(String words) {
    return MISSING.matcher(words).find();
  }

  public boolean lacksDatabase() {
    return NO_DATABASE.matcher(describe()).find();
  }
}
