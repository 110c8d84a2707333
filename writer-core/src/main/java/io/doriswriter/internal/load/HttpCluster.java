package io.doriswriter.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.http.Call;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.http.Transport;
import io.doriswriter.internal.schema.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.io.entity.AbstractHttpEntity;
import org.apache.hc.core5.net.PercentCodec;

/** Doris's Stream Load endpoints. */
public final class HttpCluster implements Cluster {
  private static final Duration CONTROL_DEADLINE = Duration.ofSeconds(30);

  /** Lets Doris's own timeout, and its explanation, come first. */
  private static final Duration LOAD_GRACE = Duration.ofSeconds(2);

  private static final Pattern ERROR_LOG =
      Pattern.compile("https?://[^/]+(/api/_load_error_log\\?[!-~]+)");

  /** The FE selects a BE's address by these, for a commit or abort as for a load. */
  private static final List<String> ROUTING_HEADERS =
      Arrays.asList("redirect-policy", "compute_group", "cloud_cluster");

  private final Map<String, String> routingHeaders;
  private final Transport transport;
  private final TableName table;
  private final Set<Call> loads = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  /** {@code userHeaders} are the writer's Stream Load headers. */
  public HttpCluster(Transport transport, TableName table, Map<String, String> userHeaders) {
    this.routingHeaders = new TreeMap<>(userHeaders);
    routingHeaders.keySet().retainAll(ROUTING_HEADERS);
    this.transport = transport;
    this.table = table;
  }

  @Override
  public Reply load(Body body, Map<String, String> headers, BooleanSupplier withhold) {
    Duration loadDeadline =
        LOAD_GRACE.plusSeconds(Long.parseLong(requireNonNull(body.headers().get("timeout"))));
    Call call =
        new Call(
            "PUT", Call.path("api", table.database(), table.table(), "_stream_load"), loadDeadline);
    body.headers().forEach(call::header);
    headers.forEach(call::header);
    // An FE redirects on the headers alone, and a BE asks for the body. An empty probe would not
    // do: users list BEs among the FEs, and a BE would commit it under the batch's label.
    Upload upload = new Upload(body, call, withhold);
    call.header(HttpHeaders.EXPECT, "100-continue").body(upload);
    loads.add(call);
    try {
      if (cancelled) {
        cancelLoads();
      }
      Response response = transport.askBackend(call);
      return Replies.toLoad(response, upload.started, headers.get("label"));
    } finally {
      loads.remove(call);
    }
  }

  @Override
  public Reply commit(long transaction) {
    return Replies.toCommit(
        transport.askBackend(twoPhase("commit").header("txn_id", Long.toString(transaction))));
  }

  @Override
  public void abort(long transaction, String label) {
    Call call = twoPhase("abort");
    transport.askBackend(
        transaction > 0
            ? call.header("txn_id", Long.toString(transaction))
            : call.header("label", label));
  }

  private Call twoPhase(String operation) {
    // The BE does not percent-decode this endpoint's path, but a query parameter overrides it.
    String path = Call.path("api", table.database(), "_stream_load_2pc");
    String encodedDatabase = PercentCodec.encode(table.database(), UTF_8);
    String query = encodedDatabase.equals(table.database()) ? "" : "?db=" + encodedDatabase;
    Call call = new Call("PUT", path + query, CONTROL_DEADLINE);
    routingHeaders.forEach((name, value) -> call.header(name, value.trim()));
    return call.header("txn_operation", operation);
  }

  @Override
  public LabelState state(String label) {
    // A follower FE of Doris 4 would encode %3A a second time. No other character of a label needs
    // encoding.
    String path =
        Call.path("api", table.database(), "get_load_state")
            + "?label="
            + PercentCodec.encode(label, UTF_8).replace("%3A", ":");
    return Replies.toState(
        transport.askFrontend(new Call("GET", path, CONTROL_DEADLINE)), table.database());
  }

  @Override
  public List<String> filterReasons(Reply reply) {
    // Asked of the BE that answered: the URL's own host may be private, or not Doris's at all.
    Matcher url = ERROR_LOG.matcher(reply.errorUrl());
    return url.matches()
        ? Replies.toFilterReasons(
            transport.askAgain(reply.response(), new Call("GET", url.group(1), CONTROL_DEADLINE)))
        : Collections.emptyList();
  }

  @Override
  public void cancelLoads() {
    cancelled = true;
    loads.forEach(call -> call.cancel("the load was cancelled"));
  }

  private final class Upload extends AbstractHttpEntity {
    private final Body body;
    private final Call call;
    private final BooleanSupplier withhold;
    private boolean started;

    Upload(Body body, Call call, BooleanSupplier withhold) {
      // Never a form type: the FE would read the body, and fail on a percent sign.
      super(ContentType.APPLICATION_OCTET_STREAM, null, body.length() < 0);
      this.body = body;
      this.call = call;
      this.withhold = withhold;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
      long plainBytes = 0;
      transport.link().begin();
      try {
        if (withhold.getAsBoolean()) {
          throw new Call.Withheld();
        }
        started = true;
        body.writeTo(out);
        plainBytes = body.compressibleBytes();
      } catch (IOException | RuntimeException | Error e) {
        // HttpClient would end a chunked body properly, and Doris would commit the part sent.
        call.disconnect();
        throw e;
      } finally {
        transport.link().end(plainBytes);
      }
    }

    @Override
    public long getContentLength() {
      return body.length();
    }

    @Override
    public InputStream getContent() {
      throw new UnsupportedOperationException("The body can only be written.");
    }

    @Override
    public boolean isRepeatable() {
      return true;
    }

    @Override
    public boolean isStreaming() {
      return false;
    }

    @Override
    public void close() {}
  }
}
