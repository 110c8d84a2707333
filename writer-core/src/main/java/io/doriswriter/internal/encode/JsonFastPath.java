package io.doriswriter.internal.encode;

/**
 * Recognizes the usual document without allocating, as a parser for each value would triple the
 * cost of a row. Whatever it accepts, {@link JsonValidator} would too. It leaves the rest to that:
 * Unicode escapes, exponents, long numbers and keys, and a VARIANT's empty or repeated paths. For
 * one thread.
 */
final class JsonFastPath {
  /** The result of a scan that did not recognize its value. */
  private static final int UNRECOGNIZED = -1;

  private static final int MAX_LENGTH = 1 << 14;
  private static final int MAX_PATH_COUNT = 128;

  private final boolean variant;

  /** The document, then a NUL, which no scan accepts and so needs no bounds check of its own. */
  private char[] chars = new char[256];

  private final int[] pathHashes = new int[MAX_PATH_COUNT];
  private int pathCount;

  JsonFastPath(boolean variant) {
    this.variant = variant;
  }

  boolean acceptsDocument(String text) {
    int length = text.length();
    if (length >= MAX_LENGTH) {
      return false;
    } else if (length >= chars.length) {
      chars = new char[Math.min(MAX_LENGTH, 2 * length)];
    }
    text.getChars(0, length, chars, 0);
    chars[length] = 0;
    pathCount = 0;
    return scanValue(0, 0, 0) == length;
  }

  /** Like each scan, returns the index after what it scanned. Includes surrounding whitespace. */
  private int scanValue(int from, int depth, int pathHash) {
    int start = skipWhitespace(from);
    int end;
    switch (chars[start]) {
      case '"':
        end = scanString(start);
        break;
      case '{':
        end = scanContainer(start, '}', depth, pathHash);
        break;
      case '[':
        end = scanContainer(start, ']', depth, pathHash);
        break;
      case 't':
        end = scanWord(start, "true");
        break;
      case 'f':
        end = scanWord(start, "false");
        break;
      case 'n':
        end = scanWord(start, "null");
        break;
      default:
        end = scanNumber(start);
    }
    return end == UNRECOGNIZED ? end : skipWhitespace(end);
  }

  private int scanContainer(int start, char close, int depth, int pathHash) {
    int index = skipWhitespace(start + 1);
    char first = chars[index];
    // An array that starts with a null or an array may have no content either.
    if (depth == JsonValidator.MAX_DEPTH
        || (variant && (first == close || first == 'n' || first == '['))) {
      return UNRECOGNIZED;
    } else if (first == close) {
      return index + 1;
    }
    while (true) {
      // Each element has paths of its own, so its index in the text serves as their root.
      index =
          close == '}'
              ? scanMember(index, depth + 1, pathHash)
              : scanValue(index, depth + 1, index * 0x9E3779B9);
      if (index == UNRECOGNIZED || chars[index] != ',') {
        return index != UNRECOGNIZED && chars[index] == close ? index + 1 : UNRECOGNIZED;
      }
      index++;
    }
  }

  private int scanMember(int from, int depth, int parentHash) {
    int quote = skipWhitespace(from);
    if (chars[quote] != '"') {
      return UNRECOGNIZED;
    }
    int hash = 31 * parentHash + '.';
    int end = quote + 1;
    int maxBytes = 0;
    for (char c = chars[end]; c != '"'; c = chars[++end]) {
      if (c < ' ' || c == '\\') {
        return UNRECOGNIZED;
      }
      hash = 31 * hash + c;
      maxBytes += c < 0x80 ? 1 : 3;
    }
    int colon = skipWhitespace(end + 1);
    return maxBytes == 0
            || maxBytes > JsonValidator.PORTABLE_KEY_BYTES
            || chars[colon] != ':'
            || (variant && !addPath(hash))
        ? UNRECOGNIZED
        : scanValue(colon + 1, depth, hash);
  }

  /** Returns false if the path may be an earlier one. */
  private boolean addPath(int hash) {
    for (int i = 0; i < pathCount; i++) {
      if (pathHashes[i] == hash) {
        return false;
      }
    }
    if (pathCount == MAX_PATH_COUNT) {
      return false;
    }
    pathHashes[pathCount++] = hash;
    return true;
  }

  private int scanString(int quote) {
    char[] text = chars;
    int index = quote + 1;
    for (char c = text[index]; c != '"'; c = text[++index]) {
      if (c < ' ' || (c == '\\' && "\"\\/bfnrt".indexOf(text[++index]) < 0)) {
        return UNRECOGNIZED;
      }
    }
    return index + 1;
  }

  private int scanWord(int start, String word) {
    for (int i = 1; i < word.length(); i++) {
      if (chars[start + i] != word.charAt(i)) {
        return UNRECOGNIZED;
      }
    }
    return start + word.length();
  }

  private int scanNumber(int start) {
    int first = chars[start] == '-' ? start + 1 : start;
    int point = skipDigits(first);
    int end = chars[point] == '.' ? skipDigits(point + 1) : point;
    boolean wellFormed =
        point > first && (chars[first] != '0' || point == first + 1) && end != point + 1;
    return wellFormed && end - first <= JsonValidator.EXACT_DOUBLE_DIGITS + 1 ? end : UNRECOGNIZED;
  }

  private int skipDigits(int from) {
    int index = from;
    while (chars[index] >= '0' && chars[index] <= '9') {
      index++;
    }
    return index;
  }

  private int skipWhitespace(int from) {
    int index = from;
    while (chars[index] == ' ' || chars[index] == '\n') {
      index++;
    }
    return index;
  }
}
