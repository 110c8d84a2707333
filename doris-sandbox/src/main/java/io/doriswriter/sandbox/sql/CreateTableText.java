package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.catalog.Aggregation;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Partitioning;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.type.Cells;
import java.util.List;
import java.util.stream.Stream;

/** The statement that SHOW CREATE TABLE prints. */
final class CreateTableText {
  private CreateTableText() {}

  static String of(Table table) {
    TableSchema schema = table.schema();
    String keys =
        schema.columns().stream()
            .limit(schema.keyCount())
            .map(column -> "`" + column.name() + "`")
            .collect(joining(", "));
    return Stream.of(
            "CREATE TABLE `" + table.name() + "` (",
            schema.columns().stream().map(CreateTableText::definition).collect(joining(",\n")),
            ") ENGINE=OLAP",
            keys.isEmpty() ? "" : schema.model() + " KEY(" + keys + ")",
            schema.comment().isEmpty()
                ? ""
                : "COMMENT '" + escape(schema.comment()).replace("'", "\\'") + "'",
            partitioning(schema),
            schema.distribution(),
            schema.properties().entrySet().stream()
                .map(property -> quote(property.getKey()) + " = " + quote(property.getValue()))
                .collect(joining(",\n", "PROPERTIES (\n", "\n);")))
        .filter(line -> !line.isEmpty())
        .collect(joining("\n"));
  }

  private static String definition(Column column) {
    String defaultValue = column.defaultValue();
    return "  `"
        + column.name()
        + "` "
        + column.type()
        + (column.generatedAs() == null ? "" : " AS " + column.generatedAs())
        + (column.aggregation() == Aggregation.NONE ? "" : " " + column.aggregation())
        + (column.nullable() ? " NULL" : " NOT NULL")
        + (column.autoIncrement() ? " AUTO_INCREMENT(" + column.autoIncrementStart() + ")" : "")
        + (defaultValue == null
            ? ""
            : " DEFAULT " + (column.defaultsToNow() ? defaultValue : quote(defaultValue)))
        + (column.comment().isEmpty() ? "" : " COMMENT " + quote(column.comment()));
  }

  private static String partitioning(TableSchema schema) {
    Partitioning partitioning = schema.partitioning();
    if (partitioning.columns().isEmpty()) {
      return "";
    }
    String columns =
        partitioning.columns().stream()
            .map(i -> "`" + schema.columns().get(i).name() + "`")
            .collect(joining(", "));
    String rule =
        partitioning.list()
            ? "LIST (" + columns + ")"
            : partitioning.automatic()
                ? "RANGE (date_trunc(" + columns + ", '" + partitioning.unit() + "'))"
                : "RANGE(" + columns + ")";
    return (partitioning.automatic() ? "AUTO " : "")
        + "PARTITION BY "
        + rule
        + partitioning.partitions().stream()
            .map(partition -> "PARTITION " + partition.name() + " VALUES " + values(partition))
            .collect(joining(",\n", "\n(", ")"));
  }

  private static String values(Partitioning.Partition partition) {
    if (partition instanceof Partitioning.Range range) {
      String high = "(" + literals(range.high(), "'") + ")";
      return range.low().isEmpty()
          ? "LESS THAN " + high
          : "[(" + literals(range.low(), "'") + "), " + high + ")";
    }
    return ((Partitioning.Values) partition)
        .keys().stream()
            .map(key -> key.size() == 1 ? literals(key, "\"") : "(" + literals(key, "\"") + ")")
            .collect(joining(",", "IN (", ")"));
  }

  private static String literals(List<Object> key, String quote) {
    return key.stream()
        .map(value ->
            value == null
                ? "NULL"
                : value instanceof Partitioning.Bound
                    ? value.toString()
                    : quote + escape(Cells.print(value)) + quote)
        .collect(joining(", "));
  }

  private static String quote(String text) {
    return '"' + escape(text) + '"';
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }
}
