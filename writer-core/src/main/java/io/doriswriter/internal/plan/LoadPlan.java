package io.doriswriter.internal.plan;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.batch.Batch;
import io.doriswriter.internal.encode.Columns;
import io.doriswriter.internal.encode.DeletedKeys;
import io.doriswriter.internal.encode.FieldBinding;
import io.doriswriter.internal.encode.FieldBinding.Role;
import io.doriswriter.internal.encode.RowEncoder;
import io.doriswriter.internal.encode.TruncationCounter;
import io.doriswriter.internal.encode.ValueRules;
import io.doriswriter.internal.encode.ValueRules.OverLimit;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Compression;
import io.doriswriter.internal.format.CsvFormat;
import io.doriswriter.internal.format.Format;
import io.doriswriter.internal.format.JsonFormat;
import io.doriswriter.internal.format.RowFrame;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** All that is decided about one writer's loads before the first row. Thread-safe. */
public final class LoadPlan {
  private final TableName table;
  private final TableSchema schema;
  private final Settings settings;
  private final LoadHeaders given;
  private final ColumnMapping mapping;
  private final Map<String, String> headers;
  private final Format format;
  private final Columns columns;
  private final ColumnNames names;
  private final CommitRules commits;
  private final List<Integer> keyPositions = new ArrayList<>();
  private final List<Integer> deleteFieldIndexes = new ArrayList<>();
  private final BitSet required = new BitSet();
  private final boolean tracksDeletedKeys;
  private final DeletedKeys deletedKeys = new DeletedKeys();
  private final TruncationCounter truncationCounter;

  public LoadPlan(TableName table, TableSchema schema, List<String> fields, Settings settings) {
    this.table = table;
    this.schema = schema;
    this.settings = settings;
    this.given = new LoadHeaders(settings.get(Options.HEADERS));
    this.mapping = new ColumnMapping(table, schema, fields, given, settings.get(Options.DELETES));
    this.names = new ColumnNames(table, mapping.fields());
    this.headers = given.common();
    List<FieldBinding> bindings = mapping.bindFields();
    for (int i = 0; i < mapping.fields().size(); i++) {
      TableColumn target = mapping.target(i);
      boolean identifiesRow =
          target != null && bindings.get(i).hasRole(Role.KEY) && !target.isAutoIncrement();
      required.set(
          i, given.isPartialUpdate() || identifiesRow || (target != null && target.hasDefault()));
      if (bindings.get(i).hasRole(Role.KEY) || bindings.get(i).hasRole(Role.SEQUENCE)) {
        deleteFieldIndexes.add(i);
      }
      if (target != null && target.isKey()) {
        keyPositions.add(i);
      }
    }

    OverLimit overLimit = chooseOverLimit(schema, given);
    headers.put("strict_mode", String.valueOf(overLimit == OverLimit.REJECTS));
    if (!given.isFlexibleUpdate()) {
      headers.put("columns", mapping.header());
    }
    if (given.compression() != Compression.PLAIN) {
      headers.put("compress_type", given.compression().name().toLowerCase(Locale.ROOT));
    }
    if (given.isFlexibleUpdate() && (!given.isJson() || given.has("columns"))) {
      throw new DorisException("UPDATE_FLEXIBLE_COLUMNS needs format json and no columns header.");
    }

    this.commits = new CommitRules(schema, settings, given, mapping);
    if (commits.holdsLoads() && !commits.usesLabels()) {
      throw new DorisException(
          "Group commit cannot wait for a checkpoint. Remove the group_commit header, or turn "
              + settings.keyOf(Options.TWO_PHASE_COMMIT)
              + " off and accept that a restart may double rows.");
    }
    this.format =
        given.isJson()
            ? new JsonFormat(mapping.bodyNames())
            : new CsvFormat(
                mapping.bodyNames().size(), given.columnSeparator(), given.lineDelimiter());
    this.columns =
        new Columns(
            table,
            mapping.fields(),
            bindings,
            new ValueRules(settings, given.zone(), overLimit, schema.isKnown(), isStaged()));
    this.truncationCounter = new TruncationCounter(mapping.fields());
    this.tracksDeletedKeys =
        given.isPartialUpdate()
            && schema.isKnown()
            && !schema.names().stream().allMatch(mapping::sets)
            && (settings.get(Options.DELETES)
                || bindings.stream()
                    .anyMatch(field ->
                        field.hasRole(Role.DELETE_SIGN) || field.hasRole(Role.DELETE_CONDITION)));
  }

  /** Strict mode is on, unless it would make a partial update reject new keys, as before 3.1. */
  private static OverLimit chooseOverLimit(TableSchema schema, LoadHeaders given) {
    if (given.has("strict_mode")) {
      return given.flag("strict_mode") ? OverLimit.REJECTS : OverLimit.IS_ACCEPTED;
    } else if (!given.isPartialUpdate()
        || !schema.isKnown()
        || schema.getServerVersion().isAtLeast(3, 1, 0)) {
      return OverLimit.REJECTS;
    }
    return schema.getServerVersion().isKnown()
        ? OverLimit.STORES_NULL
        : OverLimit.STORES_NULL_OR_TRUNCATES;
  }

  /** Shared by the producers of this plan's rows. */
  public TruncationCounter getTruncationCounter() {
    return truncationCounter;
  }

  /** Shared by the producers of this plan's rows. */
  public DeletedKeys getDeletedKeys() {
    return deletedKeys;
  }

  public Settings settings() {
    return settings;
  }

  public TableName table() {
    return table;
  }

  public TableSchema schema() {
    return schema;
  }

  public List<String> columns() {
    return mapping.fields();
  }

  /** Where in a row the table's key columns are, as far as they are stored as they come. */
  public List<Integer> keyPositions() {
    return Collections.unmodifiableList(keyPositions);
  }

  /**
   * The indexes of the key and sequence fields. Without its sequence value, a delete has no effect.
   */
  public List<Integer> getDeleteFieldIndexes() {
    return Collections.unmodifiableList(deleteFieldIndexes);
  }

  /** Whether {@link #keyPositions()} are all of a unique key. */
  public boolean hasWholeKey() {
    return schema.model() == TableSchema.Model.UNIQUE
        && keyPositions().size() == schema.columns().stream().filter(TableColumn::isKey).count();
  }

  public ColumnNames names() {
    return names;
  }

  /** Whether a row that gives no value for this position surely means NULL. */
  public boolean mayBeLeftOut(int position) {
    return !required.get(position);
  }

  public RowEncoder newEncoder(int maxRowBytes) {
    return newEncoder(maxRowBytes, false);
  }

  public RowEncoder newEncoder(int maxRowBytes, boolean keepsValues) {
    return new RowEncoder(
        columns,
        format.newFrame(maxRowBytes),
        settings.get(Options.DELETES),
        keepsValues || !settings.get(Options.REJECT_FILE).isEmpty(),
        tracksDeletedKeys);
  }

  /** Creates an encoder for a payload's rows, which keeps no values and writes no delete sign. */
  RowEncoder newPayloadEncoder(RowFrame frame) {
    return new RowEncoder(columns, frame, false, false, tracksDeletedKeys);
  }

  /** Frames a sealed batch. May read all of it, so it is for a sender's thread. */
  public Body frame(Batch batch) {
    Map<String, String> all = new TreeMap<>(headers);
    return new Body(format.frame(batch, all), given.compression(), all, batch.length());
  }

  public PayloadPlan payloads() {
    return new PayloadPlan(this, schema, given, mapping, headers);
  }

  /** A body with no rows to speak of, for asking Doris whether it would take a load. */
  public Body trialBody() {
    Map<String, String> all = new TreeMap<>(headers);
    all.put("format", given.isJson() ? "json" : "csv");
    all.put("read_json_by_line", "true");
    return new Body(out -> {}, given.compression(), all, 0);
  }

  /** Cuts a batch of two or more rows in two. */
  public List<Batch> halve(Batch batch) {
    return batch.halve(format.rowEnd());
  }

  public CommitRules commits() {
    return commits;
  }

  public boolean isSchemaKnown() {
    return schema.isKnown();
  }

  /** All of the table's, whatever a row holds. */
  public List<String> tableColumns() {
    return schema.names();
  }

  /** The table's columns that a load gives a value. */
  public List<String> loadedColumns() {
    return schema.names().stream().filter(mapping::sets).collect(Collectors.toList());
  }

  public boolean isStaged() {
    return commits.isStaged();
  }

  /** What these loads do that a copy of a staging table's rows would not repeat. */
  public List<String> obstaclesToStaging() {
    List<String> obstacles = new ArrayList<>();
    if (!schema.isKnown()) {
      obstacles.add("the table's schema cannot be read");
    }
    if (mapping.sets(ColumnMapping.DELETE_SIGN)
        || !given.get("merge_type", "APPEND").equalsIgnoreCase("APPEND")) {
      obstacles.add("deletes would not reach the table");
    }
    if (given.isPartialUpdate()) {
      obstacles.add("a partial update would overwrite whole rows");
    }
    if (given.isGroupCommit() || given.has("temporary_partitions")) {
      obstacles.add("group_commit and temporary_partitions cannot apply to that");
    }
    return obstacles;
  }

  /**
   * The columns to copy from a staging table. Those left to their defaults are among them, as an
   * aggregate table has already summed those; but the table must count for itself.
   */
  public List<String> storedColumns() {
    return schema.columns().stream()
        .filter(column ->
            !column.isGenerated() && (!column.isAutoIncrement() || mapping.sets(column.name())))
        .map(TableColumn::name)
        .collect(Collectors.toList());
  }

  /** Those in the {@code partitions} header. */
  public List<String> partitions() {
    return given.partitions();
  }

  public boolean hasWhere() {
    return given.has("where");
  }

  public double maxFilterRatio() {
    return given.maxFilterRatio();
  }

  public Duration timeout() {
    return given.timeout();
  }
}
