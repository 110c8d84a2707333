package io.doriswriter.sandbox.type;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.version.Quirk;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;

/**
 * The VARIANT type, which stores each path of a document as a column: keys come back sorted, and
 * paths without a value do not come back. An array that holds objects is stored whole.
 */
final class VariantText {
  private static final Set<String> WITHOUT_VALUE = Set.of("null", "{}", "[]");

  private final boolean narrow;
  private final Set<String> paths = new HashSet<>();
  private @Nullable String repeatedPath;

  private VariantText(DorisVersion version) {
    this.narrow = Quirk.VARIANT_HAS_FEWER_TYPES.in(version);
  }

  /** Returns the document as it reads back; text that Doris cannot parse is kept as a string. */
  static String normalize(String text, DorisVersion version) {
    VariantText variant = new VariantText(version);
    try (JsonParser in = JsonText.parser(text)) {
      if (in.nextToken() == null) {
        return text;
      }
      String stored = variant.readValue(in, "");
      if (in.nextToken() != null) {
        return text;
      }
      if (variant.repeatedPath != null) {
        throw DorisException.of(
            "INVALID_ARGUMENT",
            "subcolumn "
                + variant.repeatedPath
                + " size missmatched, may contains duplicated entry");
      }
      return stored;
    } catch (JacksonException _) {
      return text;
    }
  }

  /** {@code path} is null inside an array. */
  private String readValue(JsonParser in, @Nullable String path) {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      return readObject(in, path);
    }
    String value =
        switch (in.currentToken()) {
          case START_ARRAY -> readArray(in);
          case VALUE_STRING -> JsonText.quote(in.getString());
          case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(in);
          case VALUE_TRUE, VALUE_FALSE ->
              narrow && path != null ? Cells.print(in.getBooleanValue()) : in.getString();
          default -> "null";
        };
    if (path != null && !WITHOUT_VALUE.contains(value) && !paths.add(path)) {
      repeatedPath = path;
    }
    return value;
  }

  private String readObject(JsonParser in, @Nullable String path) {
    Map<String, String> members = new TreeMap<>();
    for (String key = in.nextName(); key != null; key = in.nextName()) {
      in.nextToken();
      String value = readValue(in, path == null ? null : path.isEmpty() ? key : path + "." + key);
      if (path == null || !WITHOUT_VALUE.contains(value)) {
        members.put(key, value);
      }
    }
    return members.entrySet().stream()
        .map(member -> JsonText.quote(member.getKey()) + ":" + member.getValue())
        .collect(joining(",", "{", "}"));
  }

  private String readArray(JsonParser in) {
    StringJoiner elements = new StringJoiner(",", "[", "]");
    while (in.nextToken() != JsonToken.END_ARRAY) {
      elements.add(readValue(in, null));
    }
    return elements.toString();
  }

  private String readNumber(JsonParser in) {
    if (in.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      BigInteger value = in.getBigIntegerValue();
      if (value.bitLength() < Long.SIZE) {
        return value.toString();
      } else if (value.signum() > 0 && value.bitLength() == Long.SIZE) {
        return narrow ? "0" : value.toString();
      }
    } else if (Double.isFinite(in.getDoubleValue())) {
      return Cells.print(in.getDoubleValue());
    }
    throw new StreamReadException(in, "The number exceeds 64 bits");
  }
}
