package io.doriswriter.seatunnel;

import static org.apache.seatunnel.api.table.type.BasicType.INT_TYPE;
import static org.apache.seatunnel.api.table.type.BasicType.STRING_TYPE;
import static org.apache.seatunnel.api.table.type.LocalTimeType.LOCAL_DATE_TIME_TYPE;
import static org.apache.seatunnel.api.table.type.LocalTimeType.LOCAL_DATE_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.doriswriter.DorisClient;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.CatalogTableUtil;
import org.apache.seatunnel.api.table.catalog.Column;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.event.AlterTableAddColumnEvent;
import org.apache.seatunnel.api.table.event.AlterTableChangeColumnEvent;
import org.apache.seatunnel.api.table.event.AlterTableColumnEvent;
import org.apache.seatunnel.api.table.event.AlterTableColumnsEvent;
import org.apache.seatunnel.api.table.event.AlterTableDropColumnEvent;
import org.apache.seatunnel.api.table.event.AlterTableModifyColumnEvent;
import org.apache.seatunnel.api.table.event.handler.AlterTableEventHandler;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.common.constants.JobMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Schema events against the sandbox, with the calls that the engine would make. */
class SchemaChangeTest extends SinkTest {
  private static final TableIdentifier T = TableIdentifier.of("source", "shop", "t");
  private static final AlterTableColumnEvent RENAME_V =
      AlterTableChangeColumnEvent.change(T, "v", text("w"));

  private static Column text(String name) {
    return PhysicalColumn.of(name, STRING_TYPE, 10L, true, null, null);
  }

  private static AlterTableColumnsEvent event(AlterTableColumnEvent... events) {
    return new AlterTableColumnsEvent(T, List.of(events));
  }

  private static void send(Job job, AlterTableColumnEvent... events) throws IOException {
    for (DorisSinkWriter writer : job.writers) {
      writer.applySchemaChange(event(events));
    }
  }

  private SinkOptions options() {
    return new SinkOptions(
        Map.of("fenodes", doris.httpAddress(), "query-port", doris.queryPort(), "username", "root"),
        "shop",
        "t");
  }

  private List<String> columns() {
    return doris.query("DESC shop.t").stream().map(column -> column.get(0)).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UNIQUE", "DUPLICATE"})
  void rowsOfEachShapeArriveThroughEveryReplica(String model) throws IOException {
    table(model, "v VARCHAR(3) NOT NULL");
    Job job = streaming(Map.of()).start(2).insert(1, "a").insert(2, "b");
    job.checkpoint();
    send(job, AlterTableAddColumnEvent.addAfter(T, text("x"), "id"), RENAME_V);
    job.checkpoint();
    job.insert(3, "x3", "longer").insert(4, "x4", null).checkpoint();

    assertThat(values("w")).containsExactly("a", "b", "longer", null);
    assertThat(values("x")).containsExactly(null, null, "x3", "x4");

    send(job, new AlterTableDropColumnEvent(T, "x"));
    job.insert(5, "e").checkpoint();
    assertThat(columns()).containsExactly("id", "w");
    assertThat(values("w")).endsWith("e");
  }

  @Test
  void aChangeIsReplayedAfterARestart() throws IOException {
    table("DUPLICATE");
    Job job = streaming(Map.of()).start(1).insert(1, "a");
    Job.Stored before = job.checkpoint();
    send(job, RENAME_V);

    Job restarted = own(job.again()).restore(1, before);
    send(restarted, RENAME_V);
    Job.Stored after = restarted.checkpoint();
    own(restarted.again()).restore(1, after).insert(2, "b").checkpoint();

    assertThat(values("w")).containsExactly("a", "b");
  }

  /** The source then describes its table as it is by now, two changes on. */
  @Test
  void changesAreReplayedInAJobThatIsSubmittedAgain() throws IOException {
    table("UNIQUE");
    Job.Stored savepoint = streaming(Map.of()).start(1).insert(1, "a").checkpoint();

    Job job =
        own(Job.submit(doris, JobMode.STREAMING, Map.of(), Job.fields(STRING_TYPE, "x", "w")))
            .restore(1, savepoint);
    send(job, RENAME_V);
    job.insert(2, "b").checkpoint();
    send(job, AlterTableAddColumnEvent.addAfter(T, text("x"), "id"));
    job.insert(3, "x3", "c").checkpoint();

    assertThat(values("w")).containsExactly("a", "b", "c");
  }

  /** With no row after them, a CDC source repeats changes that a checkpoint has seen through. */
  @Test
  void aReplayedDropSparesTheColumnThatTookItsName() throws IOException {
    table("UNIQUE", "v STRING, w STRING");
    Job job =
        own(Job.submit(doris, JobMode.STREAMING, Map.of(), Job.fields(STRING_TYPE, "v", "w")))
            .start(1);
    job.insert(1, "kept", "dropped").checkpoint();
    AlterTableColumnEvent drop = new AlterTableDropColumnEvent(T, "w");
    send(job, drop);
    send(job, RENAME_V);

    Job restarted = own(job.again()).restore(1, job.checkpoint());
    send(restarted, drop);
    assertThat(values("w")).containsExactly("kept");
  }

  /** Has the class name and getter of SeaTunnel 3's event, which the sink reads by reflection. */
  public record RestoreTableSchemaEvent(CatalogTable getChangeAfter) {}

  private static void announceRestoredFields(Job job, String... names) {
    CatalogTable table =
        CatalogTableUtil.getCatalogTable(
            "source", "shop", null, "t", Job.fields(STRING_TYPE, names));
    job.writers.forEach(
        writer -> ((EvolvingSink.Writer) writer).evolve(new RestoreTableSchemaEvent(table)));
  }

  @Test
  void resumesWithoutDdlAfterARestoreEvent() throws IOException {
    table("UNIQUE");
    Job job = streaming(Map.of()).start(1).insert(1, "a");
    send(job, AlterTableAddColumnEvent.addAfter(T, text("x"), "id"));
    Job.Stored checkpoint = job.checkpoint();
    List<String> statementsBefore = getAlterStatements();

    // The second writer has no state, so only the event tells it of the new column.
    Job restarted = own(job.again()).restore(2, checkpoint);
    announceRestoredFields(restarted, "x", "v");
    restarted.insert(2, "x2", "b").insert(3, "x3", "c").checkpoint();

    assertThat(values("x")).containsExactly(null, "x2", "x3");
    assertThat(values()).containsExactly("a", "b", "c");
    assertThat(getAlterStatements()).isNotEmpty().isEqualTo(statementsBefore);
  }

  @Test
  void replaysChangesMadeWhileStoppedAfterARestoreEvent() throws IOException {
    table("UNIQUE");
    Job.Stored savepoint = streaming(Map.of()).start(1).insert(1, "a").checkpoint();

    Job job =
        own(Job.submit(doris, JobMode.STREAMING, Map.of(), Job.fields(STRING_TYPE, "w")))
            .on(Engine.FLINK)
            .restore(1, savepoint);
    announceRestoredFields(job, "v");
    job.insert(2, "b");
    send(job, RENAME_V);
    job.insert(3, "c").checkpoint();

    assertThat(values("w")).containsExactly("a", "b", "c");
  }

  @Test
  void keepsTheCheckpointsFieldsWhenATransformPassesOnTheSourcesRestoreEvent() {
    table("UNIQUE");
    Job job = streaming(Map.of()).start(1).insert(1, "a");

    Job restarted = own(job.again()).restore(1, job.checkpoint());
    announceRestoredFields(restarted, "v", "filtered_out");
    restarted.insert(2, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b");
  }

  private List<String> getAlterStatements() {
    return doris.statements().stream().filter(sql -> sql.startsWith("ALTER")).toList();
  }

  @Test
  void columnsMayChangePlacesOnlyWhereEverySubtaskLearnsOfIt() throws IOException {
    table("UNIQUE");
    AlterTableColumnEvent move = AlterTableModifyColumnEvent.modifyFirst(T, text("v"));
    assertThatThrownBy(() -> send(streaming(Map.of()).start(2), move))
        .hasMessageContaining("parallelism = 1");

    Job job = streaming(Map.of("multi_table_sink_replica", 2)).start(2);
    send(job, move);
    job.writers.get(1).write(new SeaTunnelRow(new Object[] {"a", 1}));
    job.checkpoint();
    assertThat(values()).containsExactly("a");
  }

  @Test
  void aRefusedChangeSaysHowToGoOn() throws IOException {
    table("AGGREGATE");
    AlterTableColumnEvent add = AlterTableAddColumnEvent.add(T, text("x"));
    assertThatThrownBy(() -> send(streaming(Map.of()).start(1), add))
        .hasMessageContainingAll("aggregate table", "sink.alter-table = false");

    doris.sql("ALTER TABLE shop.t ADD COLUMN x VARCHAR(2) MAX");
    Job job = streaming(Map.of("sink.alter-table", false)).start(1);
    send(job, add);
    job.insert(1, "a", "x1").checkpoint();
    assertThat(values("x")).containsExactly("x1");
    assertThat(doris.statements()).noneMatch(sql -> sql.startsWith("ALTER"));
  }

  private void apply(boolean shared, AlterTableColumnEvent... events) {
    try (DorisClient client = new DorisClient(options().settings())) {
      new SchemaChange(
              event(events), List.of("id", "v"), new HashSet<>(), options().target(), shared)
          .applyTo(client.tables());
    }
  }

  @Test
  void oneOfSeveralSourcesTakesNoColumnFromTheOthers() {
    table("UNIQUE", "v STRING NOT NULL");
    doris.sql("INSERT INTO shop.t VALUES (1, 'a')");

    assertThatThrownBy(() -> apply(true, RENAME_V)).hasMessageContaining("the others still need");
    apply(true, new AlterTableDropColumnEvent(T, "v"));
    doris.sql("INSERT INTO shop.t (id) VALUES (2)");
    assertThat(values()).containsExactly("a", null);
  }

  static Stream<AlterTableColumnEvent> moves() {
    return Stream.of(
        AlterTableAddColumnEvent.addFirst(T, text("x")),
        AlterTableAddColumnEvent.addAfter(T, text("x"), "A"),
        AlterTableAddColumnEvent.addAfter(T, text("a"), "b"),
        AlterTableAddColumnEvent.add(T, text("a")),
        AlterTableModifyColumnEvent.modifyAfter(T, text("a"), "c"),
        AlterTableModifyColumnEvent.modifyFirst(T, text("c")),
        AlterTableModifyColumnEvent.modifyFirst(T, text("C")),
        AlterTableChangeColumnEvent.change(T, "b", text("x")),
        AlterTableChangeColumnEvent.changeAfter(T, "c", text("x"), "id"),
        new AlterTableDropColumnEvent(T, "b"),
        new AlterTableDropColumnEvent(T, "B"));
  }

  @ParameterizedTest
  @MethodSource
  void moves(AlterTableColumnEvent event) {
    SeaTunnelRowType row = Job.fields(STRING_TYPE, "a", "b", "c");
    assertThat(
            new SchemaChange(
                    event, List.of(row.getFieldNames()), new HashSet<>(), options().target(), false)
                .fields())
        .as("the fields by SeaTunnel's own handler")
        .containsExactly(new AlterTableEventHandler().reset(row).apply(event).getFieldNames());
  }

  static Stream<Arguments> oldRowsGetWhatTheyHoldInTheSource() {
    return Stream.of(
        arguments(STRING_TYPE, "MySQL", "it's \\", "it's \\"),
        arguments(STRING_TYPE, "MySQL", null, ""),
        arguments(STRING_TYPE, "Oracle", "'it''s' ", "it's"),
        arguments(STRING_TYPE, "Oracle", "SYS_GUID()", null),
        arguments(INT_TYPE, "MySQL", null, "0"),
        arguments(INT_TYPE, "MySQL", "TRUE", "1"),
        arguments(INT_TYPE, "Postgres", "nextval('s')", null),
        arguments(BasicType.FLOAT_TYPE, "MySQL", 0.1f, "0.1"),
        arguments(new DecimalType(5, 2), "MySQL", "1.5", "1.50"),
        arguments(LOCAL_DATE_TYPE, "MySQL", -1, "1969-12-31"),
        arguments(LOCAL_DATE_TYPE, "MySQL", null, null),
        arguments(LOCAL_DATE_TIME_TYPE, "MySQL", 86_400_000L, "1970-01-02 00:00:00"),
        arguments(LOCAL_DATE_TIME_TYPE, "MySQL", "CURRENT_TIMESTAMP", null));
  }

  @ParameterizedTest
  @MethodSource
  void oldRowsGetWhatTheyHoldInTheSource(
      SeaTunnelDataType<?> type, String dialect, Object given, String expected) {
    table("UNIQUE");
    doris.sql("INSERT INTO shop.t VALUES (1, 'a')");
    AlterTableColumnEvent add =
        AlterTableAddColumnEvent.add(T, PhysicalColumn.of("x", type, 10L, 0, false, given, null));
    add.setSourceDialectName(dialect);
    apply(false, add);

    assertThat(values("x")).containsExactly(expected);
  }
}
