package io.doriswriter.sandbox.sql;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Aggregation;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.catalog.TableSchema.Model;
import io.doriswriter.sandbox.type.Cast;
import io.doriswriter.sandbox.type.DateText;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.type.DorisType.Kind;
import io.doriswriter.sandbox.type.Utf8;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The reasons for which Doris refuses a CREATE TABLE that parses. */
final class TableRules {
  static final String REPLICATION = "replication_allocation";

  private static final Pattern KNOWN_PROPERTY =
      Pattern.compile(
          "replication_allocation|min_load_replica_num|in_memory|is_being_synced|storage_(format|medium|page_size)|light_schema_change|disable_auto_compaction|compression|bloom_filter_(columns|fpp)|colocate_with|estimate_partition_size|store_row_column|compaction_policy|skip_write_index_on_load|inverted_index_storage_format|group_commit_(interval_ms|data_bytes|mode)|function_column\\.sequence_(col|type)|enable_(unique_key_merge_on_write|single_replica_compaction|duplicate_without_keys_by_default|mow_light_delete)");

  private TableRules() {}

  static boolean canBeKey(DorisType type) {
    return !type.isNested()
        && !type.isSketch()
        && !Set.of(Kind.FLOAT, Kind.DOUBLE, Kind.STRING, Kind.JSON, Kind.VARIANT)
            .contains(type.kind());
  }

  static void checkKeyOrder(List<Column> columns, List<String> keys) {
    refuseIf(keys.isEmpty(), "The number of key columns is 0.");
    for (int i = 0; i < keys.size(); i++) {
      int index = TableSchema.indexOf(columns, keys.get(i));
      refuseIf(index < 0, "Key column[" + keys.get(i) + "] doesn't exist.");
      refuseIf(
          index != i,
          "Key columns should be a ordered prefix of the schema. KeyColumns["
              + i
              + "] (starts from zero) is "
              + keys.get(i)
              + ".");
    }
  }

  static void checkDistribution(TableSchema schema, List<String> hashColumns) {
    refuseIf(
        hashColumns.isEmpty() && schema.model() == Model.UNIQUE,
        "Create unique keys table should not contain random distribution desc");
    refuseIf(
        hashColumns.isEmpty()
            && schema.columns().stream()
                .anyMatch(column -> column.aggregation().name().startsWith("REPLACE")),
        "Create aggregate keys table with value columns of which aggregate type is REPLACE should not contain random distribution desc");
    for (String name : hashColumns) {
      int index = TableSchema.indexOf(schema.columns(), name);
      refuseIf(index < 0, "Distribution column(" + name + ") doesn't exist.");
      refuseIf(
          index >= schema.keyCount() && schema.model() != Model.DUPLICATE,
          "Distribution column[" + name + "] is not key column");
    }
  }

  static void check(TableSchema schema, int backends) {
    List<Column> columns = schema.columns();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      refuseIf(
          TableSchema.indexOf(columns, column.name()) != i,
          "Duplicate column name '" + column.name() + "'");
      refuseIf(
          column.name().toUpperCase(Locale.ROOT).startsWith("__DORIS_"),
          "Disable to create table column with name start with __DORIS_: " + column.name());
      if (i < schema.keyCount()) {
        checkKey(column);
      } else {
        checkAggregation(column, schema.model());
      }
      checkGeneratedValue(column, schema.model());
    }
    refuseIf(
        columns.stream().filter(Column::autoIncrement).count() > 1,
        "there can be at most one auto increment column in OlapTable.");
    refuseIf(
        schema.model() != Model.DUPLICATE
            && schema.partitioning().columns().stream().anyMatch(i -> i >= schema.keyCount()),
        "The partition column could not be aggregated column, it must be a key column");
    checkProperties(schema, backends);
  }

  static void checkKey(Column column) {
    Kind kind = column.type().kind();
    refuseIf(
        kind == Kind.STRING,
        "String Type should not be used in key column[" + column.name() + "].");
    refuseIf(
        kind == Kind.FLOAT || kind == Kind.DOUBLE,
        "Float or double can not used as a key, use decimal instead.");
    refuseIf(
        !canBeKey(column.type()),
        kind + " type should not be used in key column[" + column.name() + "].");
    refuseIf(
        column.aggregation() != Aggregation.NONE,
        "Key column " + column.name() + " can not set aggregation type");
  }

  static void checkAggregation(Column column, Model model) {
    Aggregation aggregation = column.aggregation();
    DorisType type = column.type();
    if (model != Model.AGGREGATE) {
      refuseIf(
          aggregation != Aggregation.NONE,
          model.keysType()
              + " table should not specify aggregate type for non-key column["
              + column.name()
              + "]");
      return;
    }
    refuseIf(
        aggregation == Aggregation.NONE,
        "AGG_KEYS table should specify aggregate type for non-key column[" + column.name() + "]");
    boolean compatible =
        switch (aggregation) {
          case SUM -> type.isNumber();
          case MIN, MAX -> type.isNumber() || type.isString() || canBeKey(type);
          case BITMAP_UNION -> type.kind() == Kind.BITMAP;
          case HLL_UNION -> type.kind() == Kind.HLL;
          default -> true;
        };
    refuseIf(
        !compatible,
        "Aggregate type " + aggregation + " is not compatible with primitive type " + type);
  }

  static void checkGeneratedValue(Column column, Model model) {
    String defaultText = column.defaultText(ZonedDateTime.now(DateText.DEFAULT_ZONE));
    if (column.autoIncrement()) {
      refuseIf(
          model == Model.AGGREGATE,
          "the auto increment is only supported in duplicate table and unique table.");
      refuseIf(column.type().kind() != Kind.BIGINT, "the auto increment must be BIGINT type.");
      refuseIf(column.nullable(), "the auto increment column should be NOT NULL.");
      refuseIf(defaultText != null, "the auto increment column can't have default value.");
    }
    if (defaultText != null) {
      refuseIf(
          new Cast(DateText.DEFAULT_ZONE, true).to(column.type(), defaultText) == null,
          "Invalid default value for '" + column.name() + "': " + defaultText);
      refuseIf(
          column.type().isString() && Utf8.encode(defaultText).length > column.type().size(),
          "Default value is too long: " + defaultText);
    }
  }

  private static void checkProperties(TableSchema schema, int backends) {
    for (String key : schema.properties().keySet()) {
      if (key.startsWith("dynamic_partition.")) {
        throw DorisException.unsupported("dynamic partitions");
      }
      refuseIf(!KNOWN_PROPERTY.matcher(key).matches(), "Unknown properties: " + key);
    }
    String replicas =
        schema.properties().getOrDefault(REPLICATION, "").replaceFirst(".*:", "").strip();
    refuseIf(!replicas.matches("[1-9]\\d{0,3}"), "Invalid replication num: " + replicas);
    refuseIf(
        Integer.parseInt(replicas) > backends,
        "replication num should be less than the number of available backends. replication num is "
            + replicas
            + ", available backend num is "
            + backends);
    DorisType sequence = schema.sequenceType();
    if (sequence != null) {
      refuseIf(schema.model() != Model.UNIQUE, "sequence column only support UNIQUE_KEYS");
      refuseIf(
          !Set.of(
                  Kind.TINYINT,
                  Kind.SMALLINT,
                  Kind.INT,
                  Kind.BIGINT,
                  Kind.LARGEINT,
                  Kind.DATE,
                  Kind.DATETIME)
              .contains(sequence.kind()),
          "sequence type only support integer types and date types");
    }
  }

  static void refuseIf(boolean broken, String message) {
    if (broken) {
      throw DorisException.analysis(message);
    }
  }
}
