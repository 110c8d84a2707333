package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.common.metrics.MetricsContext;
import org.apache.seatunnel.api.sink.DefaultSinkWriterContext;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.common.constants.JobMode;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.apache.seatunnel.common.utils.function.RunnableWithException;

/**
 * Makes an engine's calls on our sink, for one source table with the fields {@code id} and {@code
 * v}.
 */
final class Job implements AutoCloseable {
  /** What a checkpoint stores, as the bytes that the engine would keep. */
  @SuppressWarnings("ArrayRecordComponent")
  record Stored(List<byte[]> writers, byte[] committer) {
    CommitInfo info() {
      return SerializationUtils.deserialize(committer);
    }
  }

  /** A context with SeaTunnel 3's flush hook. The sink calls it by reflection, so it is public. */
  public static final class WriterContext extends DefaultSinkWriterContext {
    private static final long serialVersionUID = 1L;

    private final transient MetricsContext metrics = super.getMetricsContext();
    transient RunnableWithException flushAction;

    WriterContext(int index, int parallelism) {
      super(index, parallelism);
    }

    @Override
    public MetricsContext getMetricsContext() {
      return metrics;
    }

    public void registerFlushAction(RunnableWithException action) {
      flushAction = action;
    }
  }

  private static final AtomicLong IDS = new AtomicLong();

  final List<DorisSinkWriter> writers = new ArrayList<>();
  final List<WriterContext> contexts = new ArrayList<>();
  private final DorisSink sink;
  private final JobContext context;
  private Engine engine = Engine.ZETA;
  private DorisCommitter committer;
  private long checkpoints;
  private int replicaCount = 1;

  private Job(DorisSink sink, JobContext context) {
    this.sink = sink;
    this.context = context;
  }

  static Job submit(Sandbox doris, JobMode mode, Map<String, Object> options) {
    return submit(doris, mode, options, fields(BasicType.STRING_TYPE, "v"));
  }

  static Job submit(
      Sandbox doris, JobMode mode, Map<String, Object> options, SeaTunnelRowType row) {
    return submit(
        doris,
        createContext(mode),
        options,
        CatalogTableUtil.getCatalogTable("source", "shop", null, "t", row));
  }

  static JobContext createContext(JobMode mode) {
    return new JobContext(IDS.incrementAndGet()).setJobMode(mode);
  }

  /** Submits one of the sinks of the job {@code context}. */
  static Job submit(
      Sandbox doris, JobContext context, Map<String, Object> options, CatalogTable source) {
    Map<String, Object> block =
        new HashMap<>(
            Map.of(
                "fenodes",
                doris.httpAddress(),
                "query-port",
                doris.queryPort(),
                "username",
                "root"));
    block.putAll(options);
    return submit(DorisSinkFactory.sink(new SinkSpec(block, source)), context);
  }

  private static Job submit(DorisSink sink, JobContext context) {
    sink.setJobContext(context);
    return new Job(sink, context);
  }

  /** A new sink under the same job id, as Zeta makes for {@code --restore}. */
  Job resubmitted() {
    return resubmitted(Map.of());
  }

  Job resubmitted(Map<String, Object> extraOptions) {
    Map<String, Object> block = new HashMap<>(sink.spec.getConfig());
    block.putAll(extraOptions);
    return submit(
        DorisSinkFactory.sink(new SinkSpec(block, sink.spec.source())),
        new JobContext(Long.valueOf(context.getJobId())).setJobMode(context.getJobMode()));
  }

  /** An {@code id}, then these. */
  static SeaTunnelRowType fields(SeaTunnelDataType<?> type, String... names) {
    return new SeaTunnelRowType(
        Stream.concat(Stream.of("id"), Stream.of(names)).toArray(String[]::new),
        Stream.concat(Stream.of(BasicType.INT_TYPE), Stream.of(names).map(name -> type))
            .toArray(SeaTunnelDataType<?>[]::new));
  }

  Job withReplicas() {
    replicaCount = 2;
    return this;
  }

  Job on(Engine other) {
    engine = other;
    return this;
  }

  /** The same job as the engine would restart it. This one is left as a dead process leaves it. */
  Job again() {
    return new Job(SerializationUtils.deserialize(SerializationUtils.serialize(sink)), context)
        .on(engine);
  }

  Job runSaveModes() {
    sink.getSaveModeHandler().orElseThrow().handleSaveMode();
    return this;
  }

  Job start(int parallelism) {
    return restore(parallelism, null);
  }

  Job restore(int parallelism, Stored from) {
    committer = (DorisCommitter) sink.createAggregatedCommitter().orElseThrow();
    Replica.All replicas = new Replica.All(replicaCount);
    try {
      if (from != null) {
        commit(from);
      }
      for (int i = 0; i < parallelism; i++) {
        List<WriterState> state =
            from == null || i >= from.writers().size()
                ? List.of()
                : List.of(SerializationUtils.<WriterState>deserialize(from.writers().get(i)));
        contexts.add(new WriterContext(i, parallelism));
        writers.add(sink.writer(engine, contexts.get(i), state));
        writers.get(i).setMultiTableResourceManager(replicas, i);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    return this;
  }

  Job insert(int id, Object... values) {
    return write(RowKind.INSERT, id, values);
  }

  /** A row goes to the writer that its id picks. */
  Job write(RowKind kind, int id, Object... values) {
    SeaTunnelRow row =
        new SeaTunnelRow(Stream.concat(Stream.of(id), Arrays.stream(values)).toArray());
    row.setRowKind(kind);
    writers.get(id % writers.size()).write(row);
    return this;
  }

  /** The writers' part in a checkpoint that never completes. */
  List<CommitInfo> prepare() {
    return writers.stream().map(writer -> writer.prepareCommit().orElseThrow()).toList();
  }

  /** A checkpoint that is stored, but not yet committed. */
  Stored snapshot() {
    return snapshot(++checkpoints);
  }

  Stored snapshot(long id) {
    List<CommitInfo> infos = prepare();
    return new Stored(
        writers.stream()
            .map(writer -> SerializationUtils.serialize(writer.snapshotState(id).get(0)))
            .toList(),
        SerializationUtils.serialize(committer.combine(infos)));
  }

  Stored checkpoint() {
    return commit(snapshot());
  }

  Stored commit(Stored checkpoint) {
    assertThat(
            ((FlinkCommitter) sink.createCommitter().orElseThrow())
                .commit(List.of(checkpoint.info())))
        .isEmpty();
    assertThat(committer.commit(List.of(checkpoint.info()))).isEmpty();
    return checkpoint;
  }

  DorisSink getSink() {
    return sink;
  }

  SinkSpec spec() {
    return sink.spec;
  }

  DorisCommitter committer() {
    return committer;
  }

  /** The end of a batch job on Zeta. */
  void finish() {
    try {
      commit(snapshot(Long.MAX_VALUE));
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    writers.forEach(DorisSinkWriter::close);
  }
}
