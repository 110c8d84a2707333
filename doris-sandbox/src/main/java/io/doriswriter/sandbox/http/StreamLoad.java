package io.doriswriter.sandbox.http;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Fault.Kind;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.catalog.Catalog;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.WriteSet;
import io.doriswriter.sandbox.cluster.LabelTakenException;
import io.doriswriter.sandbox.cluster.Settings;
import io.doriswriter.sandbox.cluster.Transaction;
import io.doriswriter.sandbox.cluster.Transactions;
import io.doriswriter.sandbox.load.Load;
import io.doriswriter.sandbox.load.LoadOptions;
import io.doriswriter.sandbox.version.Quirk;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.ContentType;
import org.jspecify.annotations.Nullable;

/** One Stream Load at a backend, from its headers to its reply. */
final class StreamLoad {
  private static final String DISCONNECTED = "Disconnected";
  private static final String TOO_LARGE = "HTTP 413";
  private static final int BYTES_BEFORE_A_CUT = 1024;

  private final Backend backend;
  private final Settings settings;
  private final Transactions transactions;
  private final Exchange exchange;
  private final Route route;
  private final LoadOptions options;
  private final Fault fault;
  private final GroupCommitDecision groupCommit;
  private final String label;
  private final long startNanos = System.nanoTime();

  private @Nullable Transaction transaction;
  private @Nullable Load load;
  private @Nullable LoadBody body;
  private @Nullable String existingJobStatus;
  private String status = DISCONNECTED;
  private String message = "OK";
  private long loadedRows;
  private long receiveNanos;
  private long commitNanos;

  StreamLoad(Backend backend, Exchange exchange, Route route) {
    this.backend = backend;
    this.settings = backend.cluster.settings();
    this.transactions = backend.cluster.transactions();
    this.exchange = exchange;
    this.route = route;
    this.options = new LoadOptions(exchange.headers(), settings.version());
    this.fault = backend.traffic.nextLoadFault();
    Catalog catalog = backend.cluster.catalog();
    this.groupCommit =
        GroupCommitDecision.of(
            options,
            settings,
            catalog.hasDatabase(route.database())
                ? catalog.find(route.database(), route.table())
                : null);
    this.label =
        requireNonNullElse(
            groupCommit.label(),
            (groupCommit.isGrouped() ? "group_commit_" : "") + UUID.randomUUID());
  }

  void run() throws IOException, InterruptedException {
    int number = backend.traffic.started(record("Running"));
    try {
      attempt();
    } catch (LabelTakenException e) {
      existingJobStatus = e.jobStatus();
      conclude("Label Already Exists", "[LABEL_ALREADY_EXISTS]" + Backend.relayed(e));
    } catch (DorisException e) {
      fail(e);
    } catch (StackOverflowError _) {
      fail(DorisException.tooDeep());
    } catch (IOException e) {
      if (body == null || !body.tooLarge()) {
        throw e;
      }
      conclude(TOO_LARGE, "sender is gone");
    } finally {
      if (load != null) {
        load.close();
      }
      if (transaction != null
          && transaction.state() == Transaction.State.PREPARE
          && fault.kind() != Kind.HANG
          && backend.reachesFrontend(exchange)) {
        transactions.abortIfOpen(
            transaction, status.equals(DISCONNECTED) ? "sender is gone" : message);
      }
      // Before the reply, so that a client that has its answer finds the record complete.
      backend.traffic.ended(number, record(status));
    }
    if (fault.kind() == Kind.HTTP || fault.kind() == Kind.COMMIT_THEN_HTTP) {
      exchange.reply(fault.httpCode(), ContentType.TEXT_HTML, fault.text());
    } else if (status.equals(TOO_LARGE)) {
      exchange.replyTooLarge();
    } else if (!status.equals(DISCONNECTED)) {
      exchange.replyPrettyJson(reply());
    }
  }

  private void fail(DorisException cause) {
    conclude("Fail", "[" + cause.status() + "]" + Backend.relayed(cause));
  }

  private void attempt() throws IOException, InterruptedException {
    if (fault.kind() == Kind.REFUSE) {
      conclude("Fail", fault.text());
      return;
    }
    if (fault.kind() == Kind.HTTP) {
      openBody(Long.MAX_VALUE).skipRest();
      conclude("HTTP " + fault.httpCode(), fault.text());
      return;
    }
    Table table = checkHeaders();
    Transaction begun = transactions.begin(table, label, options.timeout(), backend.address);
    transaction = begun;
    if (options.twoPhaseCommit() && settings.cloudMode() && table.schema().mergeOnWrite()) {
      throw DorisException.of(
          "NOT_IMPLEMENTED_ERROR", "stream load 2pc is unsupported for mow table");
    }
    Load planned = Load.ofStream(backend.cluster, table, options);
    load = planned;

    LoadBody data = openBody(settings.maxLoadBytes());
    if (fault.kind() == Kind.DISCONNECT_MID_BODY || fault.kind() == Kind.STOP_READING) {
      data.readNBytes(
          (int)
              Math.min(
                  BYTES_BEFORE_A_CUT,
                  Long.parseLong(requireNonNullElse(options.get("content-length"), "2")) / 2));
      if (fault.kind() == Kind.STOP_READING) {
        begun.awaitEnd();
      }
      return;
    }
    receive(planned, data);
    switch (fault.kind()) {
      case HANG -> exchange.hang();
      case FAIL -> conclude("Fail", fault.text());
      case STATUS -> conclude(fault.text(), "OK");
      default -> commit(begun, planned.finish());
    }
  }

  private Table checkHeaders() throws IOException {
    String mode = options.get("group_commit");
    if (mode != null && !mode.matches("(?i)(sync|async|off)_mode")) {
      throw DorisException.of(
          "INVALID_ARGUMENT", "group_commit can only be [async_mode, sync_mode, off_mode]");
    }
    if (groupCommit.conflictsWithLabel()) {
      throw DorisException.of(
          "INVALID_ARGUMENT", "label and group_commit can't be set at the same time");
    }
    if (options.has("content-length") == options.has("transfer-encoding")) {
      throw DorisException.of(
          "INVALID_ARGUMENT",
          options.has("content-length")
              ? "please do not set both content_length and transfer-encoding"
              : "content_length is empty and transfer-encoding!=chunked, please set content_length or transfer-encoding=chunked");
    }
    Load.checkFormat(options);
    if (options.contentLength() > settings.maxLoadBytes()) {
      throw options.bodyTooLarge(
          "body", options.contentLength(), "streaming_load_max_mb", settings.maxLoadBytes());
    }
    backend.authenticate(exchange);
    backend.requireDatabase(route.database(), "NOT_FOUND");
    Table table = backend.cluster.catalog().find(route.database(), route.table());
    if (table == null) {
      throw DorisException.notFound(
          "NOT_FOUND", settings.wording().unknownTable("tableName=" + route.table()));
    }
    return table;
  }

  private LoadBody openBody(long limit) throws IOException {
    body = new LoadBody(exchange.body(), backend.bandwidth, limit);
    return body;
  }

  /** A failure is answered only once the body has ended. */
  private void receive(Load planned, LoadBody data) throws IOException {
    long start = System.nanoTime();
    DorisException failure = null;
    try {
      planned.read(data);
    } catch (IOException e) {
      // If it was the connection's fault, skipRest says so.
      failure =
          data.received() == 0
              ? null
              : DorisException.of(
                  "INTERNAL_ERROR", "Failed to decompress the body: " + e.getMessage());
    } catch (DorisException e) {
      failure = e;
    }
    data.skipRest();
    receiveNanos = System.nanoTime() - start;
    if (failure != null) {
      throw failure;
    }
  }

  private void commit(Transaction begun, WriteSet writes) throws IOException, InterruptedException {
    long start = System.nanoTime();
    boolean late = fault.kind() == Kind.PUBLISH_TIMEOUT && !options.twoPhaseCommit();
    if (options.twoPhaseCommit()) {
      // The cost of a commit is paid in the second phase.
      TimeUnit.NANOSECONDS.sleep(fault.pause().toNanos());
      backend.connectToFrontend(exchange);
      transactions.precommit(begun, writes);
    } else {
      boolean unawaited = late || groupCommit.isAsynchronous();
      Duration publishDelay = unawaited ? settings.publishDelay() : Duration.ZERO;
      backend.pauseForCommit(fault.pause());
      backend.connectToFrontend(exchange);
      transactions.commit(begun, writes, publishDelay);
      if (publishDelay.isZero()) {
        begun.awaitEnd();
      }
    }
    if (fault.kind() == Kind.COMMIT_THEN_EVICT) {
      transactions.forgetFinished();
    }
    commitNanos = System.nanoTime() - start;
    loadedRows = writes.rowCount();
    if (fault.kind() == Kind.COMMIT_THEN_FAIL) {
      conclude("Fail", "[THRIFT_RPC_ERROR]" + TwoPhaseCommit.CALL_TIMED_OUT);
    } else if (fault.kind() == Kind.COMMIT_THEN_HTTP) {
      conclude("HTTP " + fault.httpCode(), fault.text());
    } else if (late) {
      conclude(
          "Publish Timeout",
          "[PUBLISH_TIMEOUT]transaction commit successfully, BUT data will be visible later");
    } else if (fault.kind() != Kind.COMMIT_THEN_DISCONNECT
        && fault.kind() != Kind.COMMIT_THEN_EVICT) {
      conclude("Success", "OK");
    }
  }

  private void conclude(String finalStatus, String finalMessage) {
    status = finalStatus;
    message = finalMessage;
  }

  private LoadRecord record(String shownStatus) {
    return new LoadRecord(
        label,
        backend.address,
        route.database(),
        route.table(),
        exchange.headers(),
        body == null ? 0 : body.received(),
        load == null ? 0 : load.totalRows(),
        shownStatus);
  }

  private Map<String, Object> reply() {
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("TxnId", transaction == null ? -1 : transaction.id());
    reply.put("Label", label);
    reply.put("Comment", requireNonNullElse(options.get("comment"), ""));
    if (groupCommit.isGrouped()) {
      reply.put("GroupCommit", true);
    } else {
      reply.put("TwoPhaseCommit", Boolean.toString(options.twoPhaseCommit()));
    }
    reply.put("Status", status);
    if (existingJobStatus != null) {
      reply.put("ExistingJobStatus", existingJobStatus);
    }
    reply.put("Message", message);
    reply.put("NumberTotalRows", load == null ? 0 : load.totalRows());
    reply.put("NumberLoadedRows", loadedRows);
    reply.put("NumberFilteredRows", load == null ? 0 : load.filteredRows());
    reply.put("NumberUnselectedRows", load == null ? 0 : load.unselectedRows());
    reply.put("LoadBytes", body == null ? 0 : body.received());
    reply.put("LoadTimeMs", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    for (String untimed : List.of("BeginTxnTimeMs", "StreamLoadPutTimeMs", "ReadDataTimeMs")) {
      reply.put(untimed, 0);
    }
    reply.put("WriteDataTimeMs", TimeUnit.NANOSECONDS.toMillis(receiveNanos));
    reply.put("ReceiveDataTimeMs", TimeUnit.NANOSECONDS.toMillis(receiveNanos));
    reply.put("CommitAndPublishTimeMs", TimeUnit.NANOSECONDS.toMillis(commitNanos));
    if (load != null && !load.errors().isEmpty()) {
      reply.put("ErrorURL", backend.saveErrorLog(load.errors()));
      if (status.equals("Fail") && !Quirk.LACKS_FIRST_ERROR_MESSAGE.in(settings.version())) {
        reply.put("FirstErrorMsg", load.firstError().replaceAll("\\p{Cs}", "?"));
      }
    }
    return reply;
  }
}
