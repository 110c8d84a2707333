package io.doriswriter.internal.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The differences between the schema that rows were encoded for and a table's current one. */
public final class SchemaChanges {
  private final TableName table;
  private final TableSchema before;
  private final TableSchema after;

  public SchemaChanges(TableName table, TableSchema before, TableSchema after) {
    this.table = table;
    this.before = before;
    this.after = after;
  }

  /** Names those of {@code columnNames} that the table no longer has. */
  public Optional<String> findDroppedColumns(List<String> columnNames) {
    List<String> dropped =
        columnNames.stream()
            .filter(name -> after.column(name) == null)
            .collect(Collectors.toList());
    return dropped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The columns " + dropped + " of " + table + " were dropped or renamed during the job.");
  }

  /**
   * Describes those of {@code columnNames} whose new definition can alter or reject a value, or
   * would have kept the part of a time that the writer cut off in {@code truncatedColumns}.
   */
  public Optional<String> findIncompatibleColumns(
      List<String> columnNames, Collection<String> truncatedColumns) {
    List<String> changes = new ArrayList<>();
    for (String name : columnNames) {
      TableColumn oldColumn = before.column(name);
      TableColumn newColumn = after.column(name);
      if (oldColumn != null && newColumn != null) {
        ColumnCompatibility.findIncompatibility(
                oldColumn, newColumn, truncatedColumns.stream().anyMatch(name::equalsIgnoreCase))
            .ifPresent(changes::add);
      }
    }
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The schema of "
                + table
                + " changed during the job: "
                + String.join("; ", changes)
                + ".");
  }
}
