package io.doriswriter.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.LoadProgress;
import io.doriswriter.LoadSummary;
import io.doriswriter.Options;
import io.doriswriter.TableWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the operator sees: a progress line every few seconds, and a closing summary. */
final class JobReport {
  private static final Logger LOG = LoggerFactory.getLogger(JobReport.class);
  private static final long PROGRESS_SECONDS = 5;

  private final JobSpec spec;
  private final TimeSplit times = new TimeSplit();
  private final Instant startedAt = Instant.now();
  private final long start = System.nanoTime();
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "doris-writer-progress");
        thread.setDaemon(true);
        return thread;
      });
  private long lastBytes;

  /** Marks the summary file at once, so that no one mistakes an earlier run's for this one's. */
  JobReport(JobSpec spec) {
    this.spec = spec;
    write(spec.summaryFile(), startedAt, () -> JSONObject.of("table", name(), "status", "running"));
  }

  /** Says why a job cannot start, in the summary file that it names. */
  static void invalid(Map<String, ?> parameters, DorisException why) {
    write(
        Objects.toString(parameters.get("summaryFile"), ""),
        Instant.now(),
        () -> JSONObject.of("status", "failed", "error", why.getMessage()));
  }

  private String name() {
    return spec.database() + '.' + spec.table();
  }

  TimeSplit times() {
    return times;
  }

  void follow(TableWriter table) {
    Future<?> unused =
        ticker.scheduleAtFixedRate(
            () -> LOG.info(formatProgress(table.progress())),
            PROGRESS_SECONDS,
            PROGRESS_SECONDS,
            TimeUnit.SECONDS);
  }

  String formatProgress(LoadProgress progress) {
    double rate = (progress.bytes() - lastBytes) / 1e6 / PROGRESS_SECONDS;
    lastBytes = progress.bytes();
    return String.format(
        Locale.ROOT,
        "%s: %,d rows written, %,d %s, %.1f MB/s, %d loads in flight, %d retries",
        name(),
        progress.rows(),
        progress.summary().loadedRows(),
        spec.settings().get(Options.LOAD_MODE) == LoadMode.APPEND ? "in Doris" : "staged",
        rate,
        progress.loadsInFlight(),
        progress.summary().retries());
  }

  /** Marks the summary file as failed, before the row counts are known. */
  void writeFailure(@Nullable String error) {
    double seconds = (System.nanoTime() - start) / 1e9;
    write(spec.summaryFile(), startedAt, () -> summary("failed", null, error, seconds));
  }

  /**
   * Ends the report.
   *
   * @param rows what the table has gained; null if the job never opened it
   * @param error why the writer failed; null if it did not, though the job may have
   */
  void end(String status, @Nullable LoadSummary rows, @Nullable String error) {
    ticker.shutdownNow();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (rows != null) {
      LOG.info(
          String.format(
              Locale.ROOT,
              "%s %s after %.1f s: %s, %.1f MB. Summed over the channels, %.1f s went on waiting for the reader,"
                  + " %.1f s on encoding and %.1f s on waiting for Doris.",
              name(),
              status,
              seconds,
              rows,
              rows.bytes() / 1e6,
              times.readerSeconds(),
              times.encodingSeconds(),
              times.dorisSeconds()));
    }
    write(spec.summaryFile(), startedAt, () -> summary(status, rows, error, seconds));
  }

  private JSONObject summary(
      String status, @Nullable LoadSummary rows, @Nullable String error, double seconds) {
    JSONObject json =
        JSONObject.of("table", name(), "status", status, "error", error, "seconds", round(seconds));
    return rows == null
        ? json
        : json.fluentPut("loadedRows", rows.loadedRows())
            .fluentPut("filteredRows", rows.filteredRows())
            .fluentPut("unselectedRows", rows.unselectedRows())
            .fluentPut("unknownRows", rows.unknownRows())
            .fluentPut("truncatedValues", rows.getTruncatedValueCounts())
            .fluentPut("loads", rows.loads())
            .fluentPut("bytes", rows.bytes())
            .fluentPut("retries", rows.retries())
            .fluentPut("readerSeconds", round(times.readerSeconds()))
            .fluentPut("encodingSeconds", round(times.encodingSeconds()))
            .fluentPut("dorisSeconds", round(times.dorisSeconds()));
  }

  private static double round(double seconds) {
    return Math.round(seconds * 1000) / 1000.0;
  }

  private static void write(String file, Instant startedAt, Supplier<JSONObject> summary) {
    if (file.isEmpty()) {
      return;
    }
    JSONObject json = summary.get().fluentPut("startedAt", startedAt.toString());
    try (OutputStream out = new FileOutputStream(file)) {
      out.write((json.toString(JSONWriter.Feature.PrettyFormat) + '\n').getBytes(UTF_8));
    } catch (IOException e) {
      throw new DorisException("Cannot write the summaryFile: " + e.getMessage(), e);
    }
  }
}
