package io.doriswriter.internal.source;

import io.doriswriter.ReaderLimitation;
import io.doriswriter.TableDefinition;
import io.doriswriter.internal.schema.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what a reader selects into a table's definition. */
public final class Selection {
  /** The suffix of a key column that the reader does not select, so that it matches no column. */
  public static final String NOT_SELECTED = " (not selected)";

  private static final Logger LOG = LoggerFactory.getLogger(Selection.class);
  private static final int MYSQL_DUPLICATE_NAME = 1060;
  private static final int MYSQL_BAD_NAME = 1166;

  private final Connection connection;
  private final Dialect dialect;
  private final Set<ReaderLimitation> limitations;
  private final TableDefinition.Builder definition = TableDefinition.builder();
  private final Map<String, String> alteredColumns = new LinkedHashMap<>();

  /** An instance describes one table or query. */
  public Selection(Connection connection, Set<ReaderLimitation> limitations) throws SQLException {
    this.connection = connection;
    this.dialect = Dialect.of(connection);
    this.limitations = limitations;
  }

  public TableDefinition getDefinition() {
    return definition.build();
  }

  public Map<String, String> getAlteredColumns() {
    return alteredColumns;
  }

  public Selection readQuery(String query) throws SQLException {
    String bare = query.replaceFirst("[;\\s]+$", "");
    try {
      return Rows.result(
          connection, "SELECT * FROM (\n" + bare + "\n) q LIMIT 0", this::addResultColumns);
    } catch (SQLException e) {
      if (e.getErrorCode() != MYSQL_DUPLICATE_NAME && e.getErrorCode() != MYSQL_BAD_NAME) {
        throw e;
      }
    }
    // MySQL holds a subquery's labels to the rules for columns, so this one has to be run.
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(1);
      try (ResultSet result = statement.executeQuery(bare)) {
        return addResultColumns(result);
      }
    }
  }

  private Selection addResultColumns(ResultSet result) throws SQLException {
    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
      addResultColumn(result.getMetaData(), i);
    }
    return this;
  }

  private void addResultColumn(ResultSetMetaData result, int index) throws SQLException {
    String label = result.getColumnLabel(index);
    String type = dialect.mapping(result, index).dorisType();
    definition.column(label, type, "");
    if (type.startsWith("DATETIME")) {
      definition.markPrecisionUnknown();
    }
    Mapping mapping = dialect.getReadMapping(result, index);
    if (mapping.isAlteredBy(
        limitations, result.isNullable(index) != ResultSetMetaData.columnNoNulls)) {
      alteredColumns.put(label, mapping.exact(dialect.quote(label)));
    }
  }

  public Selection readTable(String table, List<String> selected) throws SQLException {
    String list = String.join(", ", selected);
    String query = "SELECT " + list + " FROM " + table;
    if (!SelectItem.isName(table, dialect)) {
      return readQuery(query);
    }
    SourceTable source = dialect.table(table);
    List<String> items = SqlText.split(list, ',', "([", ")]");
    return Rows.result(
        connection,
        query + " LIMIT 0",
        result -> addTableColumns(table, source, items, result.getMetaData()));
  }

  private Selection addTableColumns(
      String table, SourceTable source, List<String> items, ResultSetMetaData result)
      throws SQLException {
    definition.comment(source.comment);
    List<String> expanded = expandStar(items, result, dialect);
    // From a column of the source to the result column that has its exact values, or uses it.
    Map<String, String> exactNames = new HashMap<>();
    Map<String, String> derivedNames = new HashMap<>();
    for (int i = 1; i <= result.getColumnCount(); i++) {
      String sql = expanded.size() == result.getColumnCount() ? expanded.get(i - 1) : "";
      SelectItem item = SelectItem.parse(sql, source);
      String name = item == null || item.hasAlias ? result.getColumnLabel(i) : item.column.name;
      source.uniqueKeys.stream()
          .flatMap(List::stream)
          .filter(column -> SelectItem.usesColumn(sql, column, dialect))
          .forEach(column -> derivedNames.putIfAbsent(column, name));
      if (item == null) {
        addResultColumn(result, i);
        continue;
      }
      SourceColumn column = item.column;
      if (column.nullable) {
        definition.column(name, column.mapping.dorisType(), column.comment);
      } else {
        definition.notNullColumn(name, column.mapping.dorisType(), column.comment);
      }
      if (item.isPlain && column.mapping.isAlteredBy(limitations, column.nullable)) {
        alteredColumns.put(name, column.mapping.exact(dialect.quote(column.name)));
      } else {
        exactNames.putIfAbsent(column.name, name);
      }
    }
    if (exactNames.keySet().containsAll(source.primaryKey)) {
      definition.primaryKey(
          source.primaryKey.stream().map(exactNames::get).collect(Collectors.toList()));
    } else {
      LOG.warn(
          "The primary key {} of {} is not selected in full, or not exactly, so it cannot be a"
              + " unique key: rows would replace each other.",
          source.primaryKey,
          table);
    }
    derivedNames.putAll(exactNames);
    for (List<String> key : source.uniqueKeys) {
      definition.addUniqueKey(
          key.stream()
              .map(column -> derivedNames.getOrDefault(column, column + NOT_SELECTED))
              .collect(Collectors.toList()));
    }
    return this;
  }

  /** By the result's labels, since a star leaves MySQL's invisible columns out. */
  private static List<String> expandStar(
      List<String> items, ResultSetMetaData result, Dialect dialect) throws SQLException {
    List<String> expanded = new ArrayList<>(items);
    int star = expanded.indexOf("*");
    if (star >= 0) {
      expanded.remove(star);
      for (int i = star; expanded.size() < result.getColumnCount(); i++) {
        expanded.add(i, dialect.quote(result.getColumnLabel(i + 1)));
      }
    }
    return expanded;
  }
}
