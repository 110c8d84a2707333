package io.doriswriter.internal.load;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.json.Json;
import io.doriswriter.internal.load.Reply.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an answer to a load, commit or state request means. One that is not understood is a
 * failure.
 */
public final class Replies {
  private static final Pattern TRANSACTION = Pattern.compile("relate to txn \\[(\\d{1,19})]");

  /** Cloud mode reports this error where other clusters return UNKNOWN. */
  private static final Pattern CLOUD_UNKNOWN_LABEL =
      Pattern.compile("Label \\[[^]]*] has not found");

  private static final String DENIED =
      "(access|command) denied|need auth|" + code("NOT_AUTHORIZED");
  private static final Pattern DENIAL = Pattern.compile(DENIED, Pattern.CASE_INSENSITIVE);

  /**
   * The first pattern to match a failure's message decides. Bad rows come first, as that message
   * may quote any text from a row; ANALYSIS_ERROR comes last, as it wraps passing faults too.
   * Messages quote the user's names, so a fragment is a phrase or a {@link #code}, never one word.
   */
  private static final Map<Kind, Pattern> FAILURES = new LinkedHashMap<>();

  static {
    failure(
        Kind.BAD_ROWS, "too many filtered rows", "unqualified data", code("DATA_QUALITY_ERROR"));
    failure(Kind.NO_TWO_PHASE, "2pc is unsupported");
    failure(
        Kind.TOO_FREQUENT,
        "current (running|committed) txns",
        "(?<![\\w.])E?-235\\b",
        "version count",
        code("TOO_MANY_VERSION"));
    failure(
        Kind.OVERLOADED,
        code("MEM_LIMIT_EXCEEDED"),
        code("MEM_ALLOC_FAILED"),
        code("DELETE_BITMAP_LOCK_ERROR"));
    failure(
        Kind.TOO_LARGE,
        "(?<![\\w.])E?-238\\b",
        "too many segments",
        "exceeds? .{0,120}(max size|streaming_load)");
    failure(
        Kind.FAILED,
        "not master",
        "master heartbeat",
        "not ready",
        "blocked on schema change",
        "no (available |suitable )?backend",
        "replica num",
        "not alive",
        "alive (backend|replica)",
        "timed out",
        "(lock|rpc) timeout",
        "already aborted");
    failure(
        Kind.REFUSED,
        DENIED,
        "unknown (database|table|data format)",
        "table not found",
        "exceeds quota",
        "no 100-continue",
        "not supported",
        "the unmentioned column",
        "can't append new rows",
        code("INVALID_ARGUMENT"),
        code("ANALYSIS_ERROR"));
  }

  private Replies() {}

  private static void failure(Kind kind, String... fragments) {
    FAILURES.put(kind, Pattern.compile(String.join("|", fragments), Pattern.CASE_INSENSITIVE));
  }

  /** One of Doris's status codes, which only it writes in capitals. */
  private static String code(String name) {
    return "(?-i:" + name + ")";
  }

  /** Whether the login or a privilege is at fault. */
  static boolean isDenial(Response response) {
    return response.code() == 401
        || response.code() == 403
        || DENIAL.matcher(response.words()).find();
  }

  /**
   * Classifies the response to a load.
   *
   * @param label the label that the request carried; null under group commit
   */
  public static Reply toLoad(Response response, boolean bodySent, @Nullable String label) {
    Json json = response.json();
    String status = response.code() == 200 ? Objects.toString(json.get("Status").text(), "") : "";
    boolean counted =
        bodySent
            && number(response, "NumberTotalRows") >= 0
            && number(response, "NumberLoadedRows") >= 0;
    long transaction = number(response, "TxnId");
    Kind kind;
    if (status.equals("Success") || status.equals("Publish Timeout")) {
      kind = !counted ? Kind.FAILED : status.equals("Success") ? Kind.DONE : Kind.COMMITTED;
    } else if (status.equals("Label Already Exists")) {
      Matcher holder = TRANSACTION.matcher(String.valueOf(json.get("Message").text()));
      transaction = holder.find() ? Long.parseLong(holder.group(1)) : -1;
      kind = json.get("ExistingJobStatus").is("FINISHED") ? Kind.LABEL_COMMITTED : Kind.LABEL_OPEN;
    } else {
      kind = failureKind(response);
    }
    Reply reply = new Reply(kind, response, bodySent, transaction);
    return label != null && !reply.provesNothingCommitted() && lacksLabel(reply, label)
        ? new Reply(Kind.LABEL_MISMATCH, response, bodySent, transaction)
        : reply;
  }

  /** A success must carry {@code label}. Any other response must not carry a different one. */
  private static boolean lacksLabel(Reply reply, String label) {
    Json json = reply.response().json();
    String actual = Objects.toString(json.get("Label").text(), "");
    boolean success = reply.kind() == Kind.DONE || reply.kind() == Kind.COMMITTED;
    return json.get("GroupCommit").is("true")
        || (!actual.equals(label) && (success || !actual.isEmpty()));
  }

  private static Kind failureKind(Response response) {
    int code = response.code();
    if (response.isUntrusted()
        || code == 400
        || code == 401
        || code == 403
        || code == 405
        || code == 417) {
      return Kind.REFUSED;
    }
    if (code == 413 || code == 429) {
      return code == 413 ? Kind.TOO_LARGE : Kind.OVERLOADED;
    }
    String words = response.words();
    for (Map.Entry<Kind, Pattern> failure : FAILURES.entrySet()) {
      if (failure.getValue().matcher(words).find()) {
        return failure.getKey();
      }
    }
    return Kind.FAILED;
  }

  /** Reads the answer to a commit by id. */
  public static Reply toCommit(Response response) {
    String words = response.words().toLowerCase(Locale.ROOT);
    Kind kind =
        failureKind(response) == Kind.REFUSED
                && words.matches(".*(denied|need auth|unknown table).*")
            ? Kind.REFUSED
            : Kind.FAILED;
    if (words.contains("already visible")) {
      kind = Kind.DONE;
    } else if (words.matches(".*already committ?ed.*") // Cloud mode spells it with one t.
        || (response.code() == 200 && response.json().get("status").is("Success"))) {
      kind = Kind.COMMITTED;
    } else if (words.contains("already aborted")) {
      kind = Kind.ABORTED;
    } else if (words.matches(".*transaction.* not found.*")) {
      kind = Kind.FORGOTTEN;
    }
    return new Reply(kind, response, true, -1);
  }

  /** Reads the answer of {@code get_load_state}. */
  public static LabelState toState(Response response, String database) {
    // The name must match: a follower FE of Doris 4 garbles one that needs percent-encoding.
    String words = response.words();
    if ((words.contains("unknown database") && words.endsWith("=" + database))
        || CLOUD_UNKNOWN_LABEL.matcher(words).find()) {
      return LabelState.UNKNOWN;
    }
    Json data = response.json().get("data");
    return Arrays.stream(LabelState.values())
        .filter(state -> number(response, "code") == 0 && data.is(state.name()))
        .findFirst()
        .orElse(LabelState.NO_ANSWER);
  }

  /** Reads the answer of {@code /api/backends}, as {@code host:port}. Empty if it is refused. */
  static List<String> toBackends(Response response) {
    List<String> addresses = new ArrayList<>();
    for (Json backend : response.json().get("data").get("backends").items()) {
      String host = String.valueOf(backend.get("ip").text());
      addresses.add(
          (host.contains(":") ? '[' + host + ']' : host) + ':' + backend.get("http_port").text());
    }
    return addresses;
  }

  /** Reads an error log. A row in it may itself span lines. */
  static List<String> toFilterReasons(Response response) {
    return response.code() != 200 || !response.text().startsWith("Reason")
        ? Collections.emptyList()
        : Arrays.stream(response.text().split("(?m)^Reason: "))
            .skip(1)
            .map(Excerpt::of)
            .collect(Collectors.toList());
  }

  /** Gives -1 for a field that is absent or no number. */
  static long number(Response response, String field) {
    return response.json().get(field).number().orElse(-1);
  }
}
