package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Digits;
import io.doriswriter.internal.json.JsonValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a document that a JSON or VARIANT column would not store exactly. Doris's own parsers
 * accept much invalid JSON, even in strict mode: {@code n/a} becomes null, {@code 007} becomes 0,
 * and a second document is dropped. For one thread.
 */
final class JsonValidator {
  static final int MAX_DEPTH = 100;

  /** The binary format stores a key's length in one byte, and some releases let it wrap. */
  private static final int MAX_KEY_BYTES = 255;

  /** The limit of the parser that builds without AVX2 use before Doris 4.0. */
  static final int PORTABLE_KEY_BYTES = 64;

  /** A double keeps this many significant digits of any decimal in its normal range. */
  static final int EXACT_DOUBLE_DIGITS = 15;

  private static final String NOT_STRICT =
      ", which some Doris builds store as NULL in a partial update unless strict_mode is true";

  private final boolean variant;

  /** Whether a build that cannot parse a valid document would store NULL and report success. */
  private final boolean portableOnly;

  private boolean hasUnicodeEscapes;
  private boolean droppedValue;

  /** A VARIANT path, by the segments between its dots. */
  private static final class PathNode {
    private @Nullable Map<String, PathNode> children;
    private boolean defined;

    PathNode getChild(String segment) {
      children = children == null ? new HashMap<>() : children;
      return children.computeIfAbsent(segment, key -> new PathNode());
    }
  }

  private JsonValidator(boolean variant, boolean portableOnly) {
    this.variant = variant;
    this.portableOnly = portableOnly;
  }

  static JsonValidator forJson(ValueRules rules) {
    return new JsonValidator(false, !rules.isRejectedIfUnparsable());
  }

  static JsonValidator forVariant() {
    return new JsonValidator(true, false);
  }

  boolean isVariant() {
    return variant;
  }

  /** Returns and clears whether a VARIANT held an empty array or object, which reads as NULL. */
  boolean pollDroppedValue() {
    boolean result = droppedValue;
    droppedValue = false;
    return result;
  }

  void validateDocument(String text) {
    hasUnicodeEscapes = text.contains("\\u");
    try (JsonParser parser = JsonValues.createStrictParser(text)) {
      if (parser.nextToken() == null) {
        throw new JsonParseException(parser, "no value");
      }
      validateValue(parser, 0, variant ? new PathNode() : null, false);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more than one value");
      }
    } catch (IOException e) {
      // A VARIANT stores text that is not JSON as a string, unchanged.
      droppedValue = false;
      if (!variant) {
        throw BadValue.unfit("is not valid JSON");
      }
    }
  }

  /** Returns whether the value at the current token contains a scalar other than null. */
  private boolean validateValue(
      JsonParser parser, int depth, @Nullable PathNode path, boolean inArray) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart() && depth == MAX_DEPTH) {
      throw BadValue.unfit("is nested more than " + MAX_DEPTH + " deep");
    } else if (token == JsonToken.START_OBJECT) {
      validateObject(parser, depth, variant && inArray ? new PathNode() : path, inArray);
    } else if (token == JsonToken.START_ARRAY) {
      boolean hasContent = false;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        hasContent |= validateValue(parser, depth + 1, null, true);
      }
      droppedValue |= variant && !inArray && !hasContent;
      return hasContent;
    } else if (token == JsonToken.VALUE_NUMBER_INT) {
      validateInteger(parser);
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      validateFraction(parser);
    } else if (token == JsonToken.VALUE_STRING && hasUnicodeEscapes) {
      validateSurrogates(parser.getText());
    }
    return token != JsonToken.VALUE_NULL;
  }

  private void validateObject(
      JsonParser parser, int depth, @Nullable PathNode path, boolean inArray) throws IOException {
    boolean empty = true;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      validateKey(key);
      parser.nextToken();
      validateValue(
          parser, depth + 1, path == null ? null : definePath(path, key, inArray), inArray);
      empty = false;
    }
    droppedValue |= variant && !inArray && empty;
  }

  /** Doris fails the whole load for a repeated path. Outside arrays, a dot in a key nests. */
  private static PathNode definePath(PathNode parent, String key, boolean inArray) {
    PathNode node = parent;
    int start = 0;
    for (int dot = inArray ? -1 : key.indexOf('.'); dot >= 0; dot = key.indexOf('.', start)) {
      node = node.getChild(key.substring(start, dot));
      start = dot + 1;
    }
    node = node.getChild(key.substring(start));
    if (node.defined) {
      throw BadValue.unfit("has the key or path " + Excerpt.ofValue(key) + " twice");
    }
    node.defined = true;
    return node;
  }

  private void validateKey(String key) {
    if (hasUnicodeEscapes) {
      validateSurrogates(key);
    }
    if (key.isEmpty() && portableOnly) {
      throw BadValue.unfit("has an empty key" + NOT_STRICT);
    }
    int limit = portableOnly ? PORTABLE_KEY_BYTES : MAX_KEY_BYTES;
    // A char takes at most three bytes.
    if (key.length() > limit / 3) {
      int bytes = key.getBytes(UTF_8).length;
      if (bytes > limit) {
        throw BadValue.unfit(
            "has a key of "
                + bytes
                + " bytes"
                + (bytes > MAX_KEY_BYTES ? ", over the limit of " + MAX_KEY_BYTES : NOT_STRICT));
      }
    }
  }

  private static void validateSurrogates(String text) {
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw BadValue.unfit("holds an escape for half of a surrogate pair");
    }
  }

  private void validateInteger(JsonParser parser) throws IOException {
    if (parser.getTextLength() <= Digits.MAX_SAFE) {
      return;
    }
    String text = getNumberText(parser);
    BigInteger value = new BigInteger(text);
    int maxBits = variant ? Long.SIZE : 2 * Long.SIZE;
    if (value.bitLength() >= maxBits) {
      throw rejectNumber(text, ", which does not fit a signed integer of " + maxBits + " bits");
    } else if (portableOnly && value.bitLength() >= Long.SIZE + (value.signum() > 0 ? 1 : 0)) {
      throw rejectNumber(text, NOT_STRICT);
    }
  }

  /** Doris stores a double. Accepts the digits that some way of printing that double restores. */
  private static void validateFraction(JsonParser parser) throws IOException {
    if (parser.getTextLength() <= EXACT_DOUBLE_DIGITS + 1 && !hasExponent(parser)) {
      return;
    }
    String text = getNumberText(parser);
    double nearest = parser.getDoubleValue();
    if (!Double.isFinite(nearest) || !isRestoredFrom(nearest, text)) {
      throw rejectNumber(text, ", which Doris would store as the double " + nearest);
    }
  }

  private static boolean isRestoredFrom(double nearest, String text) {
    String shortest = ColumnWriter.text(nearest);
    if (shortest.equals(text)) {
      return true;
    }
    try {
      BigDecimal written = new BigDecimal(text).stripTrailingZeros();
      MathContext digits = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
      return written.compareTo(new BigDecimal(shortest)) == 0
          || written.compareTo(new BigDecimal(nearest).round(digits)) == 0;
    } catch (NumberFormatException | ArithmeticException exponentOverflow) {
      return false;
    }
  }

  private static boolean hasExponent(JsonParser parser) throws IOException {
    char[] chars = parser.getTextCharacters();
    int end = parser.getTextOffset() + parser.getTextLength();
    for (int i = parser.getTextOffset(); i < end; i++) {
      if (chars[i] > '9') {
        return true;
      }
    }
    return false;
  }

  private static String getNumberText(JsonParser parser) throws IOException {
    if (parser.getTextLength() > NumberWriter.MAX_TEXT_LENGTH) {
      throw BadValue.unfit("holds a number of " + parser.getTextLength() + " characters");
    }
    return parser.getText();
  }

  private static BadValue rejectNumber(String text, String reason) {
    return BadValue.unfit("holds the number " + Excerpt.ofStatement(text) + reason);
  }
}
