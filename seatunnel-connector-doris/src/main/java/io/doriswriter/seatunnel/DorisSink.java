package io.doriswriter.seatunnel;

import io.doriswriter.Checkpoint;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.TwoPhaseCommit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.serialization.DefaultSerializer;
import org.apache.seatunnel.api.serialization.Serializer;
import org.apache.seatunnel.api.sink.SeaTunnelSink;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.apache.seatunnel.api.sink.SinkCommitter;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.sink.SupportMultiTableSink;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.constants.JobMode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sink for one table. The engine serializes it once, and reuses it when it restarts a job. */
class DorisSink extends SaveModeSink
    implements SeaTunnelSink<SeaTunnelRow, WriterState, CommitInfo, CommitInfo>,
        SupportMultiTableSink {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(DorisSink.class);

  private Streams streams;
  private boolean bounded = true;

  DorisSink(SinkSpec spec) {
    super(spec);
    this.streams = Streams.ofBatchJob(spec);
    spec.options().warnings().forEach(LOG::warn);
  }

  @Override
  public String getPluginName() {
    return DorisSinkFactory.IDENTIFIER;
  }

  @Override
  public void setJobContext(JobContext job) {
    joinJob(job);
    bounded = job.getJobMode() != JobMode.STREAMING;
    if (!bounded) {
      spec.options().checkForStreaming();
      streams = Streams.ofStreamingJob(spec, job.getJobId());
    }
  }

  @Override
  public DorisSinkWriter createWriter(SinkWriter.Context context) {
    return restoreWriter(context, Collections.emptyList());
  }

  /** The engine's wrapper gives a writer the one state that had its index, or none. */
  @Override
  public DorisSinkWriter restoreWriter(SinkWriter.Context context, List<WriterState> states) {
    return writer(Engine.of(context), context, states);
  }

  DorisSinkWriter writer(Engine engine, SinkWriter.Context context, List<WriterState> states) {
    SinkOptions options = spec.options();
    Checkpoint start = streams.startOfWriter(engine, context);
    Settings.Builder builder = options.settings().toBuilder().set(Options.BOUNDED, bounded);
    if (states.isEmpty() && mustBeFirstStart(engine, context)) {
      builder.set(Options.RESTART_GUARD, "first-start");
    }
    Settings settings = builder.build();
    return Replica.make(() ->
        newWriter(
            checked(
                new WriterSetup(
                    spec,
                    settings,
                    engine,
                    context,
                    getTarget().getDistinctSourceName(spec),
                    start,
                    bounded ? Collections::emptyList : streams.spares(engine, context),
                    states.isEmpty() ? null : states.get(0)))));
  }

  /**
   * Returns whether this writer can lack state only if its job has never committed. SeaTunnel 3
   * starts with no state, under the old job id, when {@code --restore} finds no savepoint. But a
   * writer also has no state if Zeta closed it as idle, as it does with all subtasks but one of a
   * parallel CDC source, whose tables have a primary key.
   */
  private boolean mustBeFirstStart(Engine engine, SinkWriter.Context context) {
    if (bounded || engine != Engine.ZETA) {
      return false;
    }
    SinkOptions options = spec.options();
    boolean mayHaveBeenIdle =
        context.getNumberOfParallelSubtasks() > options.target().replicas()
            && spec.source().getTableSchema().getPrimaryKey() != null;
    return context.getIndexOfSubtask() == 0
        && !mayHaveBeenIdle
        && options.settings().get(Options.TWO_PHASE_COMMIT) != TwoPhaseCommit.OFF
        && !streams.beganBefore(options.settings().get(Options.FORCE_RESTORE_BEFORE));
  }

  private WriterSetup checked(WriterSetup setup) {
    SinkOptions options = setup.options;
    if (options.isStaged() && sharesTable()) {
      throw new DorisException(
          "Several sources, tables or sinks load "
              + options.database()
              + '.'
              + options.table()
              + ", but sink.load-mode would publish each on its own. Read them in one query, or use append. The table is unchanged.");
    }
    return setup;
  }

  DorisSinkWriter newWriter(WriterSetup setup) {
    return new DorisSinkWriter(setup);
  }

  @Override
  public Optional<SinkCommitter<CommitInfo>> createCommitter() {
    return Optional.of(new FlinkCommitter(spec));
  }

  @Override
  public Optional<SinkAggregatedCommitter<CommitInfo, CommitInfo>> createAggregatedCommitter() {
    return Optional.of(new DorisCommitter(spec));
  }

  // Inside the multi-table wrapper these three are bypassed for Java's serialization anyway.

  @Override
  public Optional<Serializer<WriterState>> getWriterStateSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<CommitInfo>> getCommitInfoSerializer() {
    return Optional.of(new DefaultSerializer<>());
  }

  @Override
  public Optional<Serializer<CommitInfo>> getAggregatedCommitInfoSerializer() {
    return getCommitInfoSerializer();
  }
}
