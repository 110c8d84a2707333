package io.doriswriter.sandbox.contract;

import static io.doriswriter.sandbox.contract.Observations.formatResponse;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** Labels, two-phase commit and group commit. */
final class TransactionCases {
  private static final String ROW = "1\ta";
  private static final String TWO_PHASE = "two_phase_commit:true";

  private final ContractClient doris;
  private final Observations observations;

  TransactionCases(ContractClient doris, Observations observations) {
    this.doris = doris;
    this.observations = observations;
  }

  void run() throws Exception {
    doris.createDuplicateTable("v STRING");
    for (String state : List.of("UNKNOWN", "PRECOMMITTED", "VISIBLE", "ABORTED")) {
      for (String request :
          List.of("load", "commit by id", "abort by id", "commit by label", "abort by label")) {
        observeRequestInState(request, state);
      }
    }
    observations.put("label: with a colon", describeLabel(doris.load(ROW, "label:a:b"), "a:b"));
    observations.put("label: with a space", formatResponse(doris.load(ROW, "label:a b")));
    observations.put(
        "label: after a failed load",
        formatResponse(doris.load("x\ta", "label:failed", "strict_mode:true"))
            + ' '
            + doris.getLabelState("failed"));
    observeGroupCommit();
    observeNonAsciiDatabase();
  }

  private void observeRequestInState(String request, String state) throws Exception {
    String label = (request + '_' + state).replace(' ', '_');
    String id = "txn_id:999999999";
    if (!state.equals("UNKNOWN")) {
      id = "txn_id:" + doris.load(ROW, "label:" + label, TWO_PHASE).path("TxnId");
    }
    if (state.equals("VISIBLE") || state.equals("ABORTED")) {
      doris.endTransaction(state.equals("VISIBLE") ? "commit" : "abort", id, "");
    }
    String before = doris.waitForPublish(label);
    JsonNode response =
        request.equals("load")
            ? doris.load(ROW, "label:" + label)
            : doris.endTransaction(
                request.substring(0, request.indexOf(' ')),
                request.endsWith("id") ? id : "label:" + label,
                "");
    observations.put(
        "transaction: " + request + " when " + state,
        before + " -> " + formatResponse(response) + " -> " + doris.waitForPublish(label));
    doris.endTransaction("abort", id, "");
  }

  private void observeGroupCommit() throws Exception {
    doris.createDuplicateTable("v STRING", "'group_commit_interval_ms' = '100'");
    observeGroupCommitHeaders("group commit: ", "plain");
    observations.put(
        "group commit: sync_mode with a label",
        describeLabel(doris.load(ROW, "label:g1", "group_commit:sync_mode"), "g1"));
    observations.put(
        "group commit: sync_mode, chunked",
        describeLabel(doris.loadChunked(ROW, "label:g2", "group_commit:sync_mode"), "g2"));
    observations.put(
        "group commit: sync_mode, partial update",
        describeLabel(
            doris.load(ROW, "label:g3", "group_commit:sync_mode", "partial_columns:true"), "g3"));
    observations.observe(
        "group commit: table property",
        () -> {
          doris.createDuplicateTable(
              "v STRING",
              "'group_commit_interval_ms' = '100'",
              "'group_commit_mode' = 'sync_mode'");
          observeGroupCommitHeaders("group commit: table property, ", "property");
          return "accepted";
        });
  }

  private void observeGroupCommitHeaders(String prefix, String label) throws Exception {
    observations.put(
        prefix + "no header", describeLabel(doris.load(ROW, "label:" + label + 1), label + 1));
    observations.put(
        prefix + "no header, chunked",
        describeLabel(doris.loadChunked(ROW, "label:" + label + 2), label + 2));
    observations.put(
        prefix + "off_mode, chunked",
        describeLabel(
            doris.loadChunked(ROW, "label:" + label + 3, "group_commit:off_mode"), label + 3));
  }

  private String describeLabel(JsonNode response, String label) throws Exception {
    return "%s, label kept=%s, grouped=%s, %s"
        .formatted(
            formatResponse(response),
            response.path("Label").asString().equals(label),
            response.has("GroupCommit"),
            doris.getLabelState(label));
  }

  private void observeNonAsciiDatabase() throws Exception {
    doris.query("SET enable_unicode_name_support = true");
    doris.useNewDatabase("销售");
    doris.createDuplicateTable("v STRING");
    String id = "txn_id:" + doris.load(ROW, "label:l", TWO_PHASE).path("TxnId");
    observations.put(
        "non-ASCII database: commit by path",
        formatResponse(doris.endTransaction("commit", id, "")));
    observations.put(
        "non-ASCII database: commit by parameter",
        formatResponse(doris.endTransaction("commit", id, "?db=" + doris.getEncodedDatabase()))
            + ' '
            + doris.waitForPublish("l"));
  }
}
