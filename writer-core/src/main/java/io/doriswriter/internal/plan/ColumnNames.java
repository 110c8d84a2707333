package io.doriswriter.internal.plan;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.schema.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds columns by the names that Java code gives them. Thread-safe. */
public final class ColumnNames {
  private final TableName table;
  private final List<String> columns;
  private final Map<String, Integer> positions = new ConcurrentHashMap<>();

  public ColumnNames(TableName table, List<String> columns) {
    this.table = table;
    this.columns = columns;
  }

  public static String snakeCase(String name) {
    return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_")
        .toLowerCase(Locale.ROOT);
  }

  /**
   * The closest match wins: the same name, then its snake case, then any with other underscores.
   */
  public Optional<String> find(String name) {
    for (Predicate<String> matches :
        Arrays.<Predicate<String>>asList(
            name::equals,
            name::equalsIgnoreCase,
            snakeCase(name)::equalsIgnoreCase,
            column -> column.replace("_", "").equalsIgnoreCase(name))) {
      List<String> found = columns.stream().filter(matches).collect(Collectors.toList());
      if (found.size() == 1) {
        return Optional.of(found.get(0));
      }
    }
    return Optional.empty();
  }

  public int position(String name) {
    Integer position = positions.get(name);
    if (position == null) {
      position =
          columns.indexOf(
              find(name)
                  .orElseThrow(() ->
                      new DorisException(
                          "The writer for "
                              + table
                              + " has no column "
                              + Excerpt.ofValue(name)
                              + ". It has "
                              + Excerpt.of(columns.toString())
                              + ".")));
      positions.put(name, position);
    }
    return position;
  }
}
