package io.doriswriter.internal.payload;

import io.doriswriter.internal.plan.LoadHeaders;
import java.nio.charset.Charset;
import java.util.Map;

/** A payload's source, compression and format, independent of any table. Immutable. */
public final class PayloadSpec {
  final ByteSource source;

  /** The value of {@code compress_type}; empty if the source is not compressed. */
  final String codec;

  /** The format, as the Stream Load headers that describe it. */
  final Map<String, String> headers;

  final Charset charset;
  final boolean ignoresUnknownKeys;

  public PayloadSpec(
      ByteSource source,
      String codec,
      Map<String, String> headers,
      Charset charset,
      boolean ignoresUnknownKeys) {
    this.source = source;
    this.codec = codec;
    this.headers = headers;
    this.charset = charset;
    this.ignoresUnknownKeys = ignoresUnknownKeys;
  }

  String getFormatName() {
    return headers.getOrDefault("format", "");
  }

  boolean isCsv() {
    return getFormatName().startsWith("csv");
  }

  boolean isJson() {
    return getFormatName().equals("json");
  }

  boolean hasCsvHeader() {
    return getFormatName().startsWith("csv_with_names");
  }

  /** Decodes {@code column_separator} or {@code line_delimiter}. The latter defaults to LF. */
  String getSeparator(String header) {
    return LoadHeaders.separator(headers.getOrDefault(header, "\n"));
  }
}
