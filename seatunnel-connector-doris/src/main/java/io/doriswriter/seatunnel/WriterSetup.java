package io.doriswriter.seatunnel;

import io.doriswriter.Checkpoint;
import io.doriswriter.Settings;
import java.util.List;
import java.util.function.Supplier;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.jspecify.annotations.Nullable;

/** All that a writer starts from. */
final class WriterSetup {
  final SinkSpec spec;
  final SinkOptions options;
  final Settings settings;
  final Engine engine;
  final SinkWriter.Context context;

  /** The value for {@link SourceDefinition#SOURCE_TABLE_COLUMN}, if the table has that column. */
  final String sourceName;

  /** Where the writer's rows begin if it is not restored. */
  final Checkpoint start;

  /** Streams that have no writer now, and that a restore should clear up all the same. */
  final Supplier<List<Checkpoint>> spares;

  final @Nullable WriterState restored;

  WriterSetup(
      SinkSpec spec,
      Settings settings,
      Engine engine,
      SinkWriter.Context context,
      String sourceName,
      Checkpoint start,
      Supplier<List<Checkpoint>> spares,
      @Nullable WriterState restored) {
    this.spec = spec;
    this.options = spec.options();
    this.settings = settings;
    this.engine = engine;
    this.context = context;
    this.sourceName = sourceName;
    this.start = start;
    this.spares = spares;
    this.restored = restored;
  }
}
