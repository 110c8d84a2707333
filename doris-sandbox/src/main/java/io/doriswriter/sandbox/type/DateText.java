package io.doriswriter.sandbox.type;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.doriswriter.sandbox.DorisException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and time zones. */
public final class DateText {
  public static final ZoneId DEFAULT_ZONE = ZoneId.of("Asia/Shanghai");

  private static final String FRACTION_AND_ZONE =
      "(?:\\.(\\d*))?\\s*([+-]\\d{1,2}(?::?\\d\\d)?|[A-Za-z][\\w/+-]*)?";
  private static final Pattern DELIMITED =
      Pattern.compile(
          "(\\d{4}|\\d\\d)[^\\dA-Za-z](\\d\\d?)[^\\dA-Za-z](\\d\\d?)(?:[ T:](\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?))?)?"
              + FRACTION_AND_ZONE
              + ")?");
  private static final Pattern COMPACT =
      Pattern.compile(
          "(\\d{4}|\\d\\d)(\\d\\d)(\\d\\d)(?:[ T]?(\\d\\d)(\\d\\d)(\\d\\d)"
              + FRACTION_AND_ZONE
              + ")?");
  private static final Pattern WITH_OFFSET = Pattern.compile(".*:\\d+(?:\\.\\d*)?\\s*[-+A-Za-z].*");
  private static final Pattern TRAILING_WORD =
      Pattern.compile("([\\d-]{10}(?: [\\d:.]+(?= ))?) ?[A-Za-z]+");
  private static final Pattern OFFSET = Pattern.compile("(?:GMT|UTC)?([+-]?)(\\d{1,2}):(\\d\\d)");
  private static final String PLAIN = "0000-00-00 00:00:00.000000000";
  private static final int MAX_YEAR = 9999;

  private DateText() {}

  /** Reads a {@code timezone} header, which is pickier than a zone inside a value. */
  public static ZoneId zone(String name) {
    Matcher offset = OFFSET.matcher(name);
    if (offset.matches()) {
      int minutes = Integer.parseInt(offset.group(3));
      int total =
          (Integer.parseInt(offset.group(2)) * 60 + minutes)
              * (offset.group(1).equals("-") ? -1 : 1);
      if (minutes < 60 && total >= -12 * 60 && total <= 14 * 60) {
        return ZoneOffset.ofTotalSeconds(total * 60);
      }
    } else if (name.equals("CST") || name.equals("PRC")) {
      return DEFAULT_ZONE;
    } else if (name.equals("UTC")
        || name.equals("GMT")
        || (name.contains("/") && ZoneId.getAvailableZoneIds().contains(name))) {
      return ZoneId.of(name);
    }
    throw DorisException.analysis(1298, "Unknown or incorrect time zone: '" + name + "'");
  }

  static @Nullable LocalDate date(String text, ZoneId zone) {
    LocalDateTime time = read(text, zone);
    return time == null || !inRange(time) ? null : time.toLocalDate();
  }

  /** The fraction is rounded half up, and can carry into the next day or out of range. */
  static @Nullable LocalDateTime dateTime(String text, int scale, ZoneId zone) {
    LocalDateTime time = read(text, zone);
    if (time == null) {
      return null;
    }
    long unit = (long) Math.pow(10, 9 - scale);
    LocalDateTime rounded =
        time.plusNanos(
            (time.get(NANO_OF_SECOND) + unit / 2) / unit * unit - time.get(NANO_OF_SECOND));
    return inRange(rounded) ? rounded : null;
  }

  /** Reads a TIMESTAMPTZ. A local time is in {@code zone}, at the earlier of two offsets. */
  static @Nullable String toUtcText(String text, int scale, ZoneId zone) {
    boolean hasOffset = WITH_OFFSET.matcher(text).matches();
    LocalDateTime time = dateTime(text, scale, hasOffset ? ZoneOffset.UTC : zone);
    if (time != null && !hasOffset) {
      time = time.atZone(zone).withZoneSameInstant(ZoneOffset.UTC).toLocalDateTime();
    }
    return time == null || !inRange(time)
        ? null
        : Cells.print(DorisType.of(DorisType.Kind.DATETIME, 0, scale), time) + "+00:00";
  }

  /** Rewrites text as Doris 2.1 reads it, which also takes ten digits for {@code yyMMddHHmm}. */
  static String dropTrailingWord(String text) {
    if (isPlain(text)) {
      return text;
    }
    Matcher word = TRAILING_WORD.matcher(text);
    return word.matches() ? word.group(1) : text.matches("\\d{10}") ? text + "00" : text;
  }

  private static boolean inRange(LocalDateTime time) {
    // Doris's year 0 is not a leap year.
    return time.getYear() >= 0
        && time.getYear() <= MAX_YEAR
        && !(time.getYear() == 0 && time.getMonthValue() == 2 && time.getDayOfMonth() == 29);
  }

  /**
   * Whether the text is a date, or a date and time, in the usual form. Matching a pattern is slow.
   */
  private static boolean isPlain(String text) {
    int length = text.length();
    boolean plain = length == 10 || (length >= 19 && length <= PLAIN.length());
    for (int i = 0; plain && i < length; i++) {
      char c = text.charAt(i);
      plain = PLAIN.charAt(i) == '0' ? c >= '0' && c <= '9' : c == PLAIN.charAt(i);
    }
    return plain;
  }

  private static @Nullable LocalDateTime read(String text, ZoneId zone) {
    try {
      if (!isPlain(text)) {
        return readAnyForm(text, zone);
      }
      String full = text + PLAIN.substring(text.length());
      return LocalDateTime.of(
          digits(full, 0, 4),
          digits(full, 5, 7),
          digits(full, 8, 10),
          digits(full, 11, 13),
          digits(full, 14, 16),
          digits(full, 17, 19),
          digits(full, 20, 29));
    } catch (DateTimeException impossible) {
      return null;
    }
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  private static @Nullable LocalDateTime readAnyForm(String text, ZoneId zone) {
    Matcher parts = DELIMITED.matcher(text);
    if (!parts.matches() && !parts.usePattern(COMPACT).matches()) {
      return null;
    }
    int year = number(text, parts, 1);
    if (parts.end(1) == 2) {
      year += year < 70 ? 2000 : 1900;
    }
    String fraction = parts.group(7);
    int nanos = fraction == null ? 0 : Integer.parseInt(fraction + "000000000", 0, 9, 10);
    LocalDateTime time =
        LocalDateTime.of(
            year,
            number(text, parts, 2),
            number(text, parts, 3),
            number(text, parts, 4),
            number(text, parts, 5),
            number(text, parts, 6),
            nanos);
    String written = parts.group(8);
    return written == null
        ? time
        : time.atZone(writtenZone(written)).withZoneSameInstant(zone).toLocalDateTime();
  }

  private static ZoneId writtenZone(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "Z", "ZULU", "UTC", "GMT" -> ZoneOffset.UTC;
      case "CST" -> DEFAULT_ZONE;
      default -> ZoneId.of(name.replaceFirst("^([+-])(\\d:)", "$10$2"));
    };
  }

  private static int number(String text, Matcher parts, int group) {
    return parts.start(group) < 0 ? 0 : digits(text, parts.start(group), parts.end(group));
  }
}
