package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Partitioning;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.type.Cells;
import java.util.List;

/** Translates the PARTITION clause of a query into an H2 condition on the partition column. */
final class PartitionFilter {
  private PartitionFilter() {}

  static String buildCondition(Table table, List<String> partitionNames) {
    Partitioning partitioning = table.schema().partitioning();
    if (partitioning.columns().isEmpty()) {
      return "TRUE";
    }
    if (partitioning.columns().size() > 1) {
      throw DorisException.unsupported("PARTITION in a query on several partition columns");
    }
    String column =
        Sql.name(table.schema().columns().get(partitioning.columns().getFirst()).name());
    return partitioning.partitions().stream()
        .filter(partition -> partitionNames.contains(partition.name()))
        .map(partition -> buildCondition(column, partition))
        .collect(joining(") OR (", "(", ")"));
  }

  /** NULL sorts before every value. */
  private static String buildCondition(String column, Partitioning.Partition partition) {
    return switch (partition) {
      case Partitioning.Values values ->
          values.keys().stream()
              .map(key -> column + " IS NOT DISTINCT FROM " + formatKey(key))
              .collect(joining(" OR "));
      case Partitioning.Range range -> {
        String belowHigh =
            range.high().getFirst() instanceof Partitioning.Bound
                ? "TRUE"
                : column + " < " + formatKey(range.high());
        yield range.low().isEmpty()
            ? column + " IS NULL OR " + belowHigh
            : column + " >= " + formatKey(range.low()) + " AND " + belowHigh;
      }
    };
  }

  private static String formatKey(List<Object> key) {
    return key.getFirst() == null ? "NULL" : Sql.string(Cells.print(key.getFirst())).text();
  }
}
