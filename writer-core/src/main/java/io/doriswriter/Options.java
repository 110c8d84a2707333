package io.doriswriter;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Every option. The plugins map their hosts' names onto these, and the manual's reference is made
 * from them. Those up to {@link #CA_FILE} belong to a client; the others may differ for each of its
 * writers.
 */
public final class Options {
  private static final long MIB = 1 << 20;

  /**
   * The FEs' HTTP addresses: {@code host:port} or a URL, as a list or joined by {@code ;} or {@code
   * ,}. An FE picks the BE for each load. A BE or a load balancer works here too. Required, unless
   * BEs are listed.
   */
  public static final Option<List<String>> FRONTENDS =
      new Option<>("frontends", Collections.emptyList(), OptionValues::addresses);

  /** The BEs' HTTP addresses. When set, loads go straight to these, in turn. */
  public static final Option<List<String>> BACKENDS =
      new Option<>("backends", Collections.emptyList(), OptionValues::addresses);

  /** Required. A plain load needs only {@code LOAD_PRIV} on the table. */
  public static final Option<String> USERNAME = new Option<>("username", "", OptionValues::text);

  /** It is never logged. */
  public static final Option<String> PASSWORD = new Option<>("password", "", OptionValues::text);

  /**
   * The FE's MySQL port, as {@code jdbc:mysql://fe1:9030/}; SeaTunnel takes just the port, 9030
   * unless set. It runs SQL, and reads the schema where the FE's HTTP port will not. Needs a MySQL
   * driver.
   */
  public static final Option<String> JDBC_URL = new Option<>("jdbcUrl", "", OptionValues::jdbcUrl);

  /**
   * The bytes of rows that a job may hold, for all its channels and tables. One row may take a
   * quarter of it. By default a quarter of the heap, up to 512 MiB; 1 MiB at least, and cut to
   * three quarters of the heap.
   */
  public static final Option<Long> MEMORY_BUDGET =
      new Option<>(
          "memoryBudget",
          Math.min(512 * MIB, Runtime.getRuntime().maxMemory() / 4),
          value -> OptionValues.bytes(value, MIB, Long.MAX_VALUE));

  /** Loads that a job may be sending at once, from 1 to 64. */
  public static final Option<Integer> MAX_IN_FLIGHT =
      new Option<>("maxInFlight", 4, value -> (int) OptionValues.whole(value, 1, 64));

  /** Retries of one batch. Pauses double from 250 ms to 10 s, so 12 last 76 s. */
  public static final Option<Integer> MAX_RETRIES =
      new Option<>("maxRetries", 12, value -> (int) OptionValues.whole(value, 0, 10_000));

  /**
   * How long a committed load may take to become visible. By default the load's timeout, and at
   * least 2 minutes.
   */
  public static final Option<Duration> VISIBILITY_TIMEOUT =
      new Option<>("visibilityTimeout", Duration.ofMinutes(2), OptionValues::duration);

  /** How long to wait for a node to accept a connection. */
  public static final Option<Duration> CONNECT_TIMEOUT =
      new Option<>("connectTimeout", Duration.ofSeconds(10), OptionValues::duration);

  /**
   * Where to reach the BEs that an FE names, if not at those addresses: a map from {@code
   * host:port} to {@code host:port}, or from {@code host} to {@code host}.
   */
  public static final Option<Map<String, String>> ADDRESS_MAP =
      new Option<>("addressMap", Collections.emptyMap(), OptionValues::addressMap);

  /**
   * Follows a redirect from an HTTPS FE to an HTTP BE, which sends the password and the rows
   * unencrypted. Otherwise the job fails.
   */
  public static final Option<Boolean> ALLOW_INSECURE_REDIRECT =
      new Option<>("allowInsecureRedirect", false, OptionValues::flag);

  /**
   * Loads without value checks if the cluster gives the schema over neither HTTP nor JDBC. Doris
   * may then round or truncate values. Otherwise the job fails. It also turns a change of a
   * column's type during the job into a warning, and skips the checks of Doris's version.
   */
  public static final Option<Boolean> ALLOW_UNKNOWN_SCHEMA =
      new Option<>("allowUnknownSchema", false, OptionValues::flag);

  /**
   * After a lost response, resends a batch for up to 10 minutes without evidence that Doris still
   * retains its label. A database with over 1,000 other transactions in that time can then get
   * duplicate rows.
   */
  public static final Option<Boolean> ASSUME_LABELS_RETAINED =
      new Option<>("assumeLabelsRetained", false, OptionValues::flag);

  /** A PEM file of the certificates to trust for HTTPS, in place of the JVM's. */
  public static final Option<String> CA_FILE = new Option<>("caFile", "", OptionValues::text);

  /** Stream Load headers. Those that describe the body are made to agree with it. */
  public static final Option<Map<String, String>> HEADERS =
      new Option<>("headers", Collections.emptyMap(), OptionValues::headers);

  /** The start of every label: up to 92 of {@code A-Z a-z 0-9 - _ :}. It need not be unique. */
  public static final Option<String> LABEL_PREFIX =
      new Option<>("labelPrefix", "doris_writer_", OptionValues::labelPrefix);

  /**
   * A batch is sent at this size, or at a third of the memory budget if that is less. While this is
   * unset and commits are quick, a job's batches start at 8 MiB and grow with it.
   */
  public static final Option<Long> MAX_BATCH_BYTES =
      new Option<>(
          "maxBatchBytes", 90 * MIB, value -> OptionValues.bytes(value, 1, Long.MAX_VALUE));

  /** A batch is sent at this many rows. */
  public static final Option<Long> MAX_BATCH_ROWS =
      new Option<>(
          "maxBatchRows", Long.MAX_VALUE, value -> OptionValues.whole(value, 1, Long.MAX_VALUE));

  /** A batch is sent when its first row is this old. */
  public static final Option<Duration> FLUSH_INTERVAL =
      new Option<>("flushInterval", Duration.ofSeconds(30), OptionValues::duration);

  /** How bytes go into a text column: {@code base64}, {@code hex} or {@code utf8}. */
  public static final Option<BinaryEncoding> BINARY_ENCODING =
      new Option<>(
          "binaryEncoding",
          BinaryEncoding.BASE64,
          value -> OptionValues.choice(value, BinaryEncoding.values()));

  /**
   * Drops the time of day for a DATE column, and excess digits of a second for a key or sequence
   * column, where distinct keys may then merge. Otherwise such a row is bad.
   */
  public static final Option<Boolean> ALLOW_TIME_TRUNCATION =
      new Option<>("allowTimeTruncation", false, OptionValues::flag);

  /**
   * Loads even if the source's definition shows that data would be lost: the table has a coarser
   * key or type, or the reader alters a column's values. Otherwise the job fails before its first
   * row.
   */
  public static final Option<Boolean> ALLOW_SCHEMA_MISMATCH =
      new Option<>("allowSchemaMismatch", false, OptionValues::flag);

  /** {@code fail} stops at the first bad row; {@code skip} leaves such rows out and goes on. */
  public static final Option<BadRows> BAD_ROWS =
      new Option<>("badRows", BadRows.FAIL, value -> OptionValues.choice(value, BadRows.values()));

  /** How many rows {@code skip} may leave out before the job fails. */
  public static final Option<Long> MAX_BAD_ROWS =
      new Option<>("maxBadRows", 1000L, value -> OptionValues.whole(value, 0, Long.MAX_VALUE));

  /** A local file to which each skipped row is appended, as a line of JSON. */
  public static final Option<String> REJECT_FILE =
      new Option<>("rejectFile", "", OptionValues::text);

  /**
   * {@code append}; {@code atomic}, for all of a job's rows or none; or {@code overwrite}, to
   * replace the table or some partitions in one step.
   */
  public static final Option<LoadMode> LOAD_MODE =
      new Option<>(
          "loadMode", LoadMode.APPEND, value -> OptionValues.choice(value, LoadMode.values()));

  /** Names a run of an {@code atomic} job, so that repeating it adds nothing. */
  public static final Option<String> RUN_ID = new Option<>("runId", "", OptionValues::runId);

  /** Lets {@code overwrite} empty the table when no row is loaded. Otherwise the job fails. */
  public static final Option<Boolean> ALLOW_EMPTY_OVERWRITE =
      new Option<>("allowEmptyOverwrite", false, OptionValues::flag);

  /**
   * How long the staging table of a job that has died is safe from later jobs' cleaning; 3 s at
   * least.
   */
  public static final Option<Duration> STAGING_LEASE =
      new Option<>(
          "stagingLease", Duration.ofMinutes(30), value -> OptionValues.duration(value, 3000));

  /**
   * Allows rows that delete. The table needs a unique key. SeaTunnel applies them unless this is
   * set to {@code false}.
   */
  public static final Option<Boolean> DELETES = new Option<>("deletes", false, OptionValues::flag);

  /**
   * Names a stream of rows that its host may replay from the start. Where a replay would double
   * rows, a writer fails instead if one with the same guard has committed any.
   */
  public static final Option<String> RESTART_GUARD =
      new Option<>("restartGuard", "", OptionValues::text);

  /**
   * Whether loads wait precommitted for a checkpoint: {@code off}, {@code on}, or {@code auto} for
   * where a replay would double rows. In SeaTunnel these are {@code false}, {@code true} and unset.
   */
  public static final Option<TwoPhaseCommit> TWO_PHASE_COMMIT =
      new Option<>(
          "twoPhaseCommit",
          TwoPhaseCommit.OFF,
          value -> OptionValues.choice(value, TwoPhaseCommit.values()));

  /**
   * Says that the rows come to an end, perhaps with no checkpoint before it. Loads that wait for
   * one are then committed early rather than left to expire, and a restart that would double them
   * fails. Under {@code auto} none waits before the first checkpoint.
   */
  public static final Option<Boolean> BOUNDED = new Option<>("bounded", false, OptionValues::flag);

  /**
   * A checkpoint taken before this time, such as {@code 2027-01-31T08:00:00Z}, is restored even if
   * its loads are lost or forgotten, or later ones are committed.
   */
  public static final Option<Instant> FORCE_RESTORE_BEFORE =
      new Option<>("forceRestoreBefore", Instant.EPOCH, OptionValues::instant);

  private Options() {}
}
