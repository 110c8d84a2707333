package io.doriswriter.internal.payload;

import io.doriswriter.internal.load.SkippedRows;
import io.doriswriter.internal.plan.LoadPlan;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What a payload needs from the writer that loads it. Immutable. */
public final class PayloadContext {
  /** Receives each skipped row, on a sender's thread. */
  public interface BadRowListener {
    void onBadRow(String reason, List<String> columns, List<@Nullable Object> values);
  }

  final LoadPlan plan;
  final int maxRowBytes;
  final SkippedRows skippedRows;
  final BadRowListener listener;

  /** Returns whether the writer has failed or is being aborted. */
  final BooleanSupplier stopping;

  public PayloadContext(
      LoadPlan plan,
      int maxRowBytes,
      SkippedRows skippedRows,
      BadRowListener listener,
      BooleanSupplier stopping) {
    this.plan = plan;
    this.maxRowBytes = maxRowBytes;
    this.skippedRows = skippedRows;
    this.listener = listener;
    this.stopping = stopping;
  }

  /** Returns the writer's columns. */
  public List<String> getFields() {
    return plan.columns();
  }
}
