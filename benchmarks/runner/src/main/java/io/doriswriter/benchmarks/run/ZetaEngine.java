package io.doriswriter.benchmarks.run;

import io.doriswriter.benchmarks.plugins.ZetaNode;
import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelHome;
import io.doriswriter.harness.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A running {@link ZetaNode} in a home of its own. */
final class ZetaEngine implements AutoCloseable {
  private final Setup setup;
  private final SeaTunnelHome home;
  private final Path log;
  private final Child node;
  private int jobs;

  ZetaEngine(Plugin plugin, Setup setup) throws IOException {
    this.setup = setup;
    home =
        new SeaTunnelHome(
            new SeaTunnel(plugin)
                .withFullJit()
                .withJvmOptions(setup.allJvmOptions().toArray(String[]::new)),
            1);
    Files.createSymbolicLink(home.root().resolve("lib/benchmark-plugins.jar"), Setup.PLUGINS);

    log = Files.createTempFile(Files.createDirectories(Checkout.logs()), "zeta-jobs-", ".log");
    ProcessBuilder server = home.server(0);
    List<String> command = server.command();
    command.replaceAll(word -> word.endsWith(".SeaTunnelServer") ? ZetaNode.class.getName() : word);
    command.add(log.toString());
    node = new Child("zeta", server);
  }

  /**
   * Runs the job file in {@code folder}, and returns the log of all jobs so far.
   *
   * @throws IllegalStateException if the job fails, or the engine does
   */
  Path run(Path folder) throws IOException, InterruptedException {
    int job = jobs++;
    Files.createSymbolicLink(home.root().resolve(ZetaNode.jobFolder(job)), folder);
    try {
      node.awaitOutput(ZetaNode.endOf(job), setup.deadline());
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "the engine died, or the job passed its deadline. See " + log + "\n" + e.getMessage(), e);
    }
    Path failure = folder.resolve(ZetaNode.FAILURE_FILE);
    if (Files.exists(failure)) {
      throw new IllegalStateException(
          Files.readString(failure).lines().findFirst().orElse("") + " See " + log);
    }
    return log;
  }

  @Override
  public void close() throws IOException {
    node.close();
    home.close();
  }
}
