package io.doriswriter.datax;

import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.Settings;
import io.doriswriter.TableDefinition;
import io.doriswriter.TableWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job's work on Doris, from {@code preSql} to {@code postSql}. All its tasks share it. */
final class JobLoad implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobLoad.class);

  private final JobSpec spec;
  private final JobReport report;
  private final DorisClient client;
  private final AtomicInteger tasksLeft = new AtomicInteger();
  private final SkipQueue skippedByDoris = new SkipQueue();
  private volatile @Nullable TableWriter table;
  private volatile @Nullable String error;
  private final Runnable shutdownAction = this::closeOnShutdown;
  private volatile boolean mapsNullMarker;
  private volatile boolean finished;
  private boolean closed;

  /** Takes the writer's part of the job. A failure goes into the summary file too. */
  static JobLoad of(Map<String, ?> parameters, ContentPairs pairs) {
    try {
      JobSpec spec = new JobSpec(parameters);
      pairs.addWriter(spec);
      JobLoad load = new JobLoad(spec);
      ShutdownActions.addAction(load.shutdownAction);
      return load;
    } catch (DorisException e) {
      JobReport.invalid(parameters, e);
      throw e;
    }
  }

  private JobLoad(JobSpec spec) {
    spec.warnings().forEach(LOG::warn);
    this.spec = spec;
    this.report = new JobReport(spec);
    this.client = new DorisClient(spec.settings());
  }

  JobSpec spec() {
    return spec;
  }

  TimeSplit times() {
    return report.times();
  }

  SkipQueue skippedByDoris() {
    return skippedByDoris;
  }

  /** Runs a part of the job, keeping its failure for the summary: DataX tells a writer of none. */
  void attempt(Runnable part) {
    try {
      part.run();
    } catch (RuntimeException | Error e) {
      if (error == null) {
        error = Objects.toString(e.getMessage(), e.toString());
      }
      throw e;
    }
  }

  /** Creates and checks the table, runs {@code preSql}, and opens the writer. */
  void begin(ReaderConfig reader) {
    Settings settings = spec.getRunSettings(reader);
    if (client.hasCommittedRun(spec.database(), spec.table(), settings)) {
      LOG.warn(
          "This runId has already been loaded from this source, so preSql is skipped and the rows"
              + " are dropped.");
      return;
    }
    List<TableDefinition> definitions =
        spec.createsTable()
            ? ReaderSchemaResolver.resolveDefinitions(reader, spec)
            : Collections.emptyList();
    // By name: a created table has its keys first, so "*" would not do.
    List<String> columns =
        definitions.isEmpty() ? spec.columns() : definitions.get(0).columnNames();
    createIfMissing(definitions);
    if (!spec.preSqlDefinesTables()) {
      // A job that cannot load must not cost the rows that preSql would truncate.
      compareWithTable(definitions);
      if (!spec.preSql().isEmpty()) {
        client.validate(spec.database(), spec.table(), columns);
      }
    }
    run("preSql", spec.preSql(), "; no rows were loaded. ");
    if (!spec.preSql().isEmpty()) {
      createIfMissing(definitions); // It may have dropped the table.
    }
    if (spec.preSqlDefinesTables()) {
      compareWithTable(definitions);
    }
    mapsNullMarker = reader.usesDefaultNullMarker();
    openWriter(columns, settings);
  }

  /** Synchronized, so that a shutdown in between does not leave the staging table behind. */
  private synchronized void openWriter(List<String> columns, Settings settings) {
    TableWriter opened = client.writer(spec.database(), spec.table(), columns, settings);
    if (spec.reportsDirtyRecords()) {
      opened.onSkippedByDoris(skippedByDoris::add);
    }
    table = opened;
    report.follow(opened);
  }

  private void createIfMissing(List<TableDefinition> definitions) {
    if (!definitions.isEmpty()) {
      client.tables().createIfMissing(spec.database(), spec.table(), definitions.get(0));
    }
  }

  private void compareWithTable(List<TableDefinition> definitions) {
    for (TableDefinition definition : definitions) {
      client
          .tables()
          .compare(spec.database(), spec.table(), definition)
          .requireNoDataLoss(spec.settings());
    }
  }

  /** Returns null for a text that stands for NULL in this job's source, and else {@code text}. */
  @Nullable String mapNullMarker(String text) {
    return text.equals("\\N") && mapsNullMarker ? null : text;
  }

  /** Null if an earlier run has loaded the rows. */
  @Nullable TableWriter table() {
    return table;
  }

  void expectTasks(int count) {
    tasksLeft.set(count);
  }

  void endTask() {
    TableWriter opened = table;
    if (tasksLeft.decrementAndGet() == 0 && opened != null) {
      waitForDoris(opened::flush);
    }
  }

  /** DataX calls this only if every task has succeeded and {@code errorLimit} holds. */
  void finish() {
    TableWriter opened = table;
    if (opened != null) {
      waitForDoris(opened::commit);
    }
    run("postSql", spec.postSql(), " after all rows were loaded. ");
    finished = true;
  }

  private void waitForDoris(Runnable wait) {
    long start = System.nanoTime();
    try {
      wait.run();
    } finally {
      long nanos = System.nanoTime() - start;
      times().add(nanos, 0, nanos);
    }
  }

  private void run(String key, List<String> statements, String stateOfRows) {
    if (statements.isEmpty()) {
      return;
    }
    LOG.info("Running {}: {}", key, statements);
    try {
      client.execute(spec.database(), statements);
    } catch (DorisException e) {
      throw new DorisException(key + " failed" + stateOfRows + e.getMessage(), e);
    }
  }

  /** Ends the job on SIGTERM or SIGINT. */
  void closeOnShutdown() {
    if (!finished && error == null) {
      error = "The JVM was shut down, as by SIGTERM, before the job ended.";
    }
    closeOnce();
  }

  /** Without {@link #finish()} before it, the job has failed: rows not yet sent are dropped. */
  @Override
  public void close() {
    closeOnce();
    ShutdownActions.removeAction(shutdownAction);
  }

  private synchronized void closeOnce() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (!finished) { // The abort waits for loads in flight, and SIGKILL may come first.
        report.writeFailure(error);
      }
    } finally {
      abortAndReport();
    }
  }

  private void abortAndReport() {
    TableWriter opened = table;
    try {
      String status = !finished ? "failed" : opened == null ? "skipped" : "succeeded";
      report.end(status, opened == null ? null : opened.abort(), error);
    } finally {
      client.close();
    }
  }
}
