package io.doriswriter.benchmarks.report;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONWriter;
import io.doriswriter.benchmarks.plan.Case;
import io.doriswriter.benchmarks.plan.Host;
import io.doriswriter.benchmarks.plan.Metric;
import io.doriswriter.benchmarks.plan.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What the results say about the given cases: as Markdown, JSON and a chart. */
public record Report(List<Case> cases, Results results) {
  public Report {
    cases = cases.stream().filter(each -> !results.of(each).isEmpty()).toList();
  }

  /** Writes {@code name.json}, and beside it {@code name.md} and {@code name.svg}. */
  public void write(Path json) throws IOException {
    Files.createDirectories(json.toAbsolutePath().getParent());
    String name = json.getFileName().toString().replaceFirst("\\.json$", "");
    Files.writeString(json, json());
    Files.writeString(json.resolveSibling(name + ".md"), markdown());
    Files.writeString(json.resolveSibling(name + ".svg"), new Chart(cases, results).svg());
  }

  private String json() {
    List<Series> series = cases.stream().flatMap(each -> results.of(each).stream()).toList();
    return "{\"runs\": %s,\n\"series\": %s,\n\"targets\": %s}\n"
        .formatted(JSON.toJSONString(results.runs()), oneALine(series), oneALine(verdicts()));
  }

  private static String oneALine(List<?> items) {
    return items.stream()
        .map(item -> JSON.toJSONString(item, JSONWriter.Feature.WriteEnumsUsingName))
        .collect(Collectors.joining(",\n", "[\n", "\n]"));
  }

  List<Verdict> verdicts() {
    return cases.stream()
        .flatMap(each ->
            each.targets().stream().flatMap(target -> Verdict.of(each, target, results).stream()))
        .toList();
  }

  public String markdown() {
    StringBuilder text = new StringBuilder("Medians, with the least and the greatest.\n\n");
    results.runs().forEach((time, machine) -> text.append("- " + time + ": " + machine + "\n"));
    cases.stream()
        .collect(Collectors.groupingBy(Case::suite, LinkedHashMap::new, Collectors.toList()))
        .forEach((suite, its) -> text.append("\n## " + suite + "\n\n" + figures(its)));
    return verdicts().isEmpty() ? text.toString() : text + "\n## Targets\n\n" + targets();
  }

  private Table figures(List<Case> suite) {
    List<Series> all = suite.stream().flatMap(each -> results.of(each).stream()).toList();
    List<Metric> metrics =
        Arrays.stream(Metric.values())
            .filter(metric -> all.stream().anyMatch(each -> each.figures().containsKey(metric)))
            .toList();
    List<String> headings = new ArrayList<>(List.of("case", "rows", "contender", "runs"));
    metrics.forEach(metric -> headings.add(metric.title));
    headings.add("");
    Table table = new Table(headings);
    for (Case each : suite) {
      for (Series series : results.of(each)) {
        List<String> cells = new ArrayList<>();
        cells.add(each.name());
        cells.add(each.host() == Host.JMH ? "" : String.format(Locale.ROOT, "%,d", series.rows()));
        cells.add(series.contender());
        cells.add(
            Integer.toString(
                series.figures().values().stream()
                    .mapToInt(s -> s.values().size())
                    .max()
                    .orElse(0)));
        for (Metric metric : metrics) {
          Samples samples = series.figures().get(metric);
          cells.add(samples == null ? "" : samples.show(metric));
        }
        cells.add(series.problem() == null ? "" : series.problem());
        table.add(cells);
      }
    }
    return table;
  }

  private Table targets() {
    Table table = new Table(List.of("case", "target", "measured", "", ""));
    for (Case each : cases) {
      for (Target target : each.targets()) {
        Verdict.of(each, target, results)
            .ifPresent(verdict ->
                table.add(
                    List.of(
                        verdict.caseId(),
                        verdict.target(),
                        verdict.score() == null ? "" : target.show(verdict.score()),
                        verdict.outcome(),
                        verdict.note())));
      }
    }
    return table;
  }
}
