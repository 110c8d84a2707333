package io.doriswriter.internal.payload;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Content;
import io.doriswriter.internal.http.Call;
import io.doriswriter.internal.plan.LoadPlan;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** A user's payload as the input of one load. Each attempt reads the source again. */
public final class Parcel implements Cargo, Content {
  private static final long MIN_BYTES_PER_SECOND = 1 << 20;
  private static final long ASSUMED_COMPRESSION_RATIO = 10;
  private static final Duration UNKNOWN_LENGTH_TIMEOUT = Duration.ofHours(1);

  private final ByteSource source;
  private final PayloadContext context;
  private final String label;
  private final Duration attemptTimeout;
  private final PayloadTransfer transfer;
  private final Body body;
  private volatile long sourceBytes;
  private volatile @Nullable String sourceError;

  /**
   * Validates the payload against the table. Reads its CSV header, if it has one.
   *
   * @param checked whether CSV and JSON are parsed and validated before they are sent
   * @param label the user's label, or empty
   */
  public Parcel(PayloadSpec spec, boolean checked, String label, PayloadContext context) {
    this.source = spec.source;
    this.context = context;
    this.label = label;
    LoadPlan plan = context.plan;
    if (!label.isEmpty() && (plan.isStaged() || !plan.commits().usesLabels())) {
      throw new DorisException(
          "A payload's label cannot be combined with group commit or with a load mode; for the latter, set a run id.");
    }
    try {
      long length = source.getLength();
      long textLength = spec.codec.isEmpty() ? length : length * ASSUMED_COMPRESSION_RATIO;
      this.attemptTimeout =
          plan.payloads()
              .getAttemptTimeout(
                  length < 0
                      ? UNKNOWN_LENGTH_TIMEOUT
                      : Duration.ofSeconds(textLength / MIN_BYTES_PER_SECOND));
      CsvHeader header = CsvHeader.readHeader(spec, startTimeout());
      this.transfer =
          checked && (spec.isCsv() || spec.isJson())
              ? new CheckedTransfer(spec, header, context)
              : new UncheckedTransfer(spec, header, length, plan);
    } catch (IOException e) {
      throw new DorisException(describeSourceError(e), e);
    }
    this.body = transfer.createBody(this, attemptTimeout);
  }

  private ReadTimeout startTimeout() {
    return new ReadTimeout(context.plan.timeout(), attemptTimeout, context.stopping);
  }

  private String describeSourceError(IOException e) {
    String reason =
        e.getClass() == IOException.class
            ? String.valueOf(e.getMessage())
            : Excerpt.of(e.toString());
    return "Cannot load " + source + ": " + reason + (reason.endsWith(".") ? "" : ".");
  }

  public Body body() {
    return body;
  }

  /** A source error aborts the request before its body ends, so Doris loads nothing. */
  @Override
  public void writeTo(OutputStream out) throws IOException {
    ConnectionStream connection = new ConnectionStream(out);
    try (InputStream opened = source.open(startTimeout())) {
      BoundedInputStream in = BoundedInputStream.builder().setInputStream(opened).get();
      transfer.transferBytes(in, connection);
      sourceBytes = in.getCount();
    } catch (IOException e) {
      if (connection.failed) {
        throw e;
      }
      sourceError = describeSourceError(e);
      throw new Call.Withheld();
    }
  }

  @Override
  public long rowCount() {
    return transfer.getRowCount();
  }

  @Override
  public long getSkippedRowCount() {
    return transfer.getSkippedRowCount();
  }

  @Override
  public boolean hasBlockingSource() {
    return source.canBlock();
  }

  @Override
  public long length() {
    return transfer.getContentLength();
  }

  @Override
  public long bytes() {
    return sourceBytes;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public Optional<String> whySpent(String lastFault) {
    return sourceError != null || !source.isConsumed()
        ? Optional.ofNullable(sourceError)
        : Optional.of(
            lastFault
                + " A stream cannot be sent again; load a file or bytes to have faults retried.");
  }

  @Override
  public String toString() {
    return source.toString();
  }

  /** Distinguishes a connection error, which can be retried, from a source error. */
  private static final class ConnectionStream extends ProxyOutputStream {
    boolean failed;

    ConnectionStream(OutputStream out) {
      super(out);
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      failed = true;
      throw e;
    }
  }
}
