package io.doriswriter.sandbox.load;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Partitioning;
import io.doriswriter.sandbox.catalog.Store;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Scope;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.load.ColumnMapping.Derived;
import io.doriswriter.sandbox.load.ColumnMapping.Field;
import io.doriswriter.sandbox.type.BadRowException;
import io.doriswriter.sandbox.type.Cast;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.version.Quirk;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns input fields into a table's row, with the checks that make Doris filter one. */
final class RowConverter implements AutoCloseable {
  private final Table table;
  private final Store store;
  private final List<Column> columns;
  private final ColumnMapping mapping;
  private final boolean strict;
  private final boolean emptyVariantIsNull;
  private final Cast cast;
  private final List<String> partitions;
  private final NewPartitions newPartitions;
  private final List<Function<@Nullable Object[], @Nullable Object>> values = new ArrayList<>();
  private @Nullable RowExpression where;
  private @Nullable Connection connection;

  RowConverter(
      Table table,
      Store store,
      ColumnMapping mapping,
      LoadOptions options,
      NewPartitions newPartitions) {
    this.table = table;
    this.store = store;
    this.columns = table.schema().rowColumns();
    this.mapping = mapping;
    this.strict = options.strictMode();
    this.emptyVariantIsNull = Quirk.EMPTY_VARIANT_IS_NULL.in(options.version());
    this.cast = new Cast(mapping.zone(), strict, options.version());
    this.partitions = options.names("partitions");
    this.newPartitions = newPartitions;
    checkPartitions(options);
    try {
      for (int i = 0; i < columns.size(); i++) {
        values.add(valueOf(columns.get(i), mapping.sources().get(i)));
      }
      String condition = options.get("where");
      if (condition != null) {
        where =
            compile(
                ExpressionTranslator.translate(
                    condition, Scope.of(mapping.now(), this::targetColumn)));
      }
    } catch (DorisException e) {
      close();
      throw e;
    }
  }

  private void checkPartitions(LoadOptions options) {
    Partitioning partitioning = table.schema().partitioning();
    List<String> known = table.partitionNames();
    Stream.concat(
            options.names("temporary_partitions").stream(),
            partitions.stream().filter(name -> !known.contains(name)))
        .findFirst()
        .ifPresent(name -> {
          throw DorisException.analysis(
              "Unknown partition '" + name + "' in table '" + table.name() + "'");
        });
    if (known.isEmpty() && !partitioning.automatic()) {
      throw DorisException.analysis(
          "data cannot be inserted into table with empty partition. Use `SHOW PARTITIONS FROM "
              + table.name()
              + "` to see the currently partitions of this table.");
    }
  }

  private Function<@Nullable Object[], @Nullable Object> valueOf(
      Column column, ColumnMapping.Source source) {
    if (source instanceof Field field) {
      return fields -> fields[field.index()];
    }
    if (source instanceof Derived derived) {
      return compile(derived.expression())::evaluate;
    }
    String text = column.defaultText(mapping.now());
    return fields -> text;
  }

  /** {@code where} sees the table's columns, after conversion, and not the input fields. */
  private Sql targetColumn(List<String> path) {
    int index = TableSchema.indexOf(columns, String.join(".", path));
    if (index < 0) {
      throw DorisException.analysis(
          "unknown column reference in where statement, reference=" + String.join(".", path));
    }
    return RowExpression.cell(index, columns.get(index).type());
  }

  private RowExpression compile(Sql expression) {
    if (connection == null) {
      connection = store.connect();
    }
    return new RowExpression(connection, expression);
  }

  /**
   * Returns the row, or null if {@code where} leaves it out.
   *
   * @throws BadRowException if Doris filters it
   */
  @Nullable Object @Nullable [] convert(@Nullable Object[] fields) {
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = cell(i, values.get(i).apply(fields));
    }
    if (where != null
        && !(where.evaluate(row) instanceof Number truth && truth.doubleValue() != 0)) {
      return null;
    }
    for (int i = 0; i < row.length; i++) {
      Column column = columns.get(i);
      if (column.type().isString() && row[i] instanceof String text) {
        try {
          row[i] = cast.fit(column.type(), text);
        } catch (BadRowException e) {
          throw new BadRowException("column_name[" + column.name() + "], " + e.getMessage());
        }
      }
    }
    place(row);
    return row;
  }

  private void place(@Nullable Object[] row) {
    Partitioning partitioning = table.schema().partitioning();
    String name = table.partitionOf(row);
    if (partitioning.automatic() && newPartitions == NewPartitions.ALLOWED) {
      // Also if the load names partitions: Doris adds any other that a row needs.
      if (name == null) {
        table.addPartitionFor(row);
      }
    } else if (name == null || (!partitions.isEmpty() && !partitions.contains(name))) {
      throw new BadRowException("no partition for this tuple. tuple=" + partitioning.key(row));
    }
  }

  private @Nullable Object cell(int index, @Nullable Object input) {
    Column column = columns.get(index);
    Object value = cast.to(column.type(), input);
    if (value != null) {
      boolean readsAsNull =
          emptyVariantIsNull
              && column.type().kind() == DorisType.Kind.VARIANT
              && column.nullable()
              && (value.equals("{}") || value.equals("[]"));
      return readsAsNull ? null : value;
    }
    if (strict && input != null && mapping.sources().get(index) instanceof Field) {
      throw new BadRowException(
          "column("
              + column.name()
              + ") value is incorrect while strict mode is true, src value is "
              + input);
    }
    if (column.autoIncrement()) {
      return table.nextAutoIncrement(column);
    }
    if (!column.nullable() && !mapping.omitted().get(index)) {
      throw new BadRowException(
          "column(" + column.name() + ") values is null while columns is not nullable");
    }
    return null;
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      throw Store.failure(e);
    }
  }
}
