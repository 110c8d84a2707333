package io.doriswriter.internal.alter;

import io.doriswriter.ColumnChange;
import io.doriswriter.DorisException;
import io.doriswriter.SchemaDifference;
import io.doriswriter.SchemaDifference.Impact;
import io.doriswriter.SchemaDifference.Kind;
import io.doriswriter.TableDefinition;
import io.doriswriter.internal.create.DorisTypes;
import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.source.Selection;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the differences between a source's definition and a table, and the remedy for each. */
public final class SchemaComparator {
  private final TableName table;
  private final TableSchema schema;
  private final TableDefinition source;
  private final SqlRoutes routes;
  private final List<SchemaDifference> differences = new ArrayList<>();

  /** The rows of SHOW FULL COLUMNS, read when the first ALTER needs them. */
  private @Nullable Map<String, Map<String, String>> fullColumns;

  private SchemaComparator(
      TableName table, TableSchema schema, TableDefinition source, SqlRoutes routes) {
    this.table = table;
    this.schema = schema;
    this.source = source;
    this.routes = routes;
  }

  /** Returns no differences if {@code schema} is unknown. */
  public static List<SchemaDifference> compare(
      TableName table, TableSchema schema, TableDefinition source, SqlRoutes routes) {
    SchemaComparator comparator = new SchemaComparator(table, schema, source, routes);
    if (schema.isKnown()) {
      comparator.compareKeys();
      source.columns().forEach(comparator::compareColumn);
      comparator.findExtraColumns();
    }
    return comparator.differences;
  }

  /** An aggregate table merges rows by design, so its key is not compared. */
  private void compareKeys() {
    List<List<String>> sourceKeys = source.getUniqueKeys();
    if (schema.model() == TableSchema.Model.DUPLICATE && !source.primaryKey().isEmpty()) {
      addKeyDifference(
          Impact.NONE,
          "The table is a duplicate table, so a row that is loaded again is stored again.");
    } else if (schema.model() == TableSchema.Model.UNIQUE && !sourceKeys.isEmpty()) {
      List<TableColumn> key =
          schema.columns().stream().filter(TableColumn::isKey).collect(Collectors.toList());
      List<String> keyNames = key.stream().map(TableColumn::name).collect(Collectors.toList());
      Set<String> keySet = toNameSet(keyNames);
      Set<String> sourceNames = toNameSet(source.columnNames());
      boolean generatesKeys = key.stream().anyMatch(column -> isFilledByDoris(column, sourceNames));
      if (!generatesKeys && sourceKeys.stream().noneMatch(keySet::containsAll)) {
        addKeyDifference(
            Impact.DATA_LOSS,
            String.format(
                "The table's unique key %s does not include the source's key %s, so distinct rows"
                    + " would replace each other.",
                keyNames, sourceKeys.get(0)));
      }
    }
  }

  private static boolean isFilledByDoris(TableColumn column, Set<String> sourceNames) {
    return (column.isAutoIncrement() || column.isGenerated())
        && !sourceNames.contains(column.name());
  }

  private void addKeyDifference(Impact impact, String description) {
    String remedy =
        "ALTER TABLE cannot change a table's key: create the table again with UNIQUE KEY("
            + String.join(", ", source.getUniqueKeys().get(0)).replace(Selection.NOT_SELECTED, "")
            + "), select those columns, and load all rows.";
    differences.add(new SchemaDifference(Kind.KEY, impact, "", description, remedy, null));
  }

  private void compareColumn(TableDefinition.Column column) {
    String name = column.name();
    TableColumn actual = schema.column(name);
    if (actual == null) {
      if (!name.startsWith("__DORIS_")) { // DESC omits hidden columns.
        addColumnDifference(
            Kind.MISSING_COLUMN,
            Impact.DATA_LOSS,
            "The table has no column " + TableName.quote(name) + '.',
            ColumnChange.add(name, column.type(), null, column.comment()));
      }
      return;
    }
    compareTypes(column, actual);
    if (column.isNullable() && !actual.isNullable() && !actual.isAutoIncrement()) {
      addColumnDifference(
          Kind.NULLABILITY,
          Impact.BAD_ROWS,
          "Column " + TableName.quote(name) + " is NOT NULL, but the source's is nullable.",
          ColumnChange.allowNull(name));
    }
  }

  private void compareTypes(TableDefinition.Column column, TableColumn actual) {
    ColumnType sourceType =
        new ColumnType(actual.isKey() ? DorisTypes.inPrimaryKey(column.type()) : column.type());
    boolean truncates = Widening.truncatesTime(actual.type(), sourceType);
    boolean rounds = Widening.roundsNumber(actual.type(), sourceType);
    if (!truncates && !rounds && Widening.of(actual.type(), sourceType) == null) {
      return;
    }
    Impact impact = truncates || rounds ? Impact.DATA_LOSS : Impact.BAD_ROWS;
    if (truncates && !column.isPrecisionKnown()) {
      impact = actual.type().name().equals("date") ? Impact.BAD_ROWS : Impact.NONE;
    }
    addColumnDifference(
        truncates && !rounds ? Kind.TIME_PRECISION : Kind.TYPE,
        impact,
        String.format(
            "Column %s is %s, but the source's values need %s.",
            TableName.quote(column.name()), actual.type(), sourceType),
        ColumnChange.widen(column.name(), column.type()));
  }

  private void findExtraColumns() {
    Set<String> sourceNames = toNameSet(source.columnNames());
    for (TableColumn column : schema.columns()) {
      if (!sourceNames.contains(column.name()) && !isFilledByDoris(column, sourceNames)) {
        addColumnDifference(
            Kind.EXTRA_COLUMN,
            Impact.NONE,
            "The source has no column " + TableName.quote(column.name()) + '.',
            ColumnChange.drop(column.name()));
      }
    }
  }

  private void addColumnDifference(
      Kind kind, Impact impact, String description, ColumnChange change) {
    boolean aggregates = schema.model() == TableSchema.Model.AGGREGATE;
    String clause =
        aggregates && kind == Kind.MISSING_COLUMN
            ? null
            : AlterClause.of(change, getFullColumns().get(change.name()), aggregates);
    String remedy =
        clause != null
            ? "ALTER TABLE " + table.quoted() + ' ' + clause + ';'
            : kind == Kind.MISSING_COLUMN
                ? "Add it as " + change.type() + ", with the aggregation that it needs."
                : "Create the table again with the source's definition of that column.";
    TableColumn actual = schema.column(change.name());
    if (clause != null && actual != null && actual.isKey()) {
      remedy += " -- If Doris refuses this for a key column, create the table again.";
    }
    differences.add(
        new SchemaDifference(
            kind, impact, change.name(), description, remedy, clause == null ? null : change));
  }

  private Map<String, Map<String, String>> getFullColumns() {
    if (fullColumns == null) {
      try {
        fullColumns = routes.retrying(() -> TableAlterer.readFullColumns(routes.any(), table));
      } catch (SqlFailure e) {
        throw new DorisException("Cannot read the columns of " + table + ". " + e.describe(), e);
      }
    }
    return fullColumns;
  }

  private static Set<String> toNameSet(List<String> names) {
    Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    set.addAll(names);
    return set;
  }
}
