package io.doriswriter.sandbox.http;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.cluster.Settings;
import io.doriswriter.sandbox.load.LoadOptions;
import org.jspecify.annotations.Nullable;

/**
 * Whether a load joins a group commit, and whether it keeps its label.
 *
 * @param mode {@code sync_mode} or {@code async_mode}; null for an ordinary load
 * @param label the request's label, or null if it has none or the backend discards it
 * @param conflictsWithLabel whether the backend rejects the request for naming both
 */
record GroupCommitDecision(
    @Nullable String mode, @Nullable String label, boolean conflictsWithLabel) {

  static GroupCommitDecision of(LoadOptions options, Settings settings, @Nullable Table table) {
    String header = settings.forcedGroupCommit() ? "sync_mode" : options.get("group_commit");
    // From 4.1 on, a load without the header is a candidate too.
    boolean candidate =
        header == null
            ? settings.version() == DorisVersion.V4
            : !header.equalsIgnoreCase("off_mode");
    if (!candidate || "0".equals(options.get("content-length"))) {
      return new GroupCommitDecision(null, options.get("label"), false);
    }
    // A chunked load loses its label even if its other headers rule group commit out.
    String label = options.has("transfer-encoding") ? null : options.get("label");
    if (options.twoPhaseCommit()
        || options.isTrue("partial_columns")
        || options.has("partitions")
        || options.has("temporary_partitions")) {
      return new GroupCommitDecision(null, label, false);
    }
    if (header != null && label != null && !settings.forcedGroupCommit()) {
      return new GroupCommitDecision(null, label, true);
    }
    String mode =
        header != null || table == null
            ? header
            : table.schema().properties().get("group_commit_mode");
    return mode == null || mode.equalsIgnoreCase("off_mode")
        ? new GroupCommitDecision(null, label, false)
        : new GroupCommitDecision(mode, null, false);
  }

  boolean isGrouped() {
    return mode != null;
  }

  boolean isAsynchronous() {
    return "async_mode".equalsIgnoreCase(mode);
  }
}
