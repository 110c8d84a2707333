package io.doriswriter.internal.plan;

import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.TwoPhaseCommit;
import io.doriswriter.internal.schema.TableSchema;

/**
 * In what order and when a table's loads may commit, and whether they may be repeated. Immutable.
 */
public final class CommitRules {
  private final TableSchema schema;
  private final Settings settings;
  private final LoadHeaders given;
  private final ColumnMapping mapping;

  CommitRules(TableSchema schema, Settings settings, LoadHeaders given, ColumnMapping mapping) {
    this.schema = schema;
    this.settings = settings;
    this.given = given;
    this.mapping = mapping;
  }

  boolean isStaged() {
    return settings.get(Options.LOAD_MODE) != LoadMode.APPEND;
  }

  /** Whether the outcome depends on which batch commits last. */
  public boolean needsOrder() {
    return schema.model() != TableSchema.Model.DUPLICATE;
  }

  /** Whether batches may be uploaded side by side and then committed in order. */
  public boolean allowsTwoPhase() {
    return schema.isKnown() && !given.isGroupCommit();
  }

  /** Group commit has no labels, so a load whose reply is lost cannot be looked up or repeated. */
  public boolean usesLabels() {
    return !given.isGroupCommit();
  }

  /** Whether loading the same rows again would change nothing. */
  public boolean isIdempotent() {
    return schema.model() == TableSchema.Model.UNIQUE && mapping.suppliesKey();
  }

  /** Whether loads wait for a checkpoint, once there has been one. */
  public boolean holdsLoads() {
    TwoPhaseCommit mode = settings.get(Options.TWO_PHASE_COMMIT);
    return !isStaged()
        && (mode == TwoPhaseCommit.ON
            || (mode == TwoPhaseCommit.AUTO && !isIdempotent() && (usesLabels() || !isBounded())));
  }

  public boolean holdsFirstLoads() {
    return holdsLoads()
        && (!isBounded() || settings.get(Options.TWO_PHASE_COMMIT) == TwoPhaseCommit.ON);
  }

  public boolean isBounded() {
    return settings.get(Options.BOUNDED);
  }

  /**
   * Whether loads that Doris will not hold can do without, as on any table with a key of its own.
   */
  public boolean canForgoHolding() {
    return isIdempotent() || !schema.isKnown();
  }

  /** Whether a writer must fail, rather than replay rows that are committed. */
  public boolean refusesReplay(boolean fromCheckpoint) {
    boolean exact =
        isBounded()
            || !settings.get(Options.RESTART_GUARD).isEmpty()
            // An endless stream commits nothing before its first checkpoint. So a writer that
            // starts anew and finds commits was closed by its host, which does not replay its rows.
            || (holdsLoads() && fromCheckpoint);
    return exact && !isIdempotent() && !isStaged();
  }
}
