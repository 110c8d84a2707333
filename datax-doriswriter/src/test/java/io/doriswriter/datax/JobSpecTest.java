package io.doriswriter.datax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONReader;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobSpecTest {
  private static final String TARGET =
      "'loadUrl':['fe:8030'],'username':'etl','connection':[{'selectedDatabase':'shop','table':['t']}]";

  private static JobSpec parse(String members) {
    return new JobSpec(
        JSON.parseObject(
            ("{" + members + "}").replace('\'', '"'), JSONReader.Feature.DisableReferenceDetect));
  }

  @Test
  void readsTodaysDialect() {
    JobSpec job =
        parse(
            """
            'loadUrl': ['fe1:8030;fe2:8030'], 'username': 'etl', 'password': ' p ', 'column': ['id', {'name': 'v', 'type': 'int'}],
            'connection': [{'jdbcUrl': 'jdbc:mysql://fe1:9030/other', 'selectedDatabase': 'shop', 'table': ['t']}], 'database': 'stray',
            'preSql': ['TRUNCATE TABLE @table', ''], 'postSql': [], 'beLoadUrl': [], 'labelPrefix': [], 'flushQueueLength': 1,
            'maxBatchRows': '500000', 'batchSize': 104857600, 'flushInterval': 3000, 'maxRetries': 3,
            'loadProps': {'format': 'JSON', 'strip_outer_array': true}
            """);

    Settings settings = job.settings();
    assertThat(List.of(job.database(), job.table())).containsExactly("shop", "t");
    assertThat(job.columns()).containsExactly("id", "v");
    assertThat(job.preSql()).containsExactly("TRUNCATE TABLE t");
    assertThat(job.postSql()).isEmpty();
    assertThat(settings.get(Options.FRONTENDS))
        .containsExactly("http://fe1:8030", "http://fe2:8030");
    assertThat(settings.get(Options.BACKENDS)).isEmpty();
    assertThat(settings.get(Options.PASSWORD)).isEqualTo(" p ");
    assertThat(settings.get(Options.LABEL_PREFIX)).isEqualTo("datax_doris_writer_");
    assertThat(settings.get(Options.MAX_BATCH_ROWS)).isEqualTo(500_000);
    assertThat(settings.get(Options.MAX_BATCH_BYTES)).isEqualTo(104_857_600);
    assertThat(settings.get(Options.FLUSH_INTERVAL)).isEqualTo(Duration.ofSeconds(3));
    assertThat(settings.get(Options.MAX_RETRIES)).isEqualTo(3);
    assertThat(settings.get(Options.HEADERS)).containsEntry("format", "JSON");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'loadUrl':['fe:8030'],'connection':[{'jdbcUrl':'jdbc:mysql://fe/db1','database':'demo','table':['t']}]",
        "'loadUrl':['fe:8030'],'connection':{'database':'demo','table':['t']}",
        "'connection':[{'endpoint':'http://fe:8030/','database':'demo','table':'t'}],'fieldDelimiter':'|'"
      })
  void readsAnAddaxJobWithAddaxsMeanings(String target) {
    JobSpec job = parse(target + ",'username':'etl','batchSize':1024");

    assertThat(job.database()).isEqualTo("demo");
    assertThat(job.settings().get(Options.FRONTENDS)).containsExactly("http://fe:8030");
    assertThat(job.settings().get(Options.MAX_BATCH_ROWS)).isEqualTo(1024);
    assertThat(job.settings().isSet(Options.MAX_BATCH_BYTES)).isFalse();
    assertThat(job.settings().get(Options.HEADERS)).doesNotContainKey("format");
    assertThat(job.warnings()).isEmpty();
  }

  @Test
  void takesNoPartOfAPasswordForTheDatabase() {
    assertThatThrownBy(() ->
            parse(
                "'loadUrl':'fe:8030','username':'etl','table':'t','jdbcUrl':'jdbc:mysql://root:pa/s3cret@fe/db'"))
        .hasMessageContaining("selectedDatabase is missing")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void refusesAReferenceWhereverItStands() {
    String reference = "{'$ref':'$.job.content[0].reader.parameter.column'}";

    assertThatThrownBy(() ->
            parse(TARGET + ",'preSql':[%1$s],'loadProps':{'where':%1$s}".formatted(reference)))
        .hasMessageContainingAll("preSql is a $ref", "loadProps.where is a $ref");
  }

  @Test
  void sendsANumberInPlainDigitsHoweverTheHostParsedIt() {
    Map<String, Object> job = JSON.parseObject(('{' + TARGET + '}').replace('\'', '"'));
    job.put(
        "loadProps",
        Map.of(
            "timeout",
            new BigDecimal("6E+2"),
            "send_batch_parallelism",
            1e1,
            "max_filter_ratio",
            1e-4));

    assertThat(new JobSpec(job).settings().get(Options.HEADERS))
        .containsEntry("timeout", "600")
        .containsEntry("send_batch_parallelism", "10")
        .containsEntry("max_filter_ratio", "0.0001");
  }

  @Test
  void readsTheDialectOf2021() {
    JobSpec job =
        parse(
            """
            'feLoadUrl': ['fe:8030'], 'beLoadUrl': ['be1:8040', 'be2:8040'], 'jdbcUrl': 'jdbc:mysql://fe:9030/', 'database': 'shop',
            'table': 't', 'username': 'etl', 'column': ['id'], 'maxBatchByteSize': 1000, 'connectTimeout': -1, 'timeZone': '+09:00',
            'lineDelimiter': '\\n', 'loadProps': {}
            """);

    assertThat(List.of(job.database(), job.table())).containsExactly("shop", "t");
    assertThat(job.settings().get(Options.BACKENDS))
        .containsExactly("http://be1:8040", "http://be2:8040");
    assertThat(job.settings().get(Options.PASSWORD)).isEmpty();
    assertThat(job.settings().get(Options.MAX_BATCH_BYTES)).isEqualTo(1000);
    assertThat(job.settings().get(Options.HEADERS)).containsEntry("format", "json");
    assertThat(job.dateZone().getRawOffset()).isEqualTo(Duration.ofHours(9).toMillis());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",'column':['*']", ",'column':'*'", ",'column':[]"})
  void takesAllColumnsUnlessSomeAreNamed(String column) {
    assertThat(parse(TARGET + column).columns()).isEmpty();
  }

  @Test
  void findsTheDatabaseInTheJdbcUrl() {
    JobSpec job =
        parse(
            "'loadUrl':'http://fe:8030/','username':'etl','connection':[{'jdbcUrl':['jdbc:mysql://fe:9030/shop?x=1'],'table':'t'}]");

    assertThat(job.database()).isEqualTo("shop");
  }

  @ParameterizedTest
  @CsvSource({
    "preSQL,preSql",
    "load_mode,loadMode",
    "maxBatchRow,maxBatchRows",
    "colunm,column",
    "loadProp,loadProps"
  })
  void failsOnANearMissWithTheRightSpelling(String given, String meant) {
    assertThatThrownBy(() -> parse(TARGET + ",'" + given + "':1"))
        .hasMessageContaining("did you mean '" + meant + "'");
  }

  @Test
  void failsOnAMisspeltHeaderAndOnlyWarnsOfOtherKeys() {
    assertThatThrownBy(() -> parse(TARGET + ",'loadProps':{'partial_column':true}"))
        .hasMessageContaining("did you mean partial_columns");
    assertThat(
            parse(TARGET + ",'writeMode':'insert','session':[],'loadProps':{'workers':2}")
                .warnings())
        .hasSize(2);
  }

  @Test
  void reportsEveryProblemAtOnce() {
    assertThatThrownBy(() ->
            parse(
                "'column':['*','id',7],'batchSize':'lots','timeZone':'Mars','loadProps':{'format':'xml'}"))
        .hasMessageContainingAll(
            "loadUrl is missing",
            "username is missing",
            "selectedDatabase is missing",
            "table is missing",
            "only on its own",
            "has 7",
            "batchSize must",
            "timeZone must",
            "\"xml\"");
  }
}
