package io.doriswriter.sandbox.http;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.Listener;
import io.doriswriter.sandbox.cluster.User;
import io.doriswriter.sandbox.http.Route.Endpoint;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.ContentType;

/** One backend's HTTP port. */
public final class Backend implements Listener.Protocol {
  /** The sandbox has no such port: this is only what errors call it. */
  static final String FRONTEND_RPC_ADDRESS = Listener.HOST + ":9020";

  final Cluster cluster;
  final Traffic traffic;
  final String address;
  final Bandwidth bandwidth;
  private final String advertisedAddress;
  private final Listener frontend;
  private final Map<String, String> errorLogs = new ConcurrentHashMap<>();

  public Backend(Cluster cluster, Traffic traffic, Listener port, Listener frontend) {
    this.cluster = cluster;
    this.traffic = traffic;
    this.address = port.address();
    this.advertisedAddress = cluster.settings().advertisedHost() + ":" + port.port();
    this.frontend = frontend;
    this.bandwidth = new Bandwidth(cluster.settings().bandwidth());
  }

  @Override
  public void serve(Socket socket) throws IOException, InterruptedException {
    Exchange.serve(socket, this::handle);
  }

  private void handle(Exchange exchange) throws IOException, InterruptedException {
    Route route = Route.of(exchange.uri());
    Endpoint endpoint = route.endpoint();
    boolean upload = exchange.method().equals("PUT") || exchange.method().equals("POST");
    String errorLog =
        endpoint == Endpoint.ERROR_LOG ? errorLogs.get(exchange.parameter("file")) : null;
    if (upload && endpoint == Endpoint.LOAD) {
      exchange.compressReplyIfAccepted();
      new StreamLoad(this, exchange, route).run();
    } else if (upload && endpoint == Endpoint.TWO_PHASE_COMMIT) {
      new TwoPhaseCommit(this, exchange).run();
    } else if (errorLog != null) {
      exchange.reply(200, ContentType.TEXT_PLAIN, errorLog);
    } else if (endpoint == Endpoint.HEALTH) {
      exchange.replyJson(Map.of("status", "OK", "msg", "OK"));
    } else {
      exchange.reply(404, ContentType.TEXT_PLAIN, "Not Found");
    }
  }

  /** Keeps an error log and returns its URL. */
  String saveErrorLog(List<String> lines) {
    String file = "__shard_0/error_log_" + UUID.randomUUID();
    errorLogs.put(file, String.join("\n", lines) + "\n");
    return "http://" + advertisedAddress + "/api/_load_error_log?file=" + file;
  }

  /** Whether the request can still change a transaction: neither end of that call has stopped. */
  boolean reachesFrontend(Exchange exchange) {
    return !exchange.wasCut() && frontend.isOpen();
  }

  /**
   * Precedes each call to the frontend. A request dies with its backend, even one since restarted.
   */
  void connectToFrontend(Exchange exchange) throws IOException {
    if (exchange.wasCut()) {
      throw new IOException("The backend was stopped");
    }
    if (!frontend.isOpen()) {
      throw DorisException.of(
          "THRIFT_RPC_ERROR",
          "Couldn't open transport for "
              + FRONTEND_RPC_ADDRESS
              + " (socket open() error: Connection refused)");
    }
  }

  /** The backend only parses the credentials; the frontend judges them. */
  void authenticate(Exchange exchange) throws IOException {
    Exchange.Credentials credentials = exchange.credentials();
    if (credentials == null) {
      throw DorisException.of("NOT_AUTHORIZED", "no valid Basic authorization");
    }
    connectToFrontend(exchange);
    User user = credentials.in(cluster);
    if (user == null) {
      throw DorisException.analysis(credentials.denial());
    }
    if (!user.has(Privilege.LOAD)) {
      throw DorisException.analysis(User.lacks("(priv predicate: OR, Admin_priv,Load_priv)"));
    }
  }

  void requireDatabase(String database, String statusIfMissing) {
    if (!cluster.catalog().hasDatabase(database)) {
      throw DorisException.notFound(statusIfMissing, "unknown database, database=" + database);
    }
  }

  /** Waits as long as a commit takes here. */
  void pauseForCommit(Duration extra) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(cluster.settings().commitDelay().plus(extra).toNanos());
  }

  /** A backend marks the errors that it relays from the frontend. */
  static String relayed(RuntimeException error) {
    String message = String.valueOf(error.getMessage());
    return message.startsWith("errCode") ? "TStatus: " + message : message;
  }
}
