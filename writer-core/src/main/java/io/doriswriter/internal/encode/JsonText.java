package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Escapes;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.json.JsonValues;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes Java collections, arrays and maps as JSON, their scalars spelled as in any column. */
final class JsonText {
  private final FieldBuffer out;
  private final ColumnWriter scalars;

  JsonText(ValueRules rules, int limit) {
    this.out = new FieldBuffer(Escapes.JSON_STRING, limit);
    this.scalars = new ColumnWriter(rules);
  }

  /** The result is valid until the next call. */
  FieldBuffer of(Object value) {
    out.clear();
    put(value, 0);
    return out;
  }

  private void put(@Nullable Object value, int depth) {
    if (depth > JsonValidator.MAX_DEPTH) {
      throw BadValue.impossible("is nested more than " + JsonValidator.MAX_DEPTH + " deep");
    } else if (value == null
        || value instanceof Boolean
        || value instanceof JsonValues.NumberText) {
      out.putAscii(String.valueOf(value));
    } else if (value instanceof Map) {
      putMap((Map<?, ?>) value, depth);
    } else if (JavaValues.isList(value)) {
      putList(JavaValues.elements(value), depth);
    } else if (!(value instanceof Number)) {
      putQuoted(value);
    } else if ((value instanceof Double || value instanceof Float)
        && !Double.isFinite(((Number) value).doubleValue())) {
      throw BadValue.impossible("holds " + value + ", which JSON cannot express");
    } else {
      scalars.putObject(out, value);
    }
  }

  private void putMap(Map<?, ?> map, int depth) {
    out.put('{');
    String comma = "";
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = entry.getKey();
      if (key == null || JavaValues.isNested(key)) {
        throw BadValue.impossible("has a NULL or nested key, which JSON cannot express");
      }
      out.putAscii(comma);
      putQuoted(key);
      out.put(':');
      put(entry.getValue(), depth + 1);
      comma = ",";
    }
    out.put('}');
  }

  private void putList(Collection<?> list, int depth) {
    out.put('[');
    String comma = "";
    for (Object element : list) {
      out.putAscii(comma);
      put(element, depth + 1);
      comma = ",";
    }
    out.put(']');
  }

  private void putQuoted(Object scalar) {
    out.put('"');
    scalars.putObject(out, scalar instanceof Boolean ? scalar.toString() : scalar);
    out.put('"');
  }
}
