package io.doriswriter.seatunnel;

import static org.apache.seatunnel.api.table.type.BasicType.INT_TYPE;
import static org.apache.seatunnel.api.table.type.LocalTimeType.LOCAL_DATE_TIME_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.common.constants.JobMode;
import org.apache.seatunnel.core.starter.flink.Starter;
import org.junit.jupiter.api.Test;

/** The comparison of a source's definition with a table that exists. */
class SourceComparisonTest extends SinkTest {
  private static final LocalDateTime TIME = LocalDateTime.parse("2027-01-08T09:15:00.25");

  /** As the PostgreSQL catalog describes a plain {@code timestamp}. */
  private CatalogTable source = createSource("timestamp", "id");

  private static CatalogTable createSource(String timeType, String... key) {
    TableSchema schema =
        TableSchema.builder()
            .column(PhysicalColumn.of("id", INT_TYPE, 0L, false, null, null))
            .column(
                PhysicalColumn.builder()
                    .name("v")
                    .dataType(LOCAL_DATE_TIME_TYPE)
                    .sourceType(timeType)
                    .scale(0)
                    .build())
            .primaryKey(PrimaryKey.of("pk", List.of(key)))
            .build();
    return CatalogTable.of(
        TableIdentifier.of("Postgres", "shop", "t"), schema, Map.of(), List.of(), "");
  }

  private Job submit(JobMode mode, Map<String, Object> options) {
    return own(Job.submit(doris, Job.createContext(mode), options, source));
  }

  @Test
  void createsAKeyThatKeepsFractionsOfASecond() {
    source = createSource("timestamp", "id", "v");

    submit(JobMode.BATCH, Map.of())
        .runSaveModes()
        .start(1)
        .insert(1, TIME)
        .insert(1, TIME.plusNanos(1000))
        .finish();

    assertThat(values())
        .containsExactly("2027-01-08 09:15:00.250000", "2027-01-08 09:15:00.250001");
  }

  @Test
  void failsWithTheAlterStatementBeforeRemovingRows() {
    table("UNIQUE", "v DATETIME");
    doris.sql("INSERT INTO shop.t VALUES (1, NULL)");

    assertThatThrownBy(submit(JobMode.BATCH, Map.of("data_save_mode", "DROP_DATA"))::runSaveModes)
        .hasMessageContainingAll("MODIFY COLUMN `v` DATETIME(6)", "sink.allow-schema-mismatch");

    assertThat(values("id")).containsExactly("1");
  }

  @Test
  void failsWhenTheSourcesKeyHasGrownUnlessAllowed() {
    table("UNIQUE", "v DATETIME(6)");
    source = createSource("timestamp", "id", "v");

    assertThatThrownBy(submit(JobMode.BATCH, Map.of())::runSaveModes)
        .hasMessageContaining("replace each other");

    Job allowed = submit(JobMode.BATCH, Map.of("sink.allow-schema-mismatch", true));
    allowed.runSaveModes().start(1).insert(1, TIME).insert(1, TIME.plusDays(1)).finish();
    assertThat(values()).containsExactly("2027-01-09 09:15:00.250000");
  }

  @Test
  void comparesInTheWriterWhenTheSaveModesIgnoreTheTable() {
    table("UNIQUE", "v DATETIME");
    Job job = submit(JobMode.BATCH, Map.of("schema_save_mode", "IGNORE")).runSaveModes();

    assertThatThrownBy(() -> job.start(1)).hasMessageContaining("DATETIME(6)");
  }

  @Test
  void acceptsAnyPrecisionWhereTheSourceDeclaresNone() {
    table("UNIQUE", "v DATETIME");
    source = createSource("DATETIME", "id");

    submit(JobMode.BATCH, Map.of()).runSaveModes().start(1).insert(1, TIME.withNano(0)).finish();

    assertThat(values()).containsExactly("2027-01-08 09:15:00");
  }

  @Test
  void comparesAfterAScriptThatAltersTheTable() {
    table("UNIQUE", "w INT");
    Map<String, Object> options =
        Map.of(
            "data_save_mode", "CUSTOM_PROCESSING",
            "custom_sql", "ALTER TABLE t ADD COLUMN v DATETIME(3)");

    assertThatThrownBy(submit(JobMode.BATCH, options)::runSaveModes)
        .hasMessageContaining("MODIFY COLUMN `v` DATETIME(6)");
  }

  /** A restored job has yet to replay the change that widens the column. */
  @Test
  void comparesOnFlinkOnlyWhenAStreamingJobIsNotRestored() {
    table("UNIQUE", "v DATETIME");
    source = createSource("timestamp(0)", "id");
    Job.Stored savepoint =
        submit(JobMode.STREAMING, Map.of()).on(Engine.FLINK).start(1).checkpoint();
    source = createSource("timestamp", "id");

    Job restored = submit(JobMode.STREAMING, Map.of()).on(Engine.FLINK);
    Starter.call(restored::runSaveModes);
    restored.restore(2, savepoint).insert(1, TIME.withNano(0)).checkpoint();

    assertThat(values()).containsExactly("2027-01-08 09:15:00");
    assertThatThrownBy(() -> submit(JobMode.STREAMING, Map.of()).on(Engine.FLINK).start(1))
        .hasMessageContaining("DATETIME(6)");
  }

  private void runDryRun() {
    Map<String, Object> block = Map.of("fenodes", doris.httpAddress(), "username", "root");
    new DorisSinkFactory()
        .validateConnectionForDryRun(
            new TableSinkFactoryContext(
                source, ReadonlyConfig.fromMap(block), getClass().getClassLoader()));
  }

  @Test
  void comparesInADryRunAndCreatesNothing() {
    runDryRun();
    assertThat(doris.query("SHOW TABLES FROM shop")).isEmpty();

    table("UNIQUE", "v DATETIME");
    assertThatThrownBy(this::runDryRun).hasMessageContaining("DATETIME(6)");
  }
}
