package io.doriswriter.internal.http;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.json.Json;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpHost;
import org.jspecify.annotations.Nullable;

/** What one host answered, or why it did not. */
public final class Response {
  private static final int SILENCE = 0;
  private static final int UNTRUSTED = 1;

  private final @Nullable HttpHost host;
  private final int code;
  private final String text;
  private final Json json;
  private final @Nullable HttpHost redirect;

  public Response(@Nullable HttpHost host, int code, String text) {
    this(host, code, text, null);
  }

  private Response(@Nullable HttpHost host, int code, String text, @Nullable HttpHost redirect) {
    this.redirect = redirect;
    this.host = host;
    this.code = code;
    this.text = text;
    this.json = Json.parseObject(text);
  }

  /** Keeps nothing of the location but its host: it holds the password. */
  static Response redirect(HttpHost host, int code, @Nullable HttpHost target) {
    return new Response(host, code, "a redirect that leads nowhere", target);
  }

  static Response silence(HttpHost host, String reason) {
    return new Response(host, SILENCE, reason);
  }

  static Response untrusted(HttpHost host, String reason) {
    return new Response(host, UNTRUSTED, reason);
  }

  @Nullable HttpHost host() {
    return host;
  }

  @Nullable HttpHost redirect() {
    return redirect;
  }

  public boolean isSilence() {
    return code == SILENCE || code == UNTRUSTED;
  }

  /**
   * Whether the host's certificate, or its redirect to HTTP, was rejected, which no retry will
   * change.
   */
  public boolean isUntrusted() {
    return code == UNTRUSTED;
  }

  public int code() {
    return code;
  }

  public String text() {
    return text;
  }

  /** Absent unless the body is a JSON object. */
  public Json json() {
    return json;
  }

  /** The status and message of any of Doris's JSON replies, on one line; empty for other text. */
  public String words() {
    return Stream.of("Status", "Message", "msg", "data")
        .map(json::get)
        .filter(Json::isString)
        .map(part -> String.valueOf(part.text()).replaceAll("\\R", " "))
        .collect(Collectors.joining(": "));
  }

  /** Who answered, and in which words. */
  public String describe() {
    if (host == null) {
      return text;
    }
    if (isSilence()) {
      return "No answer from " + host.toHostString() + ": " + Excerpt.of(text) + ".";
    }
    String words = words();
    return String.format(
        "%s answered%s \"%s\".",
        host.toHostString(),
        code == 200 ? "" : " HTTP " + code,
        Excerpt.of(words.isEmpty() ? text : words));
  }
}
