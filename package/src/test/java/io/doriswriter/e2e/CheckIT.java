package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code doris-writer check}, with neither host on its class path. */
class CheckIT extends EndToEnd {
  private static final String PASSWORD = "s3cret $x b;c";
  private static final String DATAX_JOB =
      """
      \uFEFF// 订单
      {"job": {"setting": {"speed": {"channel": ${channels}}}, "content": [{
        "reader": {"name": "streamreader"}, // not checked
        "writer": {"name": "doriswriter", "parameter": {
          "loadUrl": ["${fe}"], "username": "etl", "password": "$pw", "column": ["id", "名称",],
          "connection": [{"selectedDatabase": "${db}", "table": ["t"]}]}}}]}}
      """
          .replace("\n", "\r\n");
  private static final String SEATUNNEL_JOB =
      """
      \uFEFF# 订单
      source { Jdbc { password = ${not_given} } }
      sink {
        Console {}
        Doris {
          fenodes = ${fe}, username = etl, password = "${pw}"
          database = "${db}", table = "${table:t}"
          sink.label-prefix = nightly
          doris.config { format = json }
        }
        Doris { fenodes = ${fe}, username = etl, password = "${pw}", table.identifier = "${db}.${other:t}" }
      }
      """
          .replace("\n", "\r\n");

  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void createTable() {
    sandbox = Needs.sandbox(doris);
    sandbox.addUser("etl", PASSWORD, Privilege.LOAD);
    sandbox.sql("SET enable_unicode_name_support = true");
    sandbox.sql("CREATE TABLE " + doris.database().name() + ".t (id INT, `名称` STRING)");
  }

  @Test
  void aDataXJobPassesAndEachBackendIsTried() throws Exception {
    assertThat(checkDataX(DATAX_JOB).orThrow().output())
        .contains(sandbox.backendAddresses())
        .doesNotContain("warning", PASSWORD);
    assertThat(doris.database().count("t")).isZero();
  }

  @Test
  void whatOnlyTheHostWouldTripOverIsToldToo() throws Exception {
    assertThat(checkDataX(DATAX_JOB, "-p", "-Xmx1g -Dquoted='a'").orThrow().output())
        .contains("ignores a part of -p", "keeps the quotes around the value of quoted");
    String streaming =
        SEATUNNEL_JOB.replace("sink.label-prefix = nightly", "sink.load-mode = atomic")
            + "env { job.mode = STREAMING }";
    assertFails(checkSeaTunnel(streaming), 1, "job.mode = BATCH");
  }

  @Test
  void acceptsTheCommentsReferencesAndVariablesOfTheNewestDataX() throws Exception {
    String job =
        DATAX_JOB
            .replace("// not checked", "/* a */ // b")
            .replace("\"column\": [", "\"postSql\": \"SELECT '${run.time}'\", \"column\": [ // x\n")
            .replace("\"streamreader\"", "\"streamreader\", \"tables\": [\"t\"]")
            .replace(
                "\"table\": [\"t\"]", "\"table\": {\"$ref\": \"$.job.content[0].reader.tables\"}");

    assertThat(checkDataX(job, "-p", "-Drun.time=2027-01-08 00:00:00").orThrow().output())
        .doesNotContain("warning");
    assertFails(checkDataX(job.replace(".content[0].reader.tables", "")), 2, "not valid JSON");
  }

  @Test
  void everyPairOfADataXJobIsChecked() throws Exception {
    String pair = DATAX_JOB.substring(DATAX_JOB.indexOf("[{") + 1, DATAX_JOB.lastIndexOf(']'));
    UnaryOperator<String> withSecondPair = second -> DATAX_JOB.replace(pair, pair + "," + second);

    assertThat(checkDataX(withSecondPair.apply(pair)).orThrow().output()).contains("2 of 2");
    assertFails(checkDataX(withSecondPair.apply(pair.replace("名称", "名字"))), 1, "名字");
    assertFails(checkDataX(withSecondPair.apply("{}")), 2, "job.content[1].writer");
    assertFails(
        checkDataX(
            withSecondPair.apply(
                pair.replace("\"column\"", "\"preSql\": \"TRUNCATE TABLE t\", \"column\""))),
        1,
        "would remove those rows");
  }

  @Test
  void aWrongColumnFailsTheCheck() throws Exception {
    assertFails(checkDataX(DATAX_JOB.replace("名称", "名字")), 1, "名字");
  }

  @Test
  void aSyntaxErrorGivesItsLineButNoneOfTheText() throws Exception {
    assertFails(checkDataX(DATAX_JOB.replace("\"$pw\"", "$pw")), 2, "line 5");
    assertFails(checkSeaTunnel(SEATUNNEL_JOB.replace("\"${pw}\"\r", "s3cret $x\r")), 2, "line 6");
  }

  @Test
  void missingVariablesAreNamed() throws Exception {
    assertFails(check("job.json", DATAX_JOB), 2, "channels, fe, db");
    assertFails(check("job.conf", SEATUNNEL_JOB), 2, "fe, pw, db");
    assertFails(checkSeaTunnel(SEATUNNEL_JOB.replace("table:t", "name")), 2, "given for name");
  }

  @Test
  void textThatAHostWouldGarbleIsToldOf() throws Exception {
    String job =
        "sink { Doris { fenodes = \"%s\", username = root, database = %s, table = \"订单\" } }"
            .formatted(doris.httpAddress(), doris.database().name());
    Path gbk = Files.writeString(folder.resolve("gbk.conf"), job, Charset.forName("GBK"));
    Path utf8 = Files.writeString(folder.resolve("utf8.conf"), job);

    assertFails(Command.run(Map.of(), List.of("check", gbk.toString())), 2, "as UTF-8");
    assertThat(
            Command.run(Map.of("LC_ALL", "C"), List.of("check", utf8.toString()))
                .orThrow()
                .output())
        .contains("LC_ALL=C.UTF-8", "订单");
  }

  @Test
  void everySinkOfASeaTunnelJobIsChecked() throws Exception {
    assertThat(checkSeaTunnel(SEATUNNEL_JOB).orThrow().output())
        .contains("sink 2 of 2")
        .doesNotContain("no option", "no value");
    String missing = SEATUNNEL_JOB.replace("other:t", "other:gone");
    assertThat(checkSeaTunnel(missing).orThrow().output()).contains(".gone does not exist");
    assertFails(
        checkSeaTunnel(missing.replace("Doris {", "Doris { schema_save_mode = IGNORE,")),
        1,
        "gone");
  }

  @Test
  void whatIsNoDorisJobIsSaidSo() throws Exception {
    assertFails(checkDataX(DATAX_JOB.replace("doriswriter", "hdfswriter")), 2, "hdfswriter");
    assertFails(check("job.conf", "sink { Console {} }"), 2, "no Doris sink");
    assertFails(check("job.json", "", "-p", "-Da=1", "-Dpw=s3cret"), 2, "-Dpw=");
    assertFails(check("job.json", "\n"), 2, "is empty");
    assertFails(check("job.conf", SEATUNNEL_JOB.replace("\n", "")), 2, "with CR");
    Path wide = Files.writeString(folder.resolve("wide.json"), DATAX_JOB, StandardCharsets.UTF_16);
    assertFails(Command.run(Map.of(), List.of("check", wide.toString())), 2, "UTF-8");
  }

  private static void assertFails(Outcome outcome, int exitCode, String words) {
    assertThat(outcome.output()).contains("error: ", words).doesNotContain("s3cret", "\tat ");
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  private Outcome checkDataX(String job, String... moreOptions) throws Exception {
    String variables =
        "-Dchannels=2 -Dfe=%s -Ddb=%s -Dpw=%s"
            .formatted(doris.httpAddress(), doris.database().name(), PASSWORD);
    return check(
        "job.json",
        job,
        Stream.concat(Stream.of("-p", variables), Stream.of(moreOptions)).toArray(String[]::new));
  }

  private Outcome checkSeaTunnel(String job) throws Exception {
    String two = "fe=" + doris.httpAddress() + ",db=" + doris.database().name();
    return check("job.conf", job, "-i", two, "-i", "pw=" + PASSWORD);
  }

  private Outcome check(String name, String job, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("check"));
    arguments.add(Files.writeString(folder.resolve(name), job).toString());
    arguments.addAll(List.of(options));
    return Command.run(Map.of("LC_ALL", "C.UTF-8"), arguments);
  }
}
