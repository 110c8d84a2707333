package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.seatunnel.api.sink.SinkWriter;

/** A sink whose writers follow schema events. A subclass takes one version's kind of event. */
abstract class EvolvingSink extends DorisSink {
  private static final long serialVersionUID = 1L;

  /** Zeta tells a change only to the subtask that reads it. */
  private transient volatile boolean hasUntoldSubtasks;

  EvolvingSink(SinkSpec spec) {
    super(spec);
  }

  @Override
  DorisSinkWriter writer(Engine engine, SinkWriter.Context context, List<WriterState> states) {
    hasUntoldSubtasks =
        engine == Engine.ZETA
            && context.getNumberOfParallelSubtasks() > spec.options().target().replicas();
    return super.writer(engine, context, states);
  }

  abstract class Writer extends DorisSinkWriter {
    Writer(WriterSetup setup) {
      super(setup);
    }

    final void evolve(Object event) {
      runGuarded(() -> {
        Optional<List<String>> restoredFields = SchemaChange.findRestoredFields(event);
        if (restoredFields.isPresent()) {
          restoreFields(restoredFields.get());
        } else {
          applyChange(event);
        }
      });
    }

    private void applyChange(Object event) {
      SchemaChange change =
          new SchemaChange(
              event, fields(), replayedDrops(), spec.options().target(), sharesTable());
      refuseReordering(fields(), change.fields());
      refuseReordering(
          Arrays.asList(spec.source().getSeaTunnelRowType().getFieldNames()), change.fields());
      reshape(change.fields(), client -> change.applyTo(client.tables()));
    }

    /** A subtask that has missed any other change fails on its first row. */
    private void refuseReordering(List<String> old, List<String> next) {
      if (hasUntoldSubtasks
          && old.size() == next.size()
          && old.containsAll(next)
          && !old.equals(next)) {
        throw new DorisException(
            "The source's columns "
                + old
                + " are now in the order "
                + next
                + ". SeaTunnel tells only one subtask, so after a restart another could mix up"
                + " their values. Restore the job with parallelism = 1.");
      }
    }
  }
}
