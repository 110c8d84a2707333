package io.doriswriter.benchmarks.report;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import io.doriswriter.benchmarks.plan.Case;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The figures of one or more runs.
 *
 * @param runs the machine of each run, by the time that it began
 */
public record Results(Map<String, String> runs, List<Series> series) {
  public static final Results NONE = new Results(Map.of(), List.of());

  /** Reads the JSON of a {@link Report}. */
  public static Results read(Path file) throws IOException {
    try {
      Results results = JSON.parseObject(Files.readString(file), Results.class);
      if (results == null || Objects.isNull(results.runs()) || Objects.isNull(results.series())) {
        throw new JSONException("it has no runs or no series");
      }
      return results;
    } catch (JSONException | CharacterCodingException e) { // Fastjson2's message quotes it whole.
      throw new IOException(file + " does not hold a benchmark's results.", e);
    }
  }

  /** A contender's newer figures for a case replace its older ones. */
  public Results merge(Results newer) {
    Map<List<String>, Series> merged = new LinkedHashMap<>();
    Stream.concat(series.stream(), newer.series.stream())
        .forEach(each -> merged.put(List.of(each.caseId(), each.contender()), each));
    Map<String, String> allRuns = new TreeMap<>(runs);
    allRuns.putAll(newer.runs);
    allRuns.keySet().retainAll(merged.values().stream().map(Series::run).toList());
    return new Results(allRuns, List.copyOf(merged.values()));
  }

  List<Series> of(Case wanted) {
    return series.stream().filter(each -> each.caseId().equals(wanted.id())).toList();
  }

  Optional<Series> of(Case wanted, String contender) {
    return of(wanted).stream().filter(each -> each.contender().equals(contender)).findFirst();
  }
}
