package io.doriswriter.internal.staging;

import io.doriswriter.DorisException;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.SchemaChanges;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The staging tables of one INSERT, and the checks that must pass just before it. */
final class StagedRows {
  private final LoadPlan plan;
  private final Session session;
  private final List<TableName> tables;
  private final Collection<String> truncatedColumns;
  private final SqlRoutes routes;

  /** In {@code truncatedColumns} a writer may have cut a time to the staging table's precision. */
  StagedRows(
      LoadPlan plan,
      Session session,
      List<TableName> tables,
      Collection<String> truncatedColumns,
      RetryPolicy retries) {
    this.plan = plan;
    this.session = session;
    this.tables = tables;
    this.truncatedColumns = truncatedColumns;
    this.routes = new SqlRoutes(session.getRoute(), null, retries);
  }

  List<TableName> getTables() {
    return tables;
  }

  /** Asks Doris, since the writers have no count for a load whose response was lost. */
  boolean hasRows() throws SqlFailure {
    for (TableName table : tables) {
      if (routes.retrying(() -> session.countRows(table, Collections.emptyList())) > 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether the table, or the partitions that the job names, has no row to overwrite. */
  boolean isTargetEmpty() throws SqlFailure {
    return routes.retrying(() -> session.countRows(plan.table(), plan.partitions())) == 0;
  }

  /**
   * Returns the columns that the INSERT copies. One that the job does not load is left to its
   * default if it was added, dropped or changed during the job.
   *
   * @throws DorisException if the INSERT could lose or alter a loaded value
   */
  List<String> selectColumns() throws SqlFailure {
    List<String> columns = new ArrayList<>(plan.storedColumns());
    List<String> loadedColumns = plan.loadedColumns();
    TableSchema target = readColumns(plan.table());
    for (TableName table : tables) {
      TableSchema staged = readColumns(table);
      SchemaChanges changes = new SchemaChanges(plan.table(), staged, target);
      Optional<String> change = findChange(changes, loadedColumns);
      if (change.isPresent()) {
        throw new DorisException(change.get() + " Run the job again.");
      }
      // A loaded column that a staging table lacks stays in the list, and fails the INSERT.
      columns.removeIf(name ->
          !loadedColumns.contains(name)
              && (staged.column(name) == null
                  || findChange(changes, Collections.singletonList(name)).isPresent()));
    }
    return columns;
  }

  private Optional<String> findChange(SchemaChanges changes, List<String> columns) {
    Optional<String> dropped = changes.findDroppedColumns(columns);
    return dropped.isPresent()
        ? dropped
        : changes.findIncompatibleColumns(columns, truncatedColumns);
  }

  private TableSchema readColumns(TableName table) throws SqlFailure {
    return routes.retrying(() -> SchemaReader.queryColumns(session.getRoute(), table));
  }
}
