package io.doriswriter.harness.database;

import io.doriswriter.harness.data.Column;
import io.doriswriter.harness.data.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates and fills a source table over JDBC. */
final class TableLoader {
  private static final int BATCH_SIZE = 5_000;

  private TableLoader() {}

  /** Creates {@code table} with its MySQL column types, and inserts its rows. */
  static void loadTable(Connection connection, Table table) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
              .formatted(
                  table.name(),
                  table.list(column -> column.name() + " " + column.mysqlType()),
                  table.key()));
    }
    String insert =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(table.name(), table.list(Column::name), table.list(column -> "?"));
    try (PreparedStatement statement = connection.prepareStatement(insert)) {
      Iterator<List<@Nullable Object>> rows = table.rows().iterator();
      for (long rowCount = 1; rows.hasNext(); rowCount++) {
        List<@Nullable Object> row = rows.next();
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
        if (rowCount % BATCH_SIZE == 0 || !rows.hasNext()) {
          statement.executeBatch();
        }
      }
    }
  }
}
