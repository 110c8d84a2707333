package io.doriswriter.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON exactly. Fastjson2 would alter it unnoticed: it reads 1e400 as null, a number with an
 * exponent as a double, and {@code [1 2]} as a list.
 */
public final class JsonValues {
  /** Its callers bound the input, and have limits of their own for depth and numbers. */
  static final JsonFactory STRICT =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** Also takes what Doris itself prints and reads, such as {@code {1:'a'}}. */
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  private JsonValues() {}

  /** Creates a parser that accepts only standard JSON. */
  public static JsonParser createStrictParser(String text) throws IOException {
    return STRICT.createParser(text);
  }

  /**
   * Gives lists, maps, booleans, strings, and numbers that print as they were written.
   *
   * @param onRepeat told of a key that an object has twice; if it returns, the last value stands
   */
  public static Object parse(String text, Consumer<String> onRepeat) throws IOException {
    try (JsonParser parser = LENIENT.createParser(text)) {
      Object value = parser.nextToken() == null ? null : read(parser, onRepeat);
      if (value == null || parser.nextToken() != null) {
        throw new JsonParseException(parser, "not one value");
      }
      return value;
    }
  }

  private static @Nullable Object read(JsonParser parser, Consumer<String> onRepeat)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> list = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(read(parser, onRepeat));
      }
      return list;
    }
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        int size = map.size();
        map.put(key, read(parser, onRepeat));
        if (map.size() == size) {
          onRepeat.accept(key);
        }
      }
      return map;
    }
    if (token.isNumeric()) {
      return new NumberText(parser.getText());
    }
    return token == JsonToken.VALUE_NULL
        ? null
        : token.isBoolean() ? (Object) parser.getBooleanValue() : parser.getText();
  }

  /** A number in JSON, which no Java type would hold with just its digits. */
  public static final class NumberText {
    private final String text;

    NumberText(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
