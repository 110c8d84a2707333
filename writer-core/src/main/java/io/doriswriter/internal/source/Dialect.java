package io.doriswriter.internal.source;

import io.doriswriter.DorisException;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The catalog, types and quoting of one kind of source, on one connection. */
public abstract class Dialect {
  final Connection connection;

  Dialect(Connection connection) {
    this.connection = connection;
  }

  public static Dialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    if (product.equals("MySQL") || product.equals("MariaDB")) {
      return new MySqlDialect(connection);
    }
    if (product.equals("PostgreSQL")) {
      return new PostgresDialect(connection);
    }
    throw new DorisException(
        "Tables can be created from MySQL, MariaDB and PostgreSQL, but the source is " + product);
  }

  public abstract String quote(String name);

  /** The tables of the connection's database or schema, without views, each as a plain name. */
  public abstract List<String> tableNames() throws SQLException;

  /** {@code table} is SQL: the server resolves it, just as it will for the reader. */
  public abstract SourceTable table(String table) throws SQLException;

  /** For a result column that is not simply a column of the table. */
  abstract Mapping mapping(ResultSetMetaData result, int column) throws SQLException;

  /** For the same column, the mapping that tells whether a reader alters it. */
  Mapping getReadMapping(ResultSetMetaData result, int column) throws SQLException {
    return mapping(result, column);
  }

  /** The ways in which users cast a column to text. */
  abstract List<String> textCasts(String quotedColumn);

  /** A word or quoted name of SQL, spelled so that it equals the other spellings of that name. */
  abstract String canonical(String token);
}
