package io.doriswriter.internal.sql;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A way to run SQL on an FE. */
public interface Sql {
  /** The deadline of a question that the FE answers from memory. */
  Duration QUERY_DEADLINE = Duration.ofSeconds(30);

  /** The deadline of a user's statement: Doris's own default for INSERT. */
  Duration STATEMENT_DEADLINE = Duration.ofHours(4);

  /** Returns rows by column name, without their NULL cells. */
  List<Map<String, String>> query(String database, String statement) throws SqlFailure;

  /** The same, after {@code setupStatements} in one session. Only JDBC has sessions. */
  default List<Map<String, String>> queryInSession(
      String database, List<String> setupStatements, String statement, Duration timeout)
      throws SqlFailure {
    throw new UnsupportedOperationException("This route has no sessions.");
  }

  /** Runs each statement at most once, and stops at the first failure. */
  void execute(String database, List<String> statements, Duration deadline) throws SqlFailure;

  /** The same, with time for a statement that moves data. */
  default void execute(String database, List<String> statements) throws SqlFailure {
    execute(database, statements, STATEMENT_DEADLINE);
  }

  /** This route, but with bare names always looked up in the database that a call gives. */
  default Sql withoutDefaultDatabase() {
    return this;
  }
}
