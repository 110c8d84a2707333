package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Child;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.awaitility.core.ThrowingRunnable;

/**
 * Runs a streaming job under a workload and transient errors, kills its engine as kill -9 does, and
 * restores it from its last checkpoint with some parallelism, repeatedly.
 */
final class CrashRecoveryScenario implements AutoCloseable {
  private static final int KILLS = Integer.getInteger("e2e.kills", 2);
  private static final int CHECKPOINT_MILLIS = 1_000;
  private static final Duration STEP = Duration.ofMillis(25);

  /** The first parallelisms, so that even the shortest run drops a writer and adds some. */
  private static final List<Integer> OPENING = List.of(2, 1, 3);

  /** Of so many requests, one meets a fault. */
  private static final int FAULT_ODDS = 6;

  /** Fault.fail is not among them: it aborts a transaction that a checkpoint counts on. */
  private static final List<Fault> COMMIT_FAULTS =
      List.of(
          Fault.COMMIT_THEN_DISCONNECT,
          Fault.COMMIT_THEN_FAIL,
          Fault.DISCONNECT_MID_BODY,
          Fault.http(503, "<html>Service Unavailable</html>"),
          Fault.delay(Duration.ofMillis(700)));

  private static final List<Fault> LOAD_FAULTS =
      List.of(
          Fault.COMMIT_THEN_DISCONNECT,
          Fault.COMMIT_THEN_FAIL,
          Fault.DISCONNECT_MID_BODY,
          Fault.PUBLISH_TIMEOUT,
          Fault.http(503, "<html>Service Unavailable</html>"),
          Fault.delay(Duration.ofMillis(700)),
          Fault.refuse("[ANALYSIS_ERROR]current running txns on db 1 is 2, larger than limit 2"),
          Fault.fail("[MEM_LIMIT_EXCEEDED]process memory exceed limit"));

  /** A little of the workload. */
  interface Step {
    void run() throws Exception;
  }

  /** When an engine dies. These take turns, and the seed says which is first. */
  private enum Moment {
    /** As a checkpoint is stored, which is just before its transactions are committed. */
    AT_CHECKPOINT,
    /** As the first load arrives, so most likely before this engine has stored any checkpoint. */
    AT_FIRST_LOAD,
    /** As a load arrives, after a checkpoint. */
    AT_LOAD,
    /** At a random time after a checkpoint. */
    ANY
  }

  private final Random random = new Random(Source.SEED);
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Doris doris;
  private final Sandbox sandbox;
  private final SeaTunnelJob job;
  private final SeaTunnelHome home;
  private final List<Integer> parallelisms = new ArrayList<>();
  private int orphans;
  private long jobId = 1;

  CrashRecoveryScenario(SeaTunnelJob job, Doris doris) throws IOException {
    this.doris = doris;
    sandbox = Needs.sandbox(doris);
    // Without retries by the engine, a fault that the sink does not get over ends the process.
    this.job =
        job.env("job.retry.times = 0\ncheckpoint.interval = " + CHECKPOINT_MILLIS)
            .sink("doris.batch.size = 500");
    home = new SeaTunnelHome(new SeaTunnel(Plugin.OURS), 1);
    for (int i = 0; i < 1_000 * (KILLS + 1); i++) {
      sandbox.onNextLoad(sometimes(LOAD_FAULTS));
      sandbox.onNextCommit(sometimes(COMMIT_FAULTS));
    }
  }

  private Fault sometimes(List<Fault> faults) {
    return random.nextInt(FAULT_ODDS) == 0 ? faults.get(random.nextInt(faults.size())) : Fault.NONE;
  }

  /** Ends once {@code copied} holds, with nothing left in Doris that could still change that. */
  void run(Step workload, ThrowingRunnable copied) throws Exception {
    for (int kill = 0; kill < KILLS; kill++) {
      Moment moment =
          Moment.values()[Math.floorMod(Source.SEED - 1 + kill, Moment.values().length)];
      try (Child engine = startEngine()) {
        workUntil(moment, engine, workload);
      }
      orphans += precommitted().size();
      for (int i = 0; i < 20; i++) {
        workload.run();
      }
    }
    try (Child engine = startEngine()) {
      workUntil(Moment.ANY, engine, workload);
      Eventually.whileAlive(engine::requireAlive).untilAsserted(copied);
      // Rows that are duplicated late would be committed by these.
      awaitCheckpoints(2, engine, () -> {});
      Eventually.whileAlive(engine::requireAlive)
          .untilAsserted(() -> assertThat(precommitted()).as("precommitted labels").isEmpty());
      Eventually.whileAlive(engine::requireAlive).untilAsserted(copied);
    }
  }

  /**
   * Restores the last job that took a checkpoint, under the next job id: SeaTunnel 3.1 requires a
   * new one. An attempt that took none is repeated under its own id, as job-templates/README.md
   * advises, so that the sink finds that attempt's precommitted transactions.
   */
  private Child startEngine() throws IOException {
    int parallelism =
        parallelisms.size() < OPENING.size()
            ? OPENING.get(parallelisms.size())
            : 1 + random.nextInt(3);
    if (!home.checkpoints(jobId).isEmpty()) {
      jobId++;
    } else if (!parallelisms.isEmpty()) {
      // No checkpoint names the last attempt's writers, so only they can abort their transactions.
      parallelism = Math.max(parallelism, parallelisms.getLast());
    }
    parallelisms.add(parallelism);
    ProcessBuilder command =
        home.submit(
            job.env("parallelism = " + parallelism),
            "-m",
            "local",
            "--set-job-id",
            Long.toString(jobId));
    if (jobId > 1) {
      command.command().addAll(List.of("--restore-with-checkpoint", Long.toString(jobId - 1)));
    }
    return new Child("seatunnel-killed", command);
  }

  private void workUntil(Moment moment, Child engine, Step workload) throws Exception {
    int checkpoints = 1 + random.nextInt(3);
    int steps = random.nextInt((int) (CHECKPOINT_MILLIS / STEP.toMillis()));
    awaitLoad(engine, workload);
    if (moment != Moment.AT_FIRST_LOAD) {
      awaitCheckpoints(checkpoints, engine, workload);
    }
    if (moment == Moment.AT_LOAD) {
      awaitLoad(engine, workload);
    } else if (moment == Moment.ANY) {
      for (int i = 0; i < steps; i++) {
        workload.run();
        Thread.sleep(STEP.toMillis());
      }
    }
  }

  private void awaitLoad(Child engine, Step workload) {
    int before = sandbox.loads().size();
    await(() -> sandbox.loads().size() > before, engine, workload);
  }

  private void awaitCheckpoints(int count, Child engine, Step workload) throws IOException {
    for (int i = 0; i < count; i++) {
      List<Path> before = home.checkpoints(jobId);
      await(() -> !before.containsAll(home.checkpoints(jobId)), engine, workload);
    }
  }

  private static void await(Callable<Boolean> event, Child engine, Step workload) {
    Eventually.whileAlive(engine::requireAlive)
        .pollInterval(STEP)
        .until(() -> {
          workload.run();
          return event.call();
        });
  }

  private List<String> precommitted() throws Exception {
    String root = Base64.getEncoder().encodeToString("root:".getBytes(StandardCharsets.UTF_8));
    List<String> labels = new ArrayList<>();
    for (String label : sandbox.loads().stream().map(LoadRecord::label).distinct().toList()) {
      URI state =
          URI.create(
              "http://%s/api/%s/get_load_state?label=%s"
                  .formatted(doris.httpAddress(), doris.database().name(), label));
      String reply =
          http.send(
                  HttpRequest.newBuilder(state).header("Authorization", "Basic " + root).build(),
                  HttpResponse.BodyHandlers.ofString())
              .body();
      assertThat(JSON.parseObject(reply).getString("msg")).as(reply).isEqualTo("success");
      if (JSON.parseObject(reply).getString("data").equals("PRECOMMITTED")) {
        labels.add(label);
      }
    }
    return labels;
  }

  /** The figures of the run. */
  @Override
  public String toString() {
    List<LoadRecord> loads = sandbox.loads();
    return "%d kills, which left %d transactions precommitted; %d loads, %d without success; parallelism %s"
        .formatted(
            KILLS,
            orphans,
            loads.size(),
            loads.stream().filter(load -> !load.status().equals("Success")).count(),
            parallelisms);
  }

  @Override
  public void close() throws IOException {
    home.close();
  }
}
