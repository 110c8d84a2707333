package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.internal.format.FieldBuffer;

/** JSON and VARIANT. Text is taken to be JSON already; any other value is written as JSON. */
final class JsonWriter extends ParsedWriter {
  private final JsonValidator validator;
  private final JsonFastPath fastPath;

  JsonWriter(ValueRules rules, JsonValidator validator) {
    super(rules, "valid JSON");
    this.validator = validator;
    this.fastPath = new JsonFastPath(validator.isVariant());
  }

  @Override
  void putString(FieldBuffer out, String value) {
    out.putText(value); // First, as it bounds the length.
    if (!rules.isLenient() && !fastPath.acceptsDocument(value)) {
      validator.validateDocument(value);
    }
  }

  @Override
  void putBoolean(FieldBuffer out, boolean value) {
    out.putAscii(String.valueOf(value));
  }

  @Override
  void putNested(FieldBuffer out, Object value) {
    FieldBuffer json = toJson(out, value);
    putString(out, new String(json.bytes(), 0, json.size(), UTF_8));
  }

  @Override
  boolean canTruncate() {
    return validator.isVariant();
  }

  @Override
  boolean pollTruncation() {
    return validator.pollDroppedValue();
  }
}
