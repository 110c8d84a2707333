package io.doriswriter.harness.host;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONPath;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Loopback;
import io.doriswriter.harness.process.Outcome;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs SeaTunnel jobs on Flink, one at a time, by the {@code flink run} that its script would run.
 * Each job brings its own cluster, in its JVM and on loopback.
 */
public final class Flink implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofMinutes(3);

  private final Jdk jdk;
  private final StarterHome home = new StarterHome("flink", "seatunnel-flink-15-starter");
  private final int port = Loopback.freePort();

  public Flink(Jdk jdk) throws IOException {
    this.jdk = jdk;
    home.write(
        "conf/flink-conf.yaml",
        """
        execution.target: local
        rest.address: %1$s
        rest.bind-address: %1$s
        rest.bind-port: %2$d
        jobmanager.bind-host: %1$s
        jobmanager.rpc.address: %1$s
        taskmanager.bind-host: %1$s
        taskmanager.host: %1$s
        taskmanager.numberOfTaskSlots: 4
        """
            .formatted(Loopback.HOST, port));
  }

  /** Runs a job that ends by itself. */
  public Outcome run(SeaTunnelJob job) throws IOException, InterruptedException {
    return Child.run("flink", submit(job), DEADLINE);
  }

  /** {@code options} are those of {@code flink run}, such as {@code --fromSavepoint}. */
  public Child start(SeaTunnelJob job, String... options) throws IOException {
    return new Child("flink", submit(job, options));
  }

  /** As {@code flink stop}. Returns the savepoint once the job has ended. */
  public Path stop(Child job) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(home.root(), "savepoints");
    Object id = JSONPath.eval(JSON.parse(send(request("jobs"))), "$.jobs[0].id");
    job.awaitReady(() -> everySubtaskRuns("jobs/" + id), DEADLINE);
    String body = JSONObject.of("targetDirectory", folder.toUri().toString()).toString();
    send(request("jobs/" + id + "/stop").POST(BodyPublishers.ofString(body)));
    job.awaitEnd(DEADLINE, log -> {}).orThrow();
    try (Stream<Path> savepoints = Files.list(folder)) {
      return savepoints.findFirst().orElseThrow();
    }
  }

  /** Until then Flink refuses a savepoint. A vertex's own status is RUNNING as soon as one does. */
  private boolean everySubtaskRuns(String job) throws IOException, InterruptedException {
    List<JSONObject> vertices =
        JSON.parseObject(send(request(job))).getList("vertices", JSONObject.class);
    return !vertices.isEmpty()
        && vertices.stream()
            .allMatch(vertex ->
                vertex.getJSONObject("tasks").getIntValue("RUNNING")
                    == vertex.getIntValue("parallelism"));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create("http://" + Loopback.HOST + ":" + port + "/" + path))
        .timeout(DEADLINE);
  }

  private static String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .send(request.build(), BodyHandlers.ofString())
        .body();
  }

  private ProcessBuilder submit(SeaTunnelJob job, String... options) throws IOException {
    ProcessBuilder command = home.java(jdk, "org.apache.flink.client.cli.CliFrontend");
    command.command().add("run");
    Collections.addAll(command.command(), options);
    Collections.addAll(
        command.command(),
        "--class",
        "org.apache.seatunnel.core.starter.flink.SeaTunnelFlink",
        home.starter().toString(),
        "--config",
        home.write(job).toString());
    command.environment().put("FLINK_CONF_DIR", home.root().resolve("conf").toString());
    return command;
  }

  @Override
  public void close() throws IOException {
    home.close();
  }
}
