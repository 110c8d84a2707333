package io.doriswriter.internal.load;

import io.doriswriter.DorisException;
import io.doriswriter.internal.plan.LoadPlan;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Asks Doris to plan a load, and hangs up when it wants the body. That tries the address, login,
 * privilege and every header, and loads nothing.
 */
public final class Probe {
  private final LoadPlan plan;
  private final Cluster cluster;

  public Probe(LoadPlan plan, Cluster cluster) {
    this.plan = plan;
    this.cluster = cluster;
  }

  /** Empty if a load could start. */
  private Optional<Reply> attempt() {
    AtomicBoolean wanted = new AtomicBoolean();
    Map<String, String> headers = new TreeMap<>();
    headers.put("label", "doris_writer_check_" + UUID.randomUUID());
    headers.put("group_commit", "off_mode"); // Also where the job asks for group commit.
    Reply reply =
        cluster.load(
            plan.trialBody(),
            headers,
            () -> {
              wanted.set(true);
              return true;
            });
    return wanted.get() ? Optional.empty() : Optional.of(reply);
  }

  /** Says why no load can start now, if none can. */
  public Optional<String> problem() {
    return attempt()
        .map(
            reply -> reply.kind() == Reply.Kind.REFUSED ? Advice.refused(reply) : reply.describe());
  }

  /** Lets pass what a load would retry. */
  public void throwIfRefused() {
    Optional<Reply> refusal = attempt().filter(reply -> reply.kind() == Reply.Kind.REFUSED);
    if (refusal.isPresent()) {
      throw new DorisException(
          "Doris refuses loads into "
              + plan.table()
              + "; nothing was changed. "
              + Advice.refused(refusal.get()));
    }
  }
}
