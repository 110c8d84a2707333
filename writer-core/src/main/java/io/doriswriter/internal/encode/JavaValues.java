package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.json.JsonValues;
import java.lang.reflect.Array;
import java.net.InetAddress;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Brings the less common Java types down to those that column writers take. */
public final class JavaValues {
  /** 1900-01-02 UTC. Before it, java.time and the legacy calendar disagree on zones or dates. */
  private static final long FIRST_MODERN_MILLIS = -2_208_902_400_000L;

  private JavaValues() {}

  static boolean isEmptyText(Object value) {
    // Classes come first: finding that an object lacks an interface takes a search.
    if (value instanceof String) {
      return ((String) value).isEmpty();
    } else if (value instanceof Number
        || value instanceof LocalDate
        || value instanceof LocalDateTime
        || value instanceof Object[]
        || value instanceof AbstractMap
        || value instanceof AbstractCollection) {
      return false;
    }
    return value instanceof CharSequence
        ? ((CharSequence) value).length() == 0
        : value instanceof byte[] && ((byte[]) value).length == 0;
  }

  static boolean isNested(Object value) {
    return isMap(value) || isList(value);
  }

  /**
   * Arrays and the usual maps are told first: finding that an object lacks an interface is slow.
   */
  static boolean isMap(Object value) {
    return value instanceof AbstractMap
        || (!(value instanceof Object[] || value instanceof AbstractCollection)
            && value instanceof Map);
  }

  public static boolean isList(Object value) {
    return value.getClass().isArray() ? !(value instanceof byte[]) : value instanceof Collection;
  }

  /** Views a collection, or an array of any element type. */
  public static Collection<?> elements(Object list) {
    if (list instanceof Object[]) {
      return Arrays.asList((Object[]) list);
    } else if (list instanceof Collection) {
      return (Collection<?>) list;
    }
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int index) {
        return Array.get(list, index);
      }

      @Override
      public int size() {
        return Array.getLength(list);
      }
    };
  }

  /** JDBC's types keep the local date and time that the driver gave. */
  static Object simplify(Object value, ZoneId zone) {
    if (value instanceof Time) {
      Time time = (Time) value;
      return time.toLocalTime()
          .plusNanos(TimeUnit.MILLISECONDS.toNanos(Math.floorMod(time.getTime(), 1000L)));
    } else if (value instanceof Timestamp) {
      Timestamp time = (Timestamp) value;
      return isModern(time) ? time.toLocalDateTime() : readCalendar(time, TimeZone.getDefault());
    } else if (value instanceof java.sql.Date) {
      java.sql.Date date = (java.sql.Date) value;
      return isModern(date)
          ? date.toLocalDate()
          : readCalendar(date, TimeZone.getDefault()).toLocalDate();
    } else if (value instanceof Date) {
      Date date = (Date) value;
      return isModern(date) ? date.toInstant() : toLocalDateTime(date, zone);
    } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((Temporal) value);
    }
    if (value instanceof InetAddress) {
      return ((InetAddress) value).getHostAddress();
    } else if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    } else if (value instanceof CharSequence
        || value instanceof JsonValues.NumberText
        || value instanceof Character
        || value instanceof UUID) {
      return value.toString();
    }
    throw BadValue.impossible("is a " + value.getClass().getName() + ", which has no Doris form");
  }

  static ZonedDateTime toZonedDateTime(Instant value, ZoneId zone) {
    try {
      return value.atZone(zone);
    } catch (DateTimeException e) {
      throw rejectDate();
    }
  }

  /** Takes a {@code java.util.Date} or a {@link Timestamp}. */
  static LocalDateTime toLocalDateTime(Date value, ZoneId zone) {
    return isModern(value)
        ? LocalDateTime.ofInstant(value.toInstant(), zone)
        : readCalendar(value, TimeZone.getTimeZone(zone));
  }

  @SuppressWarnings("JavaUtilDate") // Callers pass Dates, and java.sql.Date has no toInstant.
  private static boolean isModern(Date value) {
    return value.getTime() >= FIRST_MODERN_MILLIS;
  }

  /** A {@link Date} means what the legacy calendar shows, which is Julian before 1582. */
  @SuppressWarnings("JavaUtilDate")
  private static LocalDateTime readCalendar(Date value, TimeZone zone) {
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.setTimeInMillis(value.getTime());
    int yearOfEra = calendar.get(Calendar.YEAR);
    try {
      return LocalDateTime.of(
          calendar.get(Calendar.ERA) == GregorianCalendar.AD ? yearOfEra : 1 - yearOfEra,
          calendar.get(Calendar.MONTH) + 1,
          calendar.get(Calendar.DAY_OF_MONTH),
          calendar.get(Calendar.HOUR_OF_DAY),
          calendar.get(Calendar.MINUTE),
          calendar.get(Calendar.SECOND),
          value instanceof Timestamp
              ? ((Timestamp) value).getNanos()
              : calendar.get(Calendar.MILLISECOND) * 1_000_000);
    } catch (DateTimeException e) {
      throw rejectDate();
    }
  }

  private static BadValue rejectDate() {
    return BadValue.impossible("is not a date that Doris knows");
  }
}
