package io.doriswriter.benchmarks.report;

import io.doriswriter.benchmarks.plan.Case;
import io.doriswriter.benchmarks.plan.Contender;
import io.doriswriter.benchmarks.plan.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One contender's figures in one case.
 *
 * @param run when the run that measured them began
 * @param problem why there are none
 */
public record Series(
    String caseId,
    String contender,
    long rows,
    String run,
    @Nullable String problem,
    Map<Metric, Samples> figures) {

  public static Series empty(Case in, Contender contender, String run) {
    return new Series(in.id(), contender.name(), in.workload().rows(), run, null, Map.of());
  }

  public Series plus(Map<Metric, Double> measured) {
    Map<Metric, Samples> all = new TreeMap<>(figures);
    measured.forEach((metric, value) -> {
      Samples earlier = figures.get(metric);
      List<Double> values = new ArrayList<>(earlier == null ? List.of() : earlier.values());
      values.add(value);
      all.put(metric, Samples.of(values));
    });
    return new Series(caseId, contender, rows, run, problem, all);
  }

  public Series withProblem(String text) {
    return new Series(caseId, contender, rows, run, text, Map.of());
  }
}
