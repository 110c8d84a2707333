package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/doris-writer sandbox}, used with the tools that Doris's own manual uses. */
class SandboxCommandIT {
  private static final Duration DEADLINE = Duration.ofMinutes(1);

  @Test
  void servesCurlAndTheMariaDbClient(@TempDir Path temp) throws Exception {
    Path rows = Files.writeString(temp.resolve("rows.csv"), "1,北京\n2,\\N\n");
    List<Integer> ports = Loopback.freePorts(2);
    int httpPort = ports.get(0);
    int queryPort = ports.get(1);
    ProcessBuilder command =
        new ProcessBuilder(
            Checkout.distribution().resolve("bin/doris-writer").toString(),
            "sandbox",
            "--http-port=" + httpPort,
            "--query-port=" + queryPort,
            "--backends=3");

    try (Child sandbox = new Child("sandbox", command)) {
      sandbox.awaitOutput("ready", DEADLINE);
      sql(
          queryPort,
          """
          CREATE DATABASE shop;
          CREATE TABLE shop.city (id INT, name VARCHAR(20)) DUPLICATE KEY(id)
          DISTRIBUTED BY HASH(id) BUCKETS 1\
          """);

      assertThat(streamLoad(httpPort, rows)).containsPattern("\"Status\": ?\"Success\"");
      assertThat(streamLoad(httpPort, rows)).contains("Label Already Exists");
      assertThat(sql(queryPort, "SELECT * FROM shop.city ORDER BY id").lines())
          .endsWith("1\t北京", "2\tNULL")
          .containsOnlyOnce("1\t北京");
    }
  }

  private static String streamLoad(int port, Path file) throws IOException, InterruptedException {
    return run(
        "curl",
        "--disable",
        "--silent",
        "--show-error",
        "--noproxy",
        "*",
        "--location-trusted",
        "--user",
        "root:",
        "--header",
        "Expect: 100-continue",
        "--header",
        "label: cities",
        "--header",
        "column_separator: ,",
        "--upload-file",
        file.toString(),
        "http://%s:%d/api/shop/city/_stream_load".formatted(Loopback.HOST, port));
  }

  private static String sql(int port, String sql) throws IOException, InterruptedException {
    return run(
        "mariadb",
        "--no-defaults",
        "--host=" + Loopback.HOST,
        "--port=" + port,
        "--user=root",
        "--default-character-set=utf8mb4",
        "--batch",
        "--execute=" + sql);
  }

  private static String run(String program, String... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(arguments);
    command.command().add(0, Needs.program(program).toString());
    return Child.run(program, command, DEADLINE).orThrow().output();
  }
}
