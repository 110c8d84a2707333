package io.doriswriter;

import io.doriswriter.internal.Shared;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.load.Recovery;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.staging.Destination;
import io.doriswriter.sim.VirtualTime;
import io.doriswriter.sim.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The real writer, for a table with the columns {@code id}, {@code k} and {@code bad}, in virtual
 * time.
 */
final class Simulated {
  static final TableName TABLE = new TableName("shop", "t");

  private Simulated() {}

  /** Separators that the simulated Doris reads. */
  static Settings.Builder settings() {
    return Settings.builder()
        .header("column_separator", ",")
        .header("line_delimiter", "\n")
        .set(Options.MEMORY_BUDGET, 1L << 20);
  }

  /** An empty {@code model} makes the schema unreadable. */
  static TableWriter writer(
      Settings settings, String model, Mark from, Wire wire, VirtualTime time) {
    Sql describe =
        new Sql() {
          @Override
          public List<Map<String, String>> query(String database, String statement) {
            return Stream.of("id", "k", "bad")
                .filter(name -> !model.isEmpty())
                .map(name -> Map.of("Field", name, "Type", "int", "IndexKeysType", model))
                .toList();
          }

          @Override
          public void execute(String database, List<String> statements, Duration deadline) {}
        };
    Shared shared = new Shared(settings, time);
    SchemaReader schemas =
        new SchemaReader(
            describe, null, settings.toBuilder().set(Options.ALLOW_UNKNOWN_SCHEMA, true).build());
    LoadPlan plan = new LoadPlan(TABLE, schemas.read(TABLE), List.of("id", "k", "bad"), settings);
    return new TableWriter(
        plan,
        from == null ? null : Recovery.resume(wire, shared, plan, from, true),
        Destination.direct(TABLE),
        wire,
        shared,
        schemas,
        closed -> {});
  }
}
