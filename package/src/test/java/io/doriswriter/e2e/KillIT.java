package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Outcome;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streaming jobs end equal to their sources, however often the engine is killed and restored. */
class KillIT extends EndToEnd {
  @ParameterizedTest(name = "with [{0}]")
  @ValueSource(strings = {"", "sink.enable-2pc = true"})
  void binlogIntoUniqueTables(String option) throws Exception {
    try (Shop shop = new Shop();
        var scenario = new CrashRecoveryScenario(shop.jobInto(doris).sink(option), doris)) {
      scenario.run(() -> shop.change(5), () -> shop.assertCopiedTo(doris.database()));

      System.out.printf("Binlog [%s]: %d changes, %s%n", option, shop.changes(), scenario);
    }
  }

  @Test
  void kafkaIntoADuplicateTable() throws Exception {
    Topic topic = new Topic();
    Random random = new Random(Source.SEED);
    try (var scenario = new CrashRecoveryScenario(topic.createSequenceJob(doris), doris)) {
      scenario.run(
          () -> topic.sendSequence(random.nextInt(20)), () -> topic.assertSequenceLoaded(doris));

      System.out.printf("Kafka: %d messages, %s%n", topic.flush(), scenario);
    }
  }

  /**
   * In SeaTunnel 3.1, {@code --restore} ignores checkpoints and reads the source from its start.
   */
  @Test
  void aRestoreWithoutASavepointFailsAndDuplicatesNoRow() throws Exception {
    Topic topic = new Topic();
    topic.sendSequence(100);
    SeaTunnelJob job =
        topic.createSequenceJob(doris).env("job.retry.times = 0, checkpoint.interval = 1000");
    try (SeaTunnelHome home = new SeaTunnelHome(new SeaTunnel(Plugin.OURS), 1)) {
      try (Child engine =
          new Child("seatunnel-killed", home.submit(job, "-m", "local", "--set-job-id", "1"))) {
        Eventually.whileAlive(engine::requireAlive)
            .untilAsserted(() -> topic.assertSequenceLoaded(doris));
      }

      Outcome restored =
          Child.run(
              "seatunnel",
              home.submit(job, "-m", "local", "--restore", "1"),
              Duration.ofMinutes(2));

      assertThat(restored.exitCode()).isNotZero();
      assertThat(restored.output()).contains("--restore-with-checkpoint");
      topic.assertSequenceLoaded(doris);
    }
  }
}
