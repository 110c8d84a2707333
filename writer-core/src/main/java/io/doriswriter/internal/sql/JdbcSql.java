package io.doriswriter.internal.sql;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.schema.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** SQL over the FE's MySQL port, through whichever driver lies beside our jar. */
public final class JdbcSql implements Sql {
  private static final int TOO_MANY_USER_CONNECTIONS = 1203;

  private final Settings settings;

  public JdbcSql(Settings settings) {
    this.settings = settings;
  }

  @Override
  public List<Map<String, String>> query(String database, String statement) throws SqlFailure {
    return queryInSession(database, Collections.emptyList(), statement, QUERY_DEADLINE);
  }

  @Override
  public List<Map<String, String>> queryInSession(
      String database, List<String> setupStatements, String statement, Duration timeout)
      throws SqlFailure {
    try (Connection connection = connect(timeout);
        Statement session = connection.createStatement()) {
      for (String setupStatement : setupStatements) {
        session.execute(setupStatement);
      }
      try (ResultSet result = session.executeQuery(statement)) {
        return readRows(result);
      }
    } catch (SQLException e) {
      throw failure(statement, e);
    }
  }

  private static List<Map<String, String>> readRows(ResultSet result) throws SQLException {
    List<Map<String, String>> rows = new ArrayList<>();
    while (result.next()) {
      Map<String, String> row = new HashMap<>();
      for (int c = 1; c <= result.getMetaData().getColumnCount(); c++) {
        String cell = result.getString(c);
        if (cell != null) {
          row.put(result.getMetaData().getColumnLabel(c), cell);
        }
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void execute(String database, List<String> statements, Duration deadline)
      throws SqlFailure {
    if (statements.isEmpty()) {
      return;
    }
    String current = statements.get(0);
    try (Connection connection = connect(deadline);
        Statement session = connection.createStatement()) {
      session.setEscapeProcessing(false); // Braces are Doris's map literals.
      useIfNoneIsNamed(session, database);
      for (String statement : statements) {
        current = statement;
        session.execute(statement);
      }
    } catch (SQLException e) {
      throw failure(current, e);
    }
  }

  /** USE would not do: where it fails, the session stays in the URL's database. */
  @Override
  public Sql withoutDefaultDatabase() {
    String url = settings.get(Options.JDBC_URL).replaceFirst("^([^/]*//[^/?;]*/)[^?;]*", "$1");
    return new JdbcSql(settings.toBuilder().set(Options.JDBC_URL, url).build());
  }

  private static void useIfNoneIsNamed(Statement session, String database) throws SQLException {
    String named = session.getConnection().getCatalog();
    try {
      if (named == null || named.isEmpty()) {
        session.execute("USE " + TableName.quote(database));
      }
    } catch (SQLException e) {
      // Unknown database: the statements may be about to create it.
      if (e.getErrorCode() != 1049) {
        throw e;
      }
    }
  }

  private Connection connect(Duration deadline) throws SQLException {
    return Drivers.connect(
        settings.get(Options.JDBC_URL),
        settings.get(Options.USERNAME),
        settings.get(Options.PASSWORD),
        settings.get(Options.CONNECT_TIMEOUT),
        deadline);
  }

  private SqlFailure failure(String statement, SQLException e) {
    String description =
        String.format(
            "[%s] failed over JDBC. %s: %s",
            Excerpt.ofStatement(statement),
            new JdbcUrl(settings.get(Options.JDBC_URL)),
            e.getMessage());
    if (Drivers.UNUSABLE_URL_STATE.equals(e.getSQLState())) {
      return SqlFailure.createPermanent(SqlFailure.Kind.UNREACHABLE, description);
    }
    boolean unreachable =
        e.getSQLState() == null
            || e.getSQLState().startsWith("08")
            || e.getErrorCode() == TOO_MANY_USER_CONNECTIONS;
    return new SqlFailure(
        unreachable ? SqlFailure.Kind.UNREACHABLE : SqlFailure.Kind.REFUSED, description);
  }
}
