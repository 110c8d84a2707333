package io.doriswriter.internal.load;

import io.doriswriter.LoadSummary;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.plan.LoadPlan;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The counts of one batch, or of many added up. Immutable. */
public final class Totals implements LoadSummary {
  private static final long serialVersionUID = 1L;

  public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0);
  static final Totals ONE_RETRY = new Totals(0, 0, 0, 0, 0, 0, 1);

  private final long loadedRows;
  private final long filteredRows;
  private final long unselectedRows;
  private final long unknownRows;
  private final long loads;
  private final long bytes;
  private final long retries;
  private final TreeMap<String, Long> truncatedValueCounts = new TreeMap<>();

  private Totals(
      long loadedRows,
      long filteredRows,
      long unselectedRows,
      long unknownRows,
      long loads,
      long bytes,
      long retries) {
    this.loadedRows = loadedRows;
    this.filteredRows = filteredRows;
    this.unselectedRows = unselectedRows;
    this.unknownRows = unknownRows;
    this.loads = loads;
    this.bytes = bytes;
    this.retries = retries;
  }

  public static Totals committed(long loadedRows, long unselectedRows, long bytes) {
    return new Totals(loadedRows, 0, unselectedRows, 0, 1, bytes, 0);
  }

  static Totals filtered(long rows) {
    return new Totals(0, rows, 0, 0, 0, 0, 0);
  }

  static Totals ofTruncatedValues(LoadPlan plan) {
    Totals totals = filtered(0);
    totals.truncatedValueCounts.putAll(plan.getTruncationCounter().getCounts());
    return totals;
  }

  /** A payload's rows have not been counted, and so count as one. */
  static Totals unknown(Cargo batch) {
    return unknown(Math.max(1, batch.rowCount()));
  }

  private static Totals unknown(long rows) {
    return new Totals(0, 0, 0, rows, 0, 0, 0);
  }

  /** What is left of a summary when its loads went into a staging table and no further. */
  public static Totals withoutLoads(LoadSummary staged) {
    return new Totals(0, staged.filteredRows(), staged.unselectedRows(), 0, 0, 0, staged.retries());
  }

  /** The same, when its rows may or may not have gone further. */
  public static Totals inDoubt(LoadSummary staged) {
    return unknown(staged.loadedRows() + staged.unknownRows()).plus(withoutLoads(staged));
  }

  Totals plus(Totals other) {
    Totals sum =
        new Totals(
            loadedRows + other.loadedRows,
            filteredRows + other.filteredRows,
            unselectedRows + other.unselectedRows,
            unknownRows + other.unknownRows,
            loads + other.loads,
            bytes + other.bytes,
            retries + other.retries);
    sum.truncatedValueCounts.putAll(truncatedValueCounts);
    other.truncatedValueCounts.forEach(
        (column, count) -> sum.truncatedValueCounts.merge(column, count, Long::sum));
    return sum;
  }

  @Override
  public long loadedRows() {
    return loadedRows;
  }

  @Override
  public long filteredRows() {
    return filteredRows;
  }

  @Override
  public long unselectedRows() {
    return unselectedRows;
  }

  @Override
  public long unknownRows() {
    return unknownRows;
  }

  @Override
  public long loads() {
    return loads;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public long retries() {
    return retries;
  }

  @Override
  public Map<String, Long> getTruncatedValueCounts() {
    return Collections.unmodifiableMap(truncatedValueCounts);
  }

  @Override
  public String toString() {
    return loadedRows
        + (loadedRows == 1 ? " row" : " rows")
        + " committed in "
        + loads
        + (loads == 1 ? " load" : " loads")
        + unlessZero(filteredRows, "bad rows skipped")
        + unlessZero(unselectedRows, "rows not selected")
        + unlessZero(unknownRows, "rows of unknown outcome")
        + unlessZero(retries, "retries")
        + (truncatedValueCounts.isEmpty()
            ? ""
            : ", values truncated by column: " + truncatedValueCounts);
  }

  private static String unlessZero(long count, String what) {
    return count == 0 ? "" : ", " + count + " " + what;
  }
}
