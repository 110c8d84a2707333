package io.doriswriter.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quotes text for SQL, and reads just enough of it to take lists apart and see their names. */
public final class SqlText {
  private static final String LITERAL = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final String QUOTED_NAME = "`(?:[^`]++|``)*+`";

  /** The regex of a string literal or a back-quoted name. */
  public static final String QUOTED = LITERAL + "|" + QUOTED_NAME;

  private static final Pattern TOKEN =
      Pattern.compile(LITERAL + "|(" + QUOTED_NAME + "|[\\w$\\P{ASCII}]++)|.", Pattern.DOTALL);
  private static final Pattern TOKEN_OR_COMMENT =
      Pattern.compile("(--[^\\r\\n]*+|/\\*(?!\\+).*?\\*/)|" + TOKEN.pattern(), Pattern.DOTALL);

  private SqlText() {}

  /** Splits at each separator outside quotes and brackets, and trims the pieces. */
  public static List<String> split(String text, char separator, String opening, String closing) {
    List<String> pieces = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      char first = text.charAt(token.start());
      if (opening.indexOf(first) >= 0) {
        depth++;
      } else if (closing.indexOf(first) >= 0) {
        depth--;
      } else if (first == separator && depth == 0) {
        pieces.add(text.substring(start, token.start()).trim());
        start = token.end();
      }
    }
    pieces.add(text.substring(start).trim());
    return pieces;
  }

  /** Returns the index of the first {@code keyword} outside quotes and parentheses, or -1. */
  public static int findKeyword(String text, String keyword) {
    int depth = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group().equals("(")) {
        depth++;
      } else if (token.group().equals(")")) {
        depth--;
      } else if (depth == 0
          && token.group().equalsIgnoreCase(keyword)
          && !text.startsWith(".", token.start() - 1)
          && !text.startsWith(".", token.end())) {
        return token.start();
      }
    }
    return -1;
  }

  /** Replaces each comment with a space. Hints, which start with a plus sign, stay. */
  public static String withoutComments(String text) {
    StringBuilder kept = new StringBuilder();
    for (Matcher token = TOKEN_OR_COMMENT.matcher(text); token.find(); ) {
      kept.append(token.group(1) == null ? token.group() : " ");
    }
    return kept.toString();
  }

  /** Without comments, hints, the contents of string literals, or the quotes around names. */
  public static String outline(String text) {
    StringBuilder kept = new StringBuilder();
    for (Matcher token = TOKEN.matcher(withoutComments(text)); token.find(); ) {
      String part = token.group();
      if (part.startsWith("`")) {
        kept.append(' ').append(TableName.unquote(part)).append(' ');
      } else {
        kept.append(part.startsWith("'") || part.startsWith("\"") ? "''" : part);
      }
    }
    return kept.toString().replaceAll("(?s)/\\*.*?\\*/", " ");
  }

  /** The words and back-quoted names outside string literals. The set ignores case. */
  public static Set<String> names(String text) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group(1) != null) {
        names.add(TableName.unquote(token.group(1)));
      }
    }
    return names;
  }

  /** A COMMENT clause, or nothing for no text. */
  public static String comment(String text) {
    return text.isEmpty() ? "" : " COMMENT " + literal(text);
  }

  /** The same in CREATE TABLE, where Doris 2.1 drops backslashes and leaves doubled quotes. */
  public static String commentInCreate(String text) {
    return text.isEmpty() ? "" : " COMMENT " + quoted(text, "'");
  }

  /** Doris's ALTER takes two escaped quotes in a row for one, so those are written another way. */
  public static String literal(String text) {
    if (!text.contains("''")) {
      return quoted(text, "'");
    }
    return text.contains("\"\"") ? "'" + escaped(text, "'", "''") + "'" : quoted(text, "\"");
  }

  private static String quoted(String text, String quote) {
    return quote + escaped(text, quote) + quote;
  }

  /** Text as it may stand between two of this quote. */
  public static String escaped(String text, String quote) {
    return escaped(text, quote, '\\' + quote);
  }

  private static String escaped(String text, String quote, String escapedQuote) {
    return text.replace("\\", "\\\\").replace(quote, escapedQuote);
  }

  public static boolean hasUnicodeNames(String statement) {
    return !String.join("", names(statement)).matches("\\p{ASCII}*");
  }
}
