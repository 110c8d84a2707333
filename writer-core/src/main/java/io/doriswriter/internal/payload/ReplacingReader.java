package io.doriswriter.internal.payload;

import java.io.IOException;
import java.io.Reader;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces literal strings in a stream of text: leftmost first, then in the map's order. */
final class ReplacingReader extends Reader {
  private final Reader in;
  private final Map<String, String> replacements;
  private final Pattern pattern;
  private final int maxMatchLength;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder input = new StringBuilder();
  private final StringBuilder output = new StringBuilder();
  private int outputIndex;
  private boolean ended;

  private ReplacingReader(Reader in, Map<String, String> replacements) {
    this.in = in;
    this.replacements = replacements;
    this.pattern =
        Pattern.compile(
            replacements.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")));
    this.maxMatchLength = replacements.keySet().stream().mapToInt(String::length).max().orElse(1);
  }

  static Reader wrap(Reader in, Map<String, String> replacements) {
    return replacements.isEmpty() ? in : new ReplacingReader(in, replacements);
  }

  @Override
  public int read(char[] chars, int offset, int length) throws IOException {
    while (outputIndex == output.length()) {
      if (ended) {
        return -1;
      }
      fillOutput();
    }
    int count = Math.min(length, output.length() - outputIndex);
    output.getChars(outputIndex, outputIndex + count, chars, offset);
    outputIndex += count;
    return count;
  }

  private void fillOutput() throws IOException {
    int count = in.read(buffer);
    ended = count < 0;
    input.append(buffer, 0, Math.max(0, count));
    output.setLength(0);
    outputIndex = 0;
    // A match that starts at or after this index could extend into unread text.
    int limit = ended ? input.length() : input.length() - maxMatchLength + 1;
    int copied = 0;
    for (Matcher match = pattern.matcher(input); match.find() && match.start() < limit; ) {
      output.append(input, copied, match.start()).append(replacements.get(match.group()));
      copied = match.end();
    }
    int end = Math.max(copied, limit);
    output.append(input, copied, end);
    input.delete(0, end);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
