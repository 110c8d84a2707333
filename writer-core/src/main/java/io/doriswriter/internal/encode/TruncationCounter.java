package io.doriswriter.internal.encode;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts, for each field, the values that were accepted with a truncation. Thread-safe. */
public final class TruncationCounter {
  private final Map<String, LongAdder> byName = new ConcurrentHashMap<>();
  private final LongAdder[] byIndex;

  public TruncationCounter(List<String> fieldNames) {
    this.byIndex = fieldNames.stream().map(this::getAdder).toArray(LongAdder[]::new);
  }

  private LongAdder getAdder(String fieldName) {
    return byName.computeIfAbsent(fieldName, name -> new LongAdder());
  }

  void increment(int index) {
    byIndex[index].increment();
  }

  /** Adds the counts of {@code other} by field name, also for fields that this one lacks. */
  public void addAll(TruncationCounter other) {
    other.getCounts().forEach((name, count) -> getAdder(name).add(count));
  }

  /** Returns the counts that are not zero, by field name. */
  public Map<String, Long> getCounts() {
    Map<String, Long> counts = new TreeMap<>();
    byName.forEach((name, adder) -> counts.put(name, adder.sum()));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }
}
