package io.doriswriter.seatunnel;

import io.doriswriter.ColumnTypes;
import io.doriswriter.DorisException;
import io.doriswriter.Settings;
import io.doriswriter.TableDefinition;
import io.doriswriter.TableTemplate;
import io.doriswriter.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.ConstraintKey;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;

/** A source's table in the core's terms. */
final class SourceDefinition {
  /** The key column that holds each row's source table, where several load one table. */
  static final String SOURCE_TABLE_COLUMN = "_source_table";

  private static final int MAX_SOURCE_NAME_BYTES = 1024;

  /** The catalog that the Jdbc source names for the result of a query. */
  private static final String QUERY_CATALOG = "jdbc_catalog";

  /** False only on 2.3.4, whose Flink and Spark starters the tests run. */
  private static final boolean ENGINE_DESCRIBES_COLUMNS =
      Arrays.stream(Column.class.getMethods())
          .anyMatch(method -> method.getName().equals("getScale"));

  private final CatalogTable source;
  private final TableOptions options;

  SourceDefinition(CatalogTable source, TableOptions options) {
    this.source = source;
    this.options = options;
  }

  List<String> getFieldNames() {
    return Arrays.asList(source.getSeaTunnelRowType().getFieldNames());
  }

  TableDefinition definition() {
    return createBuilder().build();
  }

  /** Returns the definition with {@link #SOURCE_TABLE_COLUMN} as the last column of its key. */
  TableDefinition getDefinitionWithSourceTableColumn() {
    TableDefinition definition = definition();
    if (definition.columnNames().stream().anyMatch(SOURCE_TABLE_COLUMN::equalsIgnoreCase)) {
      throw new DorisException(
          String.format(
              "Cannot add the key column %s to %s.%s, because the source has a column of that name."
                  + " Rename that column; or, if the source tables never share a key value, set %s = false.",
              SOURCE_TABLE_COLUMN,
              options.database(),
              options.table(),
              TableOptions.ADD_SOURCE_TABLE_COLUMN));
    }
    List<String> key = new ArrayList<>(definition.primaryKey());
    key.add(SOURCE_TABLE_COLUMN);
    return createBuilder()
        .notNullColumn(
            SOURCE_TABLE_COLUMN, ColumnTypes.text(MAX_SOURCE_NAME_BYTES), "The row's source table")
        .primaryKey(key)
        .build();
  }

  /** Throws if the table exists and would silently lose some of the source's data. */
  void requireNoDataLoss(Tables tables, Settings settings) {
    // A query's result types are its expressions'. With a template, that declares the real ones.
    if (QUERY_CATALOG.equals(getCatalogName()) && !options.template().isEmpty()) {
      return;
    }
    if (ENGINE_DESCRIBES_COLUMNS
        && tables.presence(options.database(), options.table()) == Tables.Presence.PRESENT) {
      tables.compare(options.database(), options.table(), definition()).requireNoDataLoss(settings);
    }
  }

  private String getCatalogName() {
    return Objects.toString(source.getTableId().getCatalogName(), "");
  }

  private TableDefinition.Builder createBuilder() {
    TableDefinition.Builder table =
        TableDefinition.builder().comment(Objects.toString(source.getComment(), ""));
    SourceTypes types = new SourceTypes(getCatalogName(), options.castsWideDecimals());
    for (Column column : source.getTableSchema().getColumns()) {
      if (!column.isPhysical()) {
        continue;
      }
      String name = options.spell(column.getName());
      String type = types.of(column);
      String comment = Objects.toString(column.getComment(), "");
      if (column.isNullable() || type.startsWith("DATE")) { // MySQL's zero date arrives as NULL.
        table.column(name, type, comment);
      } else {
        table.notNullColumn(name, type, comment);
      }
      if (type.contains("DATETIME") && !types.findFractionDigits(column).isPresent()) {
        table.markPrecisionUnknown();
      }
    }
    PrimaryKey key = source.getTableSchema().getPrimaryKey();
    if (key != null && key.getColumnNames() != null) {
      List<String> names = spelled(key.getColumnNames().stream());
      // A transform may have removed part of the key, and the rest need not be unique.
      if (table.build().columnNames().containsAll(names)) {
        table.primaryKey(names);
        findAlternateKeys().forEach(table::addUniqueKey);
      }
    }
    return table;
  }

  /**
   * Returns the unique constraints that identify a row, which one with a nullable column does not.
   */
  private List<List<String>> findAlternateKeys() {
    List<String> notNullNames =
        spelled(
            source.getTableSchema().getColumns().stream()
                .filter(column -> !column.isNullable())
                .map(Column::getName));
    return getConstraints()
        .filter(key -> key.getConstraintType() == ConstraintKey.ConstraintType.UNIQUE_KEY)
        .map(key -> spelled(getColumnNames(key)))
        .filter(names -> !names.isEmpty() && notNullNames.containsAll(names))
        .collect(Collectors.toList());
  }

  private Stream<ConstraintKey> getConstraints() {
    List<ConstraintKey> constraints = source.getTableSchema().getConstraintKeys();
    return constraints == null ? Stream.empty() : constraints.stream();
  }

  private static Stream<String> getColumnNames(ConstraintKey key) {
    return key.getColumnNames().stream().map(ConstraintKey.ConstraintKeyColumn::getColumnName);
  }

  TableTemplate template() {
    String duplicateKey =
        source.getOptions() == null ? null : source.getOptions().get("rowtype_duplicate_key");
    return new TableTemplate(
        options.template(),
        spelled(getConstraints().flatMap(SourceDefinition::getColumnNames)),
        spelled(Arrays.stream(Objects.toString(duplicateKey, "").split(",")).map(String::trim)));
  }

  private List<String> spelled(Stream<String> names) {
    return names
        .filter(name -> name != null && !name.isEmpty())
        .map(options::spell)
        .distinct()
        .collect(Collectors.toList());
  }
}
