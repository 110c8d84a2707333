package io.doriswriter.internal.plan;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.internal.encode.RowEncoder;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Compression;
import io.doriswriter.internal.format.Content;
import io.doriswriter.internal.format.StreamingFrame;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The headers and the column mapping for payloads, derived from a {@link LoadPlan}. Immutable. */
public final class PayloadPlan {
  private final LoadPlan plan;
  private final TableSchema schema;
  private final LoadHeaders configured;
  private final ColumnMapping mapping;
  private final Map<String, String> headers;

  PayloadPlan(
      LoadPlan plan,
      TableSchema schema,
      LoadHeaders configured,
      ColumnMapping mapping,
      Map<String, String> headers) {
    if (plan.settings().get(Options.DELETES) || configured.has("jsonpaths")) {
      throw new DorisException(
          "A payload cannot be combined with the deletes option or the jsonpaths header. Use a delete condition, or PayloadFormat.jsonPaths.");
    }
    this.plan = plan;
    this.schema = schema;
    this.configured = configured;
    this.mapping = mapping;
    this.headers = headers;
  }

  /** Creates the plan for records that have these fields in this order. */
  public LoadPlan createPlan(List<String> fields) {
    // The format header is for rows. With json, the columns header would be mapped by name.
    Map<String, String> positional = new TreeMap<>(plan.settings().get(Options.HEADERS));
    if (!configured.isFlexibleUpdate()) {
      positional.remove("format");
    }
    LoadPlan payloadPlan =
        new LoadPlan(
            plan.table(),
            schema,
            fields,
            plan.settings().toBuilder().set(Options.HEADERS, positional).build());
    checkCoveredByWriter(payloadPlan);
    return payloadPlan;
  }

  /** The schema checks and the staging INSERT know only the writer's columns, not a payload's. */
  private void checkCoveredByWriter(LoadPlan payloadPlan) {
    List<String> unlisted = new ArrayList<>(payloadPlan.loadedColumns());
    unlisted.retainAll(payloadPlan.storedColumns());
    unlisted.removeAll(plan.loadedColumns());
    if (!unlisted.isEmpty()) {
      throw new DorisException(
          "The writer for "
              + plan.table()
              + " was opened without the columns "
              + unlisted
              + ". Add them to its column list.");
    }
    if (plan.isStaged() && !payloadPlan.obstaclesToStaging().isEmpty()) {
      throw new DorisException(
          "The load mode copies rows through a staging table, but "
              + String.join("; and ", payloadPlan.obstaclesToStaging())
              + ".");
    }
    if (!payloadPlan.storedColumns().equals(plan.storedColumns())) {
      checkAutoIncrementIsNotStaged();
    }
  }

  /** Creates the plan for JSON objects, whose keys are the names that Doris is given. */
  public LoadPlan createPlanForKeys() {
    String unused = getColumnsHeaderForKeys(); // Validates a partial update.
    return createPlan(hasColumnsHeaderFields() ? Collections.emptyList() : plan.columns());
  }

  /** Returns the {@code columns} header for a payload whose fields Doris matches by name. */
  public String getColumnsHeaderForKeys() {
    return mapping.getHeaderForKeys();
  }

  /** Returns whether the user's {@code columns} header names the input fields. */
  public boolean hasColumnsHeaderFields() {
    return mapping.namesItsFields();
  }

  /** Returns the name under which each field is sent. */
  public List<String> getBodyNames() {
    return mapping.bodyNames().stream().map(String::valueOf).collect(Collectors.toList());
  }

  /**
   * Returns whether a JSON object must have this field. Without it, the object would merge with
   * unrelated rows, or a partial update would reset the column.
   */
  public boolean isKeyRequired(int index) {
    TableColumn column = mapping.target(index);
    if (column != null && column.isKey()) {
      return schema.model() != TableSchema.Model.DUPLICATE && !hasImplicitValue(index);
    }
    return configured.isPartialUpdate() && !configured.isFlexibleUpdate();
  }

  /** Returns whether Doris has a value for this field if an object omits it: a default or NULL. */
  public boolean canOmitField(int index) {
    TableColumn column = mapping.target(index);
    return column == null || column.isNullable() || hasImplicitValue(index);
  }

  /** Returns whether this field is stored in a JSON or VARIANT column. */
  public boolean isJsonColumn(int index) {
    TableColumn column = mapping.target(index);
    return column != null && column.type().name().matches("jsonb?|variant");
  }

  /** Returns whether omitting this field can mean something other than NULL to Doris. */
  private boolean hasImplicitValue(int index) {
    TableColumn column = mapping.target(index);
    return column == null
        || column.hasDefault()
        || column.isAutoIncrement()
        || (configured.isFlexibleUpdate() && !column.isKey());
  }

  /** For a payload whose rows might leave an auto-increment column to Doris. */
  public void checkAutoIncrementIsNotStaged() {
    if (plan.isStaged()
        && schema.columns().stream()
            .anyMatch(column -> column.isAutoIncrement() && mapping.sets(column.name()))) {
      throw new DorisException(
          "A staging table would generate its own auto-increment values for this payload. Open the writer without the auto-increment column of "
              + plan.table()
              + ".");
    }
  }

  public RowEncoder createEncoder(StreamingFrame frame) {
    return plan.newPayloadEncoder(frame);
  }

  /** Returns the {@code timeout} header if set, or else the default plus {@code transferTime}. */
  public Duration getAttemptTimeout(Duration transferTime) {
    long seconds = plan.timeout().plus(transferTime).getSeconds();
    return configured.has("timeout")
        ? plan.timeout()
        : Duration.ofSeconds(Math.min(seconds, LoadHeaders.MAX_TIMEOUT_SECONDS));
  }

  /** Creates the body for rows that are encoded with {@code frame}. */
  public Body createCheckedBody(Content rows, StreamingFrame frame, Duration timeout) {
    Map<String, String> all = copyHeaders(timeout);
    frame.addHeaders(all);
    return new Body(rows, configured.compression(), all, 0);
  }

  /** Creates the body for bytes that Doris parses as {@code formatHeaders} describe. */
  public Body createUncheckedBody(
      Content bytes, Map<String, String> formatHeaders, Duration timeout) {
    Map<String, String> all = copyHeaders(timeout);
    boolean compressible =
        !formatHeaders.containsKey("compress_type")
            && (formatHeaders.getOrDefault("format", "").startsWith("csv")
                || "true".equals(formatHeaders.get("read_json_by_line")));
    if (!compressible) {
      all.remove("compress_type");
    }
    all.put(
        "strict_mode",
        String.valueOf(!configured.has("strict_mode") || configured.flag("strict_mode")));
    all.putAll(formatHeaders);
    if (configured.isFlexibleUpdate()) {
      all.remove("columns");
    }
    return new Body(
        bytes,
        compressible ? configured.compression() : Compression.PLAIN,
        all,
        compressible ? Math.max(0, bytes.length()) : 0);
  }

  private Map<String, String> copyHeaders(Duration timeout) {
    Map<String, String> all = new TreeMap<>(headers);
    all.put("timeout", Long.toString(timeout.getSeconds()));
    return all;
  }
}
