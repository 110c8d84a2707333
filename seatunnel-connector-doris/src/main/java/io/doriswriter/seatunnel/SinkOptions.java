package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.TwoPhaseCommit;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code Doris} block's options, under the stock sink's names. */
final class SinkOptions {
  /** What becomes of DELETE and UPDATE_BEFORE rows. */
  enum Deletes {
    /** Where the table is known to have a unique key. */
    APPLY_IF_SAFE,
    APPLY,
    DROP
  }

  /** Makes SeaTunnel 3 fill in the address and login from its metadata service. */
  static final String DATASOURCE_ID = "metadata_datasource_id";

  /** The keys whose value is a block. */
  static final List<String> BLOCK_KEYS = Arrays.asList("doris.config", "sink.address-map");

  /** Stock options with nothing left to do, and the engine's own. */
  private static final List<String> IDLE_KEYS =
      Arrays.asList(
          "sink.buffer-size",
          "sink.buffer-count",
          "sink.check-interval",
          "plugin_name",
          "plugin_input",
          "source_table_name",
          "plugin_output",
          "result_table_name",
          DATASOURCE_ID,
          "parallelism",
          "multi_table_sink_replica");

  private static final Pattern HOST = Pattern.compile("(?:\\w+://)?(\\[[^]]+]|[^:,;\\s/]+).*");

  private final SinkBlock block;
  private final Settings.Builder builder;
  private final TableOptions target;
  private final Deletes deletes;

  private final List<String> warnings;
  private final Settings settings;

  /** Throws one {@link DorisException} that lists every problem. */
  SinkOptions(Map<String, Object> config, @Nullable String sourceDatabase, String sourceTable) {
    this.block = new SinkBlock(config);
    this.builder = block.settings();
    IDLE_KEYS.forEach(block::get);
    this.deletes =
        block.get("sink.enable-delete") == null
            ? Deletes.APPLY_IF_SAFE
            : block.flag("sink.enable-delete", false) ? Deletes.APPLY : Deletes.DROP;
    builder.parse(Options.DELETES, "sink.enable-delete", null); // Turned on by the first delete.
    readCommits();
    readCluster();
    readLoading();
    this.target = new TableOptions(block, sourceDatabase, sourceTable);
    this.warnings = block.checkKeys();
    this.settings = builder.build();
  }

  /** Returns every key that a block may have, which are those that parsing any block reads. */
  static Set<String> getDeclaredKeys() {
    return new SinkOptions(withPlaceholderLogin(Collections.emptyMap()), "database", "table")
        .block.getKeysRead();
  }

  /** Returns {@code config} with the required keys added, for parsing without connecting. */
  static Map<String, Object> withPlaceholderLogin(Map<String, Object> config) {
    Map<String, Object> completed = new LinkedHashMap<>(config);
    completed.putIfAbsent("fenodes", "placeholder.invalid:8030");
    completed.putIfAbsent("username", "placeholder");
    return completed;
  }

  private void readCommits() {
    String key = "sink.enable-2pc";
    builder.parse(
        Options.TWO_PHASE_COMMIT,
        key,
        block.get(key) == null
            ? TwoPhaseCommit.AUTO
            : block.flag(key, false) ? TwoPhaseCommit.ON : TwoPhaseCommit.OFF);
    block.option(Options.FORCE_RESTORE_BEFORE, "sink.force-restore-before");
    block.option(Options.LOAD_MODE, "sink.load-mode");
    block.option(Options.RUN_ID, "sink.run-id");
    block.option(Options.ALLOW_EMPTY_OVERWRITE, "sink.allow-empty-overwrite");
    block.option(Options.STAGING_LEASE, "sink.staging-lease");
  }

  private void readCluster() {
    for (String key : Arrays.asList("fenodes", "username")) {
      if (block.text(key, "").isEmpty()) {
        builder.problem(key + " is missing");
      }
    }
    block.option(Options.FRONTENDS, "fenodes");
    block.option(Options.USERNAME, "username");
    block.option(Options.PASSWORD, "password");
    Object backends = block.get("benodes");
    boolean direct =
        block.get("direct_to_be") == null ? backends != null : block.flag("direct_to_be", false);
    builder.parse(Options.BACKENDS, "benodes", direct ? backends : null);
    if (direct && backends == null) {
      builder.problem("direct_to_be needs benodes");
    }
    builder.parse(Options.ADDRESS_MAP, "sink.address-map", block.block("sink.address-map"));
    block.option(Options.CA_FILE, "sink.ca-file");
    block.option(Options.ALLOW_INSECURE_REDIRECT, "sink.allow-insecure-redirect");
    block.option(Options.ALLOW_UNKNOWN_SCHEMA, "sink.allow-unknown-schema");
    block.option(Options.ASSUME_LABELS_RETAINED, "sink.assume-labels-retained");
    block.option(Options.CONNECT_TIMEOUT, "doris.request.connect.timeout.ms");
    block.option(Options.MAX_RETRIES, "sink.max-retries");
    block.option(Options.MAX_IN_FLIGHT, "sink.max-in-flight");
    block.option(Options.MEMORY_BUDGET, "sink.memory-budget");

    // A plain append uses it only for the schema, where the FE will not run SQL over HTTP.
    Object listed = block.get("fenodes");
    Matcher host =
        HOST.matcher(
            String.valueOf(
                    listed instanceof List
                        ? ((List<?>) listed).stream().findFirst().orElse(null)
                        : listed)
                .trim());
    String port = block.text("query-port", "9030");
    if (!port.matches("\\d{1,5}")) {
      builder.problem("query-port must be a port number, not '" + port + "'");
    } else if (host.matches()) {
      builder.parse(
          Options.JDBC_URL, "query-port", "jdbc:mysql://" + host.group(1) + ':' + port + '/');
    }
  }

  private void readLoading() {
    builder.set(Options.FLUSH_INTERVAL, Duration.ofSeconds(10));
    String prefix = block.text("sink.label-prefix", "");
    builder.parse(Options.LABEL_PREFIX, "sink.label-prefix", prefix.isEmpty() ? null : prefix);
    block.option(Options.MAX_BATCH_ROWS, "doris.batch.size");
    block.option(Options.MAX_BATCH_BYTES, "sink.max-batch-bytes");
    block.option(Options.FLUSH_INTERVAL, "sink.flush-interval");
    block.option(Options.VISIBILITY_TIMEOUT, "sink.visibility-timeout-ms");
    block.option(Options.BINARY_ENCODING, "sink.binary-encoding");
    block.option(Options.ALLOW_TIME_TRUNCATION, "sink.allow-time-truncation");
    block.option(Options.ALLOW_SCHEMA_MISMATCH, "sink.allow-schema-mismatch");
    block.option(Options.BAD_ROWS, "sink.bad-rows");
    block.option(Options.MAX_BAD_ROWS, "sink.max-bad-rows");
    block.option(Options.REJECT_FILE, "sink.reject-file");
    Map<String, Object> headers = block.block("doris.config");
    if (block.get("sink.datetime-timezone") != null) {
      headers.putIfAbsent("timezone", block.text("sink.datetime-timezone", ""));
    }
    builder.parse(Options.HEADERS, "doris.config", headers);
  }

  List<String> warnings() {
    return warnings;
  }

  Settings settings() {
    return settings;
  }

  String database() {
    return target.database();
  }

  String table() {
    return target.table();
  }

  Deletes deletes() {
    return deletes;
  }

  /** Stock jobs that delete list the sign among their columns, though no row holds it. */
  boolean namesDeleteSign() {
    return deletes == Deletes.APPLY
        && settings
            .get(Options.HEADERS)
            .toString()
            .toUpperCase(Locale.ROOT)
            .contains("__DORIS_DELETE_SIGN__");
  }

  /**
   * What sets this block apart from the job's others for the same table, and numbers its writers.
   */
  String identity() {
    return Stream.of("plugin_input", "source_table_name", "multi_table_sink_replica")
            .map(key -> block.text(key, ""))
            .collect(Collectors.toList())
        + settings.get(Options.HEADERS).toString();
  }

  /** Returns the name of the block's one input, or an empty string if it names none. */
  String getInputName() {
    return block
        .text("plugin_input", block.text("source_table_name", ""))
        .replaceAll("^\\[|]$", "");
  }

  boolean hasSeveralInputs() {
    return Stream.of("plugin_input", "source_table_name")
        .map(block::get)
        .anyMatch(inputs -> inputs instanceof List && ((List<?>) inputs).size() > 1);
  }

  void checkForStreaming() {
    if (isStaged()) {
      throw new DorisException(
          "sink.load-mode publishes rows when the job ends, so it needs job.mode = BATCH.");
    }
  }

  boolean isStaged() {
    return settings.get(Options.LOAD_MODE) != LoadMode.APPEND;
  }

  TableOptions target() {
    return target;
  }
}
