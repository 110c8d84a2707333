package io.doriswriter.internal.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table as the source's catalog describes it. */
public final class SourceTable {
  final Dialect dialect;
  final List<SourceColumn> columns;
  final List<String> primaryKey;

  /** The primary key, then each unique index of NOT NULL columns. */
  final Set<List<String>> uniqueKeys = new LinkedHashSet<>();

  final String comment;

  /** {@code uniqueIndexes} holds pairs of an index's name and one of its columns. */
  SourceTable(
      Dialect dialect,
      List<SourceColumn> columns,
      List<String> primaryKey,
      List<String[]> uniqueIndexes,
      @Nullable String comment) {
    this.dialect = dialect;
    this.columns = columns;
    this.primaryKey = primaryKey;
    this.comment = comment == null ? "" : comment;

    Map<String, List<String>> indexes = new LinkedHashMap<>();
    uniqueIndexes.forEach(
        pair -> indexes.computeIfAbsent(pair[0], name -> new ArrayList<>()).add(pair[1]));
    Set<String> notNullColumns =
        columns.stream()
            .filter(column -> !column.declaredNullable)
            .map(column -> column.name)
            .collect(Collectors.toSet());
    uniqueKeys.add(primaryKey);
    indexes.values().stream().filter(notNullColumns::containsAll).forEach(uniqueKeys::add);
    uniqueKeys.removeIf(List::isEmpty);
  }

  public List<String> columnNames() {
    return columns.stream().map(column -> column.name).collect(Collectors.toList());
  }

  /** For each column, SQL without an alias that DataX and SeaTunnel read with nothing lost. */
  public List<String> exactExpressions() {
    return columns.stream()
        .map(column -> column.mapping.exact(dialect.quote(column.name)))
        .collect(Collectors.toList());
  }
}
