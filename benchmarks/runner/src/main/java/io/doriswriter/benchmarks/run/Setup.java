package io.doriswriter.benchmarks.run;

import io.doriswriter.benchmarks.plugins.Meter;
import io.doriswriter.harness.Checkout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all jobs of a run share.
 *
 * @param jvmOptions the user's, for every JVM that is measured
 * @param deadline of one job
 * @param profiles where profiles go; null if none are wanted
 */
public record Setup(List<String> jvmOptions, Duration deadline, @Nullable Path profiles) {
  public static final Duration USUAL_DEADLINE = Duration.ofMinutes(3);

  /** The plugins for both hosts, which is also the meter's Java agent. */
  static final Path PLUGINS = Checkout.getCodeLocation(Meter.class);

  /** A writer that runs out of memory may otherwise hang. */
  List<String> allJvmOptions() {
    List<String> all =
        new ArrayList<>(
            List.of("-Xmx1g", "-XX:+ExitOnOutOfMemoryError", "-XX:-HeapDumpOnOutOfMemoryError"));
    if (profiles != null) {
      all.add("-D" + Meter.PROFILE + "=true");
      all.add("-XX:+UnlockDiagnosticVMOptions");
      all.add("-XX:+DebugNonSafepoints");
    }
    all.addAll(jvmOptions);
    return all;
  }

  /** For a JVM that lives for one job, whose marks are to go to {@code folder}. */
  List<String> meteredJvmOptions(Path folder) {
    List<String> all = allJvmOptions();
    all.add("-javaagent:" + PLUGINS + "=" + folder);
    return all;
  }
}
