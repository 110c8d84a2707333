package io.doriswriter;

import com.alibaba.fastjson2.JSON;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Awkward values for every Doris type, each with a test of the cell that it should read back as.
 */
final class RandomValues {
  /** A value to write, and what the table should then show. */
  record Sample(Object value, Object expected) {}

  /** A column's type, a source of its values, and how to compare its cells. */
  record Kind(String type, Supplier<Sample> next, Function<String, Object> read) {}

  private static final String[] PIECES = {
    "\t", "\n", "\r", "\r\n", "\\", "\\\\", "\\N", "N", "\"", "'", ",", "|", "\0", "\1", "\2",
    "\177", "\uFEFF", "中文", "😀", "é", "null", "NULL", " ", "%", "{", "]", ":", "a", "0", "\\n",
    "\\u4e2d"
  };

  private final Random random;

  RandomValues(Random random) {
    this.random = random;
  }

  List<Kind> kinds() {
    return List.of(
        new Kind("STRING", () -> same(text()), cell -> cell),
        new Kind("VARCHAR(400)", () -> same(text()), cell -> cell),
        new Kind("CHAR(255)", () -> same(text().replace("\0", "")), cell -> cell),
        new Kind("BOOLEAN", this::bool, cell -> cell),
        integer("TINYINT", 8),
        integer("SMALLINT", 16),
        integer("INT", 32),
        integer("BIGINT", 64),
        integer("LARGEINT", 128),
        decimal(9, 2),
        decimal(18, 18),
        decimal(38, 10),
        decimal(38, 0),
        new Kind(
            "DOUBLE",
            () -> spelled(finite(() -> Double.longBitsToDouble(random.nextLong()))),
            Double::valueOf),
        new Kind(
            "FLOAT",
            () -> spelled((float) finite(() -> (double) Float.intBitsToFloat(random.nextInt()))),
            Float::valueOf),
        new Kind("DATE", () -> spelled(moment().toLocalDate()), LocalDate::parse),
        dateTime(0),
        dateTime(3),
        dateTime(6),
        new Kind(
            "IPV4",
            () -> same(random.nextInt(256) + ".0.255." + random.nextInt(256)),
            cell -> cell),
        new Kind(
            "IPV6",
            () -> same("2001:db8::" + Integer.toHexString(1 + random.nextInt(0xFFFF))),
            cell -> cell),
        nested("JSON", () -> Map.of("k" + key(), list(this::text))),
        nested("VARIANT", () -> Map.of("k", text())),
        nested("ARRAY<STRING>", () -> list(this::element)),
        nested("ARRAY<ARRAY<INT>>", () -> list(() -> list(random::nextInt))),
        nested(
            "MAP<STRING,STRING>",
            () -> Map.of("a" + element(), element(), "b" + element(), element())),
        nested("STRUCT<n:INT,s:STRING>", () -> Map.of("n", random.nextInt(), "s", element())));
  }

  private static Sample same(Object value) {
    return new Sample(value, value);
  }

  /** The value itself or its text, as DataX would pass it. */
  private Sample spelled(Object value) {
    return new Sample(random.nextBoolean() ? value : value.toString(), value);
  }

  String text() {
    if (random.nextInt(40) == 0) { // Leaves no single byte free for a separator.
      return IntStream.range(0, 128).mapToObj(Character::toString).collect(Collectors.joining());
    }
    return IntStream.range(0, random.nextInt(5))
        .mapToObj(i -> PIECES[random.nextInt(PIECES.length)])
        .collect(Collectors.joining());
  }

  /** Short enough for a JSON key on every build of Doris. */
  private String key() {
    String text = text();
    return text.length() < 32 ? text : text.substring(0, 32);
  }

  /** Text with at most one kind of quote, which Doris can always read inside a nested type. */
  private String element() {
    return text().replace(random.nextBoolean() ? "'" : "\"", "");
  }

  private List<Object> list(Supplier<Object> element) {
    return IntStream.range(0, random.nextInt(4))
        .mapToObj(i -> random.nextInt(6) == 0 ? null : element.get())
        .toList();
  }

  private Sample bool() {
    boolean value = random.nextBoolean();
    return new Sample(spelled(value).value(), value ? "1" : "0");
  }

  private double finite(Supplier<Double> source) {
    return Stream.generate(source).filter(Double::isFinite).findFirst().orElseThrow();
  }

  private BigInteger within(BigInteger max, BigInteger min) {
    BigInteger any = new BigInteger(1 + random.nextInt(max.bitLength()), random).min(max);
    return List.of(max, min, any, any.negate()).get(random.nextInt(4));
  }

  private Kind integer(String type, int bits) {
    BigInteger limit = BigInteger.ONE.shiftLeft(bits - 1);
    return new Kind(
        type,
        () -> spelled(within(limit.subtract(BigInteger.ONE), limit.negate())),
        BigInteger::new);
  }

  private Kind decimal(int precision, int scale) {
    BigInteger max = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
    return new Kind(
        "DECIMAL(%d,%d)".formatted(precision, scale),
        () -> spelled(new BigDecimal(within(max, max.negate()), scale)),
        cell -> new BigDecimal(cell).setScale(scale, RoundingMode.UNNECESSARY));
  }

  private LocalDateTime moment() {
    LocalDateTime first = LocalDateTime.of(0, 3, 1, 0, 0);
    LocalDateTime last = LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX);
    LocalDateTime any =
        first.plusDays(random.nextInt(3_652_000)).plusNanos(random.nextLong(86_400_000_000_000L));
    return List.of(first, last, any, any, any).get(random.nextInt(5));
  }

  private Kind dateTime(int digits) {
    int unit = (int) Math.pow(10, 9 - digits);
    return new Kind(
        "DATETIME(" + digits + ")",
        () -> {
          LocalDateTime value = moment();
          return new Sample(
              random.nextBoolean() ? value : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value),
              value.minusNanos(value.toLocalTime().toNanoOfDay() % unit));
        },
        cell -> LocalDateTime.parse(cell.replace(' ', 'T')));
  }

  /** As Java objects, or as the JSON text that a MySQL JSON column gives. */
  private Kind nested(String type, Supplier<Object> next) {
    return new Kind(
        type,
        () -> {
          Object value = next.get();
          String json = JSON.toJSONString(value);
          return new Sample(random.nextBoolean() ? value : json, JSON.parse(json.toCharArray()));
        },
        cell -> JSON.parse(cell.toCharArray()));
  }
}
