package io.doriswriter.sandbox;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code doris-writer sandbox}: serves until the process is stopped. */
@Command(
    name = "sandbox",
    description =
        "Runs a stand-in for Doris on 127.0.0.1, with the user root and an empty password.",
    showDefaultValues = true,
    sortOptions = false,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"1:It cannot listen on a port.", "2:A wrong option."})
public final class SandboxCommand implements Callable<Integer> {
  private static final Pattern DELAY = Pattern.compile("(\\d{1,9})(ms|s|)");
  private static final Pattern RATE = Pattern.compile("(?i)(\\d{1,9})([kmg]?)b?");

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "The frontend's HTTP port; 0 picks a free one.")
  int httpPort = 8030;

  @Option(
      names = "--query-port",
      paramLabel = "PORT",
      description = "The MySQL port; 0 picks a free one.")
  int queryPort = 9030;

  @Option(
      names = "--backends",
      paramLabel = "COUNT",
      description = "How many backends, each on a free port.")
  int backends = 3;

  @Option(
      names = "--doris-version",
      paramLabel = "VERSION",
      description = "The release to imitate: 2.0, 2.1 or 4.1.")
  String dorisVersion = "4";

  @Option(names = "--drain", description = "Count rows and discard them, for benchmarks.")
  boolean drain;

  @Option(
      names = "--commit-delay",
      paramLabel = "TIME",
      description = "How long each commit takes, such as 100ms or 2s.")
  String commitDelay = "0ms";

  @Option(
      names = "--bandwidth",
      paramLabel = "BYTES",
      description = "Bytes per second for each backend, such as 500000 or 100m; 0 is unlimited.")
  String bandwidth = "0";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Spec @Nullable CommandSpec spec;

  public static void main(String[] args) {
    System.exit(new CommandLine(new SandboxCommand()).execute(args));
  }

  @Override
  public Integer call() {
    CommandLine console = requireNonNull(spec).commandLine();
    try (Sandbox sandbox = configure().start()) {
      console
          .getOut()
          .printf(
              "Doris sandbox ready: http=%s query=127.0.0.1:%d backends=%s%n",
              sandbox.httpAddress(),
              sandbox.queryPort(),
              String.join(",", sandbox.backendAddresses()))
          .flush();
      new CountDownLatch(1).await();
    } catch (UncheckedIOException | IllegalArgumentException e) {
      console.getErr().printf("error: %s%n", e.getMessage()).flush();
      return e instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    return ExitCode.OK;
  }

  private Sandbox.Builder configure() {
    Matcher delay = DELAY.matcher(commitDelay);
    if (!delay.matches()) {
      throw new IllegalArgumentException(
          "--commit-delay takes a time such as 100ms or 2s, not " + commitDelay);
    }
    Matcher rate = RATE.matcher(bandwidth);
    if (!rate.matches()) {
      throw new IllegalArgumentException(
          "--bandwidth takes bytes per second such as 500000 or 100m, not " + bandwidth);
    }
    DorisVersion version =
        switch (dorisVersion) {
          case "2.0" -> DorisVersion.V2_0;
          case "2.1" -> DorisVersion.V2_1;
          case "4", "4.1" -> DorisVersion.V4;
          default ->
              throw new IllegalArgumentException(
                  "--doris-version takes 2.0, 2.1 or 4.1, not " + dorisVersion);
        };
    int unit = List.of("", "k", "m", "g").indexOf(rate.group(2).toLowerCase(Locale.ROOT));
    Sandbox.Builder builder =
        Sandbox.builder()
            .version(version)
            .httpPort(httpPort)
            .queryPort(queryPort)
            .backends(backends)
            .commitDelay(
                Duration.ofMillis(
                    Long.parseLong(delay.group(1)) * (delay.group(2).equals("s") ? 1000 : 1)))
            .bandwidth(Long.parseLong(rate.group(1)) << (10 * unit));
    return drain ? builder.drain() : builder;
  }
}
