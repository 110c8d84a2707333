package io.doriswriter.internal.sql;

import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.schema.SqlText;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a route that runs SQL. The JDBC URL may be a guess, and its driver may be missing. */
public final class SqlRoutes {
  /** A statement runs in some database, and this one always exists. */
  public static final String ANY_DATABASE = "information_schema";

  /** Doris 2 refuses names outside ASCII in a session without this. */
  public static final String ALLOW_UNICODE = "SET enable_unicode_name_support = true";

  private static final Logger LOG = LoggerFactory.getLogger(SqlRoutes.class);

  /** Work that is safe to do again from its start. */
  public interface Attempt<T> {
    T run() throws SqlFailure;
  }

  /** Read-only statements, which may run on either route. */
  public interface Query<T> {
    T run(Sql route) throws SqlFailure;
  }

  private final Sql http;
  private final @Nullable Sql jdbc;
  private final RetryPolicy retries;

  public SqlRoutes(Sql http, @Nullable Sql jdbc, RetryPolicy retries) {
    this.http = http;
    this.jdbc = jdbc;
    this.retries = retries;
  }

  /** HTTP if it runs SQL, since loads need that port anyway. */
  public Sql any() throws SqlFailure {
    return first(http, jdbc, SqlFailure.Kind.UNAVAILABLE);
  }

  /** JDBC if it answers: only there do statements share a session, and may be of any kind. */
  public Sql withSession() throws SqlFailure {
    return jdbc == null ? any() : first(jdbc, http, SqlFailure.Kind.UNREACHABLE);
  }

  public static boolean hasSession(Sql route) {
    return !(route instanceof HttpSql);
  }

  /** The statement, after the setting that its names need if the route can keep one. */
  public static List<String> allowingNames(String statement, Sql route) {
    return SqlText.hasUnicodeNames(statement) && hasSession(route)
        ? Arrays.asList(ALLOW_UNICODE, statement)
        : Collections.singletonList(statement);
  }

  /** Retries while no FE responds. */
  public <T> T retrying(Attempt<T> attempt) throws SqlFailure {
    return retryWhile(failure -> failure.kind() == SqlFailure.Kind.UNREACHABLE, attempt);
  }

  /** Runs {@code query} over HTTP and, after a failure that {@code fallsBack} accepts, JDBC. */
  public <T> T queryWithFallback(Query<T> query, Predicate<SqlFailure> fallsBack)
      throws SqlFailure {
    try {
      return query.run(http);
    } catch (SqlFailure overHttp) {
      if (jdbc == null || !fallsBack.test(overHttp)) {
        throw overHttp;
      }
      try {
        return query.run(jdbc);
      } catch (SqlFailure overJdbc) {
        // The JDBC URL may be a guess, so its rejection is final only if HTTP cannot recover.
        boolean rejected =
            overJdbc.kind() == SqlFailure.Kind.REFUSED
                && (overHttp.isPermanent() || overJdbc.isMissing());
        throw rejected ? overJdbc : overHttp.combineWith(overJdbc, overHttp.kind());
      }
    }
  }

  /** Retries after each failure that is not permanent and that {@code isRetryable} accepts. */
  public <T> T retryWhile(Predicate<SqlFailure> isRetryable, Attempt<T> attempt) throws SqlFailure {
    for (int failures = 1; ; failures++) {
      try {
        return attempt.run();
      } catch (SqlFailure e) {
        if (e.isPermanent() || !isRetryable.test(e) || !retries.allows(failures)) {
          throw e;
        }
        Duration pause = retries.pause(failures);
        LOG.warn("{} Trying again in {} ms.", e.describe(), pause.toMillis());
        RetryPolicy.sleep(pause);
      }
    }
  }

  private static Sql first(Sql preferred, @Nullable Sql other, SqlFailure.Kind closed)
      throws SqlFailure {
    try {
      return other == null ? preferred : probed(preferred);
    } catch (SqlFailure e) {
      if (other == null || e.kind() != closed) {
        throw e;
      }
      try {
        return probed(other);
      } catch (SqlFailure also) {
        throw also.combineWith(
            e, also.kind() == SqlFailure.Kind.REFUSED ? also.kind() : SqlFailure.Kind.UNREACHABLE);
      }
    }
  }

  /** A real statement's failure would not tell whether the route or the statement is at fault. */
  private static Sql probed(Sql route) throws SqlFailure {
    route.query(ANY_DATABASE, "SHOW DATABASES");
    return route;
  }
}
