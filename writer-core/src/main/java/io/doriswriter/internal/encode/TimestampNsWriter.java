package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.time.LocalDateTime;

/** TIMESTAMP_NS: a local date and time, stored as a 64-bit count of nanoseconds from 1970. */
final class TimestampNsWriter extends DateTimeWriter {
  private static final LocalDateTime MIN = LocalDateTime.of(1677, 9, 21, 0, 12, 43, 145_224_192);
  private static final LocalDateTime MAX = LocalDateTime.of(2262, 4, 11, 23, 47, 16, 854_775_807);

  TimestampNsWriter(ValueRules rules) {
    super(rules, 9);
  }

  @Override
  void putDateTime(FieldBuffer out, int year, int month, int day, long nanoOfDay) {
    super.putDateTime(out, year, month, day, nanoOfDay);
    if (year <= MIN.getYear() || year >= MAX.getYear()) {
      LocalDateTime value = toLocalDateTime(year, month, day, nanoOfDay);
      if (value.isBefore(MIN) || value.isAfter(MAX)) {
        throw BadValue.unfit("is outside the range from " + MIN + " to " + MAX);
      }
    }
  }
}
