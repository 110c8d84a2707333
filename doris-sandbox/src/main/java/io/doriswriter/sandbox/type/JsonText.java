package io.doriswriter.sandbox.type;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.version.Quirk;
import java.io.StringWriter;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** The JSON column type, and the parser settings that all JSON input shares. */
public final class JsonText {
  private static final int MAX_DEPTH = 1_000;

  /** Doris limits neither strings nor numbers while it parses. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNestingDepth(MAX_DEPTH)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private static final int MAX_COLUMN_DEPTH = 100;
  private static final int MAX_KEY_BYTES = 255;
  private static final int MAX_KEY_BYTES_WITHOUT_SIMD = 64;

  /** A string, or a run of characters between structural ones. */
  private static final Pattern TOKEN =
      Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"?|[^\\s,:\\[\\]{}\"]++");

  private static final Pattern C_INTEGER =
      Pattern.compile("[-+]?(?:0[0-7]{1,20}|0[xX]\\p{XDigit}{1,15}|[1-9]\\d{0,17})");

  private JsonText() {}

  public static JsonParser parser(String text) {
    return FACTORY.createParser(ObjectReadContext.empty(), text);
  }

  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  /** The document as Doris keeps it, or null if the parser of {@code version} rejects it. */
  static @Nullable String normalize(String text, DorisVersion version) {
    boolean simd = !Quirk.PARSES_JSON_WITHOUT_SIMD.in(version);
    boolean older = simd && Quirk.USES_OLDER_SIMD_JSON.in(version);
    String stored = copyDocument(text, simd, older);
    return stored != null ? stored : copyDocument(repairTokens(text, simd, older), simd, older);
  }

  /** Replaces each invalid token that Doris accepts with the value that it stores. */
  private static String repairTokens(String text, boolean simd, boolean older) {
    return TOKEN
        .matcher(text)
        .replaceAll(match -> {
          String token = match.group();
          if (simd) {
            token =
                token.startsWith("n") ? "null" : !older && token.matches("-?0\\d+") ? "0" : token;
          } else if (C_INTEGER.matcher(token).matches()) {
            token = Long.decode(token).toString();
          }
          return Matcher.quoteReplacement(token);
        });
  }

  private static @Nullable String copyDocument(String text, boolean simd, boolean older) {
    StringWriter compact = new StringWriter();
    try (JsonParser in = parser(text);
        JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), compact)) {
      do {
        JsonToken token = in.nextToken();
        if (token == null
            || in.streamReadContext().getNestingDepth() > MAX_COLUMN_DEPTH
            || (token == JsonToken.PROPERTY_NAME && !older && !isValidKey(in.getString(), simd))
            || (older
                && token == JsonToken.VALUE_NUMBER_INT
                && exceeds64Bits(in.getBigIntegerValue()))) {
          return null;
        }
        // Doris's binary JSON has integers of up to 128 bits and doubles, but no decimals.
        boolean huge =
            token == JsonToken.VALUE_NUMBER_INT && in.getBigIntegerValue().bitLength() >= 128;
        if (token == JsonToken.VALUE_NUMBER_FLOAT || huge) {
          if (Double.isInfinite(in.getDoubleValue()) || (huge && !simd)) {
            return null;
          }
          out.writeNumber(Cells.print(in.getDoubleValue()));
        } else if (token == JsonToken.PROPERTY_NAME) {
          byte[] key = Utf8.encode(in.getString());
          out.writeName(Utf8.decode(key, 0, key.length % (MAX_KEY_BYTES + 1)));
        } else {
          out.copyCurrentEvent(in);
        }
      } while (!in.streamReadContext().inRoot());
      out.flush();
      // simdjson never looks past the end of an array, an object or a null.
      boolean ignoresRest =
          simd && (in.currentToken().isStructEnd() || in.currentToken() == JsonToken.VALUE_NULL);
      return ignoresRest || in.nextToken() == null ? compact.toString() : null;
    } catch (JacksonException _) {
      return null;
    }
  }

  private static boolean exceeds64Bits(BigInteger value) {
    return value.bitLength() > (value.signum() < 0 ? 63 : 64);
  }

  private static boolean isValidKey(String key, boolean simd) {
    int bytes = Utf8.encode(key).length;
    return simd ? bytes <= MAX_KEY_BYTES : bytes > 0 && bytes <= MAX_KEY_BYTES_WITHOUT_SIMD;
  }
}
