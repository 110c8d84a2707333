package io.doriswriter.sandbox.http;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.cluster.Transaction;
import io.doriswriter.sandbox.cluster.Transaction.State;
import io.doriswriter.sandbox.cluster.Transactions;
import io.doriswriter.sandbox.load.LoadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hc.core5.http.ContentType;

/** One request to commit or abort a transaction, by id or by label. */
final class TwoPhaseCommit {
  static final String CALL_TIMED_OUT =
      "failed to call frontend service, FE address="
          + Backend.FRONTEND_RPC_ADDRESS
          + ", reason: THRIFT_EAGAIN (timed out)";

  private final Backend backend;
  private final Transactions transactions;
  private final Exchange exchange;
  private final String database;
  private final LoadOptions options;

  TwoPhaseCommit(Backend backend, Exchange exchange) {
    this.backend = backend;
    this.transactions = backend.cluster.transactions();
    this.exchange = exchange;
    // This endpoint does not percent-decode its path. A query parameter is decoded, and wins.
    String parameter = exchange.parameter("db");
    this.database = parameter.isEmpty() ? exchange.uri().getRawPath().split("/", -1)[2] : parameter;
    this.options = new LoadOptions(exchange.headers(), backend.cluster.settings().version());
  }

  void run() throws IOException, InterruptedException {
    exchange.body().transferTo(OutputStream.nullOutputStream());
    try {
      backend.authenticate(exchange);
      backend.requireDatabase(database, "ANALYSIS_ERROR");
      switch (requireNonNullElse(options.get("txn_operation"), "")) {
        case "commit" -> commit(backend.traffic.nextCommitFault());
        case "abort" -> {
          transactions.abort(find(Set.of(State.PREPARE, State.PRECOMMITTED)));
          succeed("abort");
        }
        default -> reply("INTERNAL_ERROR", "transaction operation should be 'commit' or 'abort'");
      }
    } catch (DorisException e) {
      reply(e.status(), Backend.relayed(e));
    }
  }

  private void commit(Fault fault) throws IOException, InterruptedException {
    switch (fault.kind()) {
      case DISCONNECT_MID_BODY -> {}
      case HANG, STOP_READING -> exchange.hang();
      case HTTP -> exchange.reply(fault.httpCode(), ContentType.TEXT_HTML, fault.text());
      case REFUSE -> reply("ANALYSIS_ERROR", fault.text());
      case STATUS -> reply(fault.text(), "OK");
      case FAIL -> {
        transactions.abortIfOpen(find(Set.of(State.PRECOMMITTED)), fault.text());
        reply("ANALYSIS_ERROR", fault.text());
      }
      case COMMIT_THEN_DISCONNECT -> commitAfter(Duration.ZERO);
      case COMMIT_THEN_EVICT -> {
        commitAfter(Duration.ZERO);
        transactions.forgetFinished();
      }
      case COMMIT_THEN_HTTP -> {
        commitAfter(Duration.ZERO);
        exchange.reply(fault.httpCode(), ContentType.TEXT_HTML, fault.text());
      }
      case COMMIT_THEN_FAIL -> {
        commitAfter(Duration.ZERO);
        reply("THRIFT_RPC_ERROR", CALL_TIMED_OUT);
      }
      case NONE, DELAY, PUBLISH_TIMEOUT -> {
        commitAfter(fault.pause());
        succeed("commit");
      }
    }
  }

  private void commitAfter(Duration pause) throws IOException, InterruptedException {
    backend.pauseForCommit(pause);
    backend.connectToFrontend(exchange);
    Transaction transaction = find(Set.of(State.PRECOMMITTED));
    Duration publishDelay = backend.cluster.settings().publishDelay();
    transactions.commitPrecommitted(transaction, publishDelay);
    if (publishDelay.isZero()) {
      transaction.awaitEnd();
    }
  }

  private Transaction find(Set<State> statesForLabel) {
    String id = options.get("txn_id");
    String label = options.get("label");
    if (id == null && label != null) {
      return transactions.findRunning(database, label, statesForLabel);
    }
    if (id == null || !id.matches("-?\\d{1,18}")) {
      throw DorisException.of(
          "INVALID_ARGUMENT",
          id == null ? "Both txn_id and label are empty" : "convert txn_id [" + id + "] failed");
    }
    return transactions.find(database, Long.parseLong(id));
  }

  private void succeed(String operation) throws IOException {
    String subject =
        options.has("txn_id")
            ? "transaction [" + options.get("txn_id")
            : "label [" + options.get("label");
    reply("Success", subject + "] " + operation + " successfully.");
  }

  private void reply(String status, String message) throws IOException {
    Map<String, String> reply = new LinkedHashMap<>();
    reply.put("status", status);
    reply.put("msg", message);
    exchange.replyPrettyJson(reply);
  }
}
