package io.doriswriter.internal.load;

import io.doriswriter.DorisException;
import io.doriswriter.Settings;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.checkpoint.CommitOrder;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.checkpoint.Precommit;
import io.doriswriter.internal.schema.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The second phase for loads that a checkpoint holds. It can be repeated. */
public final class Committer {
  private static final Logger LOG = LoggerFactory.getLogger(Committer.class);

  private final Function<TableName, Cluster> clusters;
  private final Shared shared;
  private final Settings settings;

  public Committer(Function<TableName, Cluster> clusters, Shared shared, Settings settings) {
    this.clusters = clusters;
    this.shared = shared;
    this.settings = settings;
  }

  /** Commits in order, stopping at the first that fails, then waits until all are visible. */
  public void commit(List<Mark> marks) {
    List<Visibility> unseen = new ArrayList<>();
    for (Mark mark : CommitOrder.of(marks)) {
      Cluster cluster = clusters.apply(mark.table());
      for (Precommit load : mark.precommits()) {
        if (commit(cluster, mark, load) == Reply.Kind.COMMITTED) {
          unseen.add(
              new Visibility(
                  cluster, shared.scheduler(), load.label(), load.transaction(), settings));
        }
      }
    }
    unseen.forEach(Visibility::await);
  }

  private Reply.Kind commit(Cluster cluster, Mark mark, Precommit load) {
    for (int failures = 1; ; failures++) {
      Reply reply = cluster.commit(load.transaction());
      Reply.Kind kind = reply.kind();
      if (kind == Reply.Kind.DONE || kind == Reply.Kind.COMMITTED) {
        return kind;
      }
      if (kind != Reply.Kind.FAILED && mark.isForced(settings)) {
        LOG.warn(
            "Going on without load {} of {} rows into {}. {}",
            load.label(),
            load.rows(),
            mark.table(),
            reply.describe());
        return kind;
      }
      if (kind != Reply.Kind.FAILED || !shared.retries().allows(failures)) {
        throw new DorisException(Advice.uncommitted(mark, load, reply, failures, settings));
      }
      Duration pause = shared.retries().pause(failures);
      LOG.warn(
          "The commit of load {} into {} is tried again in {} ms. {}",
          load.label(),
          mark.table(),
          pause.toMillis(),
          reply.describe());
      RetryPolicy.sleep(pause);
    }
  }

  /** Asks once for each: what is left expires. */
  public void abort(Mark mark) {
    Cluster cluster = clusters.apply(mark.table());
    mark.precommits().forEach(load -> cluster.abort(load.transaction(), load.label()));
  }
}
