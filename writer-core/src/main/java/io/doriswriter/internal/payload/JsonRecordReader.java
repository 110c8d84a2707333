package io.doriswriter.internal.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.json.Json;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.TableName;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a JSON payload. Numbers and nested values are passed on as text, so no digit
 * is lost. An instance reads the payload once.
 */
final class JsonRecordReader {
  private static final int MAX_CACHED_KEYS = 10_000;

  /**
   * A string that is empty, or holds an object or array, as database exports write JSON columns.
   */
  private static final Pattern EMBEDDED_DOCUMENT = Pattern.compile("\\z|\\s*[\\[{]");

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final PayloadText text;
  private final PayloadSpec spec;
  private final LoadPlan plan;
  private final JsonSelector root;
  private final @Nullable JsonSelector paths;
  private final RecordConsumer consumer;
  private final boolean lineDelimited;
  private final BitSet jsonColumnIndexes = new BitSet();
  private final Map<String, Integer> indexByKey = new HashMap<>();

  /** The records of the current line, buffered so that a malformed line is rejected as a whole. */
  private final List<ParsedRecord> pendingRecords = new ArrayList<>();

  private long line;

  private final class ParsedRecord {
    final List<@Nullable Object> values =
        new ArrayList<>(Collections.nCopies(plan.columns().size(), RecordConsumer.MISSING));
    boolean hasValue;
    @Nullable String error;

    void setValue(int index, JsonToken token, @Nullable Object parsed) {
      hasValue = true;
      // The encoder takes text for JSON, so the string "1e5" would become a number.
      Object value =
          token == JsonToken.VALUE_STRING
                  && jsonColumnIndexes.get(index)
                  && !EMBEDDED_DOCUMENT.matcher(String.valueOf(parsed)).lookingAt()
              ? Json.quote(String.valueOf(parsed))
              : parsed;

      if (!RecordConsumer.MISSING.equals(values.set(index, value))) {
        error = "The object has two keys for " + TableName.quote(plan.columns().get(index)) + ".";
      }
    }
  }

  /** {@code paths} is null if keys are matched to the plan's fields by name. */
  JsonRecordReader(
      PayloadText text,
      PayloadSpec spec,
      LoadPlan plan,
      JsonSelector root,
      @Nullable JsonSelector paths,
      RecordConsumer consumer) {
    this.text = text;
    this.spec = spec;
    this.plan = plan;
    this.root = root;
    this.paths = paths;
    this.consumer = consumer;
    for (int index = 0; index < plan.columns().size(); index++) {
      jsonColumnIndexes.set(index, plan.payloads().isJsonColumn(index));
    }
    this.lineDelimited = "true".equals(spec.headers.get("read_json_by_line"));
  }

  void readRecords() throws IOException {
    if (lineDelimited) {
      readLines();
      return;
    }
    JsonParser parser = FACTORY.createParser(text);
    try {
      readDocuments(parser);
    } catch (JsonProcessingException e) {
      throw new IOException(
          "line " + parser.currentLocation().getLineNr() + " is not valid JSON: " + getMessage(e),
          e);
    }
  }

  private void readLines() throws IOException {
    String delimiter = spec.getSeparator("line_delimiter");
    Map<String, String> replacements = new HashMap<>();
    if (!delimiter.equals("\n")) {
      replacements.put("\n", " ");
      replacements.put("\r", " ");
      replacements.put(delimiter, "\n");
    }
    Reader translated = ReplacingReader.wrap(text, replacements);
    BufferedReader lines = new BufferedReader(translated);
    for (String json = lines.readLine(); json != null; json = lines.readLine()) {
      text.startRecord();
      line++;
      try (JsonParser parser = FACTORY.createParser(json)) {
        readDocuments(parser);
      } catch (JsonProcessingException e) {
        pendingRecords.clear();
        consumer.rejectRecord(
            line,
            "The line is not valid JSON: "
                + getMessage(e)
                + ". If an object spans lines, use PayloadFormat.jsonArray() or jsonObject().",
            Collections.singletonList(json));
      }
      flushRecords();
    }
  }

  private static String getMessage(JsonProcessingException e) {
    return Excerpt.of(e.getOriginalMessage().replaceFirst("(?s) \\((for|start marker) .*", ""));
  }

  private void readDocuments(JsonParser parser) throws IOException {
    while (parser.nextToken() != null) {
      if (!readRoot(parser, root)) {
        addError("The document has no value at jsonRoot " + spec.headers.get("json_root") + ".");
      }
    }
  }

  /** Descends to the records in the current value. Returns whether their path exists. */
  private boolean readRoot(JsonParser parser, JsonSelector node) throws IOException {
    if (node.children.isEmpty()) {
      if (parser.currentToken() != JsonToken.START_ARRAY) {
        readRecord(parser);
      } else {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readRecord(parser);
        }
      }
      return true;
    }
    boolean found = false;
    boolean container = parser.currentToken().isStructStart();
    while (container && advanceToChild(parser)) {
      JsonSelector child = node.children.get(getStep(parser));
      if (child != null) {
        found |= readRoot(parser, child);
      } else {
        skipOutsideRecord(parser);
      }
    }
    return found;
  }

  /** Skipped text is not buffered, so it does not count toward the limit on one record. */
  private void skipOutsideRecord(JsonParser parser) throws IOException {
    text.startRecord();
    boolean container = parser.currentToken().isStructStart();
    while (container && advanceToChild(parser)) {
      skipOutsideRecord(parser);
    }
  }

  /** Moves to the next member's value or the next element. Returns false at the container's end. */
  private static boolean advanceToChild(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    return !(token == JsonToken.FIELD_NAME ? parser.nextToken() : token).isStructEnd();
  }

  /** Returns the key or the array index of the current value. */
  private static Object getStep(JsonParser parser) throws IOException {
    String key = parser.currentName();
    return key != null
        ? key
        : (Object)
            (parser.currentToken().isStructStart()
                    ? parser.getParsingContext().getParent()
                    : parser.getParsingContext())
                .getCurrentIndex();
  }

  private void readRecord(JsonParser parser) throws IOException {
    text.startRecord();
    if (!lineDelimited) {
      line = Integer.toUnsignedLong(parser.currentTokenLocation().getLineNr());
    }
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      addError("Expected a JSON object, but found " + Excerpt.ofValue(readValue(parser)) + ".");
      return;
    }
    ParsedRecord record = new ParsedRecord();
    if (paths != null) {
      readSelected(parser, paths, record);
    } else {
      readMembers(parser, record);
    }
    if (!record.hasValue && record.error == null) {
      record.error = "The object has none of " + Excerpt.of(plan.columns().toString()) + ".";
    }
    addRecord(record);
  }

  private void readMembers(JsonParser parser, ParsedRecord record) throws IOException {
    while (advanceToChild(parser)) {
      String key = parser.currentName();
      int index = findFieldIndex(key);
      if (index >= 0) {
        record.setValue(index, parser.currentToken(), readValue(parser));
        continue;
      }
      parser.skipChildren();
      if (!spec.ignoresUnknownKeys && record.error == null) {
        record.error =
            "The key "
                + Excerpt.ofValue(key)
                + " matches none of the columns "
                + Excerpt.of(plan.columns().toString())
                + ". To drop such keys, use PayloadFormat.ignoringUnknownKeys().";
      }
    }
  }

  private int findFieldIndex(String key) {
    if (indexByKey.size() > MAX_CACHED_KEYS) {
      indexByKey.clear();
    }
    return indexByKey.computeIfAbsent(
        key, name -> plan.names().find(name).map(plan.columns()::indexOf).orElse(-1));
  }

  private static void readSelected(JsonParser parser, JsonSelector node, ParsedRecord record)
      throws IOException {
    boolean container = parser.currentToken().isStructStart();
    if (node.fieldIndexes.isEmpty()) {
      if (container) {
        readSelectedChildren(parser, node, record);
      }
      return;
    }
    JsonToken token = parser.currentToken();
    Object value = readValue(parser);
    node.fieldIndexes.forEach(index -> record.setValue(index, token, value));
    if (container && !node.children.isEmpty()) {
      try (JsonParser copy = FACTORY.createParser(String.valueOf(value))) {
        copy.nextToken();
        readSelectedChildren(copy, node, record);
      }
    }
  }

  private static void readSelectedChildren(
      JsonParser parser, JsonSelector node, ParsedRecord record) throws IOException {
    while (advanceToChild(parser)) {
      JsonSelector child = node.children.get(getStep(parser));
      if (child != null) {
        readSelected(parser, child, record);
      } else {
        parser.skipChildren();
      }
    }
  }

  private static @Nullable Object readValue(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return copyContainer(parser);
    }
    if (token.isBoolean()) {
      return token == JsonToken.VALUE_TRUE;
    }
    return token == JsonToken.VALUE_NULL ? null : parser.getText();
  }

  /** Jackson's own copy would convert each number to a Java type and print that. */
  private static String copyContainer(JsonParser parser) throws IOException {
    StringWriter json = new StringWriter();
    JsonGenerator generator = FACTORY.createGenerator(json);
    generator.copyCurrentEvent(parser);
    while (!generator.getOutputContext().inRoot()) {
      if (parser.nextToken().isNumeric()) {
        generator.writeNumber(parser.getText());
      } else {
        generator.copyCurrentEvent(parser);
      }
    }
    generator.close();
    return json.toString();
  }

  private void addError(String error) throws IOException {
    ParsedRecord record = new ParsedRecord();
    record.error = error;
    addRecord(record);
  }

  private void addRecord(ParsedRecord record) throws IOException {
    pendingRecords.add(record);
    if (!lineDelimited) {
      flushRecords();
    }
  }

  private void flushRecords() throws IOException {
    for (ParsedRecord record : pendingRecords) {
      if (record.error == null) {
        consumer.acceptRecord(line, record.values);
      } else {
        consumer.rejectRecord(line, record.error, record.values);
      }
    }
    pendingRecords.clear();
  }
}
