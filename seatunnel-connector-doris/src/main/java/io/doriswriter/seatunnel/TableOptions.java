package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.SqlEffects;
import io.doriswriter.Tables;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The options that say which table a block loads, and how it is prepared. */
final class TableOptions {
  static final String TEMPLATE = "save_mode_create_template";
  static final String ALTER = "sink.alter-table";
  static final String ADD_SOURCE_TABLE_COLUMN = "sink.add-source-table-column";

  /** The engine's own enum differs between its versions. */
  enum SchemaMode {
    CREATE_SCHEMA_WHEN_NOT_EXIST,
    RECREATE_SCHEMA,
    ERROR_WHEN_SCHEMA_NOT_EXIST,
    IGNORE;

    boolean creates() {
      return this == CREATE_SCHEMA_WHEN_NOT_EXIST || this == RECREATE_SCHEMA;
    }
  }

  enum DataMode {
    APPEND_DATA,
    DROP_DATA,
    CUSTOM_PROCESSING,
    ERROR_WHEN_DATA_EXISTS
  }

  private final String database;
  private final String table;
  private final boolean caseSensitive;
  private final String defaultDatabase;
  private final SchemaMode schemaMode;
  private final DataMode dataMode;
  private final String template;
  private final String customSql;
  private final boolean castsWideDecimals;
  private final boolean altersTable;
  private final boolean addsSourceTableColumn;
  private final int replicas;
  private final List<String> partitions;

  /** The block's load mode and headers must have been read. */
  TableOptions(SinkBlock block, @Nullable String sourceDatabase, String sourceTable) {
    String[] identifier = block.text("table.identifier", "").split("\\.", 2);
    if (identifier.length == 1 && !identifier[0].isEmpty()) {
      block.problem("table.identifier must be database.table, not '" + identifier[0] + "'");
    }
    String namedDatabase = block.text("database", Objects.toString(sourceDatabase, ""));
    String namedTable = block.text("table", sourceTable);
    this.caseSensitive = block.flag("case_sensitive", true);
    this.database = identifier.length == 2 ? identifier[0] : namedDatabase;
    this.table = spell(identifier.length == 2 ? identifier[1] : namedTable);
    if (database.isEmpty()) {
      block.problem("database is missing, and the source names none");
    }
    this.defaultDatabase = block.text("default-database", database);
    this.schemaMode = mode(block, "schema_save_mode", SchemaMode.values());
    this.dataMode = mode(block, "data_save_mode", DataMode.values());
    this.template = block.text(TEMPLATE, "");
    this.customSql = block.text("custom_sql", "");
    this.castsWideDecimals = block.flag("needs_unsupported_type_casting", false);
    this.altersTable = block.flag(ALTER, true);
    this.addsSourceTableColumn = block.flag(ADD_SOURCE_TABLE_COLUMN, true);
    String writers = block.text("multi_table_sink_replica", "1"); // The engine checks it.
    this.replicas = writers.matches("\\d{1,9}") ? Integer.parseInt(writers) : 1;
    this.partitions = partitions(block.settings().get(Options.HEADERS));
    if (dataMode == DataMode.CUSTOM_PROCESSING && customSql.isEmpty()) {
      block.problem("data_save_mode CUSTOM_PROCESSING needs custom_sql");
    }
    if (block.settings().get(Options.LOAD_MODE) != LoadMode.APPEND
        && (removesRows() || customSqlEffects().removesRows())) {
      block.problem(
          (schemaMode == SchemaMode.RECREATE_SCHEMA
                  ? schemaMode
                  : removesRows() ? dataMode : "custom_sql")
              + " removes the table's rows before the first is loaded, but sink.load-mode "
              + block.text("sink.load-mode", "")
              + " is to leave the table as it is until the end. To replace the rows, use"
              + " sink.load-mode overwrite alone");
    }
  }

  /** The first is the default. */
  private static <E extends Enum<E>> E mode(SinkBlock block, String key, E[] modes) {
    String given = block.text(key, modes[0].name());
    for (E mode : modes) {
      if (mode.name().equalsIgnoreCase(given)) {
        return mode;
      }
    }
    block.problem(key + " must be one of " + Arrays.toString(modes) + ", not '" + given + "'");
    return modes[0];
  }

  private static List<String> partitions(Map<String, String> headers) {
    return Arrays.stream(headers.getOrDefault("partitions", "").split(","))
        .map(String::trim)
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toList());
  }

  /** A table's or a column's name in Doris. */
  String spell(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }

  String database() {
    return database;
  }

  String table() {
    return table;
  }

  /** Where the unqualified names of the user's SQL are looked up. */
  String defaultDatabase() {
    return defaultDatabase;
  }

  SchemaMode schemaMode() {
    return schemaMode;
  }

  DataMode dataMode() {
    return dataMode;
  }

  void requireEmptyTable(Tables tables) {
    if (tables.hasRows(database, table)) {
      throw new DorisException(
          String.format(
              "Table %s.%s has rows, and data_save_mode is %s.", database, table, dataMode));
    }
  }

  private boolean removesRows() {
    return schemaMode == SchemaMode.RECREATE_SCHEMA || dataMode == DataMode.DROP_DATA;
  }

  boolean mayRemoveRows() {
    return removesRows() || dataMode == DataMode.CUSTOM_PROCESSING;
  }

  /** How many writers each subtask has for the table. */
  int replicas() {
    return replicas;
  }

  boolean altersTable() {
    return altersTable;
  }

  boolean addsSourceTableColumn() {
    return addsSourceTableColumn;
  }

  /** Empty if there is none. */
  String template() {
    return template;
  }

  String customSql() {
    return customSql;
  }

  /** None unless the data mode runs it. */
  SqlEffects customSqlEffects() {
    String script = dataMode == DataMode.CUSTOM_PROCESSING ? customSql : "";
    return new SqlEffects(Collections.singletonList(script), database, table);
  }

  boolean castsWideDecimals() {
    return castsWideDecimals;
  }

  /** Those that the job loads; empty for all. */
  List<String> partitions() {
    return partitions;
  }
}
