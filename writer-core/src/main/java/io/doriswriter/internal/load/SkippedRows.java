package io.doriswriter.internal.load;

import io.doriswriter.BadRows;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.plan.LoadPlan;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table's bad rows: how many may be skipped, how many have been, and who is told. The limits are
 * judged on all of its rows so far. Thread-safe.
 */
public final class SkippedRows {
  private static final Logger LOG = LoggerFactory.getLogger(SkippedRows.class);
  private static final int LOGGED = 10;
  private static final MathContext RATIO_DIGITS = new MathContext(12, RoundingMode.CEILING);

  private final BigDecimal maxRatio;
  private final long maxCount;
  private final String maxCountKey;
  private final @Nullable RejectFile file;
  private final AtomicInteger logged = new AtomicInteger();
  private final Consumer<String> listener;

  private long here;
  private long byDoris;

  /** The part of {@link #here} from payloads whose good rows have not been counted yet. */
  private long inUnfinishedPayloads;

  /** Rows up to the last seal, and those of them skipped here. The ratio looks no further. */
  private long judged;

  private long judgedBad;

  private String firstReason = "";

  /** The listener is told of each row that Doris skipped. */
  public SkippedRows(LoadPlan plan, Consumer<String> listener) {
    this.listener = listener;
    Settings settings = plan.settings();
    boolean skip = settings.get(Options.BAD_ROWS) == BadRows.SKIP;
    double ratio = plan.maxFilterRatio();
    this.maxRatio = BigDecimal.valueOf(ratio == 0 && skip ? 1 : ratio);
    this.maxCount = skip ? settings.get(Options.MAX_BAD_ROWS) : Long.MAX_VALUE;
    this.maxCountKey = settings.keyOf(Options.MAX_BAD_ROWS);
    String path = settings.get(Options.REJECT_FILE);
    this.file = path.isEmpty() ? null : new RejectFile(path, plan.table());
  }

  public boolean areTolerated() {
    return maxRatio.signum() > 0;
  }

  /** Takes a row that the encoder refused. Returns why the job must now fail, if it must. */
  public Optional<String> skipHere(
      String reason, List<String> columns, List<@Nullable Object> values) {
    return skipRow(reason, columns, values, 0);
  }

  /** Like {@link #skipHere}, but the ratio covers the row only after {@link #finishPayload}. */
  public Optional<String> skipPayloadRow(
      String reason, List<String> columns, List<@Nullable Object> values) {
    return skipRow(reason, columns, values, 1);
  }

  /** Applies the ratio to a payload that has been read. Returns the exceeded limit, if any. */
  public synchronized Optional<String> finishPayload(long goodRowCount, long badRowCount) {
    inUnfinishedPayloads -= badRowCount;
    countSealed(goodRowCount);
    return excess();
  }

  private Optional<String> skipRow(
      String reason, List<String> columns, List<@Nullable Object> values, int payloadRowCount) {
    if (file != null) {
      file.addRow(reason, columns, values);
    }
    note(reason);
    synchronized (this) {
      here++;
      inUnfinishedPayloads += payloadRowCount;
      return excess();
    }
  }

  /** Brings the rows of a sealed batch, and all skipped before it, under the ratio. */
  synchronized void countSealed(long rows) {
    long badRowCount = here - inUnfinishedPayloads;
    judged += rows + badRowCount - judgedBad;
    judgedBad = badRowCount;
  }

  synchronized long skippedHere() {
    return here;
  }

  /** Says which limit is broken, if any is. */
  synchronized Optional<String> excess() {
    return excessWith(0);
  }

  private Optional<String> excessWith(long more) {
    long bad = here + byDoris + more;
    if (allowance().compareTo(BigDecimal.valueOf(more)) >= 0) {
      return Optional.empty();
    }
    String limit =
        bad > maxCount
            ? bad + " rows are bad, more than the " + maxCount + " that " + maxCountKey + " allows."
            : (judgedBad + byDoris + more)
                + " of the "
                + judged
                + " rows so far are bad, more than max_filter_ratio "
                + maxRatio
                + " allows.";
    return Optional.of(firstReason.isEmpty() ? limit : limit + " The first: " + firstReason);
  }

  private BigDecimal allowance() {
    BigDecimal byRatio =
        maxRatio.multiply(BigDecimal.valueOf(judged)).subtract(BigDecimal.valueOf(judgedBad));
    return byRatio.min(BigDecimal.valueOf(maxCount - here)).subtract(BigDecimal.valueOf(byDoris));
  }

  /**
   * The {@code max_filter_ratio} that lets Doris use up what is left on a batch.
   *
   * @param rows the size of the batch; negative if unknown
   */
  synchronized String ratioFor(long rows) {
    BigDecimal ratio =
        rows <= 0
            ? maxRatio
            : allowance().max(BigDecimal.ZERO).divide(BigDecimal.valueOf(rows), RATIO_DIGITS);
    return ratio.min(BigDecimal.ONE).stripTrailingZeros().toPlainString();
  }

  /** Counts rows that Doris filtered from a load. Returns why that is too many, if it is. */
  synchronized Optional<String> reserve(long rows) {
    Optional<String> excess = rows == 0 ? Optional.empty() : excessWith(rows);
    byDoris += rows;
    return excess;
  }

  /** Takes back what was reserved for a load that did not commit. */
  synchronized void unreserve(long rows) {
    byDoris -= rows;
  }

  /** Tells of the rows filtered from a load that is committed, or held for a checkpoint. */
  void report(long rows, List<String> reasons, String label) {
    for (long i = 0; i < rows; i++) {
      String reason =
          "Doris skipped a row of load "
              + label
              + (i < reasons.size() ? ": " + reasons.get((int) i) : ", and logged no reason.");
      if (file != null) {
        file.addDorisReason(reason);
      }
      note(reason);
      listener.accept(reason);
    }
  }

  private void note(String reason) {
    int count = logged.updateAndGet(n -> Math.min(n + 1, LOGGED + 1));
    if (count == 1) {
      synchronized (this) {
        firstReason = reason;
      }
    }
    if (count <= LOGGED) {
      LOG.warn("Skipped: {}{}", reason, count == LOGGED ? " Further bad rows are not logged." : "");
    }
  }
}
