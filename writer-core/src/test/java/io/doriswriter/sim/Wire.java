package io.doriswriter.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.load.Cluster;
import io.doriswriter.internal.load.LabelState;
import io.doriswriter.internal.load.Replies;
import io.doriswriter.internal.load.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Connects the writer to a {@link SimulatedDoris}, and can plant a bug in between. */
public final class Wire implements Cluster {
  /** Each makes the writer behave as if it had a bug that real writers have. */
  public enum Bug {
    NONE,
    NEW_LABEL_ON_RETRY,
    TRUSTS_A_FORGOTTEN_LABEL,
    OMITS_GROUP_COMMIT_HEADER,
    REORDERED_COMMITS,
    UNKNOWN_STATUS_AS_SUCCESS
  }

  private final SimulatedDoris doris;
  private final Bug bug;
  private final Map<String, String> renamed = new HashMap<>();
  private int attempts;

  public Wire(SimulatedDoris doris, Bug bug) {
    this.doris = doris;
    this.bug = bug;
  }

  @Override
  public Reply load(Body body, Map<String, String> headers, BooleanSupplier withhold) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      body.writeTo(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> sent = new HashMap<>(body.headers());
    sent.putAll(headers);
    if (bug == Bug.OMITS_GROUP_COMMIT_HEADER) {
      sent.remove("group_commit");
    }
    if (bug == Bug.NEW_LABEL_ON_RETRY) {
      sent.put("label", "attempt" + ++attempts);
      renamed.put(headers.get("label"), sent.get("label"));
    }
    SimulatedDoris.Answer answer =
        doris.load(
            bytes.toString(UTF_8),
            sent,
            bug == Bug.TRUSTS_A_FORGOTTEN_LABEL ? () -> false : withhold);
    Response response = answer.response();
    if (bug == Bug.UNKNOWN_STATUS_AS_SUCCESS) {
      response =
          new Response(null, response.code(), response.text().replace("\"Maybe\"", "\"Success\""));
    }
    if (bug == Bug.REORDERED_COMMITS
        && headers.containsKey("two_phase_commit")
        && response.json().get("Status").is("Success")) {
      doris.commit(response.json().get("TxnId").number().orElseThrow());
    }
    return Replies.toLoad(
        response,
        answer.bodySent(),
        bug == Bug.OMITS_GROUP_COMMIT_HEADER ? null : sent.get("label"));
  }

  @Override
  public Reply commit(long transaction) {
    return Replies.toCommit(doris.commit(transaction));
  }

  @Override
  public void abort(long transaction, String label) {
    doris.abort(transaction, renamed.getOrDefault(label, label));
  }

  @Override
  public LabelState state(String label) {
    // Takes a label that Doris does not know for one that never committed.
    if (bug == Bug.TRUSTS_A_FORGOTTEN_LABEL && doris.state(label).text().contains("UNKNOWN")) {
      return LabelState.ABORTED;
    }
    return Replies.toState(doris.state(renamed.getOrDefault(label, label)), "shop");
  }

  @Override
  public List<String> filterReasons(Reply reply) {
    return List.of();
  }

  @Override
  public void cancelLoads() {}
}
