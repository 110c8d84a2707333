package io.doriswriter.internal.source;

import io.doriswriter.internal.schema.TableName;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** MySQL and MariaDB. */
final class MySqlDialect extends Dialect {
  private static final int MAX_SCALE = 30;

  MySqlDialect(Connection connection) {
    super(connection);
  }

  @Override
  public String quote(String name) {
    return TableName.quote(name);
  }

  @Override
  public List<String> tableNames() throws SQLException {
    return Rows.texts(
        connection, "SHOW FULL TABLES WHERE Table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')");
  }

  @Override
  public SourceTable table(String table) throws SQLException {
    List<SourceColumn> columns =
        Rows.each(
            connection,
            "SHOW FULL COLUMNS FROM " + table,
            row ->
                new SourceColumn(
                    row.getString("Field"),
                    MySqlTypes.map(row.getString("Type"), "" + row.getString("Collation")),
                    row.getString("Null").equals("YES"),
                    row.getString("Comment")));
    List<String> key =
        Rows.each(
            connection,
            "SHOW KEYS FROM " + table + " WHERE Key_name = 'PRIMARY'",
            row -> row.getString("Column_name"));
    List<String[]> uniqueIndexes =
        Rows.each(
            connection,
            "SHOW KEYS FROM " + table + " WHERE Non_unique = 0",
            // A functional index part has no column name.
            row -> new String[] {row.getString("Key_name"), "" + row.getString("Column_name")});
    return new SourceTable(this, columns, key, uniqueIndexes, comment(table));
  }

  private String comment(String table) throws SQLException {
    String[] resolved =
        Rows.result(
            connection,
            "SELECT * FROM " + table + " LIMIT 0",
            result ->
                new String[] {
                  result.getMetaData().getCatalogName(1), result.getMetaData().getTableName(1)
                });
    return String.join(
        "",
        Rows.texts(
            connection,
            "SELECT TABLE_COMMENT FROM information_schema.TABLES"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TABLE_TYPE <> 'VIEW'",
            resolved));
  }

  @Override
  Mapping mapping(ResultSetMetaData result, int column) throws SQLException {
    String name = getTypeName(result, column);
    // The driver gives a time's width, not its digits, and by default calls TINYINT(1) a BIT.
    int size =
        name.contains("time")
            ? 6
            : name.equals("bit") ? 64 : Math.max(0, result.getPrecision(column));
    String sign = result.getColumnTypeName(column).substring(name.length());
    return MySqlTypes.map(name + "(" + size + "," + result.getScale(column) + ")" + sign, "");
  }

  /** Goes by the result's widths, which {@link #mapping} does not trust to size a column. */
  @Override
  Mapping getReadMapping(ResultSetMetaData result, int column) throws SQLException {
    String name = getTypeName(result, column);
    int width = result.getPrecision(column);
    switch (name) {
      case "datetime":
      case "timestamp":
        int digits = width - "0000-00-00 00:00:00.".length();
        return MySqlTypes.map(name + "(" + Math.max(0, Math.min(digits, 6)) + ")", "");
      case "bit":
        return MySqlTypes.map("bit(" + width + ")", "");
      case "float": // Only FLOAT(m,d) has a scale of its own.
        int scale = result.getScale(column);
        return scale > 0 && scale <= MAX_SCALE ? mapping(result, column) : MySqlTypes.map(name, "");
      default:
        return mapping(result, column);
    }
  }

  private static String getTypeName(ResultSetMetaData result, int column) throws SQLException {
    return result.getColumnTypeName(column).toLowerCase(Locale.ROOT).split(" ", 2)[0];
  }

  @Override
  List<String> textCasts(String column) {
    return Arrays.asList("CAST(" + column + " AS CHAR)", "CONVERT(" + column + ", CHAR)");
  }

  @Override
  String canonical(String token) {
    return TableName.unquote(token).toLowerCase(Locale.ROOT);
  }
}
