package io.doriswriter.sandbox.sql;

import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Store;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.type.DorisType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a translated query, and gives the result its Doris types back. */
record QueryRunner(Cluster cluster) {
  void run(String query, ResultSink sink) {
    cluster
        .store()
        .run(connection -> {
          try (Statement statement = connection.createStatement();
              ResultSet result = statement.executeQuery(query)) {
            ResultSetMetaData metadata = result.getMetaData();
            List<ResultSink.Heading> headings = new ArrayList<>();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
              headings.add(new ResultSink.Heading(metadata.getColumnLabel(i), type(metadata, i)));
            }
            sink.start(headings);
            while (result.next()) {
              Object[] row = new Object[headings.size()];
              for (int i = 0; i < row.length; i++) {
                row[i] = result.getObject(i + 1, headings.get(i).type().valueClass());
              }
              sink.row(row);
            }
          }
        });
  }

  /** Checks a query without running it, and counts its columns. */
  int width(String query) {
    try (Connection connection = cluster.store().connect();
        PreparedStatement statement = connection.prepareStatement(query)) {
      return statement.getMetaData().getColumnCount();
    } catch (SQLException e) {
      throw Store.failure(e);
    }
  }

  private DorisType type(ResultSetMetaData metadata, int column) throws SQLException {
    for (Table table : cluster.catalog().allTables()) {
      if (table.storageName().equals(metadata.getTableName(column))) {
        List<Column> columns = table.schema().columns();
        int index = TableSchema.indexOf(columns, metadata.getColumnName(column));
        if (index >= 0) {
          return columns.get(index).type();
        }
      }
    }
    return Store.typeOf(metadata, column);
  }
}
