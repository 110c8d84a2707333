package io.doriswriter.internal.plan;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.Spelling;
import io.doriswriter.internal.format.Compression;
import io.doriswriter.internal.schema.SqlText;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The user's Stream Load headers: which are valid, which we own, and what the rest mean to us. */
public final class LoadHeaders {
  private static final Logger LOG = LoggerFactory.getLogger(LoadHeaders.class);
  private static final Pattern NAME = Pattern.compile("[a-z0-9_.-]+");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\\t\\r\\n]]");
  private static final long DEFAULT_TIMEOUT_SECONDS = 300;
  static final long MAX_TIMEOUT_SECONDS = 259_200;

  /** Read by us, then sent in a form that agrees with the body, or not needed with it. */
  private static final List<String> REWRITTEN =
      Arrays.asList(
          "format",
          "column_separator",
          "line_delimiter",
          "row_delimiter",
          "columns",
          "hidden_columns",
          "jsonpaths",
          "json_root",
          "strip_outer_array",
          "read_json_by_line",
          "compress_type",
          "time_zone",
          "skip_lines",
          "max_filter_ratio");

  /** These would alter values, or break the exchange or its retries. */
  private static final List<String> OVERRIDDEN =
      Arrays.asList(
          "enclose",
          "escape",
          "trim_double_quotes",
          "label",
          "two_phase_commit",
          "expect",
          "content-type",
          "content-length",
          "transfer-encoding",
          "authorization",
          "host",
          "connection",
          "accept-encoding");

  /**
   * Doris ignores a header that it does not know, and without one of these it stores other rows.
   */
  private static final List<String> MEANINGFUL =
      Arrays.asList(
          "columns",
          "where",
          "partitions",
          "temporary_partitions",
          "merge_type",
          "delete",
          "hidden_columns",
          "function_column.sequence_col",
          "partial_columns",
          "unique_key_update_mode",
          "jsonpaths",
          "strict_mode",
          "max_filter_ratio",
          "timezone",
          "time_zone",
          "timeout",
          "format",
          "compress_type",
          "group_commit");

  private final Map<String, String> given;

  LoadHeaders(Map<String, String> given) {
    this.given = given;
  }

  /**
   * Checks all that can be checked without the table.
   *
   * @throws IllegalArgumentException with every problem, worded to follow the option's name
   */
  public static void check(Map<String, String> given) {
    LoadHeaders headers = new LoadHeaders(given);
    List<Runnable> checks =
        new ArrayList<>(
            Arrays.asList(
                headers::isJson,
                headers::compression,
                headers::zone,
                headers::timeout,
                headers::maxFilterRatio,
                headers::columnSeparator,
                headers::lineDelimiter,
                headers::jsonPaths,
                headers::checkNothingIsSkipped,
                headers::checkUpdateMode,
                () -> headers.flag("strict_mode"),
                () -> headers.flag("partial_columns")));
    given.forEach((name, value) -> checks.add(() -> checkSendable(name, value)));
    List<String> problems = new ArrayList<>();
    for (Runnable check : checks) {
      try {
        check.run();
      } catch (IllegalArgumentException e) {
        problems.add(String.valueOf(e.getMessage()));
      }
    }
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException(String.join("; and ", problems));
    }
  }

  private static void checkSendable(String name, String value) {
    boolean separator = name.endsWith("_separator") || name.endsWith("_delimiter");
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "has " + Excerpt.ofValue(name) + ", which is no header name");
    }
    Optional<String> meant = Spelling.nearMiss(name, MEANINGFUL);
    if (meant.isPresent()) {
      throw new IllegalArgumentException(
          "has " + name + ", which Doris would ignore; did you mean " + meant.get() + "?");
    }
    if (!separator && !OVERRIDDEN.contains(name) && CONTROL.matcher(value).find()) {
      throw new IllegalArgumentException("has a control character in " + name);
    }
  }

  /** Doris before 3.1 reads only {@code partial_columns}, and later versions prefer the mode. */
  private void checkUpdateMode() {
    String mode = get("unique_key_update_mode", "").toUpperCase(Locale.ROOT);
    if (!mode.matches("|UPSERT|UPDATE_(FIXED|FLEXIBLE)_COLUMNS")) {
      throw refusal(
          "unique_key_update_mode",
          "must be UPSERT, UPDATE_FIXED_COLUMNS or UPDATE_FLEXIBLE_COLUMNS");
    }
    if (mode.equals("UPSERT") && get("partial_columns", "").equalsIgnoreCase("true")) {
      throw refusal("unique_key_update_mode", "contradicts partial_columns; remove one of them");
    }
  }

  private void checkNothingIsSkipped() {
    if (!get("skip_lines", "0").equals("0")) {
      throw refusal("skip_lines", "would drop rows from every batch; skip lines in the reader");
    }
    if (!get("json_root", "$").equals("$")) {
      throw refusal("json_root", "would find nothing, as each row is one flat object; remove it");
    }
  }

  /** The headers that every load carries, whatever its body. */
  Map<String, String> common() {
    Map<String, String> headers = new TreeMap<>(given);
    headers.keySet().removeAll(REWRITTEN);
    for (String name : OVERRIDDEN) {
      if (headers.remove(name) != null) {
        LOG.info("The {} header is not sent: the writer frames and labels each load itself.", name);
      }
    }
    // A long expression may have been written over several lines.
    headers.replaceAll((name, value) -> oneLine(value));
    headers.computeIfPresent(
        "partitions", (name, value) -> String.join(",", partitions())); // Unquoted.
    headers.put("timeout", Long.toString(timeout().getSeconds()));
    headers.put("timezone", spell(zone()));
    // Doris reads anything but "true" in lower case as false for some of its flags.
    // Before 3.1 it ignores unique_key_update_mode, and would overwrite whole rows.
    headers.remove("partial_columns");
    if (isPartialUpdate() && !isFlexibleUpdate()) {
      headers.put("partial_columns", "true");
    }
    // Without this, Doris 4.1 discards the label of a chunked load, and of any load into a table
    // with the property group_commit_mode.
    headers.putIfAbsent("group_commit", "off_mode");
    return headers;
  }

  /** Doris takes an offset, or a name with a slash: not Z, GMT+8 or Singapore. */
  private static String spell(ZoneId zone) {
    if (zone.getId().contains("/")) {
      return zone.getId();
    }
    String offset = zone.getRules().getOffset(Instant.now()).getId().replace("Z", "+00:00");
    return zone instanceof ZoneOffset
        ? offset
        : new TreeSet<>(ZoneId.getAvailableZoneIds())
            .stream()
                .filter(id -> id.contains("/") && ZoneId.of(id).getRules().equals(zone.getRules()))
                .findFirst()
                .orElse(offset);
  }

  static String oneLine(String value) {
    return value.replace('\r', ' ').replace('\n', ' ').trim();
  }

  boolean has(String name) {
    return given.containsKey(name);
  }

  String get(String name, String otherwise) {
    return given.getOrDefault(name, otherwise).trim();
  }

  boolean flag(String name) {
    String value = get(name, "false");
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw refusal(name, "must be true or false");
    }
    return Boolean.parseBoolean(value);
  }

  boolean isJson() {
    String format = get("format", "csv").toLowerCase(Locale.ROOT);
    if (!format.equals("json") && !format.equals("csv")) {
      throw refusal("format", "must be csv or json");
    }
    return format.equals("json");
  }

  Compression compression() {
    for (Compression compression : Compression.values()) {
      if (compression.name().equalsIgnoreCase(get("compress_type", "plain"))) {
        return compression;
      }
    }
    throw refusal("compress_type", "must be gz, lz4 or deflate");
  }

  /** The JVM's unless set. Doris's own default is Asia/Shanghai, wherever it runs. */
  ZoneId zone() {
    String name = has("timezone") ? "timezone" : "time_zone";
    // To Doris CST is China's time; to Java it is Chicago's.
    Map<String, String> aliases = Collections.singletonMap("CST", "Asia/Shanghai");
    try {
      return (has(name) ? ZoneId.of(get(name, ""), aliases) : ZoneId.systemDefault()).normalized();
    } catch (DateTimeException e) {
      throw refusal(name, "must be a zone such as Asia/Shanghai or +08:00");
    }
  }

  /** How long a load may take, by these headers. */
  public static Duration timeout(Map<String, String> given) {
    return new LoadHeaders(given).timeout();
  }

  Duration timeout() {
    String text = get("timeout", Long.toString(DEFAULT_TIMEOUT_SECONDS));
    long seconds = text.matches("\\d{1,6}") ? Long.parseLong(text) : 0;
    if (seconds < 1 || seconds > MAX_TIMEOUT_SECONDS) {
      throw refusal("timeout", "must be from 1 to " + MAX_TIMEOUT_SECONDS + " seconds");
    }
    return Duration.ofSeconds(seconds);
  }

  double maxFilterRatio() {
    String text = get("max_filter_ratio", "0");
    double ratio =
        text.matches("(\\d+\\.?\\d*|\\.\\d+)([eE]-?\\d+)?") ? Double.parseDouble(text) : -1;
    if (ratio < 0 || ratio > 1) {
      throw refusal("max_filter_ratio", "must be from 0 to 1");
    }
    return ratio;
  }

  String columnSeparator() {
    return separatorIn("column_separator");
  }

  String lineDelimiter() {
    return separatorIn(has("line_delimiter") ? "line_delimiter" : "row_delimiter");
  }

  /** Empty if none is set. */
  private String separatorIn(String name) {
    String text = given.getOrDefault(name, "");
    if (text.matches("(?is)\\\\x.*")
        && !text.replaceAll("(?i)\\\\x", "").matches("(\\p{XDigit}{2})+")) {
      throw refusal(name, "needs two hex digits for each byte, as in \\x01");
    }
    return separator(text);
  }

  /** Decodes the spellings that Doris knows. */
  public static String separator(String text) {
    if (!text.regionMatches(true, 0, "\\x", 0, 2)) {
      return text.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r");
    }
    String hex = text.replaceAll("(?i)\\\\x", "");
    StringBuilder bytes = new StringBuilder();
    for (int i = 0; i < hex.length(); i += 2) {
      bytes.append((char) Integer.parseInt(hex.substring(i, i + 2), 16));
    }
    return bytes.toString();
  }

  /** The field that each of the user's {@code jsonpaths} names. Doris ignores them with CSV. */
  List<String> jsonPaths() {
    if (!has("jsonpaths") || !get("format", "").equalsIgnoreCase("json")) {
      return Collections.emptyList();
    }
    List<String> paths;
    try {
      paths = JSON.parseArray(get("jsonpaths", ""), String.class);
    } catch (JSONException e) {
      paths = null;
    }
    if (paths == null || paths.isEmpty()) {
      throw refusal("jsonpaths", "must be a JSON list such as [\"$.id\",\"$.name\"]");
    }
    List<String> names = new ArrayList<>();
    for (String path : paths) {
      Matcher field =
          Pattern.compile("\\$\\.(?:\"([^\"]+)\"|([^.\\[\"]+))").matcher(String.valueOf(path));
      if (!field.matches()) {
        throw refusal(
            "jsonpaths",
            "can only name a row's own fields, as in $.id; look inside one with json_extract in"
                + " the columns header");
      }
      names.add(field.group(1) == null ? field.group(2) : field.group(1));
    }
    return Collections.unmodifiableList(names);
  }

  List<String> partitions() {
    return new ColumnsHeader(get("partitions", "")).inputs();
  }

  boolean isFlexibleUpdate() {
    return get("unique_key_update_mode", "").equalsIgnoreCase("UPDATE_FLEXIBLE_COLUMNS");
  }

  boolean isPartialUpdate() {
    return flag("partial_columns")
        || !get("unique_key_update_mode", "UPSERT").equalsIgnoreCase("UPSERT");
  }

  boolean isGroupCommit() {
    return !get("group_commit", "off_mode").equalsIgnoreCase("off_mode");
  }

  /** The names that headers other than {@code columns} may read from a row. */
  Set<String> namesUsed() {
    return SqlText.names(
        get("where", "") + ' ' + get("delete", "") + ' ' + get("function_column.sequence_col", ""));
  }

  private IllegalArgumentException refusal(String name, String why) {
    return new IllegalArgumentException(
        "has " + name + " " + Excerpt.ofValue(given.get(name)) + ", which " + why);
  }
}
