package io.doriswriter.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** A plain HTTP client for tests, which sends header values as raw UTF-8 and sees every reply. */
final class LoadClient {
  /** What came back, and whether {@code 100 Continue} came first. */
  record Reply(int code, Map<String, String> headers, String body, boolean continued) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(body);
    }

    String get(String field) throws IOException {
      return json().path(field).asString();
    }
  }

  private final Sandbox doris;
  private final String credentials;

  LoadClient(Sandbox doris) {
    this(doris, "root:");
  }

  LoadClient(Sandbox doris, String credentials) {
    this.doris = doris;
    this.credentials = credentials;
  }

  /** Loads into d.t at the first backend. Each header is {@code name:value}. */
  Reply load(String body, String... headers) throws IOException {
    return load(body.getBytes(UTF_8), headers);
  }

  Reply load(byte[] body, String... headers) throws IOException {
    return send(doris.backendAddresses().get(0), "PUT /api/d/t/_stream_load", body, headers);
  }

  Reply secondPhase(String operation, String subject) throws IOException {
    return send(
        doris.backendAddresses().get(1),
        "PUT /api/d/_stream_load_2pc",
        new byte[0],
        "txn_operation:" + operation,
        subject);
  }

  Reply frontend(String request, String body) throws IOException {
    return send(doris.httpAddress(), request, body.getBytes(UTF_8));
  }

  String state(String label) throws IOException {
    return frontend("GET /api/d/get_load_state?label=" + label, "").get("data");
  }

  String errorLog(Reply reply) throws IOException {
    URI url = URI.create(reply.get("ErrorURL"));
    return send(url.getAuthority(), "GET " + url.getPath() + "?" + url.getQuery(), new byte[0])
        .body();
  }

  /** Starts a load into d.t and returns once the backend is waiting for its 1000 bytes. */
  Socket begin(String... headers) throws IOException {
    Socket socket =
        open(
            doris.backendAddresses().get(0),
            "PUT /api/d/t/_stream_load",
            "Content-Length: 1000",
            headers);
    assertThat(head(socket.getInputStream()).get(0)).startsWith("HTTP/1.1 100");
    return socket;
  }

  static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  /** Sends the body of a load from {@link #begin}. */
  static Reply finish(Socket socket, String body) throws IOException {
    write(socket, body);
    return reply(socket.getInputStream(), head(socket.getInputStream()), true);
  }

  Reply loadChunked(String ascii, String... headers) throws IOException {
    try (Socket socket =
        open(
            doris.backendAddresses().get(0),
            "PUT /api/d/t/_stream_load",
            "Transfer-Encoding: chunked",
            headers)) {
      assertThat(head(socket.getInputStream()).get(0)).startsWith("HTTP/1.1 100");
      return finish(socket, Integer.toHexString(ascii.length()) + "\r\n" + ascii + "\r\n0\r\n\r\n");
    }
  }

  private Reply send(String address, String request, byte[] body, String... headers)
      throws IOException {
    try (Socket socket = open(address, request, "Content-Length: " + body.length, headers)) {
      InputStream in = socket.getInputStream();
      List<String> head = head(in);
      boolean continued = head.get(0).startsWith("HTTP/1.1 100");
      if (continued) {
        socket.getOutputStream().write(body);
        head = head(in);
      }
      return reply(in, head, continued);
    }
  }

  private static Reply reply(InputStream in, List<String> head, boolean continued)
      throws IOException {
    Map<String, String> received =
        head.stream()
            .skip(1)
            .map(line -> line.split(": ", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    byte[] text = in.readNBytes(Integer.parseInt(received.get("Content-Length")));
    return new Reply(
        Integer.parseInt(head.get(0).substring(9, 12)),
        received,
        new String(text, UTF_8),
        continued);
  }

  private Socket open(String address, String request, String framing, String... headers)
      throws IOException {
    Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create("http://" + address).getPort());
    List<String> lines =
        new ArrayList<>(
            List.of(
                request + " HTTP/1.1",
                "Host: " + address,
                "Expect: 100-continue",
                framing,
                "Authorization: Basic "
                    + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8))));
    lines.addAll(List.of(headers));
    socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(UTF_8));
    return socket;
  }

  private static List<String> head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("closed without a reply");
      }
      head.append((char) next);
    }
    return head.toString().strip().lines().toList();
  }
}
