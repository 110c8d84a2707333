package io.doriswriter.benchmarks;

import io.doriswriter.benchmarks.plan.Case;
import io.doriswriter.benchmarks.plan.Contender;
import io.doriswriter.benchmarks.plan.Host;
import io.doriswriter.benchmarks.plan.Selection;
import io.doriswriter.benchmarks.plan.Workload;
import io.doriswriter.benchmarks.report.Report;
import io.doriswriter.benchmarks.report.Results;
import io.doriswriter.benchmarks.run.Contest;
import io.doriswriter.benchmarks.run.Setup;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.process.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code benchmarks/run} runs. */
@Command(
    name = "benchmarks/run",
    description =
        "Measures our writer beside the stock ones and one that does nothing, against a sandbox"
            + " that only counts rows. See docs/performance.md. In a name, * stands for anything.",
    sortOptions = false)
public final class BenchmarkCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SUITE",
      description = {
        "targets (the default): records, mysql, seatunnel, encoders, latency, backends, link, small.",
        "wide: wide-datax, wide-seatunnel, wide-sdk.",
        "wide-encoders."
      })
  private List<String> suites = new ArrayList<>();

  @Option(names = "--case", split = ",", paramLabel = "NAME", description = "Only these cases.")
  private List<String> cases = new ArrayList<>();

  @Option(
      names = "--contender",
      split = ",",
      paramLabel = "NAME",
      description = "Only these contenders. '*' adds those that no target needs.")
  private List<String> contenders = new ArrayList<>();

  @Option(names = "--list", description = "Show the cases and contenders, and run nothing.")
  private boolean list;

  @Option(names = "--repeats", description = "Turns for each contender: 5, or 1 with --profile.")
  private @Nullable Integer repeats;

  @Option(names = "--scale", description = "Multiply the rows of all but the 1,000-row cases.")
  private double scale = 1;

  @Option(names = "--rows", description = "Set the rows of all but the 1,000-row cases.")
  private @Nullable Long rows;

  @Option(
      names = "--jvm",
      paramLabel = "OPTION",
      description = "An option for every JVM that is measured, such as --jvm=-Xmx2g.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--deadline", paramLabel = "SECONDS", description = "For one job: 180.")
  private long deadline = Setup.USUAL_DEADLINE.toSeconds();

  @Option(
      names = "--profile",
      description = "Profile our writer, or the named contenders, and save no figures.")
  private boolean profile;

  @Option(
      names = "--merge",
      paramLabel = "JSON",
      description = "Start from earlier results; newer ones replace them. Runs only named suites.")
  private List<Path> earlier = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "JSON",
      description =
          "Where results go, with .md and .svg beside them: benchmarks/target/results-TIME.json.")
  private @Nullable Path out;

  @Option(names = "--no-build", description = "Skip the Maven build.")
  boolean noBuild; // The script reads it.

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Spec private CommandSpec command = CommandSpec.create();

  private final String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  private final Path target = Path.of(System.getProperty("benchmarks.target", "target"));

  public static void main(String[] args) {
    System.exit(new CommandLine(new BenchmarkCommand()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    List<Case> chosen;
    Results results = Results.NONE;
    try {
      chosen = choose();
      for (Path file : earlier) {
        require(Files.isRegularFile(file), "There is no file " + file + ".");
        results = results.merge(Results.read(file));
      }
      if (!list && !onlyMerges()) {
        checkMachine(chosen);
      }
      if (!list && !profile) {
        checkOut();
      }
    } catch (IllegalArgumentException | IOException e) {
      command.commandLine().getErr().println(e.getMessage());
      return CommandLine.ExitCode.USAGE;
    }
    if (list) {
      chosen.stream()
          .filter(each -> !names(each.contenders()).isEmpty())
          .forEach(BenchmarkCommand::describe);
      return 0;
    }
    if (onlyMerges()) {
      finish(new Report(chosen, results));
      return 0;
    }
    return measure(chosen, results);
  }

  private boolean onlyMerges() {
    return suites.isEmpty() && !earlier.isEmpty();
  }

  private List<Case> choose() {
    require(
        scale > 0 && deadline > 0 && (rows == null || rows > 0) && (repeats == null || repeats > 0),
        "--repeats, --scale, --rows and --deadline must be above 0.");
    require(rows == null || scale == 1, "Give --rows or --scale, not both.");
    boolean all = list || onlyMerges();
    List<Case> chosen =
        new Selection(suites.isEmpty() && !all ? List.of("targets") : suites, cases, contenders)
            .resolve(load -> load.withRows(rows == null ? (long) (load.rows() * scale) : rows));
    return profile && contenders.isEmpty()
        ? chosen.stream().map(each -> each.only(Contender.Writer.OURS)).toList()
        : chosen;
  }

  private static void checkMachine(List<Case> chosen) throws IOException {
    Jdk.java8();
    for (Case each : chosen) {
      if (each.host() == Host.DATAX) {
        Path datax =
            DataX.installation()
                .orElseThrow(() ->
                    new IllegalArgumentException(
                        "The DataX cases need DATAX_HOME: see docs/testing.md."));
        if (each.contenders().stream().anyMatch(contender -> contender.writer().isStock())) {
          DataX.stockWriter(datax);
        }
      }
      require(
          !each.workload().is(Workload.Trait.FROM_MYSQL) || MariaDb.isInstalled(),
          "The mysql suite needs MariaDB: see docs/testing.md.");
    }
  }

  /** Found later, a fault here would cost the figures. */
  private void checkOut() {
    Path file = json().toAbsolutePath();
    require(!Files.isDirectory(file), file + " is a folder. --out takes a file, such as all.json.");
    Path nearest = file;
    while (!Files.exists(nearest)) {
      nearest = Objects.requireNonNull(nearest.getParent());
    }
    require(
        Files.isWritable(nearest) && (nearest.equals(file) || Files.isDirectory(nearest)),
        "Cannot write " + file + ", because of " + nearest + ".");
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }

  private static void describe(Case each) {
    System.out.printf(
        "%-15s %-18s %10s  %s%s%n",
        each.suite(),
        each.name(),
        each.host() == Host.JMH ? "" : "%,d".formatted(each.workload().rows()),
        names(each.contenders()),
        names(each.extras()).isEmpty() ? "" : " [" + names(each.extras()) + "]");
  }

  /** Of those that can run the case. */
  private static String names(List<Contender> some) {
    return some.stream()
        .filter(each -> each.cannot() == null)
        .map(Contender::name)
        .collect(Collectors.joining(" "));
  }

  private int measure(List<Case> chosen, Results before)
      throws IOException, InterruptedException, SQLException {
    Setup setup =
        new Setup(
            jvmOptions, Duration.ofSeconds(deadline), profile ? target.resolve("profiles") : null);
    Map<String, String> run = Map.of(now, machine());
    Results results = before;
    try (Contest contest = new Contest(setup, repeats == null ? (profile ? 1 : 5) : repeats, now)) {
      for (Case each : chosen) {
        results = results.merge(new Results(run, contest.run(each)));
        if (!profile) { // So that a run which is cut short leaves its finished cases.
          new Report(Selection.everything(), results).write(json());
        }
      }
      if (!profile) {
        finish(new Report(Selection.everything(), results));
      }
      return contest.hasFailed() ? 1 : 0;
    }
  }

  private void finish(Report report) throws IOException {
    report.write(json());
    System.out.printf("%n%s%nWrote %s, and .md and .svg beside it.%n", report.markdown(), json());
  }

  private Path json() {
    return out == null ? target.resolve("results-" + now.replace(":", "") + ".json") : out;
  }

  private String machine() {
    return "%d cores, %s %s, Java %s, DataX on %s%s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.version().feature(),
            Jdk.java8().isPresent() ? "Java 8" : "the same",
            jvmOptions.isEmpty() ? "" : ", " + String.join(" ", jvmOptions));
  }
}
