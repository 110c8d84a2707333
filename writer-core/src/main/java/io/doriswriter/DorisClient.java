package io.doriswriter;

import static java.util.Objects.requireNonNull;

import io.doriswriter.internal.Shared;
import io.doriswriter.internal.Workers;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.http.Transport;
import io.doriswriter.internal.load.Cluster;
import io.doriswriter.internal.load.ClusterCheck;
import io.doriswriter.internal.load.Committer;
import io.doriswriter.internal.load.HttpCluster;
import io.doriswriter.internal.load.Probe;
import io.doriswriter.internal.load.Recovery;
import io.doriswriter.internal.load.RejectFile;
import io.doriswriter.internal.load.Totals;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.sql.HttpSql;
import io.doriswriter.internal.sql.JdbcSql;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.staging.Destination;
import io.doriswriter.internal.staging.RunLabel;
import io.doriswriter.internal.staging.SharedPublication;
import io.doriswriter.internal.staging.StagedDestination;
import io.doriswriter.internal.staging.StagingRules;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection to one Doris cluster. Its writers share its connections, threads and memory budget.
 * Thread-safe.
 *
 * <pre>{@code
 * Settings settings = Settings.builder().frontends("fe1:8030").credentials("etl", password).build();
 * try (DorisClient doris = new DorisClient(settings);
 *     TableWriter orders = doris.writer("shop", "orders", Arrays.asList("id", "total"))) {
 *   RowWriter rows = orders.newRowWriter();
 *   for (Order order : source) {
 *     rows.put(order.id()).put(order.total()).add();
 *   }
 *   LoadSummary summary = orders.flush(); // Every row above can now be queried.
 * }
 * }</pre>
 */
public final class DorisClient implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DorisClient.class);

  private final Settings settings;
  private final Workers workers;
  private final Shared shared;
  private final Transport transport;
  private final Sql http;
  private final SchemaReader schemas;
  private final Set<TableWriter> writers = ConcurrentHashMap.newKeySet();

  /** Connects to nothing until it is used. */
  public DorisClient(Settings settings) {
    if (settings.get(Options.FRONTENDS).isEmpty() && settings.get(Options.BACKENDS).isEmpty()) {
      throw new DorisException("No Doris address is set. Give the host and HTTP port of an FE.");
    }
    if (settings.get(Options.USERNAME).isEmpty()) {
      throw new DorisException("No Doris username is set.");
    }
    this.settings = settings;
    this.workers = new Workers(settings.get(Options.MAX_IN_FLIGHT));
    this.shared = new Shared(settings, workers);
    this.transport = new Transport(settings, workers);
    this.http = new HttpSql(transport, !settings.get(Options.FRONTENDS).isEmpty());
    this.schemas = new SchemaReader(http, jdbc(), settings);
  }

  /** Opens a writer whose rows hold every column of the table, in the table's order. */
  public TableWriter writer(String database, String table) {
    return writer(database, table, Collections.emptyList());
  }

  /** Opens a writer whose rows hold the named columns, in that order. */
  public TableWriter writer(String database, String table, List<String> columns) {
    return writer(database, table, columns, settings);
  }

  /**
   * Opens a writer with settings of its own. Blocks while it reads the table's schema.
   *
   * @param columns what each row holds, matched to the table whatever their case; empty for all
   * @param tableSettings the options of a table's writer; those of a client cannot differ
   * @throws DorisException if Doris cannot be reached, or the table, columns and headers do not fit
   */
  public TableWriter writer(
      String database, String table, List<String> columns, Settings tableSettings) {
    return open(plan(new TableName(database, table), columns, tableSettings));
  }

  /**
   * Opens a writer of beans or records. Each getter, public field or component goes to the column
   * of its name, {@code orderId} to {@code order_id}; the table's other columns get their defaults.
   *
   * @throws DorisException also if a property has no column
   */
  public <T> ObjectWriter<T> writer(String database, String table, Class<T> type) {
    return writer(database, table, type, settings);
  }

  /** The same, with settings of its own. */
  public <T> ObjectWriter<T> writer(
      String database, String table, Class<T> type, Settings tableSettings) {
    TableName name = new TableName(database, table);
    Beans<T> beans = new Beans<>(type);
    TableSchema schema = getSchemaReader(tableSettings).read(name);
    return open(plan(name, schema, beans.columns(name, schema), tableSettings)).objects(beans);
  }

  /**
   * Loads a payload that holds the table's columns, and blocks until its rows can be queried.
   *
   * @throws LoadFailedException if Doris refuses it; then none of its rows is loaded, unless the
   *     exception reports rows of unknown outcome
   */
  public LoadResult load(String database, String table, Payload payload) {
    return load(database, table, Collections.singletonList(payload), settings).get(0);
  }

  /**
   * Loads payloads side by side, up to {@link Options#MAX_IN_FLIGHT} at once. On a unique table the
   * last in the list wins. With {@link LoadMode#ATOMIC} they appear together or not at all.
   *
   * @return a result for each, in order
   * @throws LoadFailedException if one fails; it tells what the others have committed
   */
  public List<LoadResult> load(
      String database, String table, List<Payload> payloads, Settings tableSettings) {
    LoadResult[] results = new LoadResult[payloads.size()];
    if (hasCommittedRun(database, table, tableSettings)) {
      return Collections.nCopies(results.length, new LoadResult("", Totals.NONE));
    }
    try (TableWriter writer = writer(database, table, Collections.emptyList(), tableSettings)) {
      writer.addAll(payloads, (result, index) -> results[index] = result);
      writer.commit();
    }
    return Arrays.asList(results);
  }

  /**
   * Opens a writer that goes on from a checkpoint. It first commits the checkpoint's own loads, and
   * aborts those that an earlier attempt began after it.
   *
   * @throws DorisException also if some of those were committed, and a replay would double them
   */
  public TableWriter writer(Checkpoint from, List<String> columns, Settings tableSettings) {
    if (from.hasPendingRows()) {
      commit(Collections.singletonList(from), tableSettings);
    }
    return open(plan(from.mark().table(), columns, tableSettings), from.mark());
  }

  /**
   * Aborts the loads that followed a checkpoint, for a stream that no writer will resume.
   *
   * @throws DorisException if some were committed, and a replay would double them
   */
  public void rollBack(Checkpoint to, Settings tableSettings) {
    Recovery.rollBack(cluster(to.mark().table(), tableSettings), shared, tableSettings, to.mark());
  }

  /**
   * The second phase: commits the loads of these checkpoints in order, and publishes their staging
   * tables in one step. Blocks until the rows can be queried. A second call adds nothing.
   *
   * @param checkpoints of one table, oldest first; from any number of writers, in any process
   * @throws DorisException if a load has expired, or its fate cannot be learned
   */
  public void commit(List<Checkpoint> checkpoints, Settings tableSettings) {
    List<Mark> marks = checkpoints.stream().map(Checkpoint::mark).collect(Collectors.toList());
    new Committer(table -> cluster(table, tableSettings), shared, tableSettings).commit(marks);
    marks.removeIf(mark -> mark.staged() == null);
    if (!marks.isEmpty()) {
      TableName name = marks.get(0).table();
      LoadPlan plan = plan(name, requireNonNull(marks.get(0).staged()).columns(), tableSettings);
      SharedPublication.publish(
          plan, jdbc(tableSettings), cluster(name, tableSettings), shared, marks);
    }
  }

  /** The same for one checkpoint, with this client's settings. */
  public void commit(Checkpoint checkpoint) {
    commit(Collections.singletonList(checkpoint), settings);
  }

  /** Drops the rows of a checkpoint that will never be committed. What it cannot reach expires. */
  public void abort(Checkpoint checkpoint) {
    Mark mark = checkpoint.mark();
    new Committer(table -> cluster(table, settings), shared, settings).abort(mark);
    if (mark.staged() != null) {
      SharedPublication.discard(sql(settings), mark);
    }
  }

  private TableWriter open(LoadPlan plan) {
    String guard = plan.settings().get(Options.RESTART_GUARD);
    return open(plan, guard.isEmpty() ? null : Mark.start(plan.table(), guard, "", Instant.EPOCH));
  }

  private TableWriter open(LoadPlan plan, @Nullable Mark from) {
    plan.settings().checkAgainst(settings);
    boolean hasFrontend = !settings.get(Options.FRONTENDS).isEmpty();
    Mark resumed =
        from == null || plan.isStaged()
            ? from
            : Recovery.resume(
                cluster(plan.table(), plan.settings()), shared, plan, from, hasFrontend);
    Destination destination =
        plan.isStaged()
            ? new StagedDestination(
                plan, jdbc(plan.settings()), cluster(plan.table(), plan.settings()), shared)
            : Destination.direct(plan.table());
    try {
      TableWriter writer =
          new TableWriter(
              plan,
              resumed,
              destination,
              cluster(destination.loadTable(), plan.settings()),
              shared,
              getSchemaReader(plan.settings()),
              writers::remove);
      writers.add(writer);
      return writer;
    } catch (RuntimeException e) {
      destination.close(Totals.NONE);
      throw e;
    }
  }

  private LoadPlan plan(TableName table, List<String> columns, Settings tableSettings) {
    return plan(table, getSchemaReader(tableSettings).read(table), columns, tableSettings);
  }

  private LoadPlan plan(
      TableName table, TableSchema schema, List<String> columns, Settings tableSettings) {
    LoadPlan plan = new LoadPlan(table, schema, columns, tableSettings);
    schemas.checkServerVersion(table, schema, plan.loadedColumns(), tableSettings);
    return plan;
  }

  private Cluster cluster(TableName table, Settings tableSettings) {
    return new HttpCluster(transport, table, tableSettings.get(Options.HEADERS));
  }

  /**
   * Throws what {@link #writer(String, String, List)} or its first load would for a job that is
   * wrong, but changes nothing. Faults that a retry may get past are let through.
   */
  public void validate(String database, String table, List<String> columns) {
    LoadPlan plan = checkedPlan(database, table, columns);
    new Probe(plan, cluster(plan.table(), plan.settings())).throwIfRefused();
  }

  /**
   * Checks the hosts, login, privilege, table, columns and headers, and tries each FE and BE. It
   * changes nothing.
   *
   * @param report gets a line for each check, starting with {@code ok:} or {@code warning:}
   * @throws DorisException if a job could not load now
   */
  public void check(String database, String table, List<String> columns, Consumer<String> report) {
    LoadPlan plan = checkedPlan(database, table, columns);
    report.accept(
        plan.isSchemaKnown()
            ? "ok: " + plan.table() + " exists, and " + plan.columns().size() + " columns fit it"
            : "warning: the schema of "
                + plan.table()
                + " cannot be read, so columns are not checked");
    new ClusterCheck(transport, settings).run(plan, report);
  }

  private LoadPlan checkedPlan(String database, String table, List<String> columns) {
    LoadPlan plan = plan(new TableName(database, table), columns, settings);
    RejectFile.check(settings);
    if (plan.isStaged()) {
      StagingRules.check(plan, jdbc());
    }
    return plan;
  }

  /**
   * Whether the rows of {@link Options#RUN_ID} are in the table, as far as Doris remembers. Blocks
   * while an earlier attempt is still publishing them.
   *
   * @throws DorisException if they were loaded, but the table has since been emptied or dropped
   */
  public boolean hasCommittedRun(String database, String table) {
    return hasCommittedRun(database, table, settings);
  }

  /** The same, for a writer with settings of its own. */
  public boolean hasCommittedRun(String database, String table, Settings tableSettings) {
    if (tableSettings.get(Options.RUN_ID).isEmpty()) {
      return false;
    }
    TableName name = new TableName(database, table);
    boolean exists = true;
    try {
      getSchemaReader(tableSettings)
          .readColumns(name); // A wrong login would look like an FE that is away.
    } catch (NoSuchTableException e) {
      exists = false;
    }
    return new RunLabel(name, tableSettings, cluster(name, tableSettings), "")
        .hasLoaded(exists ? sql(tableSettings) : null);
  }

  /**
   * Runs SQL statements in order, each at most once, and stops at the first that fails. With {@link
   * Options#JDBC_URL} they share one session; without, each goes to an FE's HTTP port on its own.
   *
   * @param database where unqualified names are looked up, unless the JDBC URL names another
   */
  public void execute(String database, List<String> statements) {
    try {
      sql(settings).execute(database, statements);
    } catch (SqlFailure e) {
      throw new DorisException(e.describe(), e);
    }
  }

  /** Creates, empties, drops and alters tables. */
  public Tables tables() {
    return new Tables(http, jdbc(), settings);
  }

  /** Creates the table, and its database, unless they exist. */
  public void createTable(String database, String table, TableDefinition definition) {
    tables().createIfMissing(database, table, definition);
  }

  private SchemaReader getSchemaReader(Settings tableSettings) {
    String url = tableSettings.get(Options.JDBC_URL);
    return url.isEmpty() || url.equals(settings.get(Options.JDBC_URL))
        ? schemas
        : new SchemaReader(http, jdbc(tableSettings), settings);
  }

  private Sql sql(Settings tableSettings) {
    Sql jdbc = jdbc(tableSettings);
    return jdbc == null ? http : jdbc;
  }

  private @Nullable Sql jdbc() {
    return settings.get(Options.JDBC_URL).isEmpty() ? null : new JdbcSql(settings);
  }

  /** A load mode needs the URL beside it, so a writer's own settings may be where it is. */
  private @Nullable Sql jdbc(Settings tableSettings) {
    String url = tableSettings.get(Options.JDBC_URL);
    return url.isEmpty()
        ? jdbc()
        : new JdbcSql(settings.toBuilder().set(Options.JDBC_URL, url).build());
  }

  /** Closes the writers that are still open, which loads their rows, then frees everything. */
  @Override
  public void close() {
    DorisException failure = null;
    try {
      for (TableWriter writer : writers) {
        try {
          writer.close();
        } catch (DorisException e) { // One table's failure must not cost the others their rows.
          if (failure == null) {
            failure = e;
          } else {
            failure.addSuppressed(e);
          }
        }
      }
    } finally {
      transport.link().advice(settings.keyOf(Options.HEADERS)).ifPresent(LOG::info);
      transport.close();
      workers.close();
    }
    if (failure != null) {
      throw failure;
    }
  }
}
