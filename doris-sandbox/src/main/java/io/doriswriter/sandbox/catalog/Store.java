package io.doriswriter.sandbox.catalog;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.expr.Functions;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.type.DorisType.Kind;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.h2.jdbc.JdbcException;

/** The in-memory H2 database that holds the rows and evaluates expressions. */
public final class Store implements AutoCloseable {
  /** Work on a connection. */
  public interface Work {
    void run(Connection connection) throws SQLException;
  }

  // LEGACY lets booleans and numbers mix. A query cache would keep large results alive.
  private final String url =
      "jdbc:h2:mem:"
          + UUID.randomUUID()
          + ";MODE=LEGACY;CASE_INSENSITIVE_IDENTIFIERS=TRUE;QUERY_CACHE_SIZE=0;LOCK_TIMEOUT=60000;DB_CLOSE_ON_EXIT=FALSE";
  private final Connection keepAlive = connect();

  public Store() {
    for (Method function : Functions.class.getDeclaredMethods()) {
      if (Modifier.isPublic(function.getModifiers())) {
        execute(
            "CREATE ALIAS doris_%s DETERMINISTIC FOR '%s.%s'"
                .formatted(
                    function.getName().replaceAll("([A-Z])", "_$1"),
                    Functions.class.getName(),
                    function.getName()));
      }
    }
  }

  public Connection connect() {
    try {
      // Not through DriverManager, which would load every driver on the class path.
      return new org.h2.Driver().connect(url, null);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public void run(Work work) {
    try (Connection connection = connect()) {
      work.run(connection);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  void execute(String sql) {
    run(connection -> {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    });
  }

  /** The Doris type nearest to that of a computed column. */
  public static DorisType typeOf(ResultSetMetaData metadata, int column) throws SQLException {
    return switch (metadata.getColumnTypeName(column)) {
      case "BOOLEAN" -> DorisType.of(Kind.BOOLEAN);
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> DorisType.of(Kind.BIGINT);
      case "NUMERIC", "DECIMAL" ->
          DorisType.of(Kind.DECIMAL, 38, Math.min(38, metadata.getScale(column)));
      case "REAL" -> DorisType.of(Kind.FLOAT);
      case "DOUBLE PRECISION", "DECFLOAT" -> DorisType.of(Kind.DOUBLE);
      case "DATE" -> DorisType.of(Kind.DATE);
      case "TIMESTAMP" -> DorisType.of(Kind.DATETIME, 0, Math.min(6, metadata.getScale(column)));
      case "BINARY VARYING" -> DorisType.of(Kind.BITMAP);
      default -> DorisType.STRING;
    };
  }

  /** An H2 error, without the translated statement that the user never wrote. */
  public static DorisException failure(SQLException e) {
    String message =
        e instanceof JdbcException h2 ? h2.getOriginalMessage() : String.valueOf(e.getMessage());
    DorisException failure =
        DorisException.analysis(
            message.replaceFirst(
                "^Column \"(.*)\" not found", "Unknown column '$1' in 'table list'"));
    failure.initCause(e);
    return failure;
  }

  @Override
  public void close() {
    try {
      keepAlive.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
