package io.doriswriter.seatunnel;

import io.doriswriter.Options;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.seatunnel.api.common.JobContext;

/**
 * The state that a job's sinks for one Doris table share. The engine creates all of a job's sinks
 * on one thread, with one context, before it serializes any.
 */
final class TargetTable implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Map<JobContext, Map<List<Object>, TargetTable>> JOBS = new WeakHashMap<>();

  final AtomicInteger sinkCount = new AtomicInteger();
  private final List<String> sourceNames = new ArrayList<>();

  /**
   * Whether a save mode has created the table while it had only one sink. Flink and Spark run each
   * sink's save modes before they create the next sink.
   */
  transient boolean createdForOneSource;

  /** Adds a sink of {@code job}, and returns the state of its table. */
  static TargetTable registerSink(JobContext job, SinkSpec spec) {
    SinkOptions options = spec.options();
    List<Object> key =
        Arrays.asList(
            options.settings().get(Options.FRONTENDS), options.database(), options.table());
    synchronized (JOBS) {
      TargetTable table =
          JOBS.computeIfAbsent(job, unused -> new HashMap<>())
              .computeIfAbsent(key, unused -> new TargetTable());
      table.sinkCount.incrementAndGet();
      table.sourceNames.add(spec.getSourceName());
      return table;
    }
  }

  /** Returns the source table's name, after its input's name if another source has the same. */
  String getDistinctSourceName(SinkSpec spec) {
    String name = spec.getSourceName();
    String inputName = spec.options().getInputName();
    return Collections.frequency(sourceNames, name) > 1 && !inputName.isEmpty()
        ? inputName + ':' + name
        : name;
  }
}
