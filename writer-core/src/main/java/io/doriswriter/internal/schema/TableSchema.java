package io.doriswriter.internal.schema;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is known of a table. Nothing is, where the cluster does not let us ask. */
public final class TableSchema {
  /** The name of the sequence column of a table with {@code function_column.sequence_type}. */
  public static final String HIDDEN_SEQUENCE_COLUMN = "__DORIS_SEQUENCE_COL__";

  static final TableSchema UNKNOWN = new TableSchema(Collections.emptyList());

  private static final String SEQUENCE_TYPE = "function_column.sequence_type";

  /** What the table does with rows that share a key. */
  public enum Model {
    DUPLICATE,
    UNIQUE,
    AGGREGATE,
    UNKNOWN;

    static Model of(String keysType) {
      switch (keysType) {
        case "DUP_KEYS":
          return DUPLICATE;
        case "UNIQUE_KEYS":
          return UNIQUE;
        case "AGG_KEYS":
          return AGGREGATE;
        default:
          return UNKNOWN;
      }
    }
  }

  private final Model model;
  private final List<TableColumn> columns;
  private final Map<String, TableColumn> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> uniqueTableProperties;
  private final Supplier<ServerVersion> serverVersion;

  /** A schema of which only the columns are known. */
  TableSchema(List<TableColumn> columns) {
    this(Model.UNKNOWN, columns, Collections.emptyMap(), () -> ServerVersion.UNKNOWN);
  }

  TableSchema(
      Model model,
      List<TableColumn> columns,
      Map<String, String> uniqueTableProperties,
      Supplier<ServerVersion> serverVersion) {
    this.uniqueTableProperties = uniqueTableProperties;
    this.serverVersion = serverVersion;
    this.model = model;
    this.columns = columns;
    columns.forEach(column -> byName.put(column.name(), column));
  }

  public boolean isKnown() {
    return !columns.isEmpty();
  }

  public Model model() {
    return model;
  }

  /** False also if the schema is unknown. */
  public boolean isMergeOnWrite() {
    return Boolean.parseBoolean(uniqueTableProperties.get("enable_unique_key_merge_on_write"));
  }

  /** Whether the table is set up for flexible partial updates. */
  boolean hasSkipBitmapColumn() {
    return Boolean.parseBoolean(uniqueTableProperties.get("enable_unique_key_skip_bitmap_column"));
  }

  /**
   * Returns the column that {@code function_column.sequence_col} names, or a nullable {@link
   * #HIDDEN_SEQUENCE_COLUMN} that is not among {@link #columns()}, or null if the table has
   * neither.
   */
  public @Nullable TableColumn getSequenceColumn() {
    String hiddenType = uniqueTableProperties.get(SEQUENCE_TYPE);
    return hiddenType == null
        ? column(uniqueTableProperties.getOrDefault("function_column.sequence_col", ""))
        : TableColumn.createHidden(HIDDEN_SEQUENCE_COLUMN, hiddenType);
  }

  /** Whether loads name the sequence field in the {@code function_column.sequence_col} header. */
  public boolean hasHiddenSequenceColumn() {
    return uniqueTableProperties.containsKey(SEQUENCE_TYPE);
  }

  /**
   * A client's first call blocks on a query, so call it only where the result matters.
   *
   * @throws io.doriswriter.DorisException if the query fails after its retries
   */
  public ServerVersion getServerVersion() {
    return serverVersion.get();
  }

  public List<TableColumn> columns() {
    return columns;
  }

  public List<String> names() {
    return columns.stream().map(TableColumn::name).collect(Collectors.toList());
  }

  /** Ignores case, as Doris does. */
  public @Nullable TableColumn column(String name) {
    return byName.get(name);
  }
}
