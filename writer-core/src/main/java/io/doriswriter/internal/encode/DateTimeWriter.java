package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.format.FieldBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DATE and DATETIME(n). Only a value column may truncate, and only the fraction of a second. */
class DateTimeWriter extends ParsedWriter {
  static final int DATE_ONLY = -1;

  private static final String USUAL = "0000-00-00 00:00:00.000000000";

  /** The other common spellings: slashes, short fields, no seconds, an offset. */
  private static final Pattern LOOSE =
      Pattern.compile(
          "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)"
              + "(?:[ T:](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)? ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");

  /** Digits alone, with the same groups. */
  private static final Pattern COMPACT =
      Pattern.compile(
          "(\\d{4})(\\d\\d)(\\d\\d)(?:T?(\\d\\d)(\\d\\d)(\\d\\d)(?:\\.(\\d{1,9}))?(Z)?)?");

  private final int fractionDigits;

  /** The nanoseconds in the last digit of the fraction. */
  private final int resolution;

  private boolean truncated;

  DateTimeWriter(ValueRules rules, int fractionDigits) {
    super(rules, "a date such as 2024-03-01 or 2024-03-01 09:15:00");
    this.fractionDigits = fractionDigits;
    this.resolution = (int) Digits.power(9 - Math.max(0, fractionDigits));
  }

  @Override
  void putDateTime(FieldBuffer out, int year, int month, int day, long nanoOfDay) {
    DateText.putDate(out, year, month, day);
    if (fractionDigits == DATE_ONLY) {
      if (nanoOfDay > 0) {
        recordTruncation();
      }
      return;
    }
    long time = Math.max(0, nanoOfDay);
    int nanos = (int) (time % DateText.NANOS_PER_SECOND);
    if (nanos != 0 && nanos % resolution != 0) {
      recordTruncation();
    }
    out.put(' ');
    DateText.putTime(out, time, fractionDigits);
  }

  private void recordTruncation() {
    if (fractionDigits == DATE_ONLY && !rules.allowsTimeTruncation) {
      throw BadValue.truncatedTime(
          "has a time of day (for an instant, in the timezone header's zone), which a DATE does not store");
    } else if (rules.requiresExactTime()) {
      throw BadValue.truncatedTime(
          "has more than "
              + fractionDigits
              + " digits in its fraction of a second, and truncating a key or sequence value can"
              + " merge or reorder rows");
    }
    truncated = true;
  }

  @Override
  final boolean canTruncate() {
    return true;
  }

  @Override
  final boolean pollTruncation() {
    boolean result = truncated;
    truncated = false;
    return result;
  }

  final LocalDateTime toLocalDateTime(int year, int month, int day, long nanoOfDay) {
    try {
      return LocalDate.of(year, month, day).atTime(LocalTime.ofNanoOfDay(Math.max(0, nanoOfDay)));
    } catch (DateTimeException e) {
      throw wrongKind();
    }
  }

  @Override
  void putString(FieldBuffer out, String value) {
    if (isUsual(value)) {
      int length = value.length();
      long time =
          length == 10
              ? NO_TIME
              : nanoOfDay(number(value, 11, 13), number(value, 14, 16), number(value, 17, 19))
                  + (length > 20
                      ? number(value, 20, length) * Digits.power(USUAL.length() - length)
                      : 0);
      putDateTime(out, number(value, 0, 4), number(value, 5, 7), number(value, 8, 10), time);
      return;
    }
    // Doris knows yet more spellings, but guesses: it reads 10:11:12 as a day in 2010.
    Matcher loose =
        (COMPACT.matcher(value.trim()).matches() ? COMPACT : LOOSE).matcher(value.trim());
    if (!loose.matches()) {
      throw wrongKind();
    }
    putLoose(out, loose);
  }

  private static boolean isUsual(String text) {
    int length = text.length();
    if (length != 10 && length != 19 && (length < 21 || length > USUAL.length())) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      char expected = USUAL.charAt(i);
      if (expected == '0' ? c < '0' || c > '9' : c != expected && !(i == 10 && c == 'T')) {
        return false;
      }
    }
    return true;
  }

  private static int number(String digits, int start, int end) {
    int number = 0;
    for (int i = start; i < end; i++) {
      number = number * 10 + (digits.charAt(i) - '0');
    }
    return number;
  }

  private long nanoOfDay(int hour, int minute, int second) {
    if (hour > 23 || minute > 59 || second > 59) {
      throw wrongKind();
    }
    return (hour * 3600 + minute * 60 + second) * DateText.NANOS_PER_SECOND;
  }

  private void putLoose(FieldBuffer out, Matcher parts) {
    String fraction = parts.group(7) == null ? "0" : parts.group(7);
    long time =
        nanoOfDay(group(parts, 4), group(parts, 5), group(parts, 6))
            + Long.parseLong(fraction) * Digits.power(9 - fraction.length());
    LocalDateTime shown = toLocalDateTime(group(parts, 1), group(parts, 2), group(parts, 3), time);
    try {
      putObject(
          out, parts.group(8) == null ? shown : shown.atOffset(ZoneOffset.of(parts.group(8))));
    } catch (DateTimeException e) {
      throw wrongKind();
    }
  }

  private static int group(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
