package io.doriswriter.seatunnel;

import io.doriswriter.Checkpoint;
import io.doriswriter.DorisException;
import io.doriswriter.Settings;
import java.util.Collections;
import java.util.List;
import org.apache.seatunnel.api.sink.SinkAggregatedCommitter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits what all of a table's writers have put into a checkpoint, once that is complete. */
final class DorisCommitter implements SinkAggregatedCommitter<CommitInfo, CommitInfo> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(DorisCommitter.class);

  private final SinkSpec spec;

  /** A commit before any checkpoint of our own is a restore; the wrapper hides that otherwise. */
  private transient volatile boolean hasCombined;

  /** Set when a commit is discarded, and thrown by {@link #close()}. */
  private transient volatile @Nullable DorisException deferredFailure;

  DorisCommitter(SinkSpec spec) {
    this.spec = spec;
  }

  @Override
  public CommitInfo combine(List<CommitInfo> infos) {
    hasCombined = true;
    return new CommitInfo(infos);
  }

  /** Throws rather than return a list to retry, which Flink and Spark would ignore. */
  @Override
  public List<CommitInfo> commit(List<CommitInfo> infos) {
    int missingWriterCount = new CommitInfo(infos).getMissingWriterCount();
    if (missingWriterCount > 0) {
      discardIncompleteCommit(infos, missingWriterCount);
      return Collections.emptyList();
    }
    List<Checkpoint> checkpoints = CommitInfo.checkpoints(infos);
    if (infos.stream().noneMatch(info -> info.isFrom(Engine.FLINK))) {
      commit(spec, checkpoints);
    }
    // With a lower parallelism some streams get no writer again, so only we can clear up after
    // them. That is safe on Zeta alone, where no row flows until we are done.
    if (!hasCombined && infos.stream().anyMatch(info -> info.isFrom(Engine.ZETA))) {
      Settings settings = spec.options().settings();
      try (SharedClient shared = SharedClient.acquire(settings)) {
        checkpoints.forEach(checkpoint -> shared.client().rollBack(checkpoint, settings));
      }
    }
    return Collections.emptyList();
  }

  /**
   * Under {@code multi_table.failure_policy = CONTINUE_OTHER_TABLES}, Zeta omits a failed writer
   * and still commits the table's others. Throwing here would stop the other tables' commits, so
   * the failure is deferred.
   */
  private void discardIncompleteCommit(List<CommitInfo> infos, int missingWriterCount) {
    SinkOptions options = spec.options();
    DorisException failure =
        new DorisException(
            String.format(
                "%d of the writers for %s.%s failed, so sink.load-mode discards the staged rows of"
                    + " the others. The table is unchanged. The log has the writer's error.",
                missingWriterCount, options.database(), options.table()));
    LOG.error("{}", failure.getMessage());
    deferredFailure = failure;
    abort(infos);
  }

  /** Holds no client between calls, as only Zeta closes a committer. */
  static void commit(SinkSpec spec, List<Checkpoint> checkpoints) {
    if (checkpoints.stream().anyMatch(Checkpoint::hasPendingRows)) {
      Settings settings = spec.options().settings();
      try (SharedClient shared = SharedClient.acquire(settings)) {
        shared.client().commit(checkpoints, settings);
      }
    }
  }

  @Override
  public void abort(@Nullable List<CommitInfo> infos) {
    if (infos != null) {
      try (SharedClient shared = SharedClient.acquire(spec.options().settings())) {
        CommitInfo.checkpoints(infos).forEach(shared.client()::abort);
      }
    }
  }

  @Override
  public void close() {
    DorisException failure = deferredFailure;
    deferredFailure = null;
    if (failure != null) {
      throw failure;
    }
  }
}
