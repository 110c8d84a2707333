package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Escapes;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.schema.ColumnType;

/**
 * Checks a field that is stored in its own column and also sets a hidden sequence column. Doris
 * casts the same text to both types, and strict mode does not cover the second cast.
 */
final class SequenceCheck {
  private final ColumnType type;
  private final ColumnWriter writer;
  private final FieldBuffer canonical = new FieldBuffer(Escapes.ELEMENT, Integer.MAX_VALUE);

  SequenceCheck(ColumnType type, ValueRules rules) {
    this.type = type;
    this.writer = ColumnWriter.of(type, rules.withScope(ValueRules.Scope.KEY));
  }

  /** Takes the field's text, which runs from {@code start} to the end of {@code out}. */
  void checkField(FieldBuffer out, int start) {
    String text = new String(out.bytes(), start, out.size() - start, UTF_8);
    canonical.clear();
    try {
      writer.putString(canonical, text);
      String expected = new String(canonical.bytes(), 0, canonical.size(), UTF_8);
      if (!writer.pollTruncation() && !isSameButForZeros(text.replace('T', ' '), expected)) {
        throw BadValue.unfit("must be written as " + expected);
      }
    } catch (BadValue e) {
      throw e.withReason("is also the sequence value (" + type + "), and " + e.getMessage());
    }
  }

  /** Allows one text to end in a zero fraction or a zero time of day that the other lacks. */
  private static boolean isSameButForZeros(String first, String second) {
    int length = Math.min(first.length(), second.length());
    String rest = first.substring(length) + second.substring(length);
    return first.regionMatches(0, second, 0, length)
        && rest.chars().allMatch(c -> "0.: ".indexOf(c) >= 0);
  }
}
