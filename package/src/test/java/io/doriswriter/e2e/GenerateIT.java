package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONPath;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Postgres;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code doris-writer generate}, and its jobs on the real hosts. */
class GenerateIT extends EndToEnd {
  private static final DataX DATAX = new DataX(Plugin.OURS);
  private static final int JOBS_AT_ONCE = 3;

  private final Map<String, String> variables = new HashMap<>();
  @TempDir Path jobs;

  @Test
  void twentyAwkwardTablesSyncIntoAnEmptyClusterTwiceOver() throws Exception {
    Needs.dataX();
    Database source = Awkward.mariaDb();
    String report = generate().orThrow().output();
    Map<String, String> tableOfFile = new HashMap<>();
    report
        .lines()
        .filter(line -> line.contains(".json: "))
        .forEach(line ->
            tableOfFile.put(line.split(": ", 2)[0], line.replaceAll("^\\S+ | -> \\S+$", "")));
    assertThat(files()).hasSize(20).containsExactlyInAnyOrderElementsOf(tableOfFile.keySet());
    assertThat(job("order_items.json")).contains("\"splitPk\"").doesNotContain(source.password());
    doris.database().execute("DROP DATABASE " + doris.database().name());

    syncAndCompare(source, tableOfFile);
    source.execute("DELETE FROM order_items WHERE shop % 3 = 0");
    source.execute("UPDATE `订单` SET `金额` = `金额` + 1");
    syncAndCompare(source, tableOfFile);

    assertThat(doris.database().query("SHOW TABLES")).hasSize(20);
    assertThat(ddl("order_items")).contains("UNIQUE KEY(`shop`, `line`)");
    assertThat(ddl("t____2024_log")).contains("`at` datetime(6)", "UNIQUE KEY(`at`)");
  }

  private void syncAndCompare(Database source, Map<String, String> tableOfFile) throws Exception {
    List<Callable<Outcome>> runs = new ArrayList<>();
    files().forEach(file -> runs.add(() -> runDataX(file).orThrow()));
    ExecutorService pool = Executors.newFixedThreadPool(JOBS_AT_ONCE);
    try {
      for (Future<Outcome> run : pool.invokeAll(runs)) {
        run.get();
      }
    } finally {
      pool.shutdownNow();
    }
    for (String file : files()) {
      JSONObject writer =
          (JSONObject) JSONPath.eval(JSON.parse(job(file)), "$.job.content[0].writer.parameter");
      String copy = (String) JSONPath.eval(writer, "$.connection[0].table[0]");
      Cells cells = new Cells(source, tableOfFile.get(file));
      assertThat(cells.in(doris.database(), copy, writer.getList("column", String.class)))
          .as(file)
          .containsExactlyInAnyOrderElementsOf(cells.inSource());
    }
  }

  @Test
  void aGeneratedJobSkipsBadRowsAsItsErrorAdvises() throws Exception {
    Needs.dataX();
    generate("--include", "bits").orThrow();
    doris.create("bits", "byte TINYINT, one BOOLEAN, most LARGEINT", "byte");
    DataXJob job = new DataXJob(job("bits.json"), variables);
    assertThat(DATAX.run(job).output()).contains("byte = 255", "set badRows to skip");

    DATAX.run(job.writer("badRows", "skip")).orThrow();

    assertThat(doris.database().count("bits")).isEqualTo(2);
  }

  @Test
  void anIncrementalJobLoadsEachWindowOnce() throws Exception {
    Needs.dataX();
    generate("--include", "no_*", "--incremental", "modified,UPDATED_AT").orThrow();
    assertThat(runDataX("no_key.json").exitCode()).as("without a window").isNotZero();

    variables.putAll(
        Map.of("start_time", "2024-01-01 00:00:00", "end_time", "2024-01-02T00:00:00"));
    runDataX("no_key.json").orThrow();
    runDataX("no_key.json").orThrow();

    assertThat(doris.database().query("SELECT body FROM no_key"))
        .containsExactly(List.of("same"), List.of("same"));
  }

  @Test
  void createTableServesAJobWrittenByHandThatSelectsAStar() throws Exception {
    Needs.dataX();
    Database source = Awkward.mariaDb();

    DATAX.run(DataXJob.copying("integers", source, doris).writer("createTable", true)).orThrow();

    Cells cells = new Cells(source, "integers");
    assertThat(cells.in(doris.database(), "integers", columnsOf(source, "integers")))
        .containsExactlyInAnyOrderElementsOf(cells.inSource());
    assertThat(ddl("integers")).contains("UNIQUE KEY(`id`)");
  }

  @Test
  void shardsMakeADuplicateTableSinceTheirKeysMayClash() throws Exception {
    Needs.dataX();
    Database source = Awkward.mariaDb();
    try {
      source.execute("CREATE TABLE part_08 (id INT PRIMARY KEY) SELECT 1 AS id");
      source.execute("CREATE TABLE part_09 (id INT PRIMARY KEY) SELECT 1 AS id");
      DataXJob job = DataXJob.copying("parts", source, doris).writer("createTable", true);

      DATAX.run(job.reader("connection[0].table", List.of("part_[08-09]"))).orThrow();
    } finally {
      source.execute("DROP TABLE IF EXISTS part_08, part_09");
    }
    assertThat(doris.database().count("parts")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"integers, true", "times, false"})
  void aSeaTunnelJobRunsWithOrWithoutTheScript(String table, boolean script) throws Exception {
    Database source = Awkward.mariaDb();
    generate("--host", "seatunnel", "--replicas", "1").orThrow();

    if (script) {
      runScript();
    }
    runSeaTunnel(table + ".conf");

    Cells cells = new Cells(source, table);
    assertThat(cells.in(doris.database(), table, columnsOf(source, table)))
        .containsExactlyInAnyOrderElementsOf(cells.inSource());
    assertThat(doris.database().query("SHOW TABLES")).hasSize(script ? 20 : 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"datax", "seatunnel"})
  void aPostgresTableArrivesWhole(String host) throws Exception {
    if (host.equals("datax")) {
      Needs.dataXReader("postgresqlreader");
    }
    Postgres source = Awkward.postgres();
    generateFrom(source.jdbcUrl(), Postgres.USER, source.password(), "--host", host).orThrow();

    assertThat(files()).filteredOn(file -> file.startsWith("events")).hasSize(1);
    if (host.equals("datax")) {
      runDataX("All_Types.json").orThrow();
    } else {
      runSeaTunnel("All_Types.conf");
    }

    List<List<String>> rows = doris.database().query("SELECT * FROM All_Types ORDER BY n");
    assertThat(String.join("|", rows.get(0)))
        .isEqualTo(
            "123e4567-e89b-12d3-a456-426655440000|a\tb\n\\N|5|1|1|-99999999.99"
                + "|10000000000000000000000000000000000000000.5|9900|1234.5000|1.2345678|0.1|😀😀|中文"
                + "|1582-10-10|2024-02-29 01:02:03.000004|2024-01-01 08:00:00.123|24:00:00"
                + "|01:02:03.000004+05:30|1 year 2 days|00101|AP8=|{\"a\":[1,null]}"
                + "|[\"it's 5\\\" long\",null]|[[1,2],[3,4]]|好|10.0.0.0/8");
    assertThat(rows.get(1))
        .filteredOn(cell -> cell != null)
        .containsExactly("00000000-0000-0000-0000-000000000000", "2");
  }

  @Test
  void patternsPickTablesAndAnEditedJobIsKept() throws Exception {
    generate("--include", "ORDER*,b?ts", "--exclude", "* *").orThrow();
    assertThat(files()).containsExactly("bits.json", "order.json", "order_items.json");

    Files.writeString(jobs.resolve("bits.json"), "edited");
    assertThat(generate("--include", "bits").exitCode()).isEqualTo(2);
    assertThat(job("bits.json")).isEqualTo("edited");
    generate("--include", "bits", "--force").orThrow();
    assertThat(job("bits.json")).contains("doriswriter");
  }

  @Test
  void mistakesGetPlainErrorsWithoutThePassword() throws Exception {
    Database source = Awkward.mariaDb();
    Outcome wrongLogin = generateFrom(source.jdbcUrl(), source.user(), "s3cret");
    Outcome inUrl = generateFrom(source.jdbcUrl() + "?password=s3cret", source.user(), "");

    assertThat(wrongLogin.exitCode()).isEqualTo(1);
    assertThat(wrongLogin.output())
        .contains("Access denied")
        .hasLineCount(1)
        .doesNotContain("s3cret");
    assertThat(inUrl.exitCode()).isEqualTo(2);
    assertThat(inUrl.output()).contains("SOURCE_PASSWORD").doesNotContain("s3cret");
    assertThat(generate("--include", "nope*").output()).contains("matches no table");
    assertThat(generate("--incremental", "id").output()).contains("No table has a date");
    assertThat(files()).isEmpty();
  }

  @Test
  void aNameThatAHostWouldReplaceWithAPasswordGetsNoJob() throws Exception {
    Database source = Awkward.mariaDb();
    source.execute("CREATE TABLE risky (`${doris_password}` INT)");
    try {
      for (String host : List.of("datax", "seatunnel")) {
        Outcome outcome = generate("--include", "risky,bits", "--host", host);

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.output()).contains("no job for risky");
      }
    } finally {
      source.execute("DROP TABLE risky");
    }
    assertThat(files()).containsExactly("bits.conf", "bits.json", "create-tables.sql");
  }

  private Outcome generate(String... options) throws Exception {
    Database source = Awkward.mariaDb();
    return generateFrom(
        source.jdbcUrl() + "?useSSL=false", source.user(), source.password(), options);
  }

  private Outcome generateFrom(String url, String user, String password, String... options)
      throws Exception {
    Database target = doris.database();
    List<String> arguments = new ArrayList<>();
    Collections.addAll(arguments, "generate", "--source", url, "--source-user", user);
    Collections.addAll(arguments, "--doris", doris.httpAddress(), "--doris-user", target.user());
    Collections.addAll(arguments, "--doris-query-port", Integer.toString(target.port()));
    Collections.addAll(arguments, "--database", target.name(), "--output", jobs.toString());
    if (target.password().isEmpty()) {
      arguments.add("--no-doris-password");
    } else {
      variables.put("doris_password", target.password());
    }
    variables.put("source_password", password);
    arguments.addAll(Arrays.asList(options));
    return Command.run(Map.of("SOURCE_PASSWORD", password), arguments);
  }

  private Outcome runDataX(String file) throws Exception {
    return DATAX.run(new DataXJob(job(file), variables));
  }

  private void runScript() throws Exception {
    try (Connection connection = Awkward.connect(doris.database());
        Statement session = connection.createStatement()) {
      for (String statement : job("create-tables.sql").split(";\n", 0)) {
        session.execute(statement);
      }
    }
  }

  private void runSeaTunnel(String file) throws Exception {
    new SeaTunnel(Plugin.OURS).run(new SeaTunnelJob(job(file), variables)).orThrow();
  }

  private static List<String> columnsOf(Database source, String table) throws Exception {
    return source.query("SHOW COLUMNS FROM " + table).stream().map(row -> row.get(0)).toList();
  }

  private String ddl(String table) throws Exception {
    return doris.database().query("SHOW CREATE TABLE " + table).get(0).get(1);
  }

  private String job(String file) throws Exception {
    return Files.readString(jobs.resolve(file));
  }

  private List<String> files() throws Exception {
    try (Stream<Path> paths = Files.list(jobs)) {
      return paths.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }
}
