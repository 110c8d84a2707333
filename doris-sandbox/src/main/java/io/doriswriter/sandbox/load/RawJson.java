package io.doriswriter.sandbox.load;

import io.doriswriter.sandbox.type.JsonText;
import io.doriswriter.sandbox.type.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * A JSON value that keeps its spelling, since Doris hands numbers and nested values to the cast as
 * they were written.
 *
 * @param text a string's content, or any other value's source
 */
record RawJson(JsonToken token, String text) {
  /** The first value in the text. Like Doris, it does not look at what follows. */
  static RawJson parse(String source) throws IOException {
    try (JsonParser in = JsonText.parser(source)) {
      JsonToken first = in.nextToken();
      if (first == null) {
        throw new IOException("no JSON found");
      }
      return new RawJson(first, first.isStructStart() ? source : in.getString());
    }
  }

  /** RapidJSON rejects a second value, and a number that exceeds the range of a double. */
  static void checkSingleDocument(String source) throws IOException {
    try (JsonParser in = JsonText.parser(source)) {
      do {
        if (in.nextToken().isNumeric() && Double.isInfinite(Double.parseDouble(in.getString()))) {
          throw new IOException("Number too big to be stored in double.");
        }
      } while (!in.streamReadContext().inRoot());
      if (in.nextToken() != null) {
        throw new IOException("The document root must not be followed by other values.");
      }
    }
  }

  /** RapidJSON keeps 64-bit integers, and converts any other number to a double. */
  RawJson roundToDouble() {
    if (!token.isNumeric()
        || (token == JsonToken.VALUE_NUMBER_INT
            && new BigInteger(text).bitLength() <= (text.startsWith("-") ? 63 : 64))) {
      return this;
    }
    BigDecimal shortest = BigDecimal.valueOf(Double.parseDouble(text)).stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    return new RawJson(
        token,
        exponent >= -4 && exponent < 16
            ? shortest.toPlainString()
            : String.format(Locale.ROOT, "%." + (shortest.precision() - 1) + "e", shortest));
  }

  boolean isArray() {
    return token == JsonToken.START_ARRAY;
  }

  boolean isObject() {
    return token == JsonToken.START_OBJECT;
  }

  /** An object's members. Of two with one name, the first counts. */
  Map<String, RawJson> members() {
    Map<String, RawJson> members = new HashMap<>();
    if (isObject()) {
      try (JsonParser in = JsonText.parser(text)) {
        in.nextToken();
        for (String name; (name = in.nextName()) != null; ) {
          in.nextToken();
          members.putIfAbsent(name, current(in));
        }
      }
    }
    return members;
  }

  List<RawJson> elements() {
    List<RawJson> elements = new ArrayList<>();
    if (isArray()) {
      try (JsonParser in = JsonText.parser(text)) {
        in.nextToken();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          elements.add(current(in));
        }
      }
    }
    return elements;
  }

  /** The text that the cast sees. */
  @Nullable String fieldText() throws IOException {
    if (token == JsonToken.VALUE_STRING && !Utf8.isValid(text)) {
      throw new IOException("a string has an unpaired surrogate");
    }
    return switch (token) {
      case VALUE_NULL -> null;
      case VALUE_TRUE -> "1";
      case VALUE_FALSE -> "0";
      default -> text;
    };
  }

  private RawJson current(JsonParser in) {
    JsonToken first = in.currentToken();
    if (!first.isStructStart()) {
      return new RawJson(first, in.getString());
    }
    int start = (int) in.currentTokenLocation().getCharOffset();
    in.skipChildren();
    return new RawJson(
        first, text.substring(start, (int) in.currentTokenLocation().getCharOffset() + 1));
  }
}
