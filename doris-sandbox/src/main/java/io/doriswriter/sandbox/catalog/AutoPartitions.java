package io.doriswriter.sandbox.catalog;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Partitioning.Partition;
import io.doriswriter.sandbox.type.Cells;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The partition that AUTO PARTITION makes for a key, under the name that Doris gives it. */
public final class AutoPartitions {
  private static final DateTimeFormatter RANGE_NAME =
      DateTimeFormatter.ofPattern("'p'uuuuMMddHHmmss", Locale.ROOT);
  private static final Map<String, TemporalUnit> UNITS =
      Map.of(
          "year",
          ChronoUnit.YEARS,
          "quarter",
          IsoFields.QUARTER_YEARS,
          "month",
          ChronoUnit.MONTHS,
          "week",
          ChronoUnit.WEEKS,
          "day",
          ChronoUnit.DAYS,
          "hour",
          ChronoUnit.HOURS,
          "minute",
          ChronoUnit.MINUTES,
          "second",
          ChronoUnit.SECONDS);

  private AutoPartitions() {}

  public static boolean isUnit(String unit) {
    return UNITS.containsKey(unit);
  }

  static Partition forKey(Partitioning partitioning, List<Object> key) {
    return partitioning.list() ? values(key) : range(key, partitioning.unit());
  }

  private static Partition values(List<Object> key) {
    String text =
        key.stream()
            .map(value -> value == null ? "X" : Cells.print(value) + Cells.print(value).length())
            .collect(joining());
    String name =
        text.chars()
            .mapToObj(c ->
                c < 128 && Character.isLetterOrDigit(c)
                    ? Character.toString(c)
                    : Integer.toHexString(c))
            .collect(joining("", text.startsWith("-") ? "p_" : "p", ""));
    return new Partitioning.Values(name, List.of(key));
  }

  private static Partition range(List<Object> key, String unit) {
    Object value = key.get(0);
    if (value == null) {
      throw DorisException.analysis("Can't create partition for NULL Range");
    }
    LocalDateTime time =
        value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
    LocalDateTime low =
        switch (unit) {
          case "year" -> day.withDayOfYear(1);
          case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case "month" -> day.withDayOfMonth(1);
          case "week" -> day.with(DayOfWeek.MONDAY);
          default -> time.truncatedTo(UNITS.get(unit));
        };
    LocalDateTime high = low.plus(1, UNITS.get(unit));
    return value instanceof LocalDate
        ? new Partitioning.Range(
            RANGE_NAME.format(low), List.of(low.toLocalDate()), List.of(high.toLocalDate()))
        : new Partitioning.Range(RANGE_NAME.format(low), List.of(low), List.of(high));
  }
}
