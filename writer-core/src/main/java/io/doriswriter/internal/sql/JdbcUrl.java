package io.doriswriter.internal.sql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a JDBC URL that messages may show. Drivers accept a password in several positions,
 * and users type one unescaped, so nothing is shown of a URL outside the plain syntax.
 */
public final class JdbcUrl {
  private static final String HOST = "(?:\\[[0-9a-fA-F:.]++]|[\\w.-]++)(?::\\d{1,5})?";
  private static final String PARAMETER = "[\\w.]++=(?:[^&;%\\s]|%\\p{XDigit}{2})*+";

  /** Without the slash after the hosts, an {@code @} may end a login that holds a question mark. */
  private static final Pattern PLAIN_SYNTAX =
      Pattern.compile(
          String.format(
              "jdbc:\\w++(?::\\w++)?://(%1$s(?:,%1$s)*+(?:/[\\w$%%.\\P{ASCII}-]*+|(?!.*@)))(?:\\?(?:%2$s&?)*+)?",
              HOST, PARAMETER));

  private static final Pattern PASSWORD_PARAMETER =
      Pattern.compile("(?i)[?&][\\w.]*?(?:password|pwd)\\d?=([^&]++)");

  private final String url;
  private final String address;

  public JdbcUrl(String url) {
    Matcher parts = PLAIN_SYNTAX.matcher(url);
    this.url = url;
    this.address = parts.matches() ? parts.group(1) : "";
  }

  /** Whether it is {@code jdbc:driver://host:port/database?name=value}, or a prefix of that. */
  boolean hasPlainSyntax() {
    return !address.isEmpty();
  }

  /** Removes this URL and its passwords from a driver's message. Requires the plain syntax. */
  String redact(String driverMessage) {
    String redacted = driverMessage.replace(url, address);
    for (Matcher password = PASSWORD_PARAMETER.matcher(url); password.find(); ) {
      redacted = redacted.replace(password.group(1), "...");
    }
    return redacted;
  }

  /** The hosts, ports and database, or a placeholder. */
  @Override
  public String toString() {
    return hasPlainSyntax() ? address : "(URL not shown, as it may hold a password)";
  }
}
