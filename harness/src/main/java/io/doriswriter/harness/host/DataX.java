package io.doriswriter.harness.host;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONPath;
import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.harness.process.Programs;
import io.doriswriter.harness.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs jobs through the {@code datax.py} or {@code datax.sh} of {@code DATAX_HOME}. Each runs in a
 * new home of links, so nothing in the installation changes.
 */
public record DataX(Plugin plugin, Jdk jdk, Launcher launcher) {
  /** The script that starts a job. */
  public enum Launcher {
    PYTHON,
    SHELL
  }

  private static final Duration DEADLINE = Duration.ofMinutes(10);
  private static final String DORIS_WRITER = "plugin/writer/doriswriter";

  // DataX looks for the end of a job every 10 s by default, which would round every run up.
  private static final int POLL_MILLIS = 50;
  private static final int REPORT_MILLIS = 1_000;

  public DataX(Plugin plugin) {
    this(plugin, Jdk.current());
  }

  public DataX(Plugin plugin, Jdk jdk) {
    this(plugin, jdk, Launcher.PYTHON);
  }

  /** Whether the installation has {@code datax.sh}, and so also runs every {@code content} pair. */
  public static boolean hasShellLauncher() {
    return Files.exists(requireInstallation().resolve("bin/datax.sh"));
  }

  public static Optional<Path> installation() {
    return Programs.home("DATAX_HOME", "bin/datax.py");
  }

  /**
   * The stock writer's folder, which {@code doris-writer install} moves to its backup.
   *
   * @throws IllegalArgumentException if it is in neither place
   */
  public static Path stockWriter(Path installation) throws IOException {
    for (Path root : List.of(installation, installation.resolve("doris-writer-backup"))) {
      Path description = root.resolve(DORIS_WRITER).resolve("plugin.json");
      if (Files.exists(description) && !Files.readString(description).contains("io.doriswriter.")) {
        return root.resolve(DORIS_WRITER);
      }
    }
    throw new IllegalArgumentException(
        "The DataX in %s has no stock writer in %s.".formatted(installation, DORIS_WRITER));
  }

  public Outcome run(DataXJob job) throws IOException, InterruptedException {
    return run(job, log -> {});
  }

  /** Hands {@code watcher} the job's log every second. */
  public Outcome run(DataXJob job, Consumer<Path> watcher)
      throws IOException, InterruptedException {
    try (Scratch home = new Scratch("datax")) {
      install(home);
      ProcessBuilder command =
          command(home, home.write("job.json", job.text()), "-p", properties(job.variables()));
      return Child.run("datax", command, DEADLINE, watcher);
    }
  }

  /** Links the engine, the Doris writer and further {@code parts} of the installation. */
  public void link(Scratch home, String... parts) throws IOException {
    Path installation = requireInstallation();
    for (String part : Stream.concat(Stream.of("lib"), Stream.of(parts)).toList()) {
      home.link(part, installation.resolve(part));
    }
    // Copies, because the launchers follow a link back to the installation to find their home.
    for (String script : List.of("bin/datax.py", "bin/datax.sh")) {
      if (Files.exists(installation.resolve(script))) {
        home.write(script, Files.readString(installation.resolve(script)));
      }
    }
    home.link(
        DORIS_WRITER,
        plugin == Plugin.OURS
            ? Checkout.distribution().resolve("datax").resolve(DORIS_WRITER)
            : stockWriter(installation));
  }

  /** Calls the launcher in {@code home}. {@code option} is {@code -p} or {@code --jvm}. */
  public ProcessBuilder command(Scratch home, Path job, String option, List<String> words)
      throws IOException {
    List<String> arguments = new ArrayList<>(getLauncherCommand());
    // Before December 2026, datax.py pastes the words into a shell command.
    boolean usesShell =
        Files.readString(home.root().resolve("bin/datax.py")).contains("shell=True");
    arguments.add(option);
    arguments.add(
        words.stream()
            .map(word -> usesShell ? "'" + word.replace("'", "'\\''") + "'" : word)
            .collect(Collectors.joining(" ")));
    if (!usesShell && Files.exists(jdk.home().resolve("lib/modules"))) {
      // From Java 17, the JDBC readers' driver loader fails without it.
      arguments.add("--jvm=--add-opens=java.base/java.net=ALL-UNNAMED");
    }
    arguments.add(job.toString());
    ProcessBuilder command = new ProcessBuilder(arguments).directory(home.root().toFile());
    command.environment().put("JAVA_HOME", jdk.home().toString());
    command
        .environment()
        .put("PATH", jdk.java().getParent() + File.pathSeparator + System.getenv("PATH"));
    return command;
  }

  private List<String> getLauncherCommand() {
    if (launcher == Launcher.SHELL) {
      return List.of("sh", "bin/datax.sh");
    }
    Path python =
        Programs.find("python3")
            .or(() -> Programs.find("python"))
            .orElseThrow(() -> new IllegalStateException("datax.py needs Python"));
    return List.of(python.toString(), "bin/datax.py");
  }

  private static Path requireInstallation() {
    return installation().orElseThrow(() -> new IllegalStateException("DATAX_HOME is not set"));
  }

  private void install(Scratch home) throws IOException {
    link(home, "conf/logback.xml", "plugin/reader");

    Object core =
        JSON.parseObject(Files.readString(requireInstallation().resolve("conf/core.json")));
    JSONPath.set(core, "$.core.container.job.sleepInterval", POLL_MILLIS);
    JSONPath.set(core, "$.core.container.job.reportInterval", REPORT_MILLIS);
    JSONPath.set(core, "$.core.container.taskGroup.reportInterval", REPORT_MILLIS);
    home.write("conf/core.json", JSON.toJSONString(core));
  }

  private static List<String> properties(Map<String, String> variables) {
    return variables.entrySet().stream()
        .map(entry -> "-D" + entry.getKey() + "=" + entry.getValue())
        .toList();
  }
}
