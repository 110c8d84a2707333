package io.doriswriter;

import java.io.Serializable;
import java.util.Map;

/** What became of the rows that one {@link TableWriter} has sent so far. */
public interface LoadSummary extends Serializable {
  /** Rows that Doris committed. */
  long loadedRows();

  /** Bad rows that were skipped, by the writer or by Doris. */
  long filteredRows();

  /** Rows left out by the {@code where} header. */
  long unselectedRows();

  /**
   * Rows that may or may not be in the table: Doris could not be asked about their batch, or the
   * reply that told how many of them were left out was lost. A {@link Payload} counts as one.
   */
  long unknownRows();

  /** Batches that Doris committed. */
  long loads();

  /** The size of those batches, before compression. */
  long bytes();

  /** Attempts that had to be repeated. */
  long retries();

  /**
   * The number of accepted values of which a column keeps only a part, by column name: times with
   * more digits than the column's precision, and VARIANT documents with an empty array or object,
   * which Doris reads back as NULL. Columns with none are absent.
   */
  Map<String, Long> getTruncatedValueCounts();
}
