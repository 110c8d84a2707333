package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Promises 6 and 7: nothing grows, nothing is left behind, nothing leaks. */
@Timeout(120)
class ResourcesTest {
  @RegisterExtension final Rig rig = new Rig();

  private String runProgram(String jvmOption, int channels, int rowsEach)
      throws IOException, InterruptedException {
    rig.doris().addUser("etl", LoadingProgram.PASSWORD, Privilege.LOAD);
    Process program =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                jvmOption,
                "-cp",
                System.getProperty("java.class.path"),
                LoadingProgram.class.getName(),
                rig.doris().httpAddress(),
                "" + channels,
                "" + rowsEach)
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(program.getInputStream().readAllBytes(), UTF_8);
      assertThat(program.waitFor()).as(output).isZero();
      return output;
    } finally {
      program.destroyForcibly();
    }
  }

  private static long heap(String output) {
    return Long.parseLong(output.substring(output.lastIndexOf("heap=") + 5).trim());
  }

  @Test
  void sixteenChannelsFitASmallHeapWhateverTheNumberOfRows() throws Exception {
    // Slow commits make the producers fill the budget in the short run too.
    rig.start(Sandbox.builder().drain().commitDelay(Duration.ofMillis(500)));
    rig.duplicateTable("v STRING");

    long few = heap(runProgram("-Xmx256m", 16, 2500));
    long tenTimesAsMany = heap(runProgram("-Xmx256m", 16, 25_000));

    System.out.printf(
        "Heap held after 40,000 rows: %d MiB; after 400,000: %d MiB%n",
        few >> 20, tenTimesAsMany >> 20);
    assertThat(rig.count()).isEqualTo(440_000);
    assertThat(List.of(few, tenTimesAsMany)).allMatch(bytes -> bytes < (64 + 16) << 20);
  }

  @Test
  void manyNearlyEmptyWritersShareASmallBudgetWithOneLoadEach() {
    rig.start(Sandbox.builder().drain());
    rig.duplicateTable("v STRING");
    DorisClient client =
        rig.client(
            rig.settings()
                .set(Options.MEMORY_BUDGET, 1L << 20)
                .set(Options.FLUSH_INTERVAL, Duration.ofMinutes(5)));
    List<TableWriter> writers =
        IntStream.range(0, 100).mapToObj(_ -> client.writer("shop", "t")).toList();

    for (int id = 0; id < 4; id++) {
      for (TableWriter writer : writers) {
        writer.newRowWriter().put(id).put("v".repeat(id * 100)).add();
      }
    }
    client.close();

    assertThat(rig.count()).isEqualTo(400);
    assertThat(rig.doris().loads()).hasSize(100);
  }

  @Test
  void keepsThePasswordOutOfTheMostDetailedLog() throws Exception {
    rig.duplicateTable("v STRING");
    rig.doris().onNextLoad(Fault.http(502, "cannot reach http://etl:s3cret%2FP%40ss@be1:8040/api"));

    String log = runProgram("-Dorg.slf4j.simpleLogger.defaultLogLevel=trace", 1, 1);

    String header =
        Base64.getEncoder().encodeToString(("etl:" + LoadingProgram.PASSWORD).getBytes(UTF_8));
    assertThat(log).contains("DEBUG", "cannot reach").doesNotContain("s3cret", header);
  }

  @ParameterizedTest
  @ValueSource(strings = {"success", "failure", "interrupt"})
  void leavesNoThreadOrSocketBehind(String ending) throws InterruptedException {
    rig.uniqueTable("v STRING");
    Fault fault =
        ending.equals("success")
            ? Fault.NONE
            : ending.equals("failure") ? Fault.fail("[INVALID_ARGUMENT]no") : Fault.HANG;
    // For each of the three loads, as any may arrive first.
    Collections.nCopies(3, fault).forEach(rig.doris()::onNextLoad);
    DorisClient client = rig.client(rig.settings().set(Options.MAX_BATCH_ROWS, 1L));
    TableWriter writer = client.writer("shop", "t");
    Runnable job =
        () -> {
          try (client) {
            IntStream.range(0, 3).forEach(id -> writer.newRowWriter().put(id).put("v").add());
            if (ending.equals("interrupt")) {
              Thread.currentThread().interrupt();
            }
            writer.flush();
          }
        };

    if (ending.equals("success")) {
      job.run();
    } else {
      assertThatThrownBy(job::run)
          // An interrupt fails the flush, and then the client's close() reports the counts.
          .extracting(e -> ending.equals("interrupt") ? e.getSuppressed()[0] : e, THROWABLE)
          .isInstanceOf(LoadFailedException.class)
          .hasMessageContaining("0 rows committed");
    }

    assertThat(Thread.interrupted()).isEqualTo(ending.equals("interrupt"));
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("doris-writer-"));
    Rig.eventually(() -> rig.doris().openConnections() == 0);
    assertThat(rig.count()).isEqualTo(ending.equals("success") ? 3 : 0);
  }
}
