package io.doriswriter.internal.payload;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the header and the records of a CSV payload. */
final class CsvRecordReader {
  private static final Logger LOG = LoggerFactory.getLogger(CsvRecordReader.class);

  // SKIP_EMPTY_LINES is not used: it also removes the leading spaces of every line.
  private static final CsvFactory FACTORY =
      CsvFactory.builder()
          .enable(CsvParser.Feature.ONLY_UNQUOTED_NULL_VALUES_AS_NULL)
          .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final PayloadText text;
  private final PayloadSpec spec;
  private final CsvSyntax syntax;
  private final CsvParser parser;
  private final long skippedLineCount;
  private final List<@Nullable Object> fields = new ArrayList<>();
  private long line;
  private long emptyRecordCount;

  /** Whether the header has a space after every separator. */
  private boolean paddedHeader;

  CsvRecordReader(PayloadText text, PayloadSpec spec) throws IOException {
    this.text = text;
    this.spec = spec;
    this.syntax = new CsvSyntax(spec);
    this.skippedLineCount = Long.parseLong(spec.headers.getOrDefault("skip_lines", "0"));
    this.parser = FACTORY.createParser(skipLines(syntax.insertPlaceholders(text)));
    parser.setSchema(syntax.getSchema());
  }

  private Reader skipLines(Reader in) throws IOException {
    if (skippedLineCount == 0) {
      return in;
    }
    BufferedReader lines = new BufferedReader(in);
    for (long i = 0; i < skippedLineCount && lines.readLine() != null; i++) {
      text.startRecord();
    }
    return lines;
  }

  /** Returns the line on which the last record started. The first line is 1. */
  long getLine() {
    return line;
  }

  /** Returns the column names; none if the format has no header or the payload is empty. */
  List<String> readHeader() throws IOException {
    if (!spec.hasCsvHeader() || !readRecord(true)) {
      return Collections.emptyList();
    }
    removeTrailingEmptyFields(0);
    paddedHeader = fields.size() > 1 && countPaddedFields() == fields.size() - 1;
    List<String> names = new ArrayList<>();
    for (Object name : fields) {
      names.add(name == null ? "\\N" : name.toString().trim());
    }
    if (names.stream().anyMatch(PayloadText::hasUndecodableBytes)) {
      throw new IOException("line " + line + ": " + PayloadText.describeUndecodableBytes(spec));
    }
    if (spec.getFormatName().equals("csv_with_names_and_types")) {
      readRecord(true);
    }
    return Collections.unmodifiableList(names);
  }

  /** Passes every record after the header to {@code consumer}. */
  void readRecords(int fieldCount, RecordConsumer consumer) throws IOException {
    while (readRecord(fieldCount > 1)) {
      removeTrailingEmptyFields(fieldCount);
      if (paddedHeader && countPaddedFields() > 0) {
        consumer.rejectRecord(
            line,
            "Both the header and this record have a space after the separator, which would be"
                + " stored as data. Add the space to the format's separator.",
            fields);
      } else if (fields.size() == fieldCount) {
        consumer.acceptRecord(line, fields);
      } else {
        consumer.rejectRecord(
            line,
            "The record has "
                + fields.size()
                + " fields, but "
                + fieldCount
                + " are expected. Check the separator, and quote values that contain it.",
            fields);
      }
    }
    if (emptyRecordCount > 0) {
      LOG.warn("Skipped {} lines of {} that have only separators.", emptyRecordCount, spec.source);
    }
  }

  private long countPaddedFields() {
    return fields.stream().skip(1).filter(field -> String.valueOf(field).startsWith(" ")).count();
  }

  /** Spreadsheets export unused columns as trailing separators. */
  private void removeTrailingEmptyFields(int minCount) {
    while (fields.size() > minCount && "".equals(fields.get(fields.size() - 1))) {
      fields.remove(fields.size() - 1);
    }
  }

  /** Reads the next record that is not blank into {@link #fields}. Returns false at the end. */
  private boolean readRecord(boolean skipWhitespaceLines) throws IOException {
    try {
      while (parser.nextToken() != null) {
        text.startRecord();
        line = skippedLineCount + Integer.toUnsignedLong(parser.currentLocation().getLineNr());
        boolean empty = readFields();
        if (empty && fields.size() > 1) {
          emptyRecordCount++;
        } else if (!empty && !(skipWhitespaceLines && isWhitespaceLine())) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      throw new IOException(
          "the record that starts on line "
              + line
              + " is not valid CSV: "
              + e.getOriginalMessage()
              + ". If quotes are data in this payload, use PayloadFormat.withoutQuotes()",
          e);
    }
  }

  /** Returns whether every field is empty and unquoted. */
  private boolean readFields() throws IOException {
    fields.clear();
    boolean empty = true;
    for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; ) {
      String value = parser.getText();
      // VALUE_NULL is an unquoted field that is either empty or the NULL marker.
      boolean unquotedEmpty = token == JsonToken.VALUE_NULL && value.isEmpty();
      empty &= unquotedEmpty;
      fields.add(
          token == JsonToken.VALUE_NULL && !unquotedEmpty ? null : syntax.restoreValue(value));
      token = parser.nextToken();
    }
    return empty;
  }

  private boolean isWhitespaceLine() {
    return fields.size() == 1 && String.valueOf(fields.get(0)).trim().isEmpty();
  }
}
