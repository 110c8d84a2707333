package io.doriswriter.internal.create;

import io.doriswriter.internal.schema.SqlText;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits a new table's replica count to a cluster that is too small for the default. */
final class ReplicaCount {
  private static final int DORIS_DEFAULT = 3;
  private static final Pattern LIVE_BACKENDS =
      Pattern.compile("available backend num is ([1-9]\\d*)");
  private static final Pattern TOO_FEW_HOSTS =
      Pattern.compile("Failed to find enough backend.*\"location\" : \"default\"");
  private static final Pattern HOST = Pattern.compile("host=([^,\\]]+)");
  private static final Pattern REPLICATION_PROPERTY =
      Pattern.compile("(?i)[\"']replication_(?:num|allocation)[\"']");

  private ReplicaCount() {}

  /**
   * Returns the count to try after {@code error}, or empty if fewer replicas are no remedy. Doris
   * puts no two replicas on one host.
   */
  static OptionalInt findNextCount(String error, OptionalInt attemptedCount) {
    Matcher liveBackends = LIVE_BACKENDS.matcher(error);
    if (!attemptedCount.isPresent() && liveBackends.find()) {
      return OptionalInt.of(Integer.parseInt(liveBackends.group(1)));
    }
    // Doris 2.0 lists no hosts, and a long list is cut, so the count goes down one at a time.
    Set<String> hosts = new HashSet<>();
    for (Matcher host = HOST.matcher(error); host.find(); ) {
      hosts.add(host.group(1));
    }
    int count = attemptedCount.orElse(DORIS_DEFAULT);
    return TOO_FEW_HOSTS.matcher(error).find() && count > 1 && hosts.size() < count
        ? OptionalInt.of(count - 1)
        : OptionalInt.empty();
  }

  /** Returns {@code statement} as it is if it sets a count itself, or copies another table. */
  static String addToStatement(String statement, int count) {
    String text = SqlText.withoutComments(statement).trim().replaceFirst("\\s*;$", "");
    if (REPLICATION_PROPERTY.matcher(text).find() || SqlText.findKeyword(text, "LIKE") >= 0) {
      return statement;
    }
    String property = "\"replication_num\" = \"" + count + '"';
    int clause = SqlText.findKeyword(text, "PROPERTIES");
    if (clause >= 0) {
      int start = text.indexOf('(', clause) + 1;
      String rest = text.substring(start);
      return text.substring(0, start) + property + (rest.trim().startsWith(")") ? "" : ", ") + rest;
    }
    int query = SqlText.findKeyword(text, "AS");
    int end = query < 0 ? text.length() : query;
    return text.substring(0, end) + "\nPROPERTIES (" + property + ")\n" + text.substring(end);
  }
}
