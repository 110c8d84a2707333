package io.doriswriter.internal.schema;

import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One attempt to describe a table over one route. Its statements need only the LOAD privilege. */
final class SchemaQueries {
  private static final Pattern PROPERTY = Pattern.compile("(?m)^\"([^\"]+)\" = \"(.*)\",?$");

  private final Sql route;
  private final TableName table;
  private @Nullable List<Map<String, String>> indexColumns;

  SchemaQueries(Sql route, TableName table) {
    this.route = route;
    this.table = table;
  }

  TableSchema readSchema(Supplier<ServerVersion> serverVersion) throws SqlFailure {
    List<TableColumn> columns = readColumns();
    List<Map<String, String>> rows = readIndexColumns();
    TableSchema.Model model =
        TableSchema.Model.of(rows.isEmpty() ? "" : rows.get(0).getOrDefault("IndexKeysType", ""));
    return new TableSchema(
        model,
        columns,
        model == TableSchema.Model.UNIQUE ? readProperties() : Collections.emptyMap(),
        serverVersion);
  }

  List<TableColumn> readColumns() throws SqlFailure {
    List<TableColumn> columns = new ArrayList<>();
    for (Map<String, String> row : queryNonEmpty("DESC " + table.quoted())) {
      Map<String, String> described = new HashMap<>(row);
      // Doris 2.0 prints DECIMAL(9,s) and DECIMAL(p,0) without their arguments.
      if ("decimal".equalsIgnoreCase(row.get("Type"))) {
        described.put("Type", readDecimalType(row.getOrDefault("Field", "")));
      }
      columns.add(new TableColumn(described));
    }
    return columns;
  }

  private String readDecimalType(String columnName) throws SqlFailure {
    for (Map<String, String> row : readIndexColumns()) {
      ColumnType type = new ColumnType(row.getOrDefault("InternalType", ""));
      if (columnName.equals(row.get("Field")) && type.size(0) > 0) {
        return "decimal(" + type.size(0) + "," + type.scale() + ")";
      }
    }
    throw SqlFailure.createInvalidResult(
        "DESC gives no precision for the DECIMAL column " + columnName + ".");
  }

  /** The table's own columns come first, and then those of its rollups. */
  private List<Map<String, String>> readIndexColumns() throws SqlFailure {
    if (indexColumns == null) {
      indexColumns = route.query(table.database(), "DESC " + table.quoted() + " ALL");
    }
    return indexColumns;
  }

  private Map<String, String> readProperties() throws SqlFailure {
    String ddl =
        queryNonEmpty("SHOW CREATE TABLE " + table.quoted())
            .get(0)
            .getOrDefault("Create Table", "");
    Map<String, String> properties = new HashMap<>();
    // Comments and defaults can hold any text, but they precede this clause.
    Matcher property = PROPERTY.matcher(ddl.substring(ddl.lastIndexOf("\nPROPERTIES (") + 1));
    while (property.find()) {
      properties.put(property.group(1), property.group(2));
    }
    return properties;
  }

  ServerVersion readServerVersion() throws SqlFailure {
    // Unlike SELECT, this needs no BE and no compute group.
    return ServerVersion.parse(
        queryNonEmpty("SHOW VARIABLES LIKE 'version_comment'").get(0).getOrDefault("Value", ""));
  }

  private List<Map<String, String>> queryNonEmpty(String statement) throws SqlFailure {
    List<Map<String, String>> rows = route.query(table.database(), statement);
    if (rows.isEmpty()) {
      throw SqlFailure.createInvalidResult("[" + statement + "] returned no rows.");
    }
    return rows;
  }
}
