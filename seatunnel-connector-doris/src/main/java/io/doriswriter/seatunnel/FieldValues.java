package io.doriswriter.seatunnel;

import io.doriswriter.RowWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.seatunnel.api.table.type.ArrayType;
import org.apache.seatunnel.api.table.type.MapType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.jspecify.annotations.Nullable;

/**
 * Hands a row's fields to the core, which takes all but SeaTunnel's rows and vectors as they are.
 */
final class FieldValues {
  private static final UnaryOperator<Object> AS_IT_IS = UnaryOperator.identity();

  private final List<UnaryOperator<Object>> converters;

  /** A field that the type lacks, as a schema change has added it, is taken as it is. */
  FieldValues(SeaTunnelRowType type, List<String> fields) {
    List<String> described = Arrays.asList(type.getFieldNames());
    this.converters =
        fields.stream()
            .map(described::indexOf)
            .map(index -> index < 0 ? AS_IT_IS : converter(type.getFieldType(index)))
            .collect(Collectors.toList());
  }

  void put(SeaTunnelRow row, RowWriter rows) {
    Object[] fields = row.getFields();
    for (int i = 0; i < fields.length; i++) {
      // Extra fields are passed on, so that the core can say how many there were.
      rows.put(i < converters.size() ? convert(converters.get(i), fields[i]) : fields[i]);
    }
  }

  private static @Nullable Object convert(UnaryOperator<Object> converter, @Nullable Object value) {
    return value == null || converter.equals(AS_IT_IS) ? value : converter.apply(value);
  }

  /** Goes by name, as later versions add types. */
  private static UnaryOperator<Object> converter(SeaTunnelDataType<?> type) {
    switch (type.getSqlType().name()) {
      case "ROW":
        return rowConverter((SeaTunnelRowType) type);
      case "ARRAY":
        return arrayConverter(converter(((ArrayType<?, ?>) type).getElementType()));
      case "MAP":
        MapType<?, ?> map = (MapType<?, ?>) type;
        return mapConverter(converter(map.getKeyType()), converter(map.getValueType()));
      case "BINARY_VECTOR":
        return value -> Vectors.bytes((ByteBuffer) value);
      case "FLOAT_VECTOR":
        return value -> Vectors.floats((ByteBuffer) value);
      case "FLOAT16_VECTOR":
        return value -> Vectors.halfFloats((ByteBuffer) value);
      case "BFLOAT16_VECTOR":
        return value -> Vectors.brainFloats((ByteBuffer) value);
      default:
        return AS_IT_IS;
    }
  }

  private static UnaryOperator<Object> rowConverter(SeaTunnelRowType type) {
    FieldValues inner = new FieldValues(type, Arrays.asList(type.getFieldNames()));
    return value -> {
      Map<String, @Nullable Object> named = new LinkedHashMap<>();
      for (int i = 0; i < type.getTotalFields(); i++) {
        named.put(
            type.getFieldName(i),
            convert(inner.converters.get(i), ((SeaTunnelRow) value).getField(i)));
      }
      return named;
    };
  }

  private static UnaryOperator<Object> arrayConverter(UnaryOperator<Object> element) {
    if (element.equals(AS_IT_IS)) {
      return AS_IT_IS;
    }
    return value -> Arrays.stream((Object[]) value).map(item -> convert(element, item)).toArray();
  }

  private static UnaryOperator<Object> mapConverter(
      UnaryOperator<Object> key, UnaryOperator<Object> item) {
    if (key.equals(AS_IT_IS) && item.equals(AS_IT_IS)) {
      return AS_IT_IS;
    }
    return value -> {
      Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((k, v) -> converted.put(convert(key, k), convert(item, v)));
      return converted;
    };
  }
}
