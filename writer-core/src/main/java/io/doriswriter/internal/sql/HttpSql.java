package io.doriswriter.internal.sql;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.http.Call;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.http.Transport;
import io.doriswriter.internal.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.StringEntity;

/** SQL over the FE's HTTP port. Needs no driver, but some clusters keep it for administrators. */
public final class HttpSql implements Sql {
  private static final Pattern WRONG_LOGIN =
      Pattern.compile("Access denied for user .*using password");
  private static final Pattern STARTING = Pattern.compile("(?i)not ready|not master");
  private static final Pattern DENIED =
      Pattern.compile("(?i)command denied|denied for user .* to database");

  /** An FE runs two statements at a time for all its HTTP clients, and turns away any more. */
  private static final String BUSY = "rejected from SQL submitter";

  private static final int LONGEST_PAUSE_MILLIS = 500;

  private final Transport transport;
  private final boolean hasFrontend;
  private final long busyTimeoutNanos;

  /** After one statement times out on a busy FE, others do not wait until this time. */
  private volatile long failFastUntilNanos = System.nanoTime();

  public HttpSql(Transport transport, boolean hasFrontend) {
    this(transport, hasFrontend, Duration.ofSeconds(30));
  }

  HttpSql(Transport transport, boolean hasFrontend, Duration busyTimeout) {
    this.hasFrontend = hasFrontend;
    this.transport = transport;
    this.busyTimeoutNanos = busyTimeout.toNanos();
  }

  @Override
  public List<Map<String, String>> query(String database, String statement) throws SqlFailure {
    Json result = run(database, statement, QUERY_DEADLINE);
    List<Json> meta = result.get("meta").items();
    List<Map<String, String>> rows = new ArrayList<>();
    for (Json line : result.get("data").items()) {
      List<Json> cells = line.items();
      if (cells.size() != meta.size()) {
        throw new SqlFailure(
            SqlFailure.Kind.UNAVAILABLE,
            String.format(
                "The reply to [%s] over HTTP names %d columns, but has a row of %d values.",
                Excerpt.ofStatement(statement), meta.size(), cells.size()));
      }
      Map<String, String> row = new HashMap<>();
      for (int c = 0; c < cells.size(); c++) {
        String cell = cells.get(c).text();
        if (cell != null) {
          row.put(meta.get(c).get("name").text(), cell);
        }
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void execute(String database, List<String> statements, Duration deadline)
      throws SqlFailure {
    for (String statement : statements) {
      run(database, statement, deadline);
    }
  }

  private Response ask(String database, String statement, Duration deadline) {
    Call call = new Call("POST", Call.path("api", "query", "internal", database), deadline);
    // The FE cuts a result at 1,000 rows unless asked for its maximum, and says nothing.
    String request =
        Json.writeObject(out -> {
          out.writeStringField("stmt", statement);
          out.writeNumberField("limit", 10_000);
        });
    call.body(new StringEntity(request, ContentType.APPLICATION_JSON));
    return transport.askFrontend(call);
  }

  /** A statement that was turned away has not run, so any may be sent again. */
  private Response askInTurn(String database, String statement, Duration deadline)
      throws SqlFailure {
    long start = System.nanoTime();
    for (int most = 10; ; most = Math.min(2 * most, LONGEST_PAUSE_MILLIS)) {
      Response response = ask(database, statement, deadline);
      if (!response.json().get("code").is("500") || !response.describe().contains(BUSY)) {
        return response;
      }
      long now = System.nanoTime();
      if (now - start >= busyTimeoutNanos) {
        failFastUntilNanos = now + 2 * busyTimeoutNanos;
      }
      if (now - failFastUntilNanos < 0) {
        throw new SqlFailure(
            SqlFailure.Kind.UNAVAILABLE,
            "["
                + Excerpt.ofStatement(statement)
                + "] did not run: other statements keep the FE's threads for SQL over HTTP busy. See its http_sql_submitter_max_worker_threads.");
      }
      RetryPolicy.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextInt(most / 2, most)));
    }
  }

  private Json run(String database, String statement, Duration deadline) throws SqlFailure {
    if (!hasFrontend) {
      throw SqlFailure.createPermanent(
          SqlFailure.Kind.UNAVAILABLE, "No FE address is set, and a BE runs no SQL.");
    }
    Response response = askInTurn(database, statement, deadline);
    Json code = response.json().get("code");
    Json data = response.json().get("data");
    if (code.is("0") && data.isObject()) {
      return data;
    }
    String words = response.describe();
    if (response.isUntrusted()) {
      throw new SqlFailure(SqlFailure.Kind.REFUSED, words);
    }
    if (response.isSilence()) {
      throw new SqlFailure(
          SqlFailure.Kind.UNREACHABLE,
          words
              + " Is an FE running there, and is that its HTTP port (8030 by default, not 9030)?");
    }
    if (response.code() >= 500 || response.code() == 429 || STARTING.matcher(words).find()) {
      throw new SqlFailure(SqlFailure.Kind.UNREACHABLE, words);
    }
    if (WRONG_LOGIN.matcher(words).find()) {
      throw new SqlFailure(SqlFailure.Kind.REFUSED, words + " Check the username and password.");
    }
    if (code.is("401") || response.code() == 401 || response.code() == 403) {
      throw SqlFailure.createPermanent(
          SqlFailure.Kind.UNAVAILABLE,
          "SQL over HTTP is denied for this user; it needs the ADMIN privilege where the FE has"
              + " enable_all_http_auth = true. "
              + words);
    }
    // Any other error may come from the JDBC connection that the FE opens to itself.
    boolean refused =
        code.is("1") && (SqlFailure.saysMissing(words) || DENIED.matcher(words).find());
    throw new SqlFailure(
        refused ? SqlFailure.Kind.REFUSED : SqlFailure.Kind.UNAVAILABLE,
        "["
            + Excerpt.ofStatement(statement)
            + "] failed over HTTP. "
            + words
            + (response.code() == 404 ? " A BE, unlike an FE, runs no SQL." : ""));
  }
}
