package io.doriswriter.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.Scheduler;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.URIScheme;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** HTTP to a cluster: picks a node, logs in, follows redirects and keeps deadlines. Thread-safe. */
public final class Transport implements AutoCloseable {
  private static final int MAX_REDIRECTS = 3;
  private static final int MAX_REDRAWS = 5;
  private static final int MAX_RESPONSE_BYTES = 8 << 20;
  private static final Duration SET_ASIDE_FOR = Duration.ofMinutes(1);

  /** The FE leaves parts of the password in its redirect unescaped, so it is no valid URI. */
  private static final Pattern LOCATION = Pattern.compile("(https?://)(?:[^/]*@)?([^/?]+).*");

  private final Settings settings;
  private final Nodes frontends;
  private final Nodes backends;
  private final AddressMap addressMap;
  private final String authorization;
  private final Scheduler scheduler;
  private final CompletableFuture<CloseableHttpClient> client;
  private final LinkMeter link;
  private final Uploads uploads = new Uploads();
  private final Map<HttpHost, Long> failedAt = new ConcurrentHashMap<>();

  public Transport(Settings settings, Scheduler scheduler) {
    this.settings = settings;
    this.frontends = new Nodes(settings.get(Options.FRONTENDS));
    this.backends = new Nodes(settings.get(Options.BACKENDS));
    this.addressMap = new AddressMap(settings.get(Options.ADDRESS_MAP));
    String login = settings.get(Options.USERNAME) + ':' + settings.get(Options.PASSWORD);
    this.authorization = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    this.scheduler = scheduler;
    this.link = new LinkMeter(scheduler);
    this.client = HttpClientFactory.start(settings, scheduler);
  }

  private Transport(Transport whole, Nodes only) {
    this.settings = whole.settings;
    this.frontends = only;
    this.backends = only;
    this.addressMap = whole.addressMap;
    this.authorization = whole.authorization;
    this.scheduler = whole.scheduler;
    this.client = whole.client;
    this.link = whole.link;
  }

  /** A view that sends everything to one node. It is not to be closed. */
  public Transport only(String address) {
    return new Transport(this, new Nodes(Collections.singletonList(address)));
  }

  /** Where this machine reaches a node that an FE names. */
  public String reachable(String named) {
    return addressMap.apply(Nodes.parse(named)).toURI();
  }

  public LinkMeter link() {
    return link;
  }

  /** Asks an FE. */
  public Response askFrontend(Call call) {
    return frontends.isEmpty()
        ? new Response(null, 404, "No FE address is set.")
        : ask(frontends.candidates(this::isSetAside), call);
  }

  /** Asks a BE that the user listed, or else the one that an FE redirects to. */
  public Response askBackend(Call call) {
    List<HttpHost> candidates =
        (backends.isEmpty() ? frontends : backends).candidates(this::isSetAside);
    if (call.isLoad()) {
      Map<HttpHost, Integer> busy = new HashMap<>(); // A sort needs counts that stand still.
      candidates.forEach(
          host -> busy.put(host, isSetAside(host) ? Integer.MAX_VALUE : uploads.on(host)));
      candidates.sort(Comparator.comparing(busy::get));
    }
    return ask(candidates, call);
  }

  /** Asks the host that gave an earlier answer. */
  public Response askAgain(Response earlier, Call call) {
    return ask(Collections.singletonList(requireNonNull(earlier.host())), call);
  }

  /** Moves on to another node only when no request was delivered, so that none runs twice. */
  private Response ask(List<HttpHost> candidates, Call call) {
    Future<?> watchdog =
        scheduler.schedule(
            () -> call.cancel("gave up after " + call.deadline().getSeconds() + " s"),
            call.deadline());
    try {
      Iterator<HttpHost> remaining = candidates.iterator();
      HttpHost first = remaining.next();
      List<HttpHost> drawn = new ArrayList<>();
      for (int redraws = 0; ; ) {
        HttpHost host = first;
        try {
          Response response = exchange(host, call);
          for (int hops = 0; hops < MAX_REDIRECTS && response.redirect() != null; hops++) {
            HttpHost next = response.redirect();
            if (isDowngrade(host, next)) {
              return Response.untrusted(
                  host,
                  "it redirects from HTTPS to "
                      + next.toURI()
                      + ", where the password and the rows would be sent unencrypted. Map that address to an HTTPS one in "
                      + settings.keyOf(Options.ADDRESS_MAP)
                      + "; or, to allow it, set "
                      + settings.keyOf(Options.ALLOW_INSECURE_REDIRECT)
                      + " to true");
            }
            // An FE goes on naming a dead BE until it misses its heartbeat; asked again, it
            // names the next.
            boolean redraw =
                isSetAside(next)
                    ? redraws++ < MAX_REDRAWS
                    : call.isLoad() && !uploads.isBestDraw(next, drawn);
            hops -= redraw ? 1 : 0;
            host = redraw ? host : next;
            response = exchange(host, call);
          }
          return response;
        } catch (IOException | IllegalStateException e) {
          if (!(e instanceof Call.Withheld)) {
            failedAt.put(host, scheduler.nanoTime());
          }
          boolean redirected = !host.equals(first);
          if (!isUndelivered(e) || (redirected ? redraws++ >= MAX_REDRAWS : !remaining.hasNext())) {
            return noAnswer(host, redirected ? first : null, call, e);
          }
          first = redirected ? first : remaining.next();
        }
      }
    } finally {
      watchdog.cancel(false);
    }
  }

  private boolean isDowngrade(HttpHost from, HttpHost to) {
    return URIScheme.HTTPS.same(from.getSchemeName())
        && !URIScheme.HTTPS.same(to.getSchemeName())
        && !settings.get(Options.ALLOW_INSECURE_REDIRECT);
  }

  private boolean isSetAside(HttpHost host) {
    Long failed = failedAt.get(host);
    return failed != null && scheduler.nanoTime() - failed < SET_ASIDE_FOR.toNanos();
  }

  private static boolean isUndelivered(Exception e) {
    return e instanceof ConnectException
        || e instanceof ConnectTimeoutException
        || e instanceof NoRouteToHostException
        || e instanceof UnknownHostException;
  }

  private Response noAnswer(HttpHost host, @Nullable HttpHost chooser, Call call, Exception e) {
    if (e instanceof SSLPeerUnverifiedException || e.getCause() instanceof CertificateException) {
      String advice =
          settings.get(Options.CA_FILE).isEmpty()
              ? ". For a private CA, set "
              : ". The certificate must name this host, and come from a CA in ";
      return Response.untrusted(host, e.getMessage() + advice + settings.keyOf(Options.CA_FILE));
    }
    String cancelled = call.cancelReason();
    String reason =
        cancelled != null ? cancelled : e.getMessage() != null ? e.getMessage() : e.toString();
    if (chooser != null && (isUndelivered(e) || cancelled != null)) {
      reason +=
          ". The FE at "
              + chooser.toHostString()
              + " named that address; if this machine cannot"
              + " reach it (a container, NAT), set "
              + settings.keyOf(Options.BACKENDS)
              + " or "
              + settings.keyOf(Options.ADDRESS_MAP);
    }
    return Response.silence(host, reason);
  }

  private Response exchange(HttpHost host, Call call) throws IOException {
    HttpUriRequestBase request = call.requestTo(host);
    request.setHeader(HttpHeaders.USER_AGENT, "doris-writer");
    request.setHeader(HttpHeaders.AUTHORIZATION, authorization);
    int loads = call.isLoad() ? 1 : 0;
    Response response;
    uploads.add(host, loads);
    try {
      response = client.join().execute(host, request, answer -> read(host, answer));
    } finally {
      uploads.add(host, -loads);
    }
    if (response.code() >= 500) {
      failedAt.put(host, scheduler.nanoTime());
    } else {
      failedAt.remove(host);
    }
    return response;
  }

  private Response read(HttpHost host, ClassicHttpResponse answer) throws IOException {
    Header location = answer.getFirstHeader(HttpHeaders.LOCATION);
    if (answer.getCode() / 100 == 3 && location != null) {
      return Response.redirect(host, answer.getCode(), target(location.getValue()));
    }
    HttpEntity body = answer.getEntity();
    byte[] bytes = body == null ? new byte[0] : EntityUtils.toByteArray(body, MAX_RESPONSE_BYTES);
    return new Response(host, answer.getCode(), new String(bytes, UTF_8));
  }

  private @Nullable HttpHost target(String location) {
    Matcher target = LOCATION.matcher(location);
    try {
      return target.matches()
          ? addressMap.apply(Nodes.parse(target.group(1) + target.group(2)))
          : null;
    } catch (IllegalArgumentException e) {
      return null; // Reported without the location, which holds the password.
    }
  }

  @Override
  public void close() {
    client.join().close(CloseMode.IMMEDIATE);
  }
}
