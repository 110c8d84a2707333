package io.doriswriter.internal.create;

import io.doriswriter.TableDefinition;
import io.doriswriter.TableDefinition.Column;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** The DDL for a definition. */
public final class CreateStatement {
  private final TableName table;
  private final TableDefinition definition;
  private final List<Column> key = new ArrayList<>();
  private final boolean unique;

  public CreateStatement(TableName table, TableDefinition definition) {
    this.table = table;
    this.definition = definition;
    List<String> names = definition.columnNames();
    definition.primaryKey().forEach(name -> key.add(definition.columns().get(names.indexOf(name))));
    this.unique =
        !key.isEmpty()
            && key.stream()
                .allMatch(column -> DorisTypes.canBeKey(DorisTypes.inPrimaryKey(column.type())));
    if (!unique) {
      key.clear();
      definition.columns().stream()
          .filter(column -> DorisTypes.canBeKey(column.type()))
          .findFirst()
          .ifPresent(key::add);
    }
  }

  /** Whether a row that is loaded again replaces itself. */
  public boolean isUnique() {
    return unique;
  }

  public static String ofDatabase(String database) {
    return "CREATE DATABASE IF NOT EXISTS " + TableName.quote(database);
  }

  /** Without {@code replicas}, the database's or the cluster's default holds. */
  public String text(OptionalInt replicas) {
    List<String> columns = new ArrayList<>();
    key.forEach(column -> columns.add(declare(column, DorisTypes.inPrimaryKey(column.type()))));
    definition.columns().stream()
        .filter(column -> !key.contains(column))
        .forEach(column -> columns.add(declare(column, column.type())));
    String keyNames =
        key.stream()
            .map(column -> TableName.quote(column.name()))
            .collect(Collectors.joining(", ", "(", ")"));

    List<String> properties = new ArrayList<>();
    replicas.ifPresent(count -> properties.add("\"replication_num\" = \"" + count + '"'));
    if (unique) { // The default only from Doris 2.1.
      properties.add("\"enable_unique_key_merge_on_write\" = \"true\"");
    } else if (key.isEmpty()) {
      properties.add("\"enable_duplicate_without_keys_by_default\" = \"true\"");
    }
    return "CREATE TABLE IF NOT EXISTS "
        + table.quoted()
        + " (\n  "
        + String.join(",\n  ", columns)
        + "\n)"
        + (key.isEmpty() ? "" : (unique ? " UNIQUE KEY" : " DUPLICATE KEY") + keyNames)
        + SqlText.commentInCreate(tableComment(definition))
        + "\nDISTRIBUTED BY "
        + (unique ? "HASH" + keyNames : "RANDOM")
        + " BUCKETS AUTO"
        + (properties.isEmpty() ? "" : "\nPROPERTIES (" + String.join(", ", properties) + ")");
  }

  /** Doris 2.1 could not copy the table for staging if its own comment held one of these. */
  static String tableComment(TableDefinition definition) {
    return definition.comment().replace('\'', '’').replace('\\', '＼');
  }

  static String declare(Column column, String type) {
    return TableName.quote(column.name())
        + ' '
        + type
        + (column.isNullable() ? " NULL" : " NOT NULL")
        + SqlText.commentInCreate(column.comment());
  }
}
