package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.format.CsvFormat;
import io.doriswriter.internal.payload.ByteSource;
import io.doriswriter.internal.payload.PayloadSpec;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How a {@link Payload} is written. Immutable. */
public final class PayloadFormat {
  private final Map<String, String> headers;
  private final Charset charset;
  private final boolean ignoresUnknownKeys;

  private PayloadFormat(Map<String, String> headers, Charset charset, boolean ignoresUnknownKeys) {
    this.headers = Collections.unmodifiableMap(headers);
    this.charset = charset;
    this.ignoresUnknownKeys = ignoresUnknownKeys;
  }

  private static PayloadFormat of(String name) {
    return new PayloadFormat(Collections.singletonMap("format", name), UTF_8, false);
  }

  /**
   * Records whose fields are the writer's columns, in order, quoted as in RFC 4180. An unquoted
   * {@code \N} is NULL, and so is an empty field unless its column holds text.
   */
  public static PayloadFormat csv(String separator) {
    return of("csv").with("column_separator", spell(separator));
  }

  /** CSV whose first line names its columns, in any order. */
  public static PayloadFormat csvWithNames(String separator) {
    return csv(separator).with("format", "csv_with_names");
  }

  /** The same, with a second line of types, which is skipped. */
  public static PayloadFormat csvWithNamesAndTypes(String separator) {
    return csv(separator).with("format", "csv_with_names_and_types");
  }

  /** One JSON object on each line. */
  public static PayloadFormat jsonLines() {
    return json(true, false);
  }

  /** One JSON array of objects. */
  public static PayloadFormat jsonArray() {
    return json(false, true);
  }

  /** One JSON object, which is one row. */
  public static PayloadFormat jsonObject() {
    return json(false, false);
  }

  private static PayloadFormat json(boolean lines, boolean array) {
    return of("json")
        .with("read_json_by_line", String.valueOf(lines))
        .with("strip_outer_array", String.valueOf(array));
  }

  /** A Parquet file, whose columns are matched by name. */
  public static PayloadFormat parquet() {
    return of("parquet");
  }

  /** An ORC file, whose columns are matched by name. */
  public static PayloadFormat orc() {
    return of("orc");
  }

  /**
   * An Arrow IPC stream, for Doris 2.1 and later. Its fields must have the columns' own types and
   * order.
   */
  public static PayloadFormat arrow() {
    return of("arrow");
  }

  /** What ends a line of CSV or JSON; by default LF, CRLF or CR. */
  public PayloadFormat linesEndingIn(String delimiter) {
    return only("csv.*|json", "line_delimiter", spell(delimiter));
  }

  /** The quote around CSV fields; {@code "} by default. It is doubled inside a field. */
  public PayloadFormat enclosedBy(char quote) {
    return only("csv.*", "enclose", visible(quote))
        .with("trim_double_quotes", String.valueOf(quote == '"'));
  }

  /** Reads quotes in CSV as data, as in the tab-separated exports of MySQL and Hive. */
  public PayloadFormat withoutQuotes() {
    return only("csv.*", "enclose", "").with("trim_double_quotes", "false");
  }

  /**
   * The character that makes the next one in a CSV field plain data. Before {@code n}, {@code r},
   * {@code t} or {@code 0} it gives LF, CR, a tab or NUL.
   */
  public PayloadFormat escapedBy(char escape) {
    return only("csv.*", "escape", visible(escape));
  }

  /** Skips the first lines of CSV, such as a title above the header. */
  public PayloadFormat skippingLines(int count) {
    if (count < 0) {
      throw new DorisException("skippingLines needs a count of at least 0, not " + count + ".");
    }
    return only("csv.*", "skip_lines", Integer.toString(count));
  }

  /**
   * Where in each JSON object the writer's columns are, in order; such as {@code $.customer.id}.
   */
  public PayloadFormat jsonPaths(String... paths) {
    return only("json", "jsonpaths", JSON.toJSONString(paths));
  }

  /** Where in the JSON document the rows are; such as {@code $.data}. */
  public PayloadFormat jsonRoot(String path) {
    return only("json", "json_root", path);
  }

  /** Drops JSON keys that match no column. By default an object with such a key is a bad row. */
  public PayloadFormat ignoringUnknownKeys() {
    checkApplies("json", "ignoringUnknownKeys");
    return new PayloadFormat(headers, charset, true);
  }

  /** The charset of CSV or JSON that has no byte order mark; UTF-8 by default. */
  public PayloadFormat encodedIn(Charset textCharset) {
    checkApplies("csv.*|json", "charset");
    return new PayloadFormat(headers, textCharset, ignoresUnknownKeys);
  }

  private PayloadFormat only(String formats, String header, String value) {
    checkApplies(formats, header);
    return with(header, value);
  }

  private void checkApplies(String formats, String setting) {
    if (!name().matches(formats)) {
      throw new DorisException("The format " + name() + " takes no " + setting + ".");
    }
  }

  private PayloadFormat with(String header, String value) {
    if (value.chars().anyMatch(Character::isISOControl)) {
      throw new DorisException(
          header + " cannot be " + Excerpt.ofValue(value) + ": it holds a control character.");
    }
    Map<String, String> more = new TreeMap<>(headers);
    more.put(header, value);
    return new PayloadFormat(more, charset, ignoresUnknownKeys);
  }

  /** Doris reads hex only for ASCII. */
  private static String spell(String separator) {
    if (separator.isEmpty()) {
      throw new DorisException("A separator cannot be empty.");
    }
    return separator.matches("\\p{ASCII}+")
        ? CsvFormat.spell(separator.getBytes(UTF_8))
        : separator;
  }

  private static String visible(char c) {
    if (c <= ' ' || c > '~') {
      throw new DorisException("A quote or escape must be a visible ASCII character.");
    }
    return String.valueOf(c);
  }

  private String name() {
    return headers.getOrDefault("format", "");
  }

  boolean isText() {
    return name().matches("csv.*|json");
  }

  void checkPathCount(List<String> fields) {
    String paths = headers.get("jsonpaths");
    if (paths != null && JSON.parseArray(paths).size() != fields.size()) {
      throw new DorisException(
          "The paths "
              + paths
              + " must be one for each of "
              + fields
              + ". For fewer, list the writer's columns.");
    }
  }

  PayloadSpec createSpec(ByteSource source, String codec) {
    return new PayloadSpec(source, codec, headers, charset, ignoresUnknownKeys);
  }

  @Override
  public String toString() {
    return headers.toString();
  }
}
