package io.doriswriter.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONPath;
import com.sun.net.httpserver.HttpServer;
import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Outcome;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code doris-writer install}, run on Java 8 against the real hosts. */
class InstallIT extends EndToEnd {
  private static final Duration DEADLINE = Duration.ofMinutes(5);

  @Test
  void dataXPrintsATemplateThatLoadsOnceFilledIn(@TempDir Path home) throws Exception {
    Needs.dataXReader("streamreader");
    Path installation = DataX.installation().orElseThrow();
    for (String part :
        List.of("bin", "conf", "lib", "plugin/reader/streamreader", "plugin/reader/mysqlreader")) {
      FileUtils.copyDirectory(installation.resolve(part).toFile(), home.resolve(part).toFile());
    }
    Path stock = installation.resolve("plugin/writer/doriswriter");
    FileUtils.copyDirectoryToDirectory(stock.toFile(), home.resolve("plugin/writer").toFile());
    doris.create("t", "id INT, note STRING", "id");
    Database target = doris.database();

    install("--datax", home.toString()).orThrow();
    String printed = dataX(home, "-r", "mysqlreader", "-w", "doriswriter").output();
    Object job =
        JSON.parse(
            printed
                .substring(printed.indexOf("\n{"))
                .replace("fe-host:8030", doris.httpAddress())
                .replace("fe-host:9030", target.address())
                .replace("your_database", target.name())
                .replace("your_table", "t"));
    assertThat(JSONPath.eval(job, "$.job.content[0].reader.name")).isEqualTo("mysqlreader");
    JSONPath.set(job, "$.job.content[0].writer.parameter.username", target.user());
    JSONPath.set(job, "$.job.content[0].writer.parameter.password", target.password());
    JSONPath.set(job, "$.job.setting.speed.channel", 1);
    JSONPath.set(job, "$.core.container.job.sleepInterval", 100);
    JSONPath.set(
        job,
        "$.job.content[0].reader",
        JSON.parse(
            """
            {"name": "streamreader", "parameter": {"sliceRecordCount": 1, "column": [
              {"type": "long", "value": 1}, {"type": "string", "value": "a\\tb"}]}}\
            """));
    dataX(home, Files.writeString(home.resolve("job.json"), job.toString()).toString());

    // The stock writer would have split the row at the tab.
    assertThat(target.query("SELECT * FROM t")).containsExactly(List.of("1", "a\tb"));
    install("--datax", home.toString(), "--undo").orThrow();
    assertThat(home.resolve("plugin/writer/doriswriter/plugin.json"))
        .hasSameBinaryContentAs(stock.resolve("plugin.json"));
  }

  /**
   * The sandbox cannot be scanned, so a stub tells the stock source that its table has no tablets.
   * The rows come from a second source.
   */
  @ParameterizedTest
  @EnumSource(names = {"V2_3_8", "V3_1_0"})
  void theStockDorisSourceSharesAJobWithOurSink(SeaTunnel.Version version) throws Exception {
    doris.create("t", "id INT, note STRING", "id");
    Database target = doris.database();
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer planner =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    planner.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestURI().getPath());
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(
                  "{\"status\":200,\"opaqued_query_plan\":\"\",\"partitions\":{}}".getBytes(UTF_8));
          exchange.close();
        });
    Needs.sandbox(doris);
    SeaTunnelJob job =
        SeaTunnelJob.loading(
                "t",
                """
                Doris {
                  fenodes = "127.0.0.1:%d", query-port = %d, username = root, password = ""
                  database = %s, table = t, result_table_name = scanned
                }
                FakeSource {
                  schema { fields { id = int, note = string } }
                  rows = [{kind = INSERT, fields = [1, "a\\tb"]}]
                  result_table_name = made_up
                }\
                """
                    .formatted(planner.getAddress().getPort(), target.port(), target.name()),
                doris)
            .sink("source_table_name = [scanned, made_up], query-port = " + target.port());
    planner.start();
    try (SeaTunnelHome home =
        new SeaTunnelHome(new SeaTunnel(Plugin.STOCK).withVersion(version), 1)) {
      String stock = "connectors/connector-doris-" + version + ".jar";
      Path stockJar = version.getJarDirectory().resolve(stock);
      Files.createSymbolicLink(home.root().resolve("lib/doris.jar"), stockJar);
      Files.delete(home.root().resolve("lib/mysql-connector-j-9.4.0.jar"));

      install("--seatunnel", home.root().toString()).orThrow();
      Child.run("seatunnel", home.submit(job, "-m", "local"), DEADLINE).orThrow();

      assertThat(requests).containsExactly("/api/" + target.name() + "/t/_query_plan");
      assertThat(target.query("SELECT * FROM t")).containsExactly(List.of("1", "a\tb"));
      install("--seatunnel", home.root().toString(), "--undo").orThrow();
      assertThat(home.root().resolve(stock)).hasSameBinaryContentAs(stockJar);
      assertThat(home.root().resolve("doris-writer-backup")).doesNotExist();
    } finally {
      planner.stop(0);
    }
  }

  @Test
  void saysWhatIsWrongAndExitsWithItsKind(@TempDir Path home) throws Exception {
    assertFails(install(), 2, "Give --datax HOME");
    assertFails(install("--datax", ""), 2, "Is its variable set?");
    assertFails(install("--datax", home + "/none"), 2, "none is not a folder");
    assertFails(install("--seatunnel", home.toString()), 2, "is not a SeaTunnel home");
    assertThat(home).isEmptyDirectory();

    Files.createDirectories(home.resolve("plugin/reader"));
    Path stock = Files.createDirectories(home.resolve("plugin/writer/doriswriter"));
    Files.createFile(home.resolve("doris-writer-backup"));
    assertFails(install("--datax", home.toString()), 1, "doris-writer-backup");
    assertThat(stock).isEmptyDirectory();
  }

  @Test
  void checkRunsOnJava8Too() throws Exception {
    doris.create("t", "id INT", "id");
    SeaTunnelJob job = SeaTunnelJob.loading("t", "", doris);
    Needs.sandbox(doris); // the DataX template takes no password
    for (String template : List.of("mysql2doris.json", "mysql2doris.conf")) {
      List<String> arguments = new ArrayList<>(List.of("check"));
      arguments.add(Checkout.distribution().resolve("job-templates/" + template).toString());
      job.variables()
          .forEach((name, value) -> Collections.addAll(arguments, "-i", name + "=" + value));

      assertThat(onJava8(arguments).orThrow().output()).contains("ok: ");
    }
  }

  @Test
  void generateRunsOnJava8Too(@TempDir Path jobs) throws Exception {
    Database source = Source.ORDERS.database();

    Command.run(
            Map.of(
                "JAVA_HOME", Needs.java8().home().toString(), "SOURCE_PASSWORD", source.password()),
            List.of(
                "generate",
                "--source=" + source.jdbcUrl(),
                "--source-user=" + source.user(),
                "--doris=" + doris.httpAddress(),
                "--include=orders",
                "--output=" + jobs))
        .orThrow();

    assertThat(jobs.resolve("orders.json")).content().contains("o_orderkey", "doriswriter");
  }

  @Test
  void theSandboxSaysThatItNeedsANewerJava() throws Exception {
    assertFails(onJava8(List.of("sandbox", "--backends", "1")), 2, "needs Java 25");
  }

  private static void assertFails(Outcome outcome, int exitCode, String message) {
    assertThat(outcome.output())
        .startsWith("error: ")
        .contains(message)
        .doesNotContain("Exception");
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  private static Outcome install(String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("install"));
    Collections.addAll(arguments, options);
    return onJava8(arguments);
  }

  private static Outcome onJava8(List<String> arguments) throws Exception {
    return Command.run(Map.of("JAVA_HOME", Needs.java8().home().toString()), arguments);
  }

  private static Outcome dataX(Path home, String... arguments) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(Needs.program("python3").toString(), "bin/datax.py");
    Collections.addAll(command.command(), arguments);
    return Child.run("datax", command.directory(home.toFile()), DEADLINE).orThrow();
  }
}
