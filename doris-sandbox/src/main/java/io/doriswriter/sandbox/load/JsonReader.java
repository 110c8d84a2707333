package io.doriswriter.sandbox.load;

import io.doriswriter.sandbox.type.Utf8;
import io.doriswriter.sandbox.version.Quirk;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Finds each input field in the objects of a JSON body. */
final class JsonReader {
  private final BodyFormat format;
  private final List<String> fields;
  private final List<JsonPath> paths;
  private final @Nullable JsonPath root;
  private final @Nullable Object[] defaults;

  /** A build without AVX2 parses each whole document with RapidJSON. */
  private final boolean rapidJson;

  private final boolean numbersAsStrings;

  /** A field that an object lacks gets its entry in {@code defaults}. */
  JsonReader(
      BodyFormat format, LoadOptions options, List<String> fields, @Nullable Object[] defaults) {
    String jsonPaths = options.get("jsonpaths");
    String jsonRoot = options.get("json_root");
    this.format = format;
    this.fields = fields;
    this.paths =
        jsonPaths != null
            ? JsonPath.parseAll(jsonPaths)
            : fields.stream().map(name -> new JsonPath(List.of(name))).toList();
    this.root = jsonRoot == null ? null : JsonPath.parse(jsonRoot);
    this.defaults = defaults;
    this.rapidJson = Quirk.PARSES_JSON_WITHOUT_SIMD.in(options.version());

    this.numbersAsStrings = !rapidJson || options.isTrue("num_as_string");
  }

  void read(byte[] data, RowSink sink) {
    Delimiter delimiter = format.lineDelimiter();
    for (int start = 0; start < data.length; ) {
      int found = format.byLine() ? delimiter.find(data, start, data.length) : data.length;
      int end = delimiter.contentEnd(data, start, found);
      if (end > start || rapidJson) {
        String document = Utf8.decode(data, CsvReader.skipBom(data, start, end), end);
        try {
          readDocument(document, sink);
        } catch (IOException | JacksonException e) {
          rejectMalformed(e, document, sink);
        }
      }
      start = found + delimiter.length();
    }
  }

  private void readDocument(String document, RowSink sink) throws IOException {
    if (!Utf8.isValid(document)) {
      throw new IOException("The input is not valid UTF-8");
    }
    RawJson value = RawJson.parse(document);
    if (rapidJson) {
      RawJson.checkSingleDocument(document);
    }
    value = root == null ? value : root.find(value, value.members());
    if (value == null) {
      sink.reject("JSON Root not found.", document);
    } else if (value.isArray() != format.outerArray()) {
      sink.reject(
          value.isArray()
              ? "JSON data is array-object, `strip_outer_array` must be TRUE."
              : "JSON data is not an array-object, `strip_outer_array` must be FALSE.",
          document);
    } else if (value.isArray() && value.elements().isEmpty()) {
      sink.reject("Empty json line", document);
    } else {
      for (RawJson object : value.isArray() ? value.elements() : List.of(value)) {
        try {
          readObject(object, sink);
        } catch (IOException | JacksonException e) {
          rejectMalformed(e, object.text(), sink);
        }
      }
    }
  }

  private void readObject(RawJson object, RowSink sink) throws IOException {
    if (!object.isObject()) {
      sink.reject("Expect json object value", object.text());
      return;
    }
    Map<String, RawJson> members = object.members();
    @Nullable Object[] row = defaults.clone();
    boolean anyFound = false;
    for (int i = 0; i < Math.min(row.length, paths.size()); i++) {
      RawJson value = paths.get(i).find(object, members);
      if (value != null) {
        row[i] = (numbersAsStrings ? value : value.roundToDouble()).fieldText();
        anyFound = true;
      }
    }
    if (anyFound) {
      sink.row(row);
    } else {
      sink.reject(
          "There is no column matching jsonpaths in the json file, columns:"
              + fields
              + ", please check columns and jsonpaths",
          object.text());
    }
  }

  private static void rejectMalformed(Exception cause, String source, RowSink sink) {
    sink.reject(
        "Parse json data failed. error info: "
            + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
        source);
  }
}
