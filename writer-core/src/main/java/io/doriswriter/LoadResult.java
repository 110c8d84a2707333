package io.doriswriter;

/** What became of one Stream Load. Immutable. */
public final class LoadResult {
  private final String label;
  private final LoadSummary counts;

  /** Bad rows of a payload that were skipped before Doris saw them. */
  private final long skippedRowCount;

  LoadResult(String label, LoadSummary counts) {
    this(label, counts, 0);
  }

  LoadResult(String label, LoadSummary counts, long skippedRowCount) {
    this.skippedRowCount = skippedRowCount;
    this.label = label;
    this.counts = counts;
  }

  /** By which Doris knows the load. */
  public String label() {
    return label;
  }

  /**
   * Whether an earlier load had committed under the caller's label, so that this one added nothing.
   */
  public boolean wasAlreadyLoaded() {
    return counts.loads() == 0;
  }

  /** Whether the numbers of rows are known. If the reply that had them was lost, they are all 0. */
  public boolean isCounted() {
    return counts.unknownRows() == 0;
  }

  /** Rows that Doris committed. */
  public long loadedRows() {
    return counts.loadedRows();
  }

  /** Bad rows that were skipped by Doris, or by the checks of a payload. */
  public long filteredRows() {
    return counts.filteredRows() + skippedRowCount;
  }

  /** Rows left out by the {@code where} header. */
  public long unselectedRows() {
    return counts.unselectedRows();
  }

  /** The size of the rows or payload, before any compression of ours. */
  public long bytes() {
    return counts.bytes();
  }

  @Override
  public String toString() {
    return label
        + ": "
        + (wasAlreadyLoaded() ? "already loaded" : counts)
        + (skippedRowCount == 0 ? "" : ", " + skippedRowCount + " bad records skipped");
  }
}
