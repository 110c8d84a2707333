package io.doriswriter.sandbox.contract;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import tools.jackson.databind.JsonNode;

/** What a cluster did in each case of the contract, without IDs, addresses or timings. */
final class Observations {
  /** The parts of error messages by which clients classify them. */
  private static final List<String> MESSAGE_FRAGMENTS =
      List.of(
          "Access denied",
          "already aborted",
          "already committed",
          "already visible",
          "already VISIBLE",
          "can't be set at the same time",
          "Duplicate column",
          "has already been used",
          "has no default value",
          "Label format error",
          "merge on write support partial update",
          "need to specify the sequence column",
          "not found",
          "not supported",
          "should include all key columns",
          "too many filtered rows",
          "unknown data format",
          "unknown database",
          "Unknown partition",
          "unqualified data");

  private final Map<String, String> resultByCase = new TreeMap<>();

  /** Records what {@code request} returns, or that SQL was rejected. */
  void observe(String name, Callable<String> request) throws Exception {
    try {
      put(name, request.call());
    } catch (SQLException e) {
      put(name, "SQL error" + findFragments(e.getMessage()));
    }
  }

  void put(String name, String result) {
    if (resultByCase.put(name, result) != null) {
      throw new IllegalArgumentException("Two cases have the name " + name);
    }
  }

  Map<String, String> getResults() {
    return resultByCase;
  }

  /** Formats the response to a load, a commit or an abort. */
  static String formatResponse(JsonNode response) {
    if (response.has("status")) {
      return response.path("status").asString() + findFragments(response.path("msg").asString());
    }
    String status = response.path("Status").asString();
    if (!status.equals("Success")) {
      return (status + ' ' + response.path("ExistingJobStatus").asString("")).trim()
          + findFragments(response.path("Message").asString());
    }
    return "Success total=%s loaded=%s filtered=%s unselected=%s"
        .formatted(
            response.path("NumberTotalRows"),
            response.path("NumberLoadedRows"),
            response.path("NumberFilteredRows"),
            response.path("NumberUnselectedRows"));
  }

  private static String findFragments(String message) {
    return MESSAGE_FRAGMENTS.stream()
        .filter(message::contains)
        .map(fragment -> " (" + fragment + ")")
        .collect(joining());
  }
}
