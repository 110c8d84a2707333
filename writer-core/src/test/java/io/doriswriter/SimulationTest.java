package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sim.SimulatedDoris;
import io.doriswriter.sim.VirtualTime;
import io.doriswriter.sim.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the real writer against random fault schedules, in virtual time. Each ends with exactly the
 * expected table, or with a failure whose counts are true. {@code -Dschedules=N} runs more.
 */
class SimulationTest {
  private static final int SCHEDULES = Integer.getInteger("schedules", 1000);
  private static final long FIRST_SEED = Long.getLong("seed", 1);

  private enum Ending {
    LOADED,
    FAILED,
    FAILED_WITH_UNKNOWN_ROWS
  }

  @Test
  void everyScheduleEndsWithTheExactTableOrATrueCount() {
    Map<Ending, Long> endings =
        LongStream.range(FIRST_SEED, FIRST_SEED + SCHEDULES)
            .mapToObj(seed -> run(seed, Wire.Bug.NONE))
            .collect(Collectors.groupingBy(ending -> ending, TreeMap::new, Collectors.counting()));

    System.out.println(SCHEDULES + " schedules: " + endings);
    assertThat(endings).containsOnlyKeys(Ending.values());
    assertThat(endings.get(Ending.LOADED)).isGreaterThan(SCHEDULES / 2);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void catchesAPlantedBug(Wire.Bug bug) {
    String symptom =
        switch (bug) {
          case NEW_LABEL_ON_RETRY, TRUSTS_A_FORGOTTEN_LABEL, OMITS_GROUP_COMMIT_HEADER ->
              "no row twice";
          case REORDERED_COMMITS -> "in the order written";
          default -> "every row";
        };
    long caught =
        LongStream.range(0, 1000).filter(seed -> complaint(seed, bug).contains(symptom)).count();

    System.out.println(bug + " is caught by " + caught + " of 1000 schedules");
    assertThat(caught).isPositive();
  }

  private static String complaint(long seed, Wire.Bug bug) {
    try {
      return run(seed, bug).name();
    } catch (AssertionError e) {
      return e.getMessage();
    }
  }

  private static Ending run(long seed, Wire.Bug bug) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    VirtualTime time = new VirtualTime(random);
    SimulatedDoris doris = new SimulatedDoris(random, time);
    String model = List.of("DUP_KEYS", "UNIQUE_KEYS", "AGG_KEYS", "").get(random.nextInt(4));
    boolean skips = random.nextInt(3) == 0;
    TableWriter writer = open(random, model, skips, new Wire(doris, bug), time);

    List<Integer> good = new ArrayList<>();
    LoadSummary summary;
    boolean failed = false;
    int rowCount = 1 + random.nextInt(80);
    try {
      RowWriter rows = writer.newRowWriter();
      for (int id = 0; id < rowCount; id++) {
        boolean bad = random.nextInt(skips ? 20 : 1000) == 0;
        if (!bad) {
          good.add(id);
        }
        rows.put(id).put(random.nextInt(5)).put(bad ? 1 : 0).add();
        time.pass(Duration.ofMillis(random.nextInt(10) == 0 ? random.nextInt(3000) : 0));
      }
      summary = writer.flush();
      assertThat(doris.allVisible()).as("seed %d: success means visible", seed).isTrue();
    } catch (LoadFailedException e) {
      assertThat(e).as("seed %d: no crash", seed).hasNoCause();
      summary = e.summary();
      failed = true;
    }
    writer.abort();
    time.runAll(); // Whatever Doris was still going to do.

    // Any table is a function of its commits: of their set if duplicate, else of their sequence.
    // On a unique table, a batch that commits twice in succession has the effect of one commit.
    List<Integer> stored = doris.committedRows(model.equals("UNIQUE_KEYS"));
    assertThat(stored).as("seed %d: no row twice", seed).doesNotHaveDuplicates();
    if (!failed) {
      assertThat(stored).as("seed %d: every row", seed).containsExactlyInAnyOrderElementsOf(good);
    }
    if (!model.equals("DUP_KEYS")) {
      assertThat(stored)
          .as("seed %d: in the order written, with no gap", seed)
          .isEqualTo(good.subList(0, stored.size()));
    }
    assertThat((long) stored.size())
        .as("seed %d: a true count", seed)
        .isBetween(summary.loadedRows(), summary.loadedRows() + summary.unknownRows());
    if (!failed && summary.unknownRows() == 0) {
      assertThat(summary.filteredRows())
          .as("seed %d: bad rows counted", seed)
          .isEqualTo(rowCount - good.size());
    }
    return !failed
        ? Ending.LOADED
        : summary.unknownRows() == 0 ? Ending.FAILED : Ending.FAILED_WITH_UNKNOWN_ROWS;
  }

  private static TableWriter open(
      Random random, String model, boolean skips, Wire wire, VirtualTime time) {
    Settings settings =
        Simulated.settings()
            .set(Options.MAX_BATCH_ROWS, 1L + random.nextInt(12))
            .set(Options.FLUSH_INTERVAL, Duration.ofSeconds(1))
            .set(Options.MAX_IN_FLIGHT, 1 + random.nextInt(6))
            .set(Options.MAX_RETRIES, List.of(0, 2, 12, 12, 12, 12, 40).get(random.nextInt(7)))
            .set(Options.BAD_ROWS, skips ? BadRows.SKIP : BadRows.FAIL)
            .build();
    return Simulated.writer(settings, model, null, wire, time);
  }
}
