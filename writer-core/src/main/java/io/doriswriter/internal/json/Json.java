package io.doriswriter.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A part of a reply or a checkpoint, which may be absent or of any type: asking never throws.
 * Immutable. Every job needs these, and loading Fastjson2 would cost it more than a small load.
 */
public final class Json {
  private static final Json ABSENT = new Json(null);

  /** Writes the members of an object. */
  public interface Members {
    void writeTo(JsonGenerator out) throws IOException;
  }

  private final @Nullable Object value;

  private Json(@Nullable Object value) {
    this.value = value;
  }

  /** Absent unless the text is one whole JSON object, perhaps after a byte order mark. */
  public static Json parseObject(String text) {
    String bare = (text.startsWith("\uFEFF") ? text.substring(1) : text).trim();
    try {
      return bare.startsWith("{") ? new Json(JsonValues.parse(bare, key -> {})) : ABSENT;
    } catch (IOException e) {
      return ABSENT;
    }
  }

  public static String writeObject(Members members) {
    StringWriter text = new StringWriter();
    try {
      writeObject(JsonValues.STRICT.createGenerator(text), members);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Streams an object as UTF-8, with surrogates escaped, and closes {@code stream}. */
  public static void writeObject(OutputStream stream, Members members) throws IOException {
    writeObject(JsonValues.STRICT.createGenerator(stream), members);
  }

  private static void writeObject(JsonGenerator generator, Members members) throws IOException {
    try (JsonGenerator out = generator) {
      out.writeStartObject();
      members.writeTo(out);
      out.writeEndObject();
    }
  }

  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isObject() {
    return value instanceof Map;
  }

  public boolean isString() {
    return value instanceof String;
  }

  public boolean isList() {
    return value instanceof List;
  }

  public Json get(String key) {
    return value instanceof Map ? new Json(((Map<?, ?>) value).get(key)) : ABSENT;
  }

  /** Empty unless this is a list. */
  public List<Json> items() {
    List<Json> items = new ArrayList<>();
    if (value instanceof List) {
      for (Object item : (List<?>) value) {
        items.add(new Json(item));
      }
    }
    return items;
  }

  /** Of a string, number or boolean; null for anything else. */
  public @Nullable String text() {
    return value == null || isObject() || isList() ? null : value.toString();
  }

  public boolean is(String text) {
    return text.equals(text());
  }

  /** Empty unless this is a whole number that fits. */
  public OptionalLong number() {
    try {
      return value instanceof JsonValues.NumberText
          ? OptionalLong.of(Long.parseLong(value.toString()))
          : OptionalLong.empty();
    } catch (NumberFormatException e) {
      return OptionalLong.empty();
    }
  }
}
