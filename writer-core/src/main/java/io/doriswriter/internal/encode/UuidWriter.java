package io.doriswriter.internal.encode;

import io.doriswriter.internal.format.FieldBuffer;

/** UUID: 32 hexadecimal digits, with all four hyphens or none. */
final class UuidWriter extends ParsedWriter {
  private static final String LAYOUT = "00000000-0000-0000-0000-000000000000";
  private static final int DIGIT_COUNT = 32;

  UuidWriter(ValueRules rules) {
    super(rules, "a UUID such as 123e4567-e89b-12d3-a456-426614174000");
  }

  /** Writes the canonical form, so that equal keys have equal text. */
  @Override
  void putString(FieldBuffer out, String value) {
    boolean hasHyphens = value.length() == LAYOUT.length();
    if (!hasHyphens && value.length() != DIGIT_COUNT) {
      throw wrongKind();
    }
    int next = 0;
    for (int i = 0; i < LAYOUT.length(); i++) {
      boolean expectsHyphen = LAYOUT.charAt(i) == '-';
      char c = expectsHyphen && !hasHyphens ? '-' : value.charAt(next++);
      if (expectsHyphen ? c != '-' : c > 'f' || Character.digit(c, 16) < 0) {
        throw wrongKind();
      }
      out.put(Character.toLowerCase(c));
    }
  }
}
