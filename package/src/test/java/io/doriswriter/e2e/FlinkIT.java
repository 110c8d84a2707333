package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.host.Flink;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our sink on real Flink, into a table where a row that is loaded twice shows twice. */
class FlinkIT extends EndToEnd {
  private static final String TABLE = "events";
  private static final String ROWS = "SELECT id, message FROM events ORDER BY id";
  private static final String RESTART = "switched from state RESTARTING to RUNNING";

  /** Without a pause, Flink 1.15 can begin a checkpoint as a task ends, and then waits for it. */
  private static final String CHECKPOINTS =
      "checkpoint.interval = 1000, flink.execution.checkpointing.min-pause = 1s";

  private static final int ROUND = 6_000;

  private Database source;
  private int sent;

  @Test
  void theTemplateLoadsEachRowOnceThroughFailuresAndSavepoints() throws Exception {
    Sandbox sandbox = Needs.sandbox(doris);
    Needs.mariaDb();
    doris.create(TABLE, "id BIGINT, message STRING", "id");
    try (MariaDb server = MariaDb.startWithBinlog();
        Flink flink = new Flink(Needs.java8())) {
      source = server.database();
      source.execute("CREATE TABLE events (id BIGINT PRIMARY KEY, message TEXT) CHARSET utf8mb4");
      SeaTunnelJob job =
          sized(SeaTunnelJob.copying("flink-mysql-binlog2doris.conf", TABLE, source, doris))
              .sink("sink.max-retries = 0");
      Path savepoint;

      insert();
      try (Child running = flink.start(job.env(CHECKPOINTS).sink("parallelism = 3"))) {
        awaitEqual(running);
        insert();
        awaitEqual(running);

        // The task fails with loads that no checkpoint holds.
        sandbox.onNextLoad(Fault.NONE);
        sandbox.onNextLoad(Fault.NONE);
        sandbox.onNextLoad(Fault.fail("[DATA_QUALITY_ERROR]too many filtered rows"));
        insert();
        awaitEqual(running);
        assertThat(restarts(running)).isEqualTo(1);

        // The task fails with a checkpoint that is complete, and partly committed.
        sandbox.onNextCommit(Fault.NONE);
        sandbox.onNextCommit(Fault.http(401, "Unauthorized"));
        insert();
        awaitEqual(running);
        assertThat(restarts(running)).isEqualTo(2);

        savepoint = flink.stop(running);
      }

      // With no checkpoint before it, only the savepoint can commit these rows.
      insert();
      long before = rowsSent(sandbox);
      SeaTunnelJob narrower = job.env("checkpoint.interval = 360000000").sink("parallelism = 2");
      try (Child running = flink.start(narrower, "--fromSavepoint", savepoint.toString())) {
        Eventually.whileAlive(running::requireAlive).until(() -> rowsSent(sandbox) > before);
        savepoint = flink.stop(running);
      }
      assertThat(doris.database().count(TABLE))
          .isEqualTo(sent - ROUND + rowsSent(sandbox) - before);

      insert();
      SeaTunnelJob wider = job.env(CHECKPOINTS).sink("parallelism = 4");
      try (Child running = flink.start(wider, "--fromSavepoint", savepoint.toString())) {
        awaitEqual(running);
        flink.stop(running);
      }
      assertThat(doris.database().count(TABLE)).isEqualTo(sent);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.mode = BATCH", "job.mode = STREAMING, " + CHECKPOINTS})
  void aJobThatEndsCommitsItsLastRows(String mode) throws Exception {
    SeaTunnelJob job = sized(seaTunnelJob(ORDERS)).env(mode);

    try (Flink flink = new Flink(Needs.java8())) {
      flink.run(job.sink("sink.enable-2pc = true")).orThrow();
    }

    assertCopied(ORDERS);
  }

  /** Small batches give each checkpoint several loads. */
  private SeaTunnelJob sized(SeaTunnelJob job) {
    return job.sink("sink.max-batch-bytes = 10000, query-port = " + doris.database().port());
  }

  private void insert() throws Exception {
    source.execute(
        "INSERT INTO events SELECT seq, CONCAT('第\\t', seq) FROM seq_%d_to_%d"
            .formatted(sent + 1, sent + ROUND));
    sent += ROUND;
  }

  private void awaitEqual(Child running) throws Exception {
    Eventually.whileAlive(running::requireAlive).until(() -> doris.database().count(TABLE) >= sent);
    assertThat(doris.database().count(TABLE)).isEqualTo(sent);
    assertThat(doris.database().query(ROWS)).isEqualTo(source.query(ROWS));
  }

  private static long restarts(Child running) {
    return running.output().lines().filter(line -> line.contains(RESTART)).count();
  }

  private static long rowsSent(Sandbox sandbox) {
    return sandbox.loads().stream().mapToLong(LoadRecord::rows).sum();
  }
}
