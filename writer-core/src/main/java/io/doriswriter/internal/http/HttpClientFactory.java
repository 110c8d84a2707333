package io.doriswriter.internal.http;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.Scheduler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.ssl.SSLContexts;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Sets up HttpClient to do nothing by itself: no retry, redirect, login or timeout but ours. */
final class HttpClientFactory {
  /**
   * Shorter than servers and proxies keep an idle connection, so none closes one under a request.
   */
  private static final Timeout KEEP_IDLE = Timeout.ofSeconds(4);

  /**
   * Threads bound the connections. A lower limit would let stalled uploads block other requests.
   */
  private static final int MAX_CONNECTIONS = Integer.MAX_VALUE;

  private HttpClientFactory() {}

  /** Loading HttpClient is the longest part of a start, so the caller goes on meanwhile. */
  static CompletableFuture<CloseableHttpClient> start(Settings settings, Scheduler scheduler) {
    TlsSocketStrategy tls = tls(settings.get(Options.CA_FILE));
    return CompletableFuture.supplyAsync(() -> create(settings, tls), scheduler::executeAside);
  }

  private static CloseableHttpClient create(Settings settings, TlsSocketStrategy tls) {
    ConnectionConfig connections =
        ConnectionConfig.custom()
            .setConnectTimeout(Timeout.of(settings.get(Options.CONNECT_TIMEOUT)))
            .setSocketTimeout(Timeout.DISABLED) // Each call's deadline covers reads and writes.
            .setIdleTimeout(KEEP_IDLE)
            .setValidateAfterInactivity(TimeValue.ofMilliseconds(200))
            .build();
    return HttpClients.createMinimal(
        PoolingHttpClientConnectionManagerBuilder.create()
            .setConnectionFactory(socket -> new DorisConnection())
            .setTlsSocketStrategy(tls)
            .setDefaultSocketConfig(SocketConfig.custom().setSoKeepAlive(true).build())
            .setDefaultConnectionConfig(connections)
            .setMaxConnPerRoute(MAX_CONNECTIONS)
            .setMaxConnTotal(MAX_CONNECTIONS)
            .build());
  }

  private static TlsSocketStrategy tls(String caFile) {
    if (!caFile.isEmpty()) {
      return new DefaultClientTlsStrategy(trusting(caFile), new DefaultHostnameVerifier());
    }
    // Made on demand: loading the JVM's trust store would slow the start of every plain job.
    return (socket, host, port, attachment, context) ->
        new DefaultClientTlsStrategy(SSLContexts.createDefault(), new DefaultHostnameVerifier())
            .upgrade(socket, host, port, attachment, context);
  }

  private static SSLContext trusting(String caFile) {
    try (InputStream pem = Files.newInputStream(Paths.get(caFile))) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("ca" + trusted.size(), certificate);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("it holds no certificate");
      }
      return SSLContexts.custom().loadTrustMaterial(trusted, null).build();
    } catch (IOException | GeneralSecurityException | InvalidPathException e) {
      throw new DorisException("Cannot read the CA file " + caFile + ": " + e, e);
    }
  }
}
