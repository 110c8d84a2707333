package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.LoadRecord;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.PrimitiveByteArrayType;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.common.constants.JobMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Updates and deletes. */
class ChangesTest extends SinkTest {
  private static Job update(Job job, int oldId, String old, int id, String value) {
    return job.write(RowKind.UPDATE_BEFORE, oldId, old).write(RowKind.UPDATE_AFTER, id, value);
  }

  @ParameterizedTest
  @CsvSource({"csv,false", "json,false", "csv,true"})
  void insertsUpdatesKeyChangesAndDeletesApplyInOrder(String format, boolean twoPhase) {
    table("UNIQUE");
    Job job =
        streaming(Map.of("doris.config.format", format, "sink.enable-2pc", twoPhase)).start(1);
    job.insert(1, "a").insert(2, "b").insert(7, "gone").write(RowKind.DELETE, 7, "gone");
    update(job, 1, "a", 1, "A");
    update(job, 2, "b", 3, "B");
    job.insert(8, "first").write(RowKind.DELETE, 8, "first").insert(8, "second").checkpoint();

    assertThat(values("CONCAT(id, v)")).containsExactly("1A", "3B", "8second");
  }

  @Test
  void anUpdateThatKeepsItsKeyIsOneRow() {
    table("UNIQUE", "v STRING, other STRING");
    doris.sql("INSERT INTO shop.t VALUES (1, 'a', 'kept'), (2, 'b', 'deleted')");
    Job job = streaming(Map.of("doris.config.partial_columns", true)).start(1);

    update(job, 1, "a", 1, "A").write(RowKind.DELETE, 2, "b").checkpoint();

    assertThat(values("CONCAT(v, other)")).containsExactly("Akept");
    assertThat(doris.loads().stream().mapToLong(LoadRecord::rows).sum()).isEqualTo(2);
  }

  @Test
  void aSequenceColumnOutranksTheOrderOfArrival() {
    doris.sql(
        "CREATE TABLE shop.t (id INT, v INT) UNIQUE KEY(id) DISTRIBUTED BY HASH(id) PROPERTIES ('function_column.sequence_col' = 'v')");
    Job job = streaming(Map.of()).start(1).insert(1, "5").insert(1, "3").insert(2, "4");

    job.write(RowKind.DELETE, 1, "3").write(RowKind.DELETE, 2, "4").checkpoint();

    assertThat(values()).containsExactly("5");
  }

  @Test
  void anOldImageThatACheckpointCutsOffIsDeleted() {
    table("UNIQUE");
    Job job = streaming(Map.of()).start(1).insert(1, "a");

    Job.Stored checkpoint = job.write(RowKind.UPDATE_BEFORE, 1, "a").checkpoint();
    streaming(Map.of()).restore(1, checkpoint).write(RowKind.UPDATE_AFTER, 2, "a").checkpoint();

    assertThat(values("id")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DUPLICATE", "AGGREGATE"})
  void aTableThatCannotDeleteIsAnErrorUnlessDeletesAreOff(String model) {
    table(model);

    assertThatThrownBy(() -> streaming(Map.of()).start(1).write(RowKind.DELETE, 1, "a"))
        .hasMessageContainingAll("DELETE", "no unique key", "sink.enable-delete = false");
    assertThatThrownBy(() -> update(streaming(Map.of()).start(1), 1, "a", 1, "b"))
        .hasMessageContaining("UPDATE_BEFORE");
    Job job = streaming(Map.of("sink.enable-delete", false)).start(1);
    update(job, 1, "a", 2, "b").write(RowKind.DELETE, 3, "c").checkpoint();
    assertThat(values()).containsExactly("b");
  }

  @Test
  void aStockJobMayListTheDeleteSign() {
    table("UNIQUE");
    Job job =
        streaming(
                Map.of(
                    "sink.enable-delete",
                    true,
                    "doris.config.columns",
                    "id,v,__DORIS_DELETE_SIGN__"))
            .start(1);

    job.insert(1, "a").insert(2, "b").write(RowKind.DELETE, 1, "a").checkpoint();

    assertThat(values()).containsExactly("b");
  }

  @Test
  void rowsReplayedAfterARestoreKeepTheShapeOfTheirCheckpoint() {
    table("UNIQUE", "v STRING, added STRING");
    Job.Stored checkpoint = streaming(Map.of()).start(1).insert(1, "a").checkpoint();
    SeaTunnelRowType now = Job.fields(BasicType.STRING_TYPE, "added", "v");

    own(Job.submit(doris, JobMode.STREAMING, Map.of(), now))
        .restore(1, checkpoint)
        .insert(2, "b")
        .checkpoint();
    own(Job.submit(doris, JobMode.STREAMING, Map.of(), now))
        .restore(1, checkpoint)
        .insert(3, "x", "c")
        .checkpoint();

    assertThat(values()).containsExactly("a", "b", "c");
  }

  @Test
  void fieldsThatChangedPlacesSinceTheCheckpointAreRefused() {
    table("UNIQUE", "v STRING, w STRING");
    Job.Stored checkpoint =
        own(Job.submit(
                doris, JobMode.STREAMING, Map.of(), Job.fields(BasicType.STRING_TYPE, "v", "w")))
            .start(1)
            .checkpoint();
    Job swapped =
        own(Job.submit(
                doris, JobMode.STREAMING, Map.of(), Job.fields(BasicType.STRING_TYPE, "w", "v")))
            .restore(1, checkpoint);

    assertThatThrownBy(() -> swapped.insert(1, "a", "b")).hasMessageContaining("cannot be told");
  }

  @Test
  void replicasAreRefusedWhereTheEngineWouldSplitAKeysRows() {
    doris.sql("CREATE TABLE shop.t (k VARCHAR(40), id INT) UNIQUE KEY(k) DISTRIBUTED BY HASH(k)");
    SeaTunnelRowType binary = Job.fields(PrimitiveByteArrayType.INSTANCE, "k");

    assertThatThrownBy(
            () -> Job.submit(doris, JobMode.STREAMING, Map.of(), binary).withReplicas().start(1))
        .hasMessageContaining("multi_table_sink_replica");
    assertThatThrownBy(() ->
            streaming(Map.of("doris.config.columns", "k=concat(v, 'x')")).withReplicas().start(1))
        .hasMessageContaining("no key field");
  }

  @Test
  void replicasAreRefusedASchemaChangeThatMovesTheirKey() {
    table("UNIQUE");
    DorisSinkWriter writer = streaming(Map.of()).withReplicas().start(1).writers.get(0);

    writer.reshape(List.of("id", "v", "last"), client -> {});
    writer.reshape(List.of("renamed", "v", "last"), client -> {});

    assertThatThrownBy(() -> writer.reshape(List.of("first", "renamed", "v", "last"), client -> {}))
        .hasMessageContaining("moves its key field renamed");
  }
}
