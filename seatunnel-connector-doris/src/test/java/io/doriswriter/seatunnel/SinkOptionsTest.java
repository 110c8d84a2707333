package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.TwoPhaseCommit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SinkOptionsTest {
  private static SinkOptions options(Map<String, Object> more) {
    Map<String, Object> block =
        new HashMap<>(Map.of("fenodes", "fe1:8030,fe2:8030", "username", "etl"));
    block.putAll(more);
    return new SinkOptions(block, "source_db", "source_table");
  }

  @Test
  void readsTheStockOptionsFlatOrNested() {
    SinkOptions options =
        options(
            Map.of(
                "table.identifier",
                "shop.t",
                "database",
                "loses",
                "query-port",
                19030,
                "doris.batch.size",
                "1024",
                "sink",
                Map.of(
                    "label-prefix",
                    "job",
                    "max-retries",
                    5,
                    "buffer-size",
                    1,
                    "enable-2pc",
                    "true"),
                "doris.config",
                Map.of("format", "json", "function_column", Map.of("sequence_col", "ts")),
                "sink.colour",
                1));

    Settings settings = options.settings();
    assertThat(List.of(options.database(), options.table())).containsExactly("shop", "t");
    assertThat(settings.get(Options.FRONTENDS))
        .containsExactly("http://fe1:8030", "http://fe2:8030");
    assertThat(settings.get(Options.JDBC_URL)).isEqualTo("jdbc:mysql://fe1:19030/");
    assertThat(settings.get(Options.MAX_BATCH_ROWS)).isEqualTo(1024);
    assertThat(settings.get(Options.LABEL_PREFIX)).isEqualTo("job");
    assertThat(settings.get(Options.MAX_RETRIES)).isEqualTo(5);
    assertThat(settings.get(Options.HEADERS))
        .isEqualTo(Map.of("format", "json", "function_column.sequence_col", "ts"));
    assertThat(settings.get(Options.TWO_PHASE_COMMIT)).isEqualTo(TwoPhaseCommit.ON);
    assertThat(options.warnings()).singleElement().asString().contains("sink.colour");
  }

  @Test
  void namesTheTableAfterTheSourceByDefault() {
    SinkOptions options = options(Map.of());

    assertThat(List.of(options.database(), options.table()))
        .containsExactly("source_db", "source_table");
  }

  @Test
  void declaresItsKeysToTheEngine() {
    assertThat(new DorisSinkFactory().optionRule().getOptionalOptions())
        .extracting(option -> option.key())
        .contains(
            "fenodes",
            "doris.config",
            "direct_to_be",
            "custom_sql",
            "sink.buffer-size",
            "sink.load-mode",
            "multi_table_sink_replica");
  }

  @Test
  void checksOnlyTheOptionsWhenTheLoginComesFromTheMetadataService() {
    List<String> report = new ArrayList<>();

    SinkCheck.run(Map.of("metadata_datasource_id", "doris-prod"), false, report::add);

    assertThat(report)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("ok:"),
            line -> assertThat(line).contains("metadata_datasource_id", "not checked"));
  }

  @Test
  void reportsEveryProblemAtOnce() {
    assertThatThrownBy(() ->
            options(
                Map.of(
                    "username",
                    "",
                    "sink.enable-delete",
                    "yes",
                    "data_save_mode",
                    "NOPE",
                    "doris.config",
                    "json",
                    "sink.max_retries",
                    1)))
        .hasMessageContainingAll(
            "username is missing",
            "sink.enable-delete must",
            "data_save_mode",
            "doris.config must",
            "did you mean 'sink.max-retries'");
  }
}
