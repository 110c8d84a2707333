package io.doriswriter.seatunnel;

import static java.util.Objects.requireNonNull;

import io.doriswriter.ColumnChange;
import io.doriswriter.DorisException;
import io.doriswriter.Tables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.jspecify.annotations.Nullable;

/**
 * What a schema event does to a row's fields and to the table. SeaTunnel 2.3.9 moved the events to
 * another package but kept their names and getters, so reflection reads both kinds.
 */
final class SchemaChange {
  /** A restarted job goes on waiting. */
  private static final Duration TIMEOUT = Duration.ofHours(1);

  private final TableOptions options;
  private final Set<String> replayedDrops;
  private final boolean shared;
  private final List<String> fields;
  private final List<ColumnChange> changes = new ArrayList<>();
  private final List<String> conflicts = new ArrayList<>();

  /**
   * @param replayedDrops names whose next drop is a replay; each is taken out as that comes
   * @param shared whether other source tables feed the same table
   */
  SchemaChange(
      Object event,
      List<String> fields,
      Set<String> replayedDrops,
      TableOptions options,
      boolean shared) {
    this.replayedDrops = replayedDrops;
    this.options = options;
    this.shared = shared;
    this.fields = new ArrayList<>(fields);
    read(event);
  }

  /**
   * Returns the fields that a restored CDC source announces on SeaTunnel 3, or empty for any other
   * event. They are the checkpoint's, which the table already has, so they must cause no DDL.
   */
  static Optional<List<String>> findRestoredFields(Object event) {
    if (!event.getClass().getSimpleName().equals("RestoreTableSchemaEvent")) {
      return Optional.empty();
    }
    CatalogTable table = (CatalogTable) require(event, "getChangeAfter");
    return Optional.of(Arrays.asList(table.getSeaTunnelRowType().getFieldNames()));
  }

  /** Just as the source works them out, which is by exact names. */
  List<String> fields() {
    return fields;
  }

  void applyTo(Tables tables) {
    if (!options.altersTable() || changes.isEmpty()) {
      return;
    }
    try {
      if (!conflicts.isEmpty()) {
        throw new DorisException(
            String.format(
                "One of the source tables of %s.%s renamed %s, which the others still need.",
                options.database(), options.table(), conflicts));
      }
      tables.alter(options.database(), options.table(), changes, TIMEOUT);
    } catch (DorisException e) {
      throw new DorisException(
          e.getMessage()
              + "\nNo row of the new shape was loaded. If the change cannot succeed, alter the table"
              + " yourself, and restore the job with "
              + TableOptions.ALTER
              + " = false.",
          e);
    }
  }

  private void read(Object event) {
    String kind = event.getClass().getSimpleName();
    switch (kind) {
      case "AlterTableColumnsEvent":
        ((List<?>) require(event, "getEvents")).forEach(this::read);
        break;
      case "AlterTableAddColumnEvent":
        add(event, (Column) require(event, "getColumn"));
        break;
      case "AlterTableDropColumnEvent":
        drop((String) require(event, "getColumn"));
        break;
      case "AlterTableModifyColumnEvent":
        Column column = (Column) require(event, "getColumn");
        modify(event, column.getName(), column);
        break;
      case "AlterTableChangeColumnEvent":
        modify(
            event, (String) require(event, "getOldColumn"), (Column) require(event, "getColumn"));
        break;
      default:
        // The job names the table in Doris, and comments change no row.
        if (!kind.equals("AlterTableNameEvent") && !kind.contains("Comment")) {
          throw new DorisException("The Doris sink does not know the schema change " + event);
        }
    }
  }

  private void add(Object event, Column column) {
    int old = fields.indexOf(column.getName());
    place(event, old < 0 ? fields.size() : old, column.getName());
    String name = options.spell(column.getName());
    String type = getColumnType(event, column);
    String dialect = (String) get(event, "getSourceDialectName");
    // The other source tables' rows never had this default.
    String value = shared ? null : OldRows.valueOf(column, type, dialect);
    changes.add(ColumnChange.add(name, type, value, Objects.toString(column.getComment(), "")));
  }

  /** A column that rows still have, if only as NULL, stays. */
  private void drop(String name) {
    boolean replayed = replayedDrops.remove(name);
    boolean gone = fields.remove(name) && !shared && !replayed;
    changes.add(gone ? ColumnChange.drop(name) : ColumnChange.allowNull(name));
  }

  private void modify(Object event, String oldName, Column column) {
    if (fields.contains(oldName)) {
      place(event, fields.indexOf(oldName), column.getName());
    }
    String name = options.spell(column.getName());
    if (!oldName.equalsIgnoreCase(name)) {
      changes.add(ColumnChange.rename(oldName, name));
      if (shared) {
        conflicts.add(oldName);
      }
    }
    if (column.getDataType() != null) { // RENAME COLUMN gives a name alone.
      changes.add(ColumnChange.widen(name, getColumnType(event, column)));
      if (column.isNullable()) {
        changes.add(ColumnChange.allowNull(name));
      }
    }
  }

  private String getColumnType(Object event, Column column) {
    String dialect = Objects.toString(get(event, "getSourceDialectName"), SourceTypes.MYSQL);
    return new SourceTypes(dialect, options.castsWideDecimals()).ofDeclared(column);
  }

  /** Puts a field in place of the one at {@code index}, unless the event says where. */
  private void place(Object event, int index, String name) {
    if (index < fields.size()) {
      fields.remove(index);
    }
    Object after = get(event, "getAfterColumn");
    boolean first = (Boolean) require(event, "isFirst");
    fields.add(first ? 0 : after == null ? index : fields.indexOf(after) + 1, name);
  }

  private static Object require(Object event, String getter) {
    return requireNonNull(get(event, getter), getter);
  }

  private static @Nullable Object get(Object event, String getter) {
    try {
      return event.getClass().getMethod(getter).invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new DorisException("The Doris sink cannot read the schema change " + event, e);
    }
  }
}
