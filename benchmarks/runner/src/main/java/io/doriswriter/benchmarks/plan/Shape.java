package io.doriswriter.benchmarks.plan;

import static java.util.stream.Collectors.joining;

import io.doriswriter.benchmarks.plugins.Field;
import io.doriswriter.benchmarks.plugins.Field.Kind;
import io.doriswriter.benchmarks.plugins.Sample;
import io.doriswriter.benchmarks.plugins.Sample.Change;
import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.data.Tpch;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What rows look like. Each is declared once, and serves every host and the encoders. */
public enum Shape {
  /** The 16 columns of TPC-H's table. */
  LINEITEM,
  /** Three columns. */
  NARROW,
  /** 300 columns of six types. */
  WIDE,
  CHINESE,
  /** A text of 100 KB in each row. */
  HUGE_VALUES,
  /** 50 columns, of which nine values in ten are NULL. */
  NULLS,
  /** Arrays, a map and a struct. */
  NESTED,
  /** 256 random bytes in each row. */
  BINARY,
  /** Text full of control characters, separators and {@code \N}. */
  CONTROL,
  /** One row in a hundred has a text that is too long for its column. */
  BAD_ROWS,
  /** Inserts, updates and deletes of 20 keys. */
  CDC;

  /** Every sample's length is a multiple of this, and its pattern of changes repeats within it. */
  public static final int BLOCK = 200;

  /** Enough that no compressor's window holds a row twice. */
  private static final int ROWS = 10 * BLOCK;

  private static final int BAD_EVERY = 100;
  private static final List<Change> KEY_HISTORY =
      List.of(
          Change.INSERT,
          Change.UPDATE_BEFORE,
          Change.UPDATE_AFTER,
          Change.UPDATE_BEFORE,
          Change.UPDATE_AFTER,
          Change.UPDATE_BEFORE,
          Change.UPDATE_AFTER,
          Change.UPDATE_BEFORE,
          Change.UPDATE_AFTER,
          Change.DELETE);
  private static final Map<Shape, Sample> SAMPLES = new EnumMap<>(Shape.class);

  private record Column(Field field, IntFunction<@Nullable Object> values) {
    Column(String name, Kind kind, String dorisType, IntFunction<@Nullable Object> values) {
      this(new Field(name, kind, dorisType), values);
    }
  }

  /** How many leading columns make the key. */
  public int keys() {
    return this == LINEITEM ? 2 : 1;
  }

  /** Whether the stock SeaTunnel sink can carry it only as JSON. */
  boolean isBeyondStockCsv() {
    return this == NESTED || this == BINARY || this == CONTROL;
  }

  /** How many of so many rows are bad. */
  public long badRows(long rows) {
    return this == BAD_ROWS ? rows / BAD_EVERY : 0;
  }

  /** How many of so many rows only show what an update replaced, and so need not be sent. */
  public long beforeImages(long rows) {
    int each = Collections.frequency(KEY_HISTORY, Change.UPDATE_BEFORE);
    return this == CDC ? rows / KEY_HISTORY.size() * each : 0;
  }

  public String createTable(String table, String model) {
    String key = String.join(", ", sample().names().subList(0, keys()));
    return """
    CREATE TABLE %1$s (%2$s) %3$s KEY(%4$s) DISTRIBUTED BY HASH(%4$s) BUCKETS 4
    PROPERTIES ("replication_num" = "1")\
    """
        .formatted(
            table,
            sample().fields.stream().map(f -> f.name + " " + f.dorisType).collect(joining(", ")),
            model,
            key);
  }

  /** The same on every run. */
  public Sample sample() {
    return SAMPLES.computeIfAbsent(this, Shape::build);
  }

  private Sample build() {
    List<Column> columns = columns(new Random(1));
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<Change> changes = new ArrayList<>();
    for (int row = 0; row < (this == WIDE || this == HUGE_VALUES ? BLOCK : ROWS); row++) {
      int index = row;
      rows.add(columns.stream().map(column -> column.values().apply(index)).toArray());
      changes.add(this == CDC ? KEY_HISTORY.get(row % KEY_HISTORY.size()) : Change.INSERT);
    }
    // The lists of Stream.toList cannot be read on Java 8.
    return new Sample(new ArrayList<>(columns.stream().map(Column::field).toList()), rows, changes);
  }

  private List<Column> columns(Random random) {
    Column id = new Column("id", Kind.LONG, "BIGINT", row -> 1_000_000L + row);
    return switch (this) {
      case LINEITEM -> lineItem();
      case NARROW -> mixed(id, 2, 0, random);
      case WIDE -> mixed(id, 299, 0, random);
      case NULLS -> mixed(id, 49, 0.9, random);
      case CHINESE ->
          List.of(
              id,
              text("name", row -> chinese(3, random)),
              text("address", row -> chinese(20, random) + row + "号"),
              text("review", row -> chinese(40 + random.nextInt(80), random)));
      case HUGE_VALUES -> {
        String[] bodies =
            IntStream.range(0, 10).mapToObj(i -> words(100_000, random)).toArray(String[]::new);
        yield List.of(id, text("body", row -> bodies[row % bodies.length]));
      }
      case NESTED -> nested(id, random);
      case BINARY ->
          List.of(id, new Column("data", Kind.BYTES, "STRING", row -> bytes(256, random)));
      case CONTROL ->
          List.of(
              id,
              text("marker", row -> row % 2 == 0 ? "\\N" : words(8, random)),
              text("body", row -> control(random)));
      case BAD_ROWS -> {
        List<Column> columns = mixed(id, 6, 0, random);
        columns.add(
            new Column(
                "code",
                Kind.STRING,
                "VARCHAR(10)",
                row -> words((row + 1) % BAD_EVERY == 0 ? 20 : 10, random)));
        yield columns;
      }
      case CDC ->
          mixed(new Column(id.field(), row -> row / KEY_HISTORY.size() % 20L), 6, 0, random);
    };
  }

  private static List<Column> lineItem() {
    Table table = Tpch.lineItems(ROWS);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    table.rows().forEach(rows::add);
    // Equal values share one object, which makes the sample quicker to read.
    Map<Object, Object> shared = new HashMap<>();
    List<Column> columns = new ArrayList<>();
    for (io.doriswriter.harness.data.Column column : table.columns()) {
      int position = columns.size();
      Kind kind =
          switch (column.dorisType().replaceAll("\\(.*", "")) {
            case "BIGINT" -> Kind.LONG;
            case "INT" -> Kind.INT;
            case "DECIMAL" -> Kind.DECIMAL;
            case "DATE" -> Kind.LOCAL_DATE;
            default -> Kind.STRING;
          };
      columns.add(
          new Column(
              column.name(),
              kind,
              column.dorisType(),
              row ->
                  shared.computeIfAbsent(
                      rows.get(row).get(position),
                      value -> kind == Kind.LOCAL_DATE ? LocalDate.parse((String) value) : value)));
    }
    return columns;
  }

  /** The key, then {@code count} columns of six types in turn. */
  private static List<Column> mixed(Column key, int count, double nulls, Random random) {
    LocalDateTime start = LocalDateTime.of(2020, 1, 1, 0, 0);
    List<Column> types =
        List.of(
            new Column("", Kind.INT, "INT", row -> random.nextInt(1_000_000)),
            new Column("", Kind.STRING, "VARCHAR(32)", row -> words(12, random)),
            new Column(
                "",
                Kind.DECIMAL,
                "DECIMAL(15,2)",
                row -> BigDecimal.valueOf(random.nextInt(10_000_000), 2)),
            new Column(
                "",
                Kind.LOCAL_DATE_TIME,
                "DATETIME",
                row -> start.plusSeconds(random.nextInt(100_000_000))),
            new Column("", Kind.DOUBLE, "DOUBLE", row -> random.nextDouble() * 1000),
            new Column(
                "",
                Kind.LOCAL_DATE,
                "DATE",
                row -> start.toLocalDate().plusDays(random.nextInt(2000))));
    List<Column> columns = new ArrayList<>(List.of(key));
    for (int i = 0; i < count; i++) {
      Column type = types.get(i % types.size());
      columns.add(
          new Column(
              "c" + i,
              type.field().kind,
              type.field().dorisType,
              row -> random.nextDouble() < nulls ? null : type.values().apply(row)));
    }
    return columns;
  }

  private static List<Column> nested(Column id, Random random) {
    return List.of(
        id,
        new Column(
            "scores",
            Kind.INT_ARRAY,
            "ARRAY<INT>",
            row -> random.ints(10, 0, 100_000).boxed().toArray(Integer[]::new)),
        new Column(
            "tags",
            Kind.STRING_ARRAY,
            "ARRAY<STRING>",
            row -> IntStream.range(0, 5).mapToObj(i -> words(8, random)).toArray(String[]::new)),
        new Column(
            "counts",
            Kind.MAP,
            "MAP<STRING,INT>",
            row -> {
              Map<String, Integer> counts = new LinkedHashMap<>();
              random.ints(4, 0, 1000).forEach(count -> counts.put(words(6, random), count));
              return counts;
            }),
        new Column(
            "place",
            Kind.STRUCT,
            "STRUCT<city:STRING,zip:INT>",
            row -> {
              Map<String, Object> place = new LinkedHashMap<>();
              place.put("city", words(10, random));
              place.put("zip", random.nextInt(100_000));
              return place;
            }));
  }

  private static Column text(String name, IntFunction<@Nullable Object> values) {
    return new Column(name, Kind.STRING, "STRING", values);
  }

  private static String words(int length, Random random) {
    return characters(length, i -> i % 7 == 6 ? ' ' : 'a' + random.nextInt(26));
  }

  private static String chinese(int length, Random random) {
    return characters(length, i -> '一' + random.nextInt(3000));
  }

  /** Every control character is in every batch, so no single one can serve as a separator. */
  private static String control(Random random) {
    return characters(50, i -> i % 3 == 0 ? random.nextInt(' ') : ' ' + random.nextInt(95))
        + "\\N\t\r\n"
        + words(45, random);
  }

  private static String characters(int length, IntFunction<Integer> each) {
    StringBuilder text = new StringBuilder(length);
    for (int i = 0; i < length; i++) {
      text.appendCodePoint(each.apply(i));
    }
    return text.toString();
  }

  private static byte[] bytes(int length, Random random) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
