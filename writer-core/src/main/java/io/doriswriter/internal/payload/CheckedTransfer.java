package io.doriswriter.internal.payload;

import com.alibaba.fastjson2.JSON;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.internal.encode.DeletedKeys;
import io.doriswriter.internal.encode.RowEncoder;
import io.doriswriter.internal.encode.RowFingerprint;
import io.doriswriter.internal.encode.TruncationCounter;
import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Content;
import io.doriswriter.internal.format.StreamingCsvFrame;
import io.doriswriter.internal.format.StreamingFrame;
import io.doriswriter.internal.format.StreamingJsonFrame;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.plan.PayloadPlan;
import io.doriswriter.internal.schema.TableName;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses a CSV or JSON payload, and encodes each record with the checks that apply to rows. */
final class CheckedTransfer implements PayloadTransfer {
  private static final int BUFFER_BYTES = 1 << 16;

  private final PayloadSpec spec;
  private final CsvHeader header;
  private final PayloadContext context;
  private final LoadPlan plan;
  private final PayloadPlan payloadPlan;
  private final JsonSelector root;
  private final @Nullable JsonSelector paths;

  /** -1 until an attempt has read the whole payload. */
  private volatile long rowCount = -1;

  /** The bad rows reported by any attempt. A retry finds the same ones first. */
  private volatile long reportedBadRowCount;

  CheckedTransfer(PayloadSpec spec, CsvHeader header, PayloadContext context) throws IOException {
    if (!PayloadText.canDecompress(spec.codec)) {
      throw new DorisException(
          "The values of "
              + spec.source
              + " cannot be checked in the codec "
              + spec.codec
              + ". Decompress it, or send it with Payload.unchecked().");
    }
    this.spec = spec;
    this.header = header;
    this.context = context;
    String jsonPaths = spec.headers.get("jsonpaths");
    this.plan =
        spec.isJson() && jsonPaths == null
            ? context.plan.payloads().createPlanForKeys()
            : header.createPlan(context.plan);
    this.payloadPlan = plan.payloads();
    this.paths =
        jsonPaths == null
            ? null
            : JsonSelector.compilePaths(JSON.parseArray(jsonPaths, String.class));
    this.root =
        JsonSelector.compilePaths(
            Collections.singletonList(spec.headers.getOrDefault("json_root", "$")));
    if (spec.isJson()) {
      payloadPlan.checkAutoIncrementIsNotStaged();
    }
  }

  private StreamingFrame createFrame() {
    return spec.isJson()
        ? new StreamingJsonFrame(payloadPlan.getBodyNames(), context.maxRowBytes)
        : new StreamingCsvFrame(plan.columns().size(), context.maxRowBytes);
  }

  @Override
  public Body createBody(Content content, Duration timeout) {
    return payloadPlan.createCheckedBody(content, createFrame(), timeout);
  }

  @Override
  public long getRowCount() {
    return rowCount;
  }

  @Override
  public long getSkippedRowCount() {
    return reportedBadRowCount;
  }

  @Override
  public void transferBytes(InputStream in, OutputStream out) throws IOException {
    Attempt attempt = new Attempt(new BufferedOutputStream(out, BUFFER_BYTES));
    try (PayloadText text = new PayloadText(in, spec, context.maxRowBytes)) {
      if (spec.isJson()) {
        new JsonRecordReader(text, spec, plan, root, paths, attempt).readRecords();
      } else {
        CsvRecordReader reader = new CsvRecordReader(text, spec);
        if (!reader.readHeader().equals(header.names)) {
          throw new IOException("its header has changed from " + header.names);
        }
        reader.readRecords(plan.columns().size(), attempt);
      }
    }
    attempt.finishBody();
  }

  private static void throwIfPresent(Optional<String> error) throws IOException {
    if (error.isPresent()) {
      throw new IOException(error.get());
    }
  }

  /** The state of one pass over the payload. */
  private final class Attempt implements RecordConsumer {
    private final OutputStream out;
    private final StreamingFrame frame = createFrame();
    private final RowEncoder encoder = payloadPlan.createEncoder(frame);
    private final TruncationCounter truncations = new TruncationCounter(plan.columns());
    private final DeletedKeys deletedKeys = new DeletedKeys();
    private long sentRowCount;
    private long badRowCount;

    Attempt(OutputStream out) {
      this.out = out;
    }

    @Override
    public void acceptRecord(long line, List<@Nullable Object> values) throws IOException {
      String error = encodeRow(values);
      if (error == null) {
        checkNotReinserted(line);
        out.write(frame.bytes(), 0, frame.size());
        encoder.countTruncations(truncations);
        sentRowCount++;
      } else {
        rejectRecord(line, error, values);
      }
      encoder.reset();
    }

    /** A payload is one load, so it cannot end between a delete and the return of its key. */
    private void checkNotReinserted(long line) throws IOException {
      RowFingerprint fingerprint = encoder.getFingerprint();
      if (fingerprint == null) {
        return;
      }
      if (deletedKeys.requiresNewBatch(fingerprint)) {
        throw new IOException(
            "line "
                + line
                + ": a partial update must not repeat a key that it may have deleted, as the new row would inherit the deleted row's columns; and one payload may hold "
                + DeletedKeys.MAX_KEYS
                + " such keys. Add the rows one by one, split the payload, or use Payload.unchecked().");
      }
      deletedKeys.recordRow(fingerprint);
    }

    /** Returns why the row is bad, or null if {@link #frame} contains it. */
    private @Nullable String encodeRow(List<@Nullable Object> values) {
      for (int index = 0; index < values.size(); index++) {
        Object value = values.get(index);
        if (value instanceof String) {
          frame.beginField(index);
          encoder.putString((String) value);
          continue;
        }
        boolean missing = MISSING.equals(value);
        if (missing && payloadPlan.isKeyRequired(index)) {
          return "The object has no key for "
              + TableName.quote(plan.columns().get(index))
              + ", which every row of this load must set.";
        }
        if (missing && payloadPlan.canOmitField(index)) {
          encoder.skipField();
        } else {
          frame.beginField(index);
          encoder.putObject(missing ? null : value);
        }
      }
      return encoder.finish(RowEncoder.Change.UPSERT);
    }

    @Override
    public void rejectRecord(long line, String reason, List<@Nullable Object> values)
        throws IOException {
      if (++badRowCount <= reportedBadRowCount) {
        return;
      }
      boolean undecodable =
          values.stream().anyMatch(value -> PayloadText.hasUndecodableBytes(String.valueOf(value)));
      String error =
          "line "
              + line
              + ": "
              + (undecodable ? PayloadText.describeUndecodableBytes(spec) : reason);
      if (!context.skippedRows.areTolerated()) {
        throw new IOException(
            error
                + " To skip such rows, set "
                + plan.settings().keyOf(Options.BAD_ROWS)
                + " to skip; to let Doris parse the payload, use Payload.unchecked().");
      }
      reportedBadRowCount = badRowCount;
      reportBadRow(spec.source + ", " + error, values);
    }

    /** Values that do not line up with the fields are reported under {@code _1}, {@code _2}... */
    private void reportBadRow(String reason, List<@Nullable Object> values) throws IOException {
      List<String> names = new ArrayList<>();
      List<@Nullable Object> presentValues = new ArrayList<>();
      for (int index = 0; index < values.size(); index++) {
        if (!MISSING.equals(values.get(index))) {
          names.add(
              values.size() == plan.columns().size()
                  ? plan.columns().get(index)
                  : "_" + (index + 1));
          presentValues.add(values.get(index));
        }
      }
      Optional<String> excess = context.skippedRows.skipPayloadRow(reason, names, presentValues);
      context.listener.onBadRow(reason, names, presentValues);
      throwIfPresent(excess);
    }

    void finishBody() throws IOException {
      if (rowCount < 0) {
        throwIfPresent(context.skippedRows.finishPayload(sentRowCount, reportedBadRowCount));
        context.plan.getTruncationCounter().addAll(truncations);
      }
      rowCount = sentRowCount;
      out.flush();
    }
  }
}
