package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @Test
  void readsValuesAsPeopleWriteThem() {
    Settings settings =
        Settings.builder()
            .parse(
                Options.FRONTENDS,
                "loadUrl",
                List.of("fe1:8030; http://fe2:8030/", "https://lb，[::1]:8030,doris_fe:8030"))
            .parse(Options.MAX_BATCH_ROWS, "rows", " 500000 ")
            .parse(Options.MAX_BATCH_BYTES, "bytes", "90MB")
            .parse(Options.FLUSH_INTERVAL, "age", "5s")
            .parse(Options.BINARY_ENCODING, "encoding", "utf-8")
            .parse(
                Options.HEADERS,
                "props",
                Map.of("Partitions", List.of("p1", "p2"), "strict_mode", false, "where", ""))
            .build();

    assertThat(settings.get(Options.FRONTENDS))
        .containsExactly(
            "http://fe1:8030",
            "http://fe2:8030",
            "https://lb",
            "http://[::1]:8030",
            "http://doris_fe:8030");
    assertThat(settings.get(Options.MAX_BATCH_ROWS)).isEqualTo(500_000);
    assertThat(settings.get(Options.MAX_BATCH_BYTES)).isEqualTo(90L << 20);
    assertThat(settings.get(Options.FLUSH_INTERVAL)).isEqualTo(Duration.ofSeconds(5));
    assertThat(settings.get(Options.BINARY_ENCODING)).isEqualTo(BinaryEncoding.UTF8);
    assertThat(settings.get(Options.HEADERS))
        .isEqualTo(Map.of("partitions", "p1,p2", "strict_mode", "false"));
  }

  @Test
  void reportsAllProblemsTogetherUnderTheUsersOwnNames() {
    Settings.Builder builder =
        Settings.builder()
            .parse(Options.FRONTENDS, "loadUrl", "root:secret@fe1")
            .parse(Options.MAX_BATCH_ROWS, "maxBatchRows", 0)
            .parse(Options.LABEL_PREFIX, "sink.label-prefix", "a b")
            .parse(Options.HEADERS, "loadProps", Map.of("timezone", "Mars", "format", "parquet"));

    assertThatThrownBy(builder::build)
        .hasMessageContainingAll(
            "loadUrl must",
            "maxBatchRows must be 1 or more",
            "sink.label-prefix must",
            "\"Mars\"",
            "\"parquet\"")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "skip_lines | 1 | would drop rows",
        "json_root | $.data | flat object",
        "jsonpaths | [\"$.a.b\"] | own fields",
        "jsonpaths | $.a | JSON list",
        "compress_type | bz2 | gz, lz4 or deflate",
        "column_separator | \\x1 | two hex digits",
        "max_filter_ratio | 10 | from 0 to 1",
        "timeout | 259201 | from 1 to 259200",
        "strict_mode | yes | true or false",
        "a: b | c | no header name"
      })
  void refusesAHeaderThatCannotAgreeWithTheBody(String name, String value, String reason) {
    assertThatThrownBy(
            () -> Settings.builder().header("format", "json").header(name, value).build())
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "/", "@", "?", "#", ";", ","})
  void omitsAPasswordInAnAddress(String separator) {
    String address = "root:s3c" + separator + "r3t@fe1:8030";
    Settings.Builder builder =
        Settings.builder()
            .frontends(address)
            .parse(Options.BACKENDS, "beLoadUrl", "http://" + address)
            .set(Options.ADDRESS_MAP, Map.of("be1", address));

    assertThatThrownBy(builder::build)
        .hasMessageContainingAll("frontends must", "beLoadUrl must", "addressMap must", "login")
        .hasMessageNotContainingAny("s3c", "r3t");
  }
}
