package io.doriswriter.sandbox.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.User;
import io.doriswriter.sandbox.type.Utf8;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;

/** One HTTP request and its reply. Nothing is read or confirmed until the handler asks for it. */
final class Exchange {
  /** Answers a request, or leaves it unanswered to drop the connection. */
  interface Handler {
    void handle(Exchange exchange) throws IOException, InterruptedException;
  }

  /** What Basic authentication sent. */
  record Credentials(String name, String password) {
    @Nullable User in(Cluster cluster) {
      User user = cluster.users().get(name);
      return user != null && user.password().equals(password) ? user : null;
    }

    String denial() {
      return User.accessDenied(name, !password.isEmpty());
    }
  }

  static final ObjectMapper JSON = new ObjectMapper();

  private static final Http1Config LIMITS =
      Http1Config.custom()
          .setBufferSize(1 << 16)
          .setMaxLineLength(1 << 20)
          .setMaxHeaderCount(1000)
          .build();
  private static final int LINGER_MILLIS = 2000;

  private final DefaultBHttpServerConnection connection;
  private final Socket socket;
  private final ClassicHttpRequest request;
  private final URI uri;
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final ClassicHttpResponse response = new BasicClassicHttpResponse(200);
  private @Nullable InputStream body;
  private boolean answered;
  private boolean keepAlive;
  private boolean compressReply;

  private Exchange(
      DefaultBHttpServerConnection connection, Socket socket, ClassicHttpRequest request) {
    this.connection = connection;
    this.socket = socket;
    this.request = request;
    this.uri = URI.create(request.getPath());
    for (Header header : request.getHeaders()) {
      // Doris takes a value's bytes for UTF-8.
      headers.putIfAbsent(
          header.getName().toLowerCase(Locale.ROOT),
          Utf8.decode(requireNonNullElse(header.getValue(), "").getBytes(ISO_8859_1)));
    }
    keepAlive = !"close".equalsIgnoreCase(headers.get("connection"));
  }

  /** Serves a connection's requests in turn. */
  static void serve(Socket socket, Handler handler) throws IOException, InterruptedException {
    DefaultBHttpServerConnection connection = new DefaultBHttpServerConnection("http", LIMITS);
    connection.bind(socket);
    while (true) {
      Exchange exchange;
      try {
        ClassicHttpRequest request = connection.receiveRequestHeader();
        if (request == null) {
          return;
        }
        connection.receiveRequestEntity(request);
        exchange = new Exchange(connection, socket, request);
      } catch (HttpException | IllegalArgumentException malformed) {
        socket
            .getOutputStream()
            .write(
                "HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
                    .getBytes(UTF_8));
        linger(socket);
        return;
      }
      handler.handle(exchange);
      if (!exchange.answered) {
        return;
      }
      if (!exchange.keepAlive) {
        linger(socket);
        return;
      }
    }
  }

  /** Closing with input unread would reset the connection, and the client could lose the reply. */
  private static void linger(Socket socket) throws IOException {
    socket.shutdownOutput();
    socket.setSoTimeout(LINGER_MILLIS);
    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  String method() {
    return request.getMethod();
  }

  URI uri() {
    return uri;
  }

  Map<String, String> headers() {
    return Collections.unmodifiableMap(headers);
  }

  String parameter(String name) {
    return Arrays.stream(requireNonNullElse(uri.getQuery(), "").split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  @Nullable Credentials credentials() {
    String header = headers.getOrDefault("authorization", "");
    if (!header.startsWith("Basic ")) {
      return null;
    }
    try {
      String[] pair =
          Utf8.decode(Base64.getDecoder().decode(header.substring("Basic ".length()).strip()))
              .split(":", 2);
      return pair.length == 2 ? new Credentials(pair[0], pair[1]) : null;
    } catch (IllegalArgumentException notBase64) {
      return null;
    }
  }

  /**
   * The body. The first call sends {@code 100 Continue} to a client that waits for it, unless the
   * body is empty.
   */
  InputStream body() throws IOException {
    if (body == null) {
      if ("100-continue".equalsIgnoreCase(headers.get("expect"))
          && !"0".equals(headers.get("content-length"))) {
        send(new BasicClassicHttpResponse(100));
      }
      body =
          request.getEntity() == null
              ? InputStream.nullInputStream()
              : request.getEntity().getContent();
    }
    return body;
  }

  /** Whether the server was stopped under this request. A client that leaves does not count. */
  boolean wasCut() {
    return socket.isClosed();
  }

  /** The answer of a backend's HTTP library, not of Doris, to a chunked body over the limit. */
  void replyTooLarge() throws IOException {
    keepAlive = false;
    compressReply = false;
    reply(
        413,
        ContentType.TEXT_HTML,
        "<HTML><HEAD>\n<TITLE>413 Request Entity Too Large</TITLE>\n</HEAD><BODY>\n<H1>Request Entity Too Large</H1>\n</BODY></HTML>\n");
  }

  /** Says nothing until the client gives up. */
  void hang() throws IOException {
    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  void compressReplyIfAccepted() {
    compressReply = headers.getOrDefault("accept-encoding", "").contains("gzip");
  }

  void redirect(String location) throws IOException {
    keepAlive = false;
    response.setHeader("Location", location);
    reply(307, ContentType.TEXT_PLAIN, "");
  }

  void replyJson(Map<String, ?> json) throws IOException {
    reply(200, ContentType.APPLICATION_JSON, JSON.writeValueAsString(json));
  }

  void replyPrettyJson(Map<String, ?> json) throws IOException {
    reply(
        200,
        ContentType.APPLICATION_JSON,
        JSON.writerWithDefaultPrettyPrinter()
                .writeValueAsString(json)
                .replaceAll("(?m)^  (\"\\w+\") : ", "    $1: ")
            + "\n");
  }

  void reply(int code, ContentType type, String text) throws IOException {
    byte[] bytes = Utf8.encode(text);
    if (compressReply) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream gzip = new GZIPOutputStream(packed)) {
        gzip.write(bytes);
      }
      bytes = packed.toByteArray();
      response.setHeader("Content-Encoding", "gzip");
    }
    HttpEntity sent = request.getEntity();
    keepAlive &= body != null || sent == null || sent.getContentLength() == 0;
    response.setCode(code);
    response.setHeader("Content-Type", type.withCharset(UTF_8));
    response.setHeader("Content-Length", bytes.length);
    if (!keepAlive) {
      response.setHeader("Connection", "close");
    }
    response.setEntity(new ByteArrayEntity(bytes, type));
    send(response);
    answered = true;
  }

  private void send(ClassicHttpResponse message) throws IOException {
    try {
      connection.sendResponseHeader(message);
      if (message.getEntity() != null) {
        connection.sendResponseEntity(message);
      }
      connection.flush();
    } catch (HttpException e) {
      throw new IOException(e);
    }
  }
}
