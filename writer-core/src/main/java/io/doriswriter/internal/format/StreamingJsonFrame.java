package io.doriswriter.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.internal.json.Json;
import java.util.List;
import java.util.Map;

/** JSON lines with quoted values, like {@link JsonFormat}, in which a row can omit any field. */
public final class StreamingJsonFrame extends StreamingFrame {
  /** For each field: a comma, its key and the opening quote of its value. */
  private final byte[][] prefixes;

  public StreamingJsonFrame(List<String> keys, int maxRowBytes) {
    super(new FieldBuffer(Escapes.JSON_STRING, maxRowBytes));
    this.prefixes =
        keys.stream()
            .map(key -> ("," + Json.quote(key) + ":\"").getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  @Override
  public void addHeaders(Map<String, String> headers) {
    headers.put("format", "json");
    headers.put("read_json_by_line", "true");
    headers.put("strip_outer_array", "false");
    headers.remove("fuzzy_parse"); // It assumes that every row has the keys of the first.
  }

  @Override
  public void beginRow() {
    out.clear();
  }

  @Override
  public void beginField(int index) {
    // After the limit, the encoder rejects the row and any further write would throw.
    if (out.size() <= out.limit()) {
      out.put(prefixes[index]);
    }
  }

  @Override
  public void endField(int position, int start) {
    out.put('"');
  }

  @Override
  public void nullField(int position) {
    out.truncate(out.size() - 1);
    out.putAscii("null");
  }

  /** The row must have at least one field, whose comma becomes the opening brace. */
  @Override
  public void endRow() {
    out.bytes()[0] = '{';
    out.putAscii("}\n");
  }
}
