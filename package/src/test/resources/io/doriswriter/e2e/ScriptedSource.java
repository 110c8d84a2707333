import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.source.Boundedness;
import org.apache.seatunnel.api.source.Collector;
import org.apache.seatunnel.api.source.SeaTunnelSource;
import org.apache.seatunnel.api.source.SourceReader;
import org.apache.seatunnel.api.source.SourceSplit;
import org.apache.seatunnel.api.source.SourceSplitEnumerator;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.connector.TableSource;
import org.apache.seatunnel.api.table.factory.TableSourceFactory;
import org.apache.seatunnel.api.table.factory.TableSourceFactoryContext;
import org.apache.seatunnel.api.table.schema.event.AlterTableAddColumnEvent;
import org.apache.seatunnel.api.table.schema.event.AlterTableChangeColumnEvent;
import org.apache.seatunnel.api.table.schema.event.AlterTableColumnEvent;
import org.apache.seatunnel.api.table.schema.event.AlterTableColumnsEvent;
import org.apache.seatunnel.api.table.schema.event.AlterTableDropColumnEvent;
import org.apache.seatunnel.api.table.schema.event.AlterTableModifyColumnEvent;
import org.apache.seatunnel.api.table.schema.handler.TableSchemaChangeEventDispatcher;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;

/**
 * A source for SeaTunnel 2.3.13 that sends rows and schema events as its CDC sources do: a
 * checkpoint, the event, another checkpoint. SchemaChangeIT compiles it against that engine.
 */
public final class ScriptedSource
    implements SeaTunnelSource<SeaTunnelRow, ScriptedSource.Position, Integer> {
  private static final TableIdentifier TABLE = TableIdentifier.of("script", "shop", "t");
  private static final Step BEFORE_CHANGE = Collector::markSchemaChangeBeforeCheckpoint;
  private static final Step AWAIT_CHECKPOINT = out -> {};
  private static final String DURING = "between the change and its checkpoint";
  private static final String AFTER = "after that checkpoint";

  private static final AlterTableColumnsEvent WIDENING =
      changes(
          AlterTableAddColumnEvent.addAfter(
              TABLE, PhysicalColumn.of("tier", BasicType.INT_TYPE, 0L, false, 7, null), "id"),
          AlterTableModifyColumnEvent.modify(TABLE, column("name", BasicType.STRING_TYPE, 20)),
          AlterTableModifyColumnEvent.modify(TABLE, column("total", BasicType.LONG_TYPE, 0)));
  private static final AlterTableColumnsEvent RENAMING =
      changes(
          new AlterTableDropColumnEvent(TABLE, "note"),
          AlterTableChangeColumnEvent.change(TABLE, "name", column("note", null, 0)));

  /** Finds the source. */
  public static final class Factory implements TableSourceFactory {
    @Override
    public String factoryIdentifier() {
      return "Scripted";
    }

    @Override
    public OptionRule optionRule() {
      return OptionRule.builder().build();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T, P extends SourceSplit, S extends Serializable> TableSource<T, P, S> createSource(
        TableSourceFactoryContext context) {
      String folder = context.getOptions().toMap().get("folder");
      return () -> (SeaTunnelSource<T, P, S>) (Object) new ScriptedSource(folder);
    }

    @Override
    public Class<ScriptedSource> getSourceClass() {
      return ScriptedSource.class;
    }
  }

  /** The next step of the script. */
  public record Position(int step) implements SourceSplit {
    @Override
    public String splitId() {
      return "script";
    }
  }

  private interface Step {
    void run(Collector<SeaTunnelRow> out) throws Exception;
  }

  /** Holds a file for each failure that has happened. */
  private final String folder;

  private ScriptedSource(String folder) {
    this.folder = folder;
  }

  private List<Step> script() {
    List<Step> steps = new ArrayList<>();
    steps.add(row(1, "ab", 10, "gone"));
    steps.add(row(2, "cd", 20, "gone"));
    alter(steps, WIDENING, out -> {});
    steps.add(row(3, 8, "far more than two", 30_000_000_000L, "gone"));
    alter(steps, RENAMING, failOnce(DURING));
    steps.add(row(4, 9, "renamed", 40L));
    steps.add(AWAIT_CHECKPOINT); // Zeta cannot restart from a change's own last checkpoint.
    steps.add(failOnce(AFTER));
    steps.add(row(5, null, null, null));
    return steps;
  }

  private static Step row(Object... fields) {
    return out -> {
      SeaTunnelRow row = new SeaTunnelRow(fields);
      row.setTableId(TABLE.toTablePath().toString());
      out.collect(row);
    };
  }

  private static void alter(List<Step> steps, AlterTableColumnsEvent event, Step meanwhile) {
    steps.add(BEFORE_CHANGE);
    steps.add(out -> {
      out.collect(event);
      meanwhile.run(out);
      out.markSchemaChangeAfterCheckpoint();
    });
  }

  /** The test creates the file {@code go} once Doris has the change. */
  private Step failOnce(String when) {
    return out -> {
      while (!Files.exists(Path.of(folder, "go"))) {
        Thread.sleep(20);
      }
      if (Path.of(folder, when).toFile().createNewFile()) {
        throw new IllegalStateException("Scripted failure " + when);
      }
    };
  }

  private static AlterTableColumnsEvent changes(AlterTableColumnEvent... events) {
    return new AlterTableColumnsEvent(TABLE, List.of(events));
  }

  private static Column column(String name, SeaTunnelDataType<?> type, long length) {
    return PhysicalColumn.of(name, type, length, true, null, null);
  }

  @Override
  public String getPluginName() {
    return "Scripted";
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.UNBOUNDED;
  }

  @Override
  public List<CatalogTable> getProducedCatalogTables() {
    TableSchema schema =
        TableSchema.builder()
            .column(column("id", BasicType.INT_TYPE, 0))
            .column(column("name", BasicType.STRING_TYPE, 2))
            .column(column("total", BasicType.INT_TYPE, 0))
            .column(column("note", BasicType.STRING_TYPE, 0))
            .build();
    // A restarted task measures its rows by this, and fails on any of another shape.
    if (Files.exists(Path.of(folder, DURING))) {
      schema = new TableSchemaChangeEventDispatcher().reset(schema).apply(WIDENING);
    }
    if (Files.exists(Path.of(folder, AFTER))) {
      schema = new TableSchemaChangeEventDispatcher().reset(schema).apply(RENAMING);
    }
    return List.of(CatalogTable.of(TABLE, schema, new HashMap<>(), List.of(), ""));
  }

  @Override
  public SourceReader<SeaTunnelRow, Position> createReader(SourceReader.Context context) {
    List<Step> steps = script();
    return new SourceReader<>() {
      private volatile int next = -1;
      private volatile long awaited = -1;

      @Override
      public void pollNext(Collector<SeaTunnelRow> out) throws Exception {
        synchronized (out.getCheckpointLock()) {
          if (next >= 0 && next < steps.size() && steps.get(next) != AWAIT_CHECKPOINT) {
            steps.get(next++).run(out);
          }
        }
      }

      @Override
      public List<Position> snapshotState(long checkpointId) {
        if (next >= 0 && next < steps.size() && steps.get(next) == AWAIT_CHECKPOINT) {
          awaited = checkpointId;
        }
        // A CDC source resumes before the whole change, and Zeta hangs on half of one.
        boolean midChange = next > 0 && steps.get(next - 1) == BEFORE_CHANGE;
        return List.of(new Position(midChange ? next - 1 : Math.max(0, next)));
      }

      @Override
      public void addSplits(List<Position> splits) {
        next = splits.get(0).step();
      }

      @Override
      public void open() {}

      @Override
      public void close() {}

      @Override
      public void handleNoMoreSplits() {}

      @Override
      public void notifyCheckpointComplete(long checkpointId) {
        if (checkpointId == awaited) {
          next++;
        }
      }
    };
  }

  @Override
  public SourceSplitEnumerator<Position, Integer> createEnumerator(
      SourceSplitEnumerator.Context<Position> context) {
    return new SourceSplitEnumerator<>() {
      private volatile Position position = new Position(0);

      @Override
      public void run() {
        context.assignSplit(0, position);
      }

      @Override
      public void addSplitsBack(List<Position> splits, int subtask) {
        splits.forEach(split -> position = split);
      }

      @Override
      public Integer snapshotState(long checkpointId) {
        return 0;
      }

      @Override
      public int currentUnassignedSplitSize() {
        return 0;
      }

      @Override
      public void open() {}

      @Override
      public void close() {}

      @Override
      public void handleSplitRequest(int subtask) {}

      @Override
      public void registerReader(int subtask) {}

      @Override
      public void notifyCheckpointComplete(long checkpointId) {}
    };
  }

  @Override
  public SourceSplitEnumerator<Position, Integer> restoreEnumerator(
      SourceSplitEnumerator.Context<Position> context, Integer state) {
    return createEnumerator(context);
  }
}
