package io.doriswriter.sandbox.sql;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Tokens;
import java.util.List;
import java.util.UUID;

/**
 * An INSERT INTO or INSERT OVERWRITE, parsed and checked against the catalog.
 *
 * @param partitions those named, in the table's spelling
 * @param queries in H2's dialect
 * @param sources the tables that the queries read
 */
record InsertPlan(
    Table table,
    boolean overwrite,
    List<String> partitions,
    String label,
    List<Column> columns,
    List<String> queries,
    List<Table> sources) {
  /** Reads what follows INSERT. */
  static InsertPlan parse(Session session, Tokens in) {
    boolean overwrite = in.accept("OVERWRITE", "TABLE");
    if (!overwrite) {
      in.expect("INTO");
    }
    Table table = session.table(in);
    session.requireLoad(table);
    List<String> partitions = partitions(table, in);
    String label = in.accept("WITH", "LABEL") ? in.identifier() : "label_" + UUID.randomUUID();
    List<Column> columns =
        in.at("(")
            ? in.parenthesized(() -> column(table, in.identifier()))
            : table.schema().columns();
    QueryTranslator translator = new QueryTranslator(session);
    // Each row of VALUES is a query of its own, so that one row's types do not change another's.
    List<String> queries =
        in.acceptAny("VALUES", "VALUE") != null
            ? in.list(() -> valuesRow(in, translator))
            : translator.branches(in);
    in.expectEnd();
    if (session.cluster.settings().drain() && !translator.tables().isEmpty()) {
      queries = List.of();
    }
    QueryRunner runner = new QueryRunner(session.cluster);
    if (queries.stream().anyMatch(query -> runner.width(query) != columns.size())) {
      throw translator.tables().isEmpty()
          ? DorisException.analysis(1136, "Column count doesn't match value count")
          : DorisException.analysis("insert into cols should be corresponding to the query output");
    }
    return new InsertPlan(
        table, overwrite, partitions, label, columns, queries, translator.tables());
  }

  /** Reads a PARTITION clause, if there is one. */
  static List<String> partitions(Table table, Tokens in) {
    if (in.acceptAny("PARTITION", "PARTITIONS") == null) {
      return List.of();
    }
    if (in.at("(", "*")) {
      throw DorisException.unsupported("PARTITION (*)");
    }
    boolean several = in.accept("(");
    List<String> names = several ? in.list(in::identifier) : List.of(in.identifier());
    if (several) {
      in.expect(")");
    }
    return names.stream().map(name -> partition(table, name)).toList();
  }

  private static String partition(Table table, String name) {
    List<String> known = table.partitionNames();
    return known.contains(name)
        ? name
        : known.stream()
            .filter(name::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(() ->
                DorisException.analysis(
                    "partition " + name + " is not found in table " + table.name()));
  }

  private static Column column(Table table, String name) {
    List<Column> all = table.schema().rowColumns();
    int index = TableSchema.indexOf(all, name);
    if (index < 0) {
      throw DorisException.analysis(1054, "Unknown column '" + name + "' in target table.");
    }
    return all.get(index);
  }

  private static String valuesRow(Tokens in, QueryTranslator translator) {
    return "SELECT "
        + String.join(
            ",",
            in.parenthesized(() -> new ExpressionTranslator(in, translator).expression().text()));
  }

  /** Drained tables have no columns to select, so all that is copied is their number of rows. */
  boolean countsRows() {
    return queries.isEmpty();
  }

  /** Whether this is a partial update, given that the session asks for them. */
  boolean canBePartial() {
    TableSchema schema = table.schema();
    List<Column> missing =
        schema.columns().stream().filter(column -> !columns.contains(column)).toList();
    // A generated key is new by definition, so there is no old row to keep anything from.
    return schema.mergeOnWrite()
        && !missing.isEmpty()
        && missing.stream()
            .noneMatch(column ->
                column.autoIncrement() && schema.columns().indexOf(column) < schema.keyCount());
  }
}
