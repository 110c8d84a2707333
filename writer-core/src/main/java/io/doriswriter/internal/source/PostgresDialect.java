package io.doriswriter.internal.source;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** PostgreSQL 10 and later. */
final class PostgresDialect extends Dialect {
  /** A partition's rows are read through its parent. */
  private static final String TABLES =
      "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT relispartition"
          + " ORDER BY relname";

  private static final String COLUMNS =
      "SELECT attname, attnotnull, col_description(attrelid, attnum) FROM pg_attribute"
          + " WHERE attrelid = CAST(? AS regclass) AND attnum > 0 AND NOT attisdropped"
          + " ORDER BY attnum";

  /** A parent's key does not cover the rows of tables that inherit from it. */
  private static final String KEY =
      "SELECT attname FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid"
          + " JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)"
          + " WHERE conrelid = CAST(? AS regclass) AND contype = 'p'"
          + " AND NOT (relkind = 'r' AND relhassubclass) ORDER BY array_position(conkey, attnum)";

  /** Rows of an index's id and one of its columns. Partial and expression indexes are left out. */
  private static final String UNIQUE_INDEXES =
      "SELECT indexrelid, attname FROM pg_index JOIN pg_class c ON c.oid = indrelid"
          + " JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)"
          + " WHERE indrelid = CAST(? AS regclass) AND indisunique AND indisvalid"
          + " AND indpred IS NULL AND indexprs IS NULL"
          + " AND NOT (relkind = 'r' AND relhassubclass) ORDER BY indexrelid, attnum";

  private static final String COMMENT =
      "SELECT COALESCE(obj_description(CAST(? AS regclass), 'pg_class'), '')";

  PostgresDialect(Connection connection) {
    super(connection);
  }

  @Override
  public String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public List<String> tableNames() throws SQLException {
    return Rows.texts(connection, TABLES);
  }

  @Override
  public SourceTable table(String table) throws SQLException {
    // A result, unlike the catalog, gives a domain's base type.
    List<Mapping> mappings =
        Rows.result(
            connection,
            "SELECT * FROM " + table + " LIMIT 0",
            result -> {
              List<Mapping> all = new ArrayList<>();
              for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                all.add(mapping(result.getMetaData(), i));
              }
              return all;
            });
    List<SourceColumn> columns =
        Rows.each(
            connection,
            COLUMNS,
            row ->
                new SourceColumn(
                    row.getString(1),
                    mappings.get(row.getRow() - 1),
                    !row.getBoolean(2),
                    row.getString(3)),
            table);
    return new SourceTable(
        this,
        columns,
        Rows.texts(connection, KEY, table),
        Rows.each(
            connection,
            UNIQUE_INDEXES,
            row -> new String[] {row.getString(1), row.getString(2)},
            table),
        Rows.texts(connection, COMMENT, table).get(0));
  }

  @Override
  Mapping mapping(ResultSetMetaData result, int column) throws SQLException {
    return result.getColumnType(column) == java.sql.Types.ARRAY
        ? PostgresTypes.mapArray(result.getColumnTypeName(column))
        : PostgresTypes.map(
            result.getColumnTypeName(column), result.getPrecision(column), result.getScale(column));
  }

  @Override
  List<String> textCasts(String column) {
    return Arrays.asList(
        "CAST(" + column + " AS text)",
        "CAST(" + column + " AS varchar)",
        column + "::text",
        column + "::varchar");
  }

  @Override
  String canonical(String token) {
    return token.length() > 1 && token.startsWith("\"")
        ? token.substring(1, token.length() - 1).replace("\"\"", "\"")
        : token.toLowerCase(Locale.ROOT);
  }
}
