package io.doriswriter.internal.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.doriswriter.internal.batch.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON lines with every value but null quoted: the one form that all Doris versions read exactly.
 */
public final class JsonFormat implements Format {
  private static final byte[] NULL = "null".getBytes(US_ASCII);

  /** All that stands before each value, and at last after them: quotes, a comma and a key. */
  private final byte[][] joints;

  /** Takes the key of each field; null for one that Doris is to ignore. */
  public JsonFormat(List<@Nullable String> keys) {
    joints = new byte[keys.size() + 1][];
    for (int i = 0; i < keys.size(); i++) {
      String key = keys.get(i);
      FieldBuffer joint = new FieldBuffer(Escapes.JSON_STRING, Integer.MAX_VALUE);
      joint.putAscii(i == 0 ? "{\"" : "\",\"");
      joint.putText(key == null ? "__unused_" + i : key);
      joint.putAscii("\":\"");
      joints[i] = Arrays.copyOf(joint.bytes(), joint.size());
    }
    joints[keys.size()] = "\"}".getBytes(US_ASCII);
  }

  @Override
  public RowFrame newFrame(int maxRowBytes) {
    return new RowFrame(new FieldBuffer(Escapes.JSON_STRING, maxRowBytes)) {
      @Override
      public void beginRow() {
        out.clear();
        out.put(joints[0]);
      }

      @Override
      public void endField(int position, int start) {
        out.put(joints[position + 1]);
      }

      // Leaves out the quote on either side.
      @Override
      public void nullField(int position) {
        byte[] joint = joints[position + 1];
        out.truncate(out.size() - 1);
        out.put(NULL);
        out.put(joint, 1, joint.length - 1);
      }

      @Override
      public void endRow() {
        out.put('\n');
      }

      @Override
      public int needs() {
        return 0;
      }
    };
  }

  @Override
  public byte rowEnd() {
    return '\n';
  }

  @Override
  public Content frame(Batch batch, Map<String, String> headers) {
    headers.put("format", "json");
    headers.put("read_json_by_line", "true");
    headers.put("strip_outer_array", "false");
    return batch;
  }
}
