package io.doriswriter.internal.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.DorisException;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Content;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.plan.PayloadPlan;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;

/** Sends a payload's bytes unchanged, for Doris to parse. */
final class UncheckedTransfer implements PayloadTransfer {
  private static final int BUFFER_BYTES = 1 << 16;

  private final PayloadPlan plan;
  private final Map<String, String> headers;
  private final long length;

  /** {@code length} is -1 if it is unknown. */
  UncheckedTransfer(PayloadSpec spec, CsvHeader header, long length, LoadPlan writerPlan)
      throws IOException {
    this.length = length;
    this.headers = new TreeMap<>(spec.headers);
    if (!spec.charset.equals(UTF_8)) {
      throw new DorisException(
          "Doris reads only UTF-8, so an unchecked payload cannot be in " + spec.charset + ".");
    }
    if (spec.hasCsvHeader()
        && !PayloadText.canDecompress(spec.codec)
        && !writerPlan.payloads().hasColumnsHeaderFields()) {
      throw new DorisException(
          "The header of "
              + spec.source
              + " cannot be read in the codec "
              + spec.codec
              + ". Name its fields in the columns header.");
    }
    this.plan = header.createPlan(writerPlan).payloads();
    plan.checkAutoIncrementIsNotStaged();
    if (!spec.isCsv() && !headers.containsKey("jsonpaths")) {
      headers.put("columns", writerPlan.payloads().getColumnsHeaderForKeys());
    }
    if (header.lineCount > 0) {
      headers.put("format", "csv");
      headers.put("skip_lines", Long.toString(header.lineCount));
    } else if (spec.hasCsvHeader() && headers.containsKey("skip_lines")) {
      long headerLines = spec.getFormatName().equals("csv_with_names") ? 1 : 2;
      headers.put("format", "csv");
      headers.compute(
          "skip_lines", (name, count) -> Long.toString(Long.parseLong(count) + headerLines));
    }
    if (spec.isJson()) {
      headers.put("num_as_string", "true"); // Else a BE without AVX2 converts numbers to doubles.
    }
    if (!spec.codec.isEmpty()) {
      headers.put("compress_type", spec.codec);
    }
    headers.remove("enclose", "");
  }

  @Override
  public Body createBody(Content content, Duration timeout) {
    return plan.createUncheckedBody(content, headers, timeout);
  }

  /** A BE sends no {@code 100 Continue} for a Content-Length of 0, so an empty body is chunked. */
  @Override
  public long getContentLength() {
    return length > 0 ? length : -1;
  }

  @Override
  public void transferBytes(InputStream in, OutputStream out) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    if (length < 0) {
      IOUtils.copyLarge(in, out, buffer);
      return;
    }
    // The last byte completes the request, so it is sent only after the length is confirmed.
    long copied = IOUtils.copyLarge(in, out, 0, Math.max(0, length - 1), buffer);
    int tailLength = IOUtils.read(in, buffer, 0, 2);
    if (copied + tailLength != length) {
      throw new IOException("its length has changed from " + length + " bytes");
    }
    out.write(buffer, 0, tailLength);
  }
}
