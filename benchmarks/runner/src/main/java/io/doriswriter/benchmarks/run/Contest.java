package io.doriswriter.benchmarks.run;

import io.doriswriter.benchmarks.plan.Case;
import io.doriswriter.benchmarks.plan.Contender;
import io.doriswriter.benchmarks.plan.Host;
import io.doriswriter.benchmarks.plan.Metric;
import io.doriswriter.benchmarks.plan.Workload;
import io.doriswriter.benchmarks.plugins.Meter;
import io.doriswriter.benchmarks.report.Series;
import io.doriswriter.harness.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs cases one after another. Those of one suite share their servers. */
public final class Contest implements AutoCloseable {
  private final Setup setup;
  private final int repeats;
  private final String run;
  private @Nullable Case previous;
  private @Nullable Timer timer;
  private boolean failed;

  /** {@code run} names this run in its results. */
  public Contest(Setup setup, int repeats, String run) {
    this.setup = setup;
    this.repeats = repeats;
    this.run = run;
  }

  /** Whether any contender has failed that is not a stock writer. */
  public boolean hasFailed() {
    return failed;
  }

  /** A contender that fails has no figures, and no further turns. */
  public List<Series> run(Case next) throws IOException, InterruptedException, SQLException {
    if (previous == null && next.host() != Host.JMH) {
      warmUpSandbox();
    }
    if (timer == null
        || previous == null
        || previous.host() != next.host()
        || !previous.suite().equals(next.suite())) {
      close();
      timer = Timer.of(next.host(), setup);
    }
    previous = next;

    Map<Contender, Series> results = new LinkedHashMap<>();
    for (Contender contender : next.contenders()) {
      Series empty = Series.empty(next, contender, run);
      String cannot = contender.cannot();
      results.put(contender, cannot == null ? empty : empty.withProblem("cannot: " + cannot));
    }
    // Taking turns, in a changing order, spreads any drift in the machine's speed over all.
    List<Contender> order = new ArrayList<>(next.contenders());
    for (int round = 1; round <= repeats; round++) {
      for (Contender contender : order) {
        Series soFar = results.get(contender);
        if (soFar != null && soFar.problem() == null) {
          System.out.printf("%s %d/%d %s: ", next.id(), round, repeats, contender.name());
          results.put(contender, turn(timer, next, contender, soFar));
        }
      }
      Collections.rotate(order, -1);
    }
    return List.copyOf(results.values());
  }

  /** Else the first contender would wait for this JVM to load and compile the sandbox. */
  private void warmUpSandbox() throws IOException, InterruptedException, SQLException {
    try (Timer sdk = Timer.of(Host.SDK, new Setup(List.of(), Setup.USUAL_DEADLINE, null));
        Scratch folder = new Scratch("warm-up")) {
      sdk.measure(Workload.WARM_UP, new Contender(Contender.Writer.OURS), folder);
    }
  }

  private Series turn(Timer host, Case at, Contender contender, Series soFar)
      throws IOException, InterruptedException, SQLException {
    try (Scratch folder = new Scratch("benchmark")) {
      Map<Metric, Double> figures = host.measure(at.workload(), contender, folder);
      Metric shown = figures.containsKey(at.headline()) ? at.headline() : Metric.WALL;
      System.out.println(shown.show(figures.getOrDefault(shown, Double.NaN)) + " " + shown.title);
      if (setup.profiles() != null) {
        String name = at.suite() + "-" + at.name() + "-" + contender.name() + ".html";
        showProfile(folder.root(), Files.createDirectories(setup.profiles()).resolve(name));
      }
      return soFar.plus(figures);
    } catch (IllegalStateException e) {
      String message = String.valueOf(e.getMessage());
      System.out.println("failed: " + message);
      failed |= !contender.writer().isStock();
      return soFar.withProblem("failed: " + inBrief(message));
    }
  }

  /** For a published table, where the path of a log means nothing. */
  private static String inBrief(String failure) {
    return failure.contains("OutOfMemoryError")
        ? "it ran out of memory"
        : failure.split("\n|\\.? (See|The end of) /", -1)[0];
  }

  private static void showProfile(Path folder, Path flameGraph) throws IOException {
    System.out.print(new Profile(Files.readAllLines(folder.resolve(Meter.STACKS_FILE))));
    Files.copy(
        folder.resolve(Meter.FLAME_GRAPH_FILE), flameGraph, StandardCopyOption.REPLACE_EXISTING);
    System.out.println("  Flame graph: " + flameGraph);
  }

  @Override
  public void close() throws IOException {
    if (timer != null) {
      timer.close();
      timer = null;
    }
  }
}
