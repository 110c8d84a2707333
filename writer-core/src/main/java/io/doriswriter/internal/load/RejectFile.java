package io.doriswriter.internal.load;

import com.fasterxml.jackson.core.JsonGenerator;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.encode.JavaValues;
import io.doriswriter.internal.json.Json;
import io.doriswriter.internal.schema.TableName;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends skipped rows to a file as JSON lines. Several writers may share one file. */
public final class RejectFile {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_WRITE_BYTES = 8 << 20;

  private final String path;
  private final TableName table;

  /** Creates the file now, so that a bad path is found before any row depends on it. */
  RejectFile(String path, TableName table) {
    this.path = path;
    this.table = table;
    try {
      new FileOutputStream(path, true).close();
    } catch (IOException e) {
      throw createWriteError(e);
    }
  }

  /** Throws if a writer could not open its reject file. Creates nothing. */
  public static void check(Settings settings) {
    String path = settings.get(Options.REJECT_FILE);
    File file = new File(path).getAbsoluteFile();
    File directory = file.getParentFile();
    boolean writable =
        file.exists()
            ? !file.isDirectory() && file.canWrite()
            : directory != null && directory.isDirectory() && directory.canWrite();
    if (!path.isEmpty() && !writable) {
      throw new DorisException("Cannot write the reject file " + path + "; nothing was changed.");
    }
  }

  void addRow(String reason, List<String> columns, List<@Nullable Object> values) {
    appendLine(
        "writer",
        reason,
        out -> {
          out.writeObjectFieldStart("row");
          for (int i = 0; i < values.size(); i++) {
            out.writeFieldName(columns.get(i));
            writeValue(out, values.get(i), 0);
          }
          out.writeEndObject();
        });
  }

  /** Doris's reason quotes as much of the row as it logged. */
  void addDorisReason(String reason) {
    appendLine("doris", reason, out -> {});
  }

  /** Scalars become text, bytes as base64, so that a reader of the file loses no digit. */
  private static void writeValue(JsonGenerator out, @Nullable Object value, int depth)
      throws IOException {
    if (value == null || depth > MAX_DEPTH) {
      out.writeNull();
    } else if (value instanceof Map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        out.writeFieldName(String.valueOf(entry.getKey()));
        writeValue(out, entry.getValue(), depth + 1);
      }
      out.writeEndObject();
    } else if (JavaValues.isList(value)) {
      out.writeStartArray();
      for (Object element : JavaValues.elements(value)) {
        writeValue(out, element, depth + 1);
      }
      out.writeEndArray();
    } else if (value instanceof byte[]) {
      out.writeBinary((byte[]) value);
    } else {
      out.writeString(value.toString());
    }
  }

  /** Opens the file for each line, in append mode, which leaves nothing to close. */
  private void appendLine(String rejectedBy, String reason, Json.Members otherMembers) {
    synchronized (RejectFile.class) {
      try (OutputStream file = new FileOutputStream(path, true)) {
        LineBuffer line = new LineBuffer(file);
        Json.writeObject(
            line,
            out -> {
              out.writeStringField("table", table.toString());
              out.writeStringField("rejectedBy", rejectedBy);
              out.writeStringField("reason", reason);
              otherMembers.writeTo(out);
            });
        line.write('\n');
        line.drain();
      } catch (IOException e) {
        throw createWriteError(e);
      }
    }
  }

  private static DorisException createWriteError(IOException cause) {
    return new DorisException("Cannot write the reject file: " + cause.getMessage(), cause);
  }

  /**
   * Writes a line of up to {@link #MAX_WRITE_BYTES} with one call, which other processes cannot
   * interleave, and a longer one in constant memory.
   */
  private static final class LineBuffer extends OutputStream {
    private final OutputStream file;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    LineBuffer(OutputStream file) {
      this.file = file;
    }

    @Override
    public void write(int value) {
      pending.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (pending.size() + length > MAX_WRITE_BYTES) {
        drain();
      }
      pending.write(bytes, offset, length);
    }

    void drain() throws IOException {
      pending.writeTo(file);
      pending.reset();
    }
  }
}
