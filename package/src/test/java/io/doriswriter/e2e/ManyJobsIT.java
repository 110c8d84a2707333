package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelCluster;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Ten streaming jobs in one engine, with the heap that SeaTunnel ships with. */
class ManyJobsIT {
  private static final int JOBS = 10;
  private static final int ROWS = 25_000;

  /** Together more than the heap, and made faster than Doris takes it. */
  private static final String SOURCE =
      """
      FakeSource {
        row.num = %d
        split.num = 10
        string.fake.mode = template
        string.template = ["%s"]
        schema { fields { id = int, text = string } }
      }\
      """
          .formatted(ROWS, "x".repeat(10_000));

  @Test
  void tenJobsFit() throws Exception {
    SeaTunnel engine =
        new SeaTunnel(Plugin.OURS)
            .withJvmOptions("-Xmx2g", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError");
    ExecutorService clients = Executors.newFixedThreadPool(JOBS);
    try (Doris doris = Doris.on(Sandbox.builder().drain().bandwidth(60 << 20).start());
        SeaTunnelCluster cluster = new SeaTunnelCluster(engine, 1)) {
      List<Callable<Long>> submissions = new ArrayList<>();
      for (int i = 0; i < JOBS; i++) {
        doris.create("t" + i, "id INT, text STRING", "id");
        SeaTunnelJob job =
            SeaTunnelJob.loading("t" + i, SOURCE, doris)
                .env("job.mode = STREAMING\ncheckpoint.interval = 3000");
        submissions.add(() -> cluster.submit(job));
      }

      List<Long> ids = new ArrayList<>();
      for (Future<Long> submitted : clients.invokeAll(submissions)) {
        ids.add(submitted.get());
      }

      for (int i = 0; i < JOBS; i++) {
        String table = "t" + i;
        Eventually.whileAlive(cluster::requireAlive)
            .untilAsserted(
                () -> assertThat(doris.database().count(table)).as(table).isEqualTo(ROWS));
      }
      String log = cluster.logs().get(0);
      assertThat(log.lines()).noneMatch(line -> line.contains("java.lang.OutOfMemoryError"));
      for (long id : ids) {
        assertThat(log.lines().filter(line -> line.contains("(" + id + "), ")))
            .as("the log of job %d", id)
            .isNotEmpty()
            .noneMatch(line -> line.contains("Restore time"));
      }
      assertThat(cluster.metrics(ids.getFirst()))
          .containsEntry("DorisLoadedRows", List.of((long) ROWS));
    } finally {
      clients.shutdownNow();
    }
  }
}
