package io.doriswriter.datax;

import static io.doriswriter.datax.JobSpec.list;
import static io.doriswriter.datax.JobSpec.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The name and {@code parameter} block of the job's reader. */
final class ReaderConfig {
  private static final List<String> FILE_READERS =
      Arrays.asList("txtfilereader", "ftpreader", "hdfsreader", "ossreader", "s3reader");

  /**
   * Keys that do not decide which rows are read. Any other key counts as part of the source, so
   * that two shards of a reader that we do not know are never taken for one.
   */
  private static final Pattern NON_SOURCE_KEY =
      Pattern.compile(
          "(?i).*(password|secret|token|access_?key|access_?id|kerberos|timeout).*"
              + "|column|split(Pk|Factor|Mode)|(fetch|batch|buffer)Size|driverVersion"
              + "|(mandatory)?Encoding|nullFormat|fieldDelimiter|csvReaderConfig|skipHeader|dryRun");

  /** Readers whose login does not select a schema, as Oracle's does. */
  private static final Pattern LOGIN_INDEPENDENT_READER =
      Pattern.compile("(mysql|mariadb|postgresql|sqlserver|mongodb)reader");

  private static final Pattern SOURCE_URL_PROPERTY =
      Pattern.compile(
          "(?i)[^=]*(schema|database|dbname|instance|server_?name|options|portNumber)(name)?=.*");

  /** A {@code session} statement that cannot select other rows, as a variable or a schema can. */
  private static final Pattern TUNING_STATEMENT =
      Pattern.compile("(?i)set\\s+(session\\s+)?(names|character_set_\\w+|\\w+_timeout)\\b[^,;]*");

  private final String name;
  private final Map<String, ?> parameters;

  ReaderConfig(String name, Map<String, ?> parameters) {
    this.name = name;
    this.parameters = parameters;
  }

  String getName() {
    return name;
  }

  Map<String, ?> getParameters() {
    return parameters;
  }

  /** Whether the text {@code \N} means NULL: in a file, unless the job names another marker. */
  boolean usesDefaultNullMarker() {
    return FILE_READERS.contains(name) && parameters.get("nullFormat") == null;
  }

  /** Returns a hash of the addresses, databases, tables or paths, and filter that are read. */
  String getSourceId() {
    return UUID.nameUUIDFromBytes(normalize("", parameters).getBytes(UTF_8)).toString();
  }

  /** Gives the same text whatever the order of keys and list entries. */
  private String normalize(String key, @Nullable Object value) {
    if (value instanceof Map) {
      Map<String, String> entries = new TreeMap<>();
      object(value)
          .forEach((innerKey, innerValue) -> {
            if (isSourceKey(innerKey)) {
              entries.put(innerKey, normalize(innerKey, innerValue));
            }
          });
      entries.values().removeIf(String::isEmpty);
      return entries.toString();
    }
    if (value instanceof List) {
      return list(value).stream()
          .map(entry -> normalize(key, entry))
          .filter(entry -> !(key.equals("session") && TUNING_STATEMENT.matcher(entry).matches()))
          .sorted()
          .collect(Collectors.joining("\n"));
    }
    String text = Objects.toString(value, "").trim();
    return key.equals("jdbcUrl") ? normalizeUrl(text) : text;
  }

  private boolean isSourceKey(String key) {
    return key.equalsIgnoreCase("username")
        ? !LOGIN_INDEPENDENT_READER.matcher(name).matches()
        : !NON_SOURCE_KEY.matcher(key).matches();
  }

  /** Drops the driver's properties, except those that choose a server, database or schema. */
  private static String normalizeUrl(String url) {
    String[] parts = url.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:").split("[?&;]", -1);
    return parts[0]
        + Arrays.stream(parts, 1, parts.length)
            .filter(property -> SOURCE_URL_PROPERTY.matcher(property).matches())
            .sorted()
            .collect(Collectors.toList());
  }
}
