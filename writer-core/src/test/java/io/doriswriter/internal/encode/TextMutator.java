package io.doriswriter.internal.encode;

import java.util.List;
import java.util.Random;

/** Makes seeded random edits to JSON text, for the property tests of the fast paths. */
final class TextMutator {
  static final long SEED = Long.getLong("seed", 20270104);

  private static final List<String> FRAGMENTS =
      List.of(
          "",
          "",
          "\"",
          "'",
          "\\",
          "\\n",
          "\\ud800",
          ",",
          ":",
          "[",
          "]",
          "{",
          "}",
          "[]",
          "{}",
          " ",
          "\n",
          "\0",
          "-",
          "0",
          "9",
          "a",
          "b",
          ".",
          "e3",
          "e999",
          "null",
          "中",
          "😀",
          "中".repeat(22),
          "9".repeat(14),
          "9".repeat(18));

  private final Random random = new Random(SEED);

  /** Inserts a fragment, or replaces a char with one, {@code editCount} times. */
  String mutateText(String original, int editCount) {
    StringBuilder text = new StringBuilder(original);
    for (int i = 0; i < editCount; i++) {
      int index = random.nextInt(text.length());
      text.replace(
          index, index + random.nextInt(2), FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
    }
    return text.toString();
  }
}
