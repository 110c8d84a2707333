package io.doriswriter.benchmarks.plugins;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import org.apache.seatunnel.core.starter.seatunnel.SeaTunnelClient;
import org.apache.seatunnel.core.starter.seatunnel.SeaTunnelServer;

/**
 * A SeaTunnel cluster of one node and its client, in one JVM that runs job after job. Job n is the
 * folder {@code job-n} that appears in the working directory.
 */
public final class ZetaNode {
  public static final String JOB_FILE = "job.conf";
  public static final String FAILURE_FILE = "failure.txt";
  private static final long POLL_MILLIS = 100;

  private ZetaNode() {}

  public static String jobFolder(int job) {
    return "job-" + job;
  }

  /** What the node prints when a job has ended, well or badly. */
  public static String endOf(int job) {
    return "Job " + job + " has ended.";
  }

  /** Takes the file for the engine's log, which would bury the node's own few lines. */
  @SuppressWarnings("JdkObsolete") // Java 8's PrintStream takes no Charset.
  public static void main(String[] args) throws IOException, InterruptedException {
    PrintStream progress = System.out;
    System.setOut(new PrintStream(args[0], "UTF-8"));
    SeaTunnelServer.main(new String[0]);
    for (int job = 0; ; job++) {
      Path folder = Paths.get(jobFolder(job));
      while (!Files.exists(folder)) {
        Thread.sleep(POLL_MILLIS);
      }
      run(folder.toRealPath());
      progress.println(endOf(job));
    }
  }

  private static void run(Path folder) throws IOException {
    forgetEarlierJobs();
    Meter.begin();
    try {
      SeaTunnelClient.main(new String[] {"-c", folder.resolve(JOB_FILE).toString()});
    } catch (RuntimeException | LinkageError e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      Files.write(folder.resolve(FAILURE_FILE), Collections.singleton(cause.toString()));
    } finally {
      Meter.end(folder);
    }
  }

  /** Leaves this job neither their garbage nor, on Linux, their peak of resident memory. */
  private static void forgetEarlierJobs() throws IOException {
    System.gc();
    Path reset = Paths.get("/proc/self/clear_refs");
    if (Files.isWritable(reset)) {
      Files.write(reset, "5".getBytes(StandardCharsets.US_ASCII));
    }
  }
}
