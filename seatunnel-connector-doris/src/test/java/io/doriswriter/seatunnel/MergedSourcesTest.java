package io.doriswriter.seatunnel;

import static org.apache.seatunnel.api.table.type.BasicType.INT_TYPE;
import static org.apache.seatunnel.api.table.type.BasicType.STRING_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.table.catalog.CatalogTable;
import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.PrimaryKey;
import org.apache.seatunnel.api.table.catalog.TableIdentifier;
import org.apache.seatunnel.api.table.catalog.TableSchema;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.common.constants.JobMode;
import org.junit.jupiter.api.Test;

/** Several source tables with equal key values, loaded into one table that the sink creates. */
class MergedSourcesTest extends SinkTest {
  private JobContext context = Job.createContext(JobMode.STREAMING);

  private Job addSink(String sourceTable, Map<String, Object> extraOptions) {
    TableSchema schema =
        TableSchema.builder()
            .column(PhysicalColumn.of("id", INT_TYPE, 0L, false, null, null))
            .column(PhysicalColumn.of("v", STRING_TYPE, 10L, true, null, null))
            .primaryKey(PrimaryKey.of("pk", List.of("id")))
            .build();
    Map<String, Object> options = new HashMap<>(extraOptions);
    options.put("table", "t");
    CatalogTable source =
        CatalogTable.of(
            TableIdentifier.of("source", "shop", sourceTable), schema, Map.of(), List.of(), "");
    return own(Job.submit(doris, context, options, source));
  }

  private static void loadEqualKeys(Job first, Job second) {
    first.runSaveModes();
    second.runSaveModes();
    first.start(1).insert(1, "a").checkpoint();
    second.start(1).insert(1, "b").checkpoint();
  }

  private List<List<String>> getRows() {
    return doris.query("SELECT _source_table, id, v FROM shop.t ORDER BY 1, 2");
  }

  @Test
  void appliesEachSourcesChangesToItsOwnRows() {
    Job first = addSink("t_0", Map.of());
    Job second = addSink("t_1", Map.of());
    loadEqualKeys(first, second);

    first.write(RowKind.UPDATE_BEFORE, 1, "a").write(RowKind.UPDATE_AFTER, 1, "updated");
    first.insert(2, "kept").checkpoint();
    second.insert(2, "deleted").write(RowKind.DELETE, 2, "deleted").checkpoint();

    assertThat(getRows())
        .containsExactly(
            List.of("shop.t_0", "1", "updated"),
            List.of("shop.t_0", "2", "kept"),
            List.of("shop.t_1", "1", "b"));
  }

  @Test
  void keepsFillingTheColumnInAJobWithOneSourceLeft() {
    loadEqualKeys(addSink("t_0", Map.of()), addSink("t_1", Map.of()));

    context = Job.createContext(JobMode.STREAMING);
    addSink("t_1", Map.of()).runSaveModes().start(1).insert(1, "c").checkpoint();

    assertThat(values()).containsExactly("a", "c");
  }

  /** Flink and Spark run a sink's save modes before they create the next sink. */
  @Test
  void correctsTheKeyWhenTheSecondSourceIsAddedAfterTheTable() {
    Job first = addSink("t_0", Map.of()).runSaveModes();
    Job second = addSink("t_1", Map.of()).runSaveModes();

    first.start(1).insert(1, "a").checkpoint();
    second.start(1).insert(1, "b").checkpoint();

    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void neverRecreatesATableFromAnEarlierJob() {
    table("UNIQUE");
    doris.sql("INSERT INTO shop.t VALUES (7, 'old')");

    addSink("t_0", Map.of()).runSaveModes();
    addSink("t_1", Map.of()).runSaveModes().start(1).insert(8, "new").checkpoint();

    assertThat(values()).containsExactly("old", "new");
  }

  @Test
  void distinguishesEquallyNamedTablesByTheirInput() {
    loadEqualKeys(
        addSink("t", Map.of("plugin_input", "east")),
        addSink("t", Map.of("plugin_input", List.of("west"))));

    assertThat(getRows())
        .containsExactly(List.of("east:shop.t", "1", "a"), List.of("west:shop.t", "1", "b"));
  }

  @Test
  void extendsTheKeyOfATemplateInABatchJobToo() {
    context = Job.createContext(JobMode.BATCH);
    Map<String, Object> options =
        Map.of(
            "save_mode_create_template",
            "CREATE TABLE shop.t (${rowtype_primary_key}, ${rowtype_fields})"
                + " UNIQUE KEY (${rowtype_primary_key}) DISTRIBUTED BY HASH (${rowtype_primary_key})");

    loadEqualKeys(addSink("t_0", options), addSink("t_1", options));

    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void rejectsSeveralInputsInOneBlockUnlessTheColumnIsDisabled() {
    List<String> inputs = List.of("east", "west");
    assertThatThrownBy(addSink("t", Map.of("plugin_input", inputs))::runSaveModes)
        .hasMessageContainingAll("its own Doris block", "sink.add-source-table-column = false");

    addSink("t", Map.of("plugin_input", inputs, "sink.add-source-table-column", false))
        .runSaveModes();

    assertThat(doris.query("DESC shop.t")).extracting(List::getFirst).containsExactly("id", "v");
  }
}
