package io.doriswriter.seatunnel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.Checkpoint;
import java.io.Serializable;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.sink.SinkWriter;

/**
 * Names the streams of a sink's writers, so that a restart finds the loads of one with no state.
 */
final class Streams implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How far the parallelism may have been raised since a checkpoint, and then lowered again. */
  private static final int SPARE = 8;

  private final String database;
  private final String table;
  private final String run;
  private final Instant began = Instant.now();

  private Streams(SinkOptions options, UUID run) {
    this.database = options.database();
    this.table = options.table();
    this.run = run.toString();
  }

  /** One run must never be taken for another, even if the user gives both the same id. */
  static Streams ofBatchJob(SinkSpec spec) {
    return new Streams(spec.options(), UUID.randomUUID());
  }

  /** Zeta keeps a job's id when it restarts the job, and when it restores it with --restore. */
  static Streams ofStreamingJob(SinkSpec spec, String jobId) {
    SinkOptions options = spec.options();
    String name = jobId + '/' + spec.source().getTableId() + '/' + options.identity();
    return new Streams(options, UUID.nameUUIDFromBytes(name.getBytes(UTF_8)));
  }

  boolean beganBefore(Instant time) {
    return began.isBefore(time);
  }

  Checkpoint startOfWriter(Engine engine, SinkWriter.Context context) {
    return start(engine.pipeline(context), engine.writerIndex(context), began);
  }

  /** For the first writer of a pipeline: the streams that a higher parallelism would add. */
  Supplier<List<Checkpoint>> spares(Engine engine, SinkWriter.Context context) {
    if (engine != Engine.ZETA || context.getIndexOfSubtask() != 0) {
      return Collections::emptyList;
    }
    String pipeline = engine.pipeline(context);
    int writers = context.getNumberOfParallelSubtasks();
    return () ->
        IntStream.range(writers, writers + SPARE)
            .mapToObj(index -> start(pipeline, index, Instant.now()))
            .collect(Collectors.toList());
  }

  private Checkpoint start(String pipeline, int index, Instant since) {
    return Checkpoint.start(database, table, run, pipeline + '/' + index, since);
  }
}
