package io.doriswriter.benchmarks.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Where a JVM's CPU time went, from async-profiler's collapsed stacks. */
final class Profile {
  private static final int LINES = 20;
  private static final String OUR_PACKAGE = "io/doriswriter/";
  private static final Pattern NOT_THE_WRITER =
      Pattern.compile("/benchmarks/|/shaded/|\\$\\$Lambda");
  private static final Pattern JVM_THREAD =
      Pattern.compile("C\\d Compiler|GC Thread|GC task|G1 |ParGC|VM Thread");

  private final Map<String, Long> threads = new HashMap<>();
  private final Map<String, Long> own = new HashMap<>();
  private final Map<String, Long> ours = new HashMap<>();
  private long total;

  /** Each line is a thread and its frames, outermost first, joined by semicolons; then a count. */
  Profile(List<String> stacks) {
    for (String line : stacks) {
      int space = line.lastIndexOf(' ');
      long samples = Long.parseLong(line.substring(space + 1));
      List<String> frames = Arrays.asList(line.substring(0, space).split(";"));
      String thread = frames.get(0).replaceAll("^\\[| ?tid=.*", "");
      total += samples;
      threads.merge(thread.replaceAll("(?<![CG])\\d+", "N"), samples, Long::sum);
      if (!JVM_THREAD.matcher(thread).find()) {
        own.merge(frames.getLast(), samples, Long::sum);
        frames.stream()
            .filter(frame -> frame.startsWith(OUR_PACKAGE) && !NOT_THE_WRITER.matcher(frame).find())
            .distinct()
            .forEach(frame -> ours.merge(frame, samples, Long::sum));
      }
    }
  }

  @Override
  public String toString() {
    return section("Threads", threads, LINES / 2)
        + section(
            "Hottest frames, by their own time (not the JIT's or the collector's)", own, LINES)
        + section("Our frames, with what they call", ours, LINES);
  }

  private String section(String title, Map<String, Long> samples, int lines) {
    StringBuilder text = new StringBuilder("  " + title + "\n");
    samples.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(lines)
        .forEach(entry ->
            text.append(
                String.format(
                    Locale.ROOT,
                    "  %5.1f%%  %s\n",
                    100.0 * entry.getValue() / total,
                    entry.getKey().replace(OUR_PACKAGE, ""))));
    return text.toString();
  }
}
