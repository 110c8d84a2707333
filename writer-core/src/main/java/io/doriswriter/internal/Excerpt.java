package io.doriswriter.internal;

import io.doriswriter.internal.json.Json;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes text from a server or a row fit for one line of a message. */
public final class Excerpt {
  private static final int MAX_LENGTH = 1000;

  /** The FE puts the password in its redirect, and proxies and drivers repeat URLs. */
  private static final Pattern SECRET =
      Pattern.compile("(?<=://)[^\\s/]*@|(?i)(?<=[?&;,(]password=)[^&;\\s]*");

  private Excerpt() {}

  public static String of(String text) {
    String safe = SECRET.matcher(cut(text, 8 * MAX_LENGTH)).replaceAll("");
    return cut(safe.replaceAll("[\\s\\p{Cntrl}]+", " ").trim(), MAX_LENGTH);
  }

  /** Short enough to leave room for the server's words after it. */
  public static String ofStatement(String statement) {
    return cut(statement, 200);
  }

  /** Shows a value with its control characters spelled out. */
  public static String ofValue(@Nullable Object value) {
    if (value instanceof byte[]) {
      return ((byte[]) value).length + " bytes";
    }
    if (value instanceof Collection
        || value instanceof Map
        || (value != null && value.getClass().isArray())) {
      return "a nested value";
    }
    return value instanceof String
        ? Json.quote(cut((String) value, 100))
        : value == null ? "NULL" : cut(value.toString(), 100);
  }

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }
}
