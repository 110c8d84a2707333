package io.doriswriter.sandbox.catalog;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.type.Cast;
import io.doriswriter.sandbox.type.Cells;
import io.doriswriter.sandbox.type.DateText;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an ALTER makes of a table's columns and rows.
 *
 * @param sources for each column afterwards, its position before, or -1 if it is new
 * @param now the time of a new column's CURRENT_TIMESTAMP
 */
public record SchemaChange(
    List<Column> before,
    List<Column> after,
    List<Integer> sources,
    int keyCount,
    ZonedDateTime now) {

  /** Takes out the column at {@code from}, and puts one in at {@code to}. Either may be -1. */
  public static SchemaChange of(
      TableSchema schema, int from, int to, @Nullable Column column, ZonedDateTime now) {
    List<Column> after = new ArrayList<>(schema.columns());
    List<Integer> sources = new ArrayList<>(IntStream.range(0, after.size()).boxed().toList());
    if (from >= 0) {
      after.remove(from);
      sources.remove(/* index */ from);
    }
    if (column != null) {
      after.add(to, column);
      sources.add(to, from);
    }
    boolean dropsKey = column == null && from < schema.keyCount();
    return new SchemaChange(
        schema.columns(), List.copyOf(after), sources, schema.keyCount() - (dropsKey ? 1 : 0), now);
  }

  TableSchema applyTo(TableSchema schema) {
    Partitioning old = schema.partitioning();
    String distribution = schema.distribution();
    Map<String, String> properties = new LinkedHashMap<>(schema.properties());
    for (int i = 0; i < after.size(); i++) {
      String name = after.get(i).name();
      String was = sources.get(i) < 0 ? name : before.get(sources.get(i)).name();
      distribution = distribution.replace('`' + was + '`', '`' + name + '`');
      properties.computeIfPresent(
          TableSchema.SEQUENCE_COLUMN, (key, value) -> value.equalsIgnoreCase(was) ? name : value);
    }
    return new TableSchema(
        after,
        schema.model(),
        keyCount,
        schema.sequenceType(),
        new Partitioning(
            old.columns().stream().map(sources::indexOf).toList(),
            old.list(),
            old.partitions(),
            old.automatic(),
            old.unit()),
        distribution,
        properties,
        schema.comment());
  }

  /** Hidden cells past the visible ones stay as they are. */
  @Nullable Object[] convert(@Nullable Object[] row) {
    int hidden = row.length - before.size();
    Object[] converted = new Object[after.size() + hidden];
    for (int i = 0; i < after.size(); i++) {
      converted[i] = convert(i, sources.get(i) < 0 ? null : row[sources.get(i)]);
    }
    System.arraycopy(row, before.size(), converted, after.size(), hidden);
    return converted;
  }

  /** The cell of column {@code index}, from that of the column that it was. */
  @Nullable Object convert(int index, @Nullable Object value) {
    Column column = after.get(index);
    Column was = sources.get(index) < 0 ? null : before.get(sources.get(index));
    if (was != null && was.type().equals(column.type())) {
      return value;
    }
    String text = was == null ? column.defaultText(now) : Cells.print(was.type(), value);
    Object converted = new Cast(DateText.DEFAULT_ZONE, true).to(column.type(), text);
    if (text != null && converted == null) {
      throw DorisException.of(
          "DATA_QUALITY_ERROR", "Null count is changed, column " + column.name());
    }
    return converted;
  }

  /** A partial update leaves alone a column that it knows nothing of. */
  BitSet convert(BitSet omitted) {
    BitSet converted = new BitSet();
    for (int i = 0; i < after.size() && !omitted.isEmpty(); i++) {
      converted.set(i, sources.get(i) < 0 || omitted.get(sources.get(i)));
    }
    omitted.stream()
        .filter(i -> i >= before.size())
        .forEach(i -> converted.set(i - before.size() + after.size()));
    return converted;
  }
}
