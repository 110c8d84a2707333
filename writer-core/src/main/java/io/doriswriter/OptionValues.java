package io.doriswriter;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.internal.http.AddressMap;
import io.doriswriter.internal.http.Nodes;
import io.doriswriter.internal.plan.LoadHeaders;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads option values in the forms that job files hold. Errors read on from the option's name. */
final class OptionValues {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9})\\s*([kmg])i?b?");
  private static final Pattern TIME = Pattern.compile("(?i)(\\d{1,9})\\s*(ms|s|min)");
  private static final Pattern MODEST_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(E[-+]?\\d\\d?)?");
  private static final Pattern LABEL_PREFIX = Pattern.compile("[-_A-Za-z0-9:]{0,92}");

  private OptionValues() {}

  /** Never repeats the value, which may be a password. */
  static String text(Object value) {
    if (value instanceof Map || value instanceof Collection) {
      throw new IllegalArgumentException("must be text, not a list or an object");
    }
    return value.toString();
  }

  static long whole(Object value, long min, long max) {
    try {
      long number = new BigDecimal(value.toString().trim()).longValueExact();
      if (number >= min && number <= max) {
        return number;
      }
    } catch (NumberFormatException | ArithmeticException e) {
      throw refusal("a whole number", value);
    }
    throw refusal(max == Long.MAX_VALUE ? min + " or more" : "from " + min + " to " + max, value);
  }

  static long bytes(Object value, long min, long max) {
    Matcher size = SIZE.matcher(value.toString().trim());
    if (!size.matches()) {
      return whole(value, min, max);
    }
    int shift = 10 * (1 + "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
    return whole(Long.parseLong(size.group(1)) << shift, min, max);
  }

  static Duration duration(Object value) {
    return duration(value, 1);
  }

  static Duration duration(Object value, long minMillis) {
    Object millis = value instanceof Duration ? (Object) ((Duration) value).toMillis() : value;
    Matcher time = TIME.matcher(value.toString().trim());
    if (time.matches()) {
      String unit = time.group(2).toLowerCase(Locale.ROOT);
      millis =
          Long.parseLong(time.group(1))
              * (unit.equals("ms") ? 1 : unit.equals("s") ? 1000 : 60_000);
    }
    return Duration.ofMillis(whole(millis, minMillis, Duration.ofDays(365).toMillis()));
  }

  static Instant instant(Object value) {
    try {
      return OffsetDateTime.parse(value.toString().trim()).toInstant();
    } catch (DateTimeException e) {
      throw refusal("a time such as 2027-01-31T08:00:00Z", value);
    }
  }

  static boolean flag(Object value) {
    String text = value.toString().trim();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw refusal("true or false", value);
    }
    return Boolean.parseBoolean(text);
  }

  static <E extends Enum<E>> E choice(Object value, E[] choices) {
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value.toString().trim().replace("-", ""))) {
        return choice;
      }
    }
    throw refusal("one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT), value);
  }

  static List<String> addresses(Object value) {
    List<String> addresses = new ArrayList<>();
    for (Object entry :
        value instanceof Collection ? (Collection<?>) value : Arrays.asList(value)) {
      if (String.valueOf(entry).contains("@")) {
        Nodes.parse(String.valueOf(entry)); // Reports the login, which may hold a separator.
      }
      // The last two separators are what a Chinese keyboard types for the first two.
      for (String address : String.valueOf(entry).split("[\\s;,；，]+", -1)) {
        if (!address.isEmpty()) {
          addresses.add(Nodes.parse(address).toURI());
        }
      }
    }
    return Collections.unmodifiableList(addresses);
  }

  static Map<String, String> addressMap(Object value) {
    if (!(value instanceof Map)) {
      throw new IllegalArgumentException(
          "must be an object such as {\"172.17.0.3:8040\": \"host:18040\"}");
    }
    Map<String, String> map = new HashMap<>();
    ((Map<?, ?>) value)
        .forEach((from, to) -> map.put(String.valueOf(from).trim(), String.valueOf(to).trim()));
    AddressMap.check(map);
    return Collections.unmodifiableMap(map);
  }

  static String jdbcUrl(Object value) {
    String url = text(value).trim();
    if (!url.isEmpty() && !url.startsWith("jdbc:")) {
      throw new IllegalArgumentException("must look like jdbc:mysql://fe:9030/database");
    }
    return url;
  }

  /** A variable that its host left unfilled would make every run the same run. */
  static String runId(Object value) {
    if (text(value).contains("$")) {
      throw new IllegalArgumentException("holds a variable that was not filled in: " + value);
    }
    return value.toString().trim();
  }

  static String labelPrefix(Object value) {
    if (!LABEL_PREFIX.matcher(text(value)).matches()) {
      throw refusal("up to 92 ASCII letters, digits, '-', '_' and ':'", value);
    }
    return value.toString();
  }

  /** Header names ignore case, and to Doris an empty header is an absent one. */
  static Map<String, String> headers(Object value) {
    if (!(value instanceof Map)) {
      throw new IllegalArgumentException("must be an object of header names and values");
    }
    Map<String, String> headers = new TreeMap<>();
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
      String name = String.valueOf(entry.getKey()).trim().toLowerCase(Locale.ROOT);
      String text = headerText(name, entry.getValue());
      String earlier = text.isEmpty() ? null : headers.put(name, text);
      if (earlier != null && !earlier.equals(text)) {
        throw new IllegalArgumentException("has two values for " + name);
      }
    }
    LoadHeaders.check(headers);
    return Collections.unmodifiableMap(headers);
  }

  private static String headerText(String name, @Nullable Object value) {
    if (value instanceof Collection) {
      return name.equals("jsonpaths")
          ? JSON.toJSONString(value)
          : ((Collection<?>) value).stream().map(String::valueOf).collect(Collectors.joining(","));
    }
    if (value instanceof Map) {
      throw new IllegalArgumentException("has an object for " + name + ", which takes text");
    }
    return value == null
        ? ""
        : value instanceof Number ? digits(value.toString()) : value.toString();
  }

  /** A host's parser hands 6e2 on as 600.0 or 6E+2, and Doris reads neither as a whole number. */
  private static String digits(String number) {
    return MODEST_NUMBER.matcher(number).matches()
        ? new BigDecimal(number).stripTrailingZeros().toPlainString()
        : number;
  }

  private static IllegalArgumentException refusal(String expected, Object value) {
    return new IllegalArgumentException("must be " + expected + ", not '" + value + "'");
  }
}
