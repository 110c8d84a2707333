package io.doriswriter.internal.encode;

import static java.time.ZoneOffset.UTC;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.FieldBuffer;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;

/** TIMESTAMPTZ(n). Values are sent in UTC with an offset, so Doris converts nothing. */
final class TimestampTzWriter extends DateTimeWriter {
  TimestampTzWriter(ValueRules rules, int fractionDigits) {
    super(rules, fractionDigits);
  }

  @Override
  void putInstant(FieldBuffer out, Instant value) {
    LocalDateTime utc = JavaValues.toZonedDateTime(value, UTC).toLocalDateTime();
    super.putDateTime(
        out,
        utc.getYear(),
        utc.getMonthValue(),
        utc.getDayOfMonth(),
        utc.toLocalTime().toNanoOfDay());
    out.putAscii("+00:00");
  }

  /** A local time is in the load's zone, where it must identify one instant. */
  @Override
  void putDateTime(FieldBuffer out, int year, int month, int day, long nanoOfDay) {
    LocalDateTime local = toLocalDateTime(year, month, day, nanoOfDay);
    List<ZoneOffset> offsets = rules.zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw BadValue.unfit(
          "has no offset, and "
              + (offsets.isEmpty() ? "does not exist" : "occurs twice")
              + " in the time zone "
              + rules.zone);
    }
    putInstant(out, local.toInstant(offsets.get(0)));
  }

  /** A JDBC timestamp is an instant here, whatever the zone of the JVM. */
  @Override
  Object convertValue(Object value) {
    return value instanceof Date && !(value instanceof java.sql.Date || value instanceof Time)
        ? JavaValues.toLocalDateTime((Date) value, UTC).toInstant(UTC)
        : super.convertValue(value);
  }
}
