package io.doriswriter.internal.payload;

import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Maps a CSV format to what Jackson parses: a one-character separator, standard line ends, and no
 * {@code \N} under an escape character. Anything else is replaced by a placeholder before parsing
 * and restored in each value. The placeholders are Unicode noncharacters.
 */
final class CsvSyntax {
  private static final char SEPARATOR = '\uFDD0';
  private static final char LINE_FEED = '\uFDD1';
  private static final char CARRIAGE_RETURN = '\uFDD2';
  private static final char ESCAPED_N = '\uFDD3';

  /** Replaces a placeholder that occurs in the input. */
  private static final char CONFLICT = '\uFDD4';

  private final String separator;
  private final String lineDelimiter;
  private final Map<String, String> replacements = new LinkedHashMap<>();
  private final CsvSchema schema;
  private final boolean hasPlaceholders;

  CsvSyntax(PayloadSpec spec) {
    this.separator = spec.getSeparator("column_separator");
    this.lineDelimiter = spec.getSeparator("line_delimiter");
    String quote = spec.headers.getOrDefault("enclose", "\"");
    String escape = spec.headers.getOrDefault("escape", "");
    CsvSchema.Builder builder =
        CsvSchema.builder()
            .setColumnSeparator(separator.length() == 1 ? separator.charAt(0) : SEPARATOR)
            .setNullValue("\\N");
    if (quote.isEmpty()) {
      builder.disableQuoteChar();
    } else {
      builder.setQuoteChar(quote.charAt(0));
    }
    if (!escape.isEmpty() && !escape.equals(quote)) {
      builder.setEscapeChar(escape.charAt(0));
    }
    if (escape.equals("\\")) {
      replacements.put("\\\\", "\\\\");
      addPlaceholder("\\N", ESCAPED_N);
      builder.setNullValue(String.valueOf(ESCAPED_N));
    }
    if (!lineDelimiter.equals("\n")) {
      addPlaceholder(lineDelimiter, '\n');
    }
    if (separator.length() > 1) {
      addPlaceholder(separator, SEPARATOR);
    }
    if (!lineDelimiter.equals("\n")) {
      addPlaceholder("\n", LINE_FEED);
      addPlaceholder("\r", CARRIAGE_RETURN);
    }
    for (char c = SEPARATOR; c < CONFLICT && !replacements.isEmpty(); c++) {
      addPlaceholder(String.valueOf(c), CONFLICT);
    }
    this.schema = builder.build();
    this.hasPlaceholders = !replacements.isEmpty();
  }

  private void addPlaceholder(String text, char placeholder) {
    replacements.putIfAbsent(text, String.valueOf(placeholder));
  }

  CsvSchema getSchema() {
    return schema;
  }

  Reader insertPlaceholders(Reader text) {
    return ReplacingReader.wrap(text, replacements);
  }

  String restoreValue(String value) throws IOException {
    return hasPlaceholders ? replacePlaceholders(value) : value;
  }

  private String replacePlaceholders(String value) throws IOException {
    StringBuilder restored = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      switch (c) {
        case SEPARATOR:
          restored.append(separator);
          break;
        case '\n':
          restored.append(lineDelimiter);
          break;
        case LINE_FEED:
          restored.append('\n');
          break;
        case CARRIAGE_RETURN:
          restored.append('\r');
          break;
        case ESCAPED_N:
          restored.append('N');
          break;
        case CONFLICT:
          throw new IOException(
              "a value has a noncharacter from U+FDD0 to U+FDD4, which this CSV format reserves."
                  + " Load it with Payload.unchecked()");
        default:
          restored.append(c);
      }
    }
    return restored.toString();
  }
}
