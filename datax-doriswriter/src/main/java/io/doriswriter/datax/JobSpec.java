package io.doriswriter.datax;

import io.doriswriter.LoadMode;
import io.doriswriter.Option;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.SqlEffects;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writer's {@code parameter} block, in today's dialect, that of 2021, or Addax's. */
final class JobSpec {
  /** Does not match where a slash in a password could be taken for the start of the path. */
  private static final Pattern URL_DATABASE =
      Pattern.compile("jdbc:[^/]*//[^/]*/([^?;@/]+)(?:[?;][^@]*|\\?[\\w.]+=.*)?");

  /** Stock keys with nothing left to do, and DataX's own. */
  private static final List<String> IDLE_KEYS = Arrays.asList("flushQueueLength", "dryRun");

  private final Map<String, ?> parameters;
  private final Map<String, ?> connection;
  private final boolean isAddaxJob;
  private final Set<String> keysRead = new HashSet<>(IDLE_KEYS);
  private final List<String> warnings = new ArrayList<>();
  private final Settings.Builder builder = Settings.builder();

  private final String database;
  private final String table;
  private final List<String> columns;
  private final List<String> preSql;
  private final SqlEffects preSqlEffects;
  private final List<String> postSql;
  private final TimeZone dateZone;
  private final boolean createsTable;
  private final boolean runIdIncludesSource;
  private final boolean reportsDirtyRecords;
  private final String summaryFile;
  private final Settings settings;

  /** Throws one {@link DorisException} that lists every problem. */
  JobSpec(Map<String, ?> parameters) {
    this.parameters = parameters;
    parameters.forEach(this::refuseReference);
    this.connection = object(single("connection", get("connection")));
    this.isAddaxJob =
        isEmpty(connection.get("selectedDatabase"))
            && (get("connection") instanceof Map
                || connection.containsKey("database")
                || connection.containsKey("endpoint"));

    Object url = first(inConnection("jdbcUrl", "jdbcUrl"));
    builder.parse(Options.JDBC_URL, "jdbcUrl", url);
    Matcher inUrl = URL_DATABASE.matcher(String.valueOf(url));
    Object named = inConnection(isAddaxJob ? "database" : "selectedDatabase", "database");
    this.database =
        required(
            "connection[0].selectedDatabase",
            named == null && inUrl.matches() ? inUrl.group(1) : named);
    this.table = required("connection[0].table", single("table", inConnection("table", "table")));
    this.columns = readColumns();
    this.preSql = readSql("preSql");
    this.postSql = readSql("postSql");
    this.dateZone = readDateZone();
    if (get("clusterName") != null) {
      warnings.add(
          "clusterName is sent as the cloud_cluster header: rows go by Stream Load, never by COPY INTO.");
    }
    readOptions();
    readHeaders();
    this.createsTable = builder.flag("createTable", get("createTable"));
    this.runIdIncludesSource = readFlagDefaultingToTrue("runIdIncludesSource");
    this.reportsDirtyRecords = readFlagDefaultingToTrue("reportDirtyRecords");
    this.summaryFile = Objects.toString(get("summaryFile"), "");
    warnings.addAll(builder.checkKeys(parameters.keySet(), keysRead));
    warnings.addAll(
        builder.checkKeys(
            connection.keySet(),
            isAddaxJob
                ? Arrays.asList("jdbcUrl", "database", "endpoint", "table")
                : Arrays.asList("jdbcUrl", "selectedDatabase", "table")));
    this.preSqlEffects = new SqlEffects(preSql, database, table);
    checkPreSql(inUrl.matches() ? inUrl.group(1) : database);
    this.settings = builder.build();
  }

  private boolean readFlagDefaultingToTrue(String key) {
    return get(key) == null || builder.flag(key, get(key));
  }

  /** DataX has left it standing, and a writer cannot see the part of the job that it points to. */
  private void refuseReference(String key, @Nullable Object value) {
    if (object(value).containsKey("$ref")) {
      builder.problem(key + " is a $ref, which DataX does not follow. Write its value out");
    } else if (value instanceof List) {
      list(value).forEach(item -> refuseReference(key, item));
    } else {
      object(value).forEach((inner, item) -> refuseReference(key + '.' + inner, item));
    }
  }

  private void checkPreSql(String currentDatabase) {
    if (builder.get(Options.LOAD_MODE) != LoadMode.APPEND && preSqlEffects.removesRows()) {
      builder.problem(
          "preSql removes rows of "
              + table
              + " at once, which loadMode "
              + get("loadMode")
              + " could not undo if the job failed."
              + " Take it out, and let loadMode overwrite replace the table or its partitions");
    } else if (preSqlEffects.dropsTable()
        && !preSqlDefinesTables()
        && currentDatabase.equals(database)
        && !preSqlEffects.changesDatabase()) {
      builder.problem(
          "preSql drops "
              + table
              + ", and nothing creates it again. Add a CREATE TABLE, or set createTable");
    }
  }

  private void readOptions() {
    Object endpoint = isAddaxJob ? connection.get("endpoint") : null;
    if (endpoint == null
        && Stream.of("loadUrl", "feLoadUrl", "beLoadUrl", "endpoint")
            .allMatch(key -> get(key) == null)) {
      builder.problem(
          "loadUrl is missing: give an FE's host and HTTP port, such as [\"fe1:8030\"]");
    }
    builder.set(Options.USERNAME, required("username", get("username")));
    builder.parse(Options.PASSWORD, "password", parameters.get("password"));
    keysRead.add("password");
    builder.set(Options.LABEL_PREFIX, "datax_doris_writer_");
    builder.parse(Options.FRONTENDS, "connection[0].endpoint", endpoint);
    option(Options.FRONTENDS, "endpoint", "feLoadUrl", "loadUrl");
    option(Options.BACKENDS, "beLoadUrl");
    option(Options.MAX_BATCH_BYTES, "batchByteSize", "maxBatchSize", "maxBatchByteSize");
    option(isAddaxJob ? Options.MAX_BATCH_ROWS : Options.MAX_BATCH_BYTES, "batchSize");
    if (!"-1".equals(String.valueOf(get("connectTimeout")))) { // The 2021 way to say "none".
      option(Options.CONNECT_TIMEOUT, "connectTimeout");
    }
    Stream.of(
            Options.LABEL_PREFIX,
            Options.MAX_BATCH_ROWS,
            Options.FLUSH_INTERVAL,
            Options.MAX_RETRIES,
            Options.MAX_IN_FLIGHT,
            Options.MEMORY_BUDGET,
            Options.BINARY_ENCODING,
            Options.BAD_ROWS,
            Options.MAX_BAD_ROWS,
            Options.REJECT_FILE,
            Options.ADDRESS_MAP,
            Options.CA_FILE,
            Options.ALLOW_INSECURE_REDIRECT,
            Options.ALLOW_UNKNOWN_SCHEMA,
            Options.ASSUME_LABELS_RETAINED,
            Options.ALLOW_TIME_TRUNCATION,
            Options.ALLOW_SCHEMA_MISMATCH,
            Options.LOAD_MODE,
            Options.RUN_ID,
            Options.ALLOW_EMPTY_OVERWRITE,
            Options.STAGING_LEASE)
        .forEach(option -> option(option, option.name()));
  }

  /** The last key that is set wins. */
  private void option(Option<?> option, String... keys) {
    for (String key : keys) {
      builder.parse(option, key, get(key));
    }
  }

  private void readHeaders() {
    Object given = get("loadProps");
    if (given != null && !(given instanceof Map)) {
      builder.parse(Options.HEADERS, "loadProps", given);
      return;
    }
    Map<String, @Nullable Object> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(object(given));
    headers.putIfAbsent("format", get("format"));
    headers.putIfAbsent("cloud_cluster", get("clusterName"));
    headers.putIfAbsent("column_separator", get("columnSeparator"));
    if (isAddaxJob) {
      headers.putIfAbsent("column_separator", get("fieldDelimiter"));
    }
    headers.putIfAbsent("line_delimiter", get("lineDelimiter"));
    // The 2021 writer sent only JSON, where a columns header or jsonpaths picks fields by name.
    if (!isAddaxJob && get("loadUrl") == null && headers.get("column_separator") == null) {
      headers.putIfAbsent("format", "json");
    }
    builder.parse(Options.HEADERS, "loadProps", headers);
  }

  /** Empty for all of the table's. */
  private List<String> readColumns() {
    List<String> names = new ArrayList<>();
    for (Object entry : list(get("column"))) {
      Object name = entry instanceof Map ? object(entry).get("name") : entry;
      if (name instanceof String) {
        names.add(((String) name).trim());
      } else {
        builder.problem("column must list names, but has " + entry);
      }
    }
    if (names.contains("*") && names.size() > 1) {
      builder.problem("column can hold \"*\" only on its own");
    }
    names.remove("*");
    return names;
  }

  private List<String> readSql(String key) {
    return list(get(key)).stream()
        .filter(sql -> !isBlank(sql))
        .map(sql -> sql.toString().replace("@table", table))
        .collect(Collectors.toList());
  }

  /** DataX makes {@code common.column.timeZone} the JVM's zone, in which drivers read dates. */
  private TimeZone readDateZone() {
    Object zone = get("timeZone");
    try {
      return zone == null
          ? TimeZone.getDefault()
          : TimeZone.getTimeZone(ZoneId.of(zone.toString().trim()).normalized());
    } catch (DateTimeException e) {
      builder.problem(
          "timeZone must be a zone such as Asia/Shanghai or +08:00, not '" + zone + "'");
      return TimeZone.getDefault();
    }
  }

  /** Null for a key that is absent, or left empty as in a template. */
  private @Nullable Object get(String key) {
    keysRead.add(key);
    Object value = parameters.get(key);
    return isEmpty(value) ? null : value;
  }

  private @Nullable Object inConnection(String key, String flatKey) {
    Object flat = get(flatKey);
    return isEmpty(connection.get(key)) ? flat : connection.get(key);
  }

  private static boolean isEmpty(@Nullable Object value) {
    return list(value).stream().allMatch(JobSpec::isBlank);
  }

  private static boolean isBlank(@Nullable Object value) {
    return value == null
        || "".equals(value)
        || (value instanceof String && ((String) value).matches(" +"));
  }

  /** Empty for any other value. The map's class may be that of the host's JSON library. */
  @SuppressWarnings("unchecked")
  static Map<String, ?> object(@Nullable Object value) {
    return value instanceof Map ? (Map<String, ?>) value : Collections.emptyMap();
  }

  /** DataX takes a single value wherever it takes a list. */
  static List<?> list(@Nullable Object value) {
    return value instanceof List
        ? (List<?>) value
        : value == null ? Collections.emptyList() : Collections.singletonList(value);
  }

  private static @Nullable Object first(@Nullable Object value) {
    return list(value).isEmpty() ? null : list(value).get(0);
  }

  private @Nullable Object single(String key, @Nullable Object value) {
    if (list(value).size() > 1) {
      warnings.add(
          key
              + " has "
              + list(value).size()
              + " entries. As with the stock writer, all rows go to the first.");
    }
    return first(value);
  }

  private String required(String key, @Nullable Object value) {
    if (value == null || value instanceof Map || value instanceof List) {
      builder.problem(key + (value == null ? " is missing" : " must be text"));
      return "";
    }
    return value.toString().trim();
  }

  List<String> warnings() {
    return warnings;
  }

  /** If not, a {@code jdbcUrl} that is wrong does no harm. */
  boolean runsSql() {
    return createsTable
        || !preSql.isEmpty()
        || !postSql.isEmpty()
        || settings.get(Options.LOAD_MODE) != LoadMode.APPEND;
  }

  boolean createsTable() {
    return createsTable;
  }

  /** Whether the table may be another, or be there at all, only after {@code preSql}. */
  boolean preSqlDefinesTables() {
    return preSqlEffects.definesTable() || (createsTable && preSqlEffects.dropsTable());
  }

  /** Empty for none. */
  String summaryFile() {
    return summaryFile;
  }

  Settings settings() {
    return settings;
  }

  /** Returns the settings with a {@code runId} that differs for each source, such as a shard. */
  Settings getRunSettings(ReaderConfig reader) {
    String runId = settings.get(Options.RUN_ID);
    return runId.isEmpty() || !runIdIncludesSource
        ? settings
        : settings.toBuilder().set(Options.RUN_ID, runId + '@' + reader.getSourceId()).build();
  }

  /** Whether skipped rows count against DataX's {@code errorLimit}. */
  boolean reportsDirtyRecords() {
    return reportsDirtyRecords;
  }

  String database() {
    return database;
  }

  String table() {
    return table;
  }

  List<String> columns() {
    return columns;
  }

  List<String> preSql() {
    return preSql;
  }

  List<String> postSql() {
    return postSql;
  }

  TimeZone dateZone() {
    return dateZone;
  }
}
