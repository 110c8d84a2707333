package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Catalog;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.type.DorisType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of information_schema, each written out as a table of literals. */
final class InformationSchema {
  private static final String CATALOG = "internal";

  private InformationSchema() {}

  static String view(Catalog catalog, String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "schemata" ->
          literal(
              "CATALOG_NAME,SCHEMA_NAME,DEFAULT_CHARACTER_SET_NAME,DEFAULT_COLLATION_NAME",
              catalog.databases().stream()
                  .map(
                      database -> new Object[] {CATALOG, database, "utf8mb4", "utf8mb4_0900_bin"}));
      case "tables" ->
          literal(
              "TABLE_CATALOG,TABLE_SCHEMA,TABLE_NAME,TABLE_TYPE,ENGINE,TABLE_COMMENT",
              catalog.allTables().stream()
                  .map(table ->
                      new Object[] {
                        CATALOG,
                        table.database(),
                        table.name(),
                        "BASE TABLE",
                        "Doris",
                        table.schema().comment()
                      }));
      case "columns" ->
          literal(
              "TABLE_CATALOG,TABLE_SCHEMA,TABLE_NAME,COLUMN_NAME,ORDINAL_POSITION,COLUMN_DEFAULT,IS_NULLABLE,DATA_TYPE,CHARACTER_MAXIMUM_LENGTH,CHARACTER_OCTET_LENGTH,NUMERIC_PRECISION,NUMERIC_SCALE,DATETIME_PRECISION,CHARACTER_SET_NAME,COLLATION_NAME,COLUMN_TYPE,COLUMN_KEY,EXTRA,PRIVILEGES,COLUMN_COMMENT,COLUMN_SIZE,DECIMAL_DIGITS",
              catalog.allTables().stream()
                  .flatMap(table ->
                      IntStream.range(0, table.schema().columns().size())
                          .mapToObj(i -> column(table, i))));
      default -> throw DorisException.unsupported("information_schema." + name);
    };
  }

  private static @Nullable Object[] column(Table table, int index) {
    Column column = table.schema().columns().get(index);
    DorisType type = column.type();
    int limit = type.kind() == DorisType.Kind.STRING ? 2_147_483_643 : type.size();
    Integer length = type.isString() ? limit : null;
    Integer precision = precision(type);
    Integer scale = precision == null ? null : type.scale();
    Integer fraction = type.kind() == DorisType.Kind.DATETIME ? type.scale() : null;
    return new Object[] {
      CATALOG,
      table.database(),
      table.name(),
      column.name(),
      index + 1,
      column.defaultValue(),
      column.nullable() ? "YES" : "NO",
      dataType(type),
      length,
      length == null ? null : length * 4L,
      precision,
      scale,
      fraction,
      null,
      null,
      columnType(type),
      index < table.schema().keyCount() ? table.schema().model().abbreviation() : "",
      "",
      "",
      column.comment(),
      length != null ? length : precision,
      scale != null ? scale : fraction
    };
  }

  private static @Nullable Integer precision(DorisType type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      case LARGEINT -> 39;
      case FLOAT -> 7;
      case DOUBLE -> 15;
      case DECIMAL -> type.size();
      default -> null;
    };
  }

  private static String dataType(DorisType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "tinyint";
      case LARGEINT -> "bigint unsigned";
      case STRING -> "varchar";
      default -> type.lowerCaseName();
    };
  }

  private static String columnType(DorisType type) {
    return switch (type.kind()) {
      case BOOLEAN -> "tinyint(1)";
      case TINYINT -> "tinyint(4)";
      case SMALLINT -> "smallint(6)";
      case INT -> "int(11)";
      case BIGINT -> "bigint(20)";
      case STRING -> "string";
      case DECIMAL -> "decimalv3(" + type.size() + ", " + type.scale() + ")";
      case ARRAY, MAP, STRUCT ->
          type.children().stream()
              .map(InformationSchema::columnType)
              .collect(joining(",", type.lowerCaseName() + "<", ">"));
      default -> type.toString();
    };
  }

  private static String literal(String names, Stream<@Nullable Object[]> rows) {
    List<String> columns = List.of(names.split(",", -1));
    String values = rows.map(InformationSchema::tuple).collect(joining(","));
    return "(SELECT * FROM (VALUES %s) AS v(%s) WHERE %s)"
        .formatted(
            values.isEmpty() ? tuple(new Object[columns.size()]) : values,
            columns.stream().map(Sql::name).collect(joining(",")),
            !values.isEmpty());
  }

  private static String tuple(@Nullable Object[] row) {
    return Arrays.stream(row)
        .map(cell -> cell instanceof String text ? Sql.string(text).text() : String.valueOf(cell))
        .collect(joining(",", "(", ")"));
  }
}
