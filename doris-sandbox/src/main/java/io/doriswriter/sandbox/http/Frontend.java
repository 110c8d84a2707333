package io.doriswriter.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.Listener;
import io.doriswriter.sandbox.cluster.User;
import io.doriswriter.sandbox.http.Route.Endpoint;
import io.doriswriter.sandbox.sql.CollectedRows;
import io.doriswriter.sandbox.sql.Session;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.apache.hc.core5.http.ContentType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The frontend's HTTP port. Its errors are HTTP 200, with a code in the body. */
public final class Frontend implements Listener.Protocol {
  private static final int ERROR = 1;
  private static final int UNAUTHORIZED = 401;
  private static final long DEFAULT_ROW_LIMIT = 1000;

  private final Cluster cluster;
  private final BackendRoster backends;

  public Frontend(Cluster cluster, BackendRoster backends) {
    this.cluster = cluster;
    this.backends = backends;
  }

  @Override
  public void serve(Socket socket) throws IOException, InterruptedException {
    Exchange.serve(socket, this::handle);
  }

  private void handle(Exchange exchange) throws IOException, InterruptedException {
    Route route = Route.of(exchange.uri());
    Exchange.Credentials credentials = exchange.credentials();
    User user = credentials == null ? null : credentials.in(cluster);
    OptionalInt control =
        exchange.headers().values().stream()
            .flatMapToInt(String::chars)
            .filter(c -> (c < ' ' && c != '\t') || c == 0x7F)
            .findFirst();
    if (control.isPresent()) {
      exchange.reply(
          400,
          ContentType.TEXT_HTML,
          "<h1>Bad Message 400</h1><pre>reason: Illegal character CNTL=0x"
              + Integer.toHexString(control.getAsInt())
              + "</pre>");
    } else if (!exchange
        .headers()
        .getOrDefault("expect", "100-continue")
        .equalsIgnoreCase("100-continue")) {
      exchange.reply(
          417,
          ContentType.TEXT_HTML,
          "<h1>Bad Message 417</h1><pre>reason: Expectation Failed</pre>");
    } else if (route.endpoint() == Endpoint.UNKNOWN || route.endpoint() == Endpoint.ERROR_LOG) {
      exchange.reply(404, ContentType.TEXT_PLAIN, "Not Found");
    } else if (!exchange.method().equals(route.endpoint().method)) {
      exchange.replyJson(envelope(500, "Request method '" + exchange.method() + "' not supported"));
    } else if (route.endpoint() == Endpoint.HEALTH) {
      exchange.replyJson(
          envelope(
              0,
              Map.of("online_backend_num", backends.size(), "total_backend_num", backends.size())));
    } else if (user == null) {
      exchange.replyJson(
          envelope(
              UNAUTHORIZED, credentials == null ? "Need auth information." : credentials.denial()));
    } else if (route.endpoint() == Endpoint.LOAD && !exchange.headers().containsKey("expect")) {
      refuseLoad(exchange, "There is no 100-continue header");
    } else if (route.endpoint() == Endpoint.LOAD && !user.has(Privilege.LOAD)) {
      refuseLoad(exchange, User.lacks("Admin_priv,Load_priv"));
    } else if (route.endpoint() == Endpoint.LOAD || route.endpoint() == Endpoint.TWO_PHASE_COMMIT) {
      redirect(exchange, user);
    } else if (route.endpoint() == Endpoint.QUERY) {
      handleQuery(exchange, route, user);
    } else {
      exchange.replyJson(answer(exchange, route, user));
    }
  }

  private static void refuseLoad(Exchange exchange, String why) throws IOException {
    exchange.replyJson(new TreeMap<>(Map.of("status", "FAILED", "msg", why)).descendingMap());
  }

  private void redirect(Exchange exchange, User user) throws IOException {
    String backend = backends.nextForLoad(exchange.headers());
    if (backend == null) {
      refuseLoad(
          exchange,
          DorisException.analysis(cluster.settings().wording().noBackend()).getMessage()
              + ", policy: computeNode=false | query=false | load=true | schedule=false | tags= | medium=null");
      return;
    }
    exchange.redirect(
        "http://"
            + encode(user.name())
            + ":"
            + encode(user.password())
            + "@"
            + backend
            + exchange.uri().getRawPath()
            + "?"
            + requireNonNullElse(exchange.uri().getRawQuery(), ""));
  }

  private static String encode(String userInfo) {
    return URLEncoder.encode(userInfo, UTF_8)
        .replace("+", "%20")
        .replace("%3A", ":")
        .replace("%2B", "+");
  }

  private Map<String, Object> answer(Exchange exchange, Route route, User user) {
    if (route.endpoint() == Endpoint.BACKENDS) {
      return envelope(0, Map.of("backends", backends.listing()));
    }
    if (!cluster.catalog().hasDatabase(route.database())) {
      return envelope(
          ERROR, "errCode = 7, detailMessage = unknown databases, dbName=" + route.database());
    }
    if (route.endpoint() == Endpoint.SCHEMA) {
      return schema(route, user);
    }
    if (exchange.parameter("label").isEmpty()) {
      return envelope(403, "No label selected");
    }
    try {
      return envelope(0, LoadStateQuery.getState(cluster, exchange, route));
    } catch (DorisException e) {
      return envelope(ERROR, e.getMessage());
    }
  }

  private Map<String, Object> schema(Route route, User user) {
    if (!user.has(Privilege.SELECT)) {
      return envelope(UNAUTHORIZED, User.lacks("Admin_priv,Select_priv"));
    }
    Table table = cluster.catalog().find(route.database(), route.table());
    if (table == null) {
      return envelope(
          ERROR,
          "errCode = 7, detailMessage = "
              + cluster.settings().wording().unknownTable("tableName=" + route.table()));
    }
    return envelope(0, SchemaReply.of(table.schema(), cluster.settings().version()));
  }

  private void handleQuery(Exchange exchange, Route route, User user)
      throws IOException, InterruptedException {
    byte[] body = exchange.body().readAllBytes();
    if (!cluster.settings().httpSql()) {
      exchange.replyJson(envelope(UNAUTHORIZED, User.lacks("Admin_priv")));
      return;
    }
    JsonNode request;
    try {
      request = Exchange.JSON.readTree(body);
    } catch (JacksonException _) {
      request = Exchange.JSON.missingNode();
    }
    String statement = request.path("stmt").asString("");
    if (statement.isEmpty()) {
      exchange.replyJson(envelope(403, "Missing statement request body"));
      return;
    }
    Fault fault = cluster.statements().recordAndTakeHttpFault(statement);
    if (fault.kind() == Fault.Kind.HTTP) {
      exchange.reply(fault.httpCode(), ContentType.TEXT_PLAIN, fault.text());
    } else {
      exchange.replyJson(runQuery(statement, request, route, user));
    }
  }

  private Map<String, Object> runQuery(String statement, JsonNode request, Route route, User user)
      throws InterruptedException {
    CollectedRows result = new CollectedRows();
    try {
      Session session = new Session(cluster, user);
      session.use(route.database());
      session.execute(statement, result);
    } catch (DorisException e) {
      return envelope(ERROR, "Failed to execute sql: " + e.getMessage());
    }
    if (result.columns().isEmpty()) {
      return envelope(0, Map.of("type", "exec_status", "status", Map.of()));
    }
    List<Map<String, String>> meta =
        result.columns().stream()
            .map(column ->
                Map.of(
                    "name",
                    column.name(),
                    "type",
                    column.type().isString() ? "CHAR" : column.type().kind().name()))
            .toList();
    // Nothing marks the cut, even in DESC. Doris declares a maximum of 10000 but never applies it.
    long limit = Math.max(0, request.path("limit").asLong(DEFAULT_ROW_LIMIT));
    return envelope(
        0,
        Map.of(
            "type",
            "result_set",
            "meta",
            meta,
            "data",
            result.rows().stream().limit(limit).toList()));
  }

  private static Map<String, Object> envelope(int code, Object data) {
    Map<String, Object> envelope = new LinkedHashMap<>();
    envelope.put(
        "msg",
        switch (code) {
          case 0 -> "success";
          case UNAUTHORIZED -> "Unauthorized";
          case 403 -> "Bad Request";
          case 500 -> "Internal Error";
          default -> "Error";
        });
    envelope.put("code", code);
    envelope.put("data", data);
    envelope.put("count", 0);
    return envelope;
  }
}
