package io.doriswriter;

import io.doriswriter.SchemaDifference.Impact;
import io.doriswriter.SchemaDifference.Kind;
import io.doriswriter.internal.alter.SchemaComparator;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The differences between a source's {@link TableDefinition} and a Doris table, whose columns are
 * matched by name. From {@link Tables}. Immutable.
 */
public final class SchemaComparison {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaComparison.class);

  private final TableName table;
  private final TableDefinition source;
  private final List<SchemaDifference> differences;

  SchemaComparison(TableName table, TableSchema schema, TableDefinition source, SqlRoutes routes) {
    this.table = table;
    this.source = source;
    this.differences =
        Collections.unmodifiableList(SchemaComparator.compare(table, schema, source, routes));
  }

  /** Returns every difference, or none if the cluster does not give the table's schema. */
  public List<SchemaDifference> getDifferences() {
    return differences;
  }

  /**
   * Fails if a load with {@code settings} would lose data. Columns that the Stream Load headers
   * rename or derive are exempt, because the source's column of that name is not what they get.
   * With {@link Options#ALLOW_SCHEMA_MISMATCH} it logs a warning instead.
   *
   * @throws DorisException listing each such difference with its remedy
   */
  public void requireNoDataLoss(Settings settings) {
    String losses =
        differences.stream()
            .filter(difference -> difference.getImpact() == Impact.DATA_LOSS)
            .filter(difference -> !isRequested(difference, settings))
            .map(difference -> "\n  - " + difference)
            .collect(Collectors.joining());
    if (losses.isEmpty()) {
      return;
    }
    if (settings.get(Options.ALLOW_SCHEMA_MISMATCH)) {
      LOG.warn("Table {} loses some of the source's data:{}", table, losses);
      return;
    }
    throw new DorisException(
        String.format(
            "Table %s would lose some of the source's data; nothing was loaded:%s\n"
                + "Doris runs one ALTER of a table at a time; SHOW ALTER TABLE COLUMN shows when it has finished. To accept the loss instead, leave out any column that the table lacks, and set %s to true.",
            table, losses, settings.keyOf(Options.ALLOW_SCHEMA_MISMATCH)));
  }

  private boolean isRequested(SchemaDifference difference, Settings settings) {
    if (difference.getKind() == Kind.TIME_PRECISION
        && settings.get(Options.ALLOW_TIME_TRUNCATION)) {
      return true;
    }
    Map<String, String> headers = settings.get(Options.HEADERS);
    if (difference.getKind() == Kind.MISSING_COLUMN) {
      // The field may be a header's input. If it is not, opening the writer fails.
      return headers.containsKey("columns")
          || headers.containsKey("jsonpaths")
          || SqlText.names(String.join(" ", headers.values())).contains(difference.getColumnName());
    }
    List<String> columns =
        difference.getKind() == Kind.KEY
            ? source.getUniqueKeys().stream().flatMap(List::stream).collect(Collectors.toList())
            : Collections.singletonList(difference.getColumnName());
    return columns.stream().anyMatch(column -> isRemapped(column, headers));
  }

  /** Whether the columns header assigns {@code column}, or lists fields without it. */
  private boolean isRemapped(String column, Map<String, String> headers) {
    boolean listsFields = false;
    boolean listsColumn = false;
    for (String item : SqlText.split(headers.getOrDefault("columns", ""), ',', "([{", ")]}")) {
      List<String> sides = SqlText.split(item, '=', "", "");
      Set<String> target = SqlText.names(sides.get(0));
      if (sides.size() > 1 && target.contains(column)) {
        return true;
      }
      listsFields |= sides.size() == 1 && !item.isEmpty();
      listsColumn |= target.contains(column);
    }
    return listsFields && !listsColumn && source.columnNames().contains(column);
  }
}
