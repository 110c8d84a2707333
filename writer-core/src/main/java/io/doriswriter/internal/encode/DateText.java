package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.format.FieldBuffer;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Dates and times in Doris's spelling. */
final class DateText {
  static final long NANOS_PER_SECOND = 1_000_000_000;

  private DateText() {}

  static void putDate(FieldBuffer out, int year, int month, int day) {
    // To Doris the year 0 is no leap year.
    if (year < 0
        || year > 9999
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(year != 0 && Year.isLeap(year)))) {
      throw BadValue.unfit("is not a date from 0000-01-01 to 9999-12-31");
    }
    out.putDate(year, month, day);
  }

  /** Cuts the fraction. Doris would round it, which can carry into the next day or year. */
  static void putTime(FieldBuffer out, long nanoOfDay, int fractionDigits) {
    int second = (int) (nanoOfDay / NANOS_PER_SECOND);
    out.putTime(second / 3600, second / 60 % 60, second % 60);
    long nanos = nanoOfDay % NANOS_PER_SECOND;
    if (fractionDigits > 0 && nanos != 0) {
      out.putFraction(nanos / Digits.power(9 - fractionDigits), fractionDigits);
    }
  }

  /** For messages; the date need not exist. */
  static String show(int year, int month, int day, long nanoOfDay) {
    String date = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
    return nanoOfDay < 0
        ? date
        : date + ' ' + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanoOfDay));
  }

  static int digitsNeeded(long nanoOfDay) {
    return nanoOfDay % 1_000_000 == 0 ? 3 : nanoOfDay % 1000 == 0 ? 6 : 9;
  }
}
