package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Escapes;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.json.JsonValues;
import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.TableName;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * ARRAY, MAP and STRUCT. Doris's text for these looks like JSON but is not: it has no {@code \n} or
 * Unicode escapes. So text that arrives as JSON is parsed, and written again in Doris's way.
 */
final class NestedWriter extends ParsedWriter {
  enum Kind {
    ARRAY,
    MAP,
    STRUCT
  }

  final Kind kind;
  final ColumnWriter[] parts;
  final String[] fieldNames;
  private final Map<String, Integer> fieldPositions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final PlainJson shortcut = new PlainJson();
  private @Nullable FieldBuffer text;

  NestedWriter(ValueRules rules, ColumnType type) {
    super(rules, type.name().equals("array") ? "a list or a JSON array" : "a map or a JSON object");
    this.kind = Kind.valueOf(type.name().toUpperCase(Locale.ROOT));
    this.parts = new ColumnWriter[type.parts().size()];
    this.fieldNames = new String[parts.length];
    for (int i = 0; i < parts.length; i++) {
      String part = type.parts().get(i);
      if (kind == Kind.STRUCT) {
        int colon = part.indexOf(':');
        fieldNames[i] = TableName.unquote(part.substring(0, Math.max(0, colon)));
        fieldPositions.put(fieldNames[i], i);
        part = part.substring(colon + 1);
      }
      parts[i] = ColumnWriter.of(new ColumnType(part), rules.withScope(ValueRules.Scope.ELEMENT));
    }
  }

  @Override
  boolean canTruncate() {
    return Arrays.stream(parts).anyMatch(ColumnWriter::canTruncate);
  }

  @Override
  boolean pollTruncation() {
    boolean truncated = false;
    for (ColumnWriter part : parts) {
      truncated |= part.pollTruncation();
    }
    return truncated;
  }

  @Override
  void putString(FieldBuffer out, String value) {
    out.checkLimit(value.length());
    FieldBuffer whole = emptyText(out);
    if (shortcut.copy(value, this, whole)) {
      out.putText(whole);
    } else {
      putNested(out, parse(value));
    }
  }

  private Object parse(String json) {
    try {
      return JsonValues.parse(
          json,
          key -> {
            throw BadValue.unfit("has the key " + Excerpt.ofValue(key) + " twice");
          });
    } catch (IOException e) {
      throw wrongKind();
    }
  }

  @Override
  void putNested(FieldBuffer out, Object value) {
    FieldBuffer whole = emptyText(out);
    putWhole(whole, value);
    out.putText(whole);
  }

  private FieldBuffer emptyText(FieldBuffer out) {
    if (text == null) {
      text = new FieldBuffer(Escapes.ELEMENT, out.limit());
    }
    text.clear();
    return text;
  }

  private void putWhole(FieldBuffer out, Object value) {
    if (kind == Kind.MAP && JavaValues.isMap(value)) {
      putMap(out, (Map<?, ?>) value);
    } else if (kind == Kind.STRUCT && JavaValues.isMap(value)) {
      putStruct(out, inFieldOrder((Map<?, ?>) value));
    } else if (kind == Kind.STRUCT && JavaValues.isList(value)) {
      putStruct(out, JavaValues.elements(value));
    } else if (kind == Kind.ARRAY && JavaValues.isList(value)) {
      putSequence(out, '[', JavaValues.elements(value), ']');
    } else {
      throw wrongKind();
    }
  }

  private List<@Nullable Object> inFieldOrder(Map<?, ?> fields) {
    List<@Nullable Object> values = Arrays.asList(new Object[parts.length]);
    int next = 0;
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      String name = String.valueOf(field.getKey());
      int position =
          next < parts.length && name.equals(fieldNames[next])
              ? next++
              : fieldPositions.getOrDefault(name, -1);
      if (position < 0 || values.set(position, field.getValue()) != null) {
        throw BadValue.unfit(
            "has a field " + Excerpt.ofValue(field.getKey()) + " that the struct has no room for");
      }
    }
    return values;
  }

  private void putStruct(FieldBuffer out, Collection<?> values) {
    if (values.size() != parts.length) {
      throw BadValue.unfit("has " + values.size() + " fields, not " + parts.length);
    }
    putSequence(out, '{', values, '}');
  }

  private void putSequence(FieldBuffer out, char open, Collection<?> values, char close) {
    out.put(open);
    int position = 0;
    for (Object value : values) {
      if (position > 0) {
        out.put(',');
      }
      putElement(out, parts[Math.min(position++, parts.length - 1)], value);
    }
    out.put(close);
  }

  private void putMap(FieldBuffer out, Map<?, ?> map) {
    out.put('{');
    String comma = "";
    // Doris keeps one entry for each key, and keys that differ as given may not once converted.
    Set<Object> keys = keysStayApart(map) ? null : new HashSet<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.putAscii(comma);
      int start = out.size();
      putElement(out, parts[0], entry.getKey());
      if (keys != null && !keys.add(storedKey(out, start, entry.getKey()))) {
        throw BadValue.unfit("has the key " + Excerpt.ofValue(entry.getKey()) + " twice");
      }
      out.put(':');
      putElement(out, parts[1], entry.getValue());
      comma = ",";
    }
    out.put('}');
  }

  private boolean keysStayApart(Map<?, ?> map) {
    if (map.size() < 2) {
      return true;
    }
    for (Object key : map.keySet()) {
      if (!(key instanceof String && parts[0] instanceof TextWriter)) {
        return false;
      }
    }
    return !(map instanceof IdentityHashMap);
  }

  /** What a key that has just been written is equal to in Doris. */
  private Object storedKey(FieldBuffer out, int start, @Nullable Object given) {
    if (given instanceof String && parts[0] instanceof TextWriter) {
      return '"' + (String) given + '"';
    }
    String text = new String(out.bytes(), start, out.size() - start, UTF_8);
    return parts[0] instanceof NumberWriter && !text.equals("null")
        ? ((NumberWriter) parts[0]).stored(text)
        : text;
  }

  static void putElement(FieldBuffer out, ColumnWriter writer, @Nullable Object value) {
    if (value == null || writer.isNull(value)) {
      out.putAscii("null");
    } else if (writer instanceof NestedWriter) {
      NestedWriter inner = (NestedWriter) writer;
      inner.putWhole(out, value instanceof String ? inner.parse((String) value) : value);
    } else {
      putScalar(out, writer, value);
    }
  }

  private static void putScalar(FieldBuffer out, ColumnWriter writer, Object value) {
    try {
      if (writer.isQuoted()) {
        int start = out.size();
        out.put('"');
        int plainStart = out.plainSize();
        writer.putObject(out, value);
        writer.checkLength(out.plainSize() - plainStart);
        out.put('"');
        ElementQuotes.settle(out, start);
      } else {
        writer.putObject(out, value);
      }
    } catch (BadValue e) {
      throw e.withReason("holds " + Excerpt.ofValue(value) + ", which " + e.getMessage());
    }
  }
}
