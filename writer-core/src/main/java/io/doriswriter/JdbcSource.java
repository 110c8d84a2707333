package io.doriswriter;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.sql.Drivers;
import io.doriswriter.internal.sql.JdbcUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** Connects to a MySQL, MariaDB or PostgreSQL database in order to describe its tables. */
public final class JdbcSource {
  private static final Duration CONNECT_DEADLINE = Duration.ofSeconds(30);
  private static final Duration ANSWER_DEADLINE = Duration.ofMinutes(5);

  private JdbcSource() {}

  /** Uses a driver from this library's class loader, which DriverManager may not see. */
  public static Connection connect(String url, String username, String password) {
    if (!url.startsWith("jdbc:postgresql:") && !url.startsWith("jdbc:mysql:")) {
      throw new DorisException(
          "Tables can be read from jdbc:mysql: (MariaDB too) and jdbc:postgresql: URLs, but not"
              + " from "
              + (url.matches("(?s)jdbc:\\w+:.*")
                  ? url.replaceFirst("(?s)^(jdbc:\\w+:).*", "$1")
                  : "a URL that does not start with jdbc:"));
    }
    try {
      return Drivers.connect(url, username, password, CONNECT_DEADLINE, ANSWER_DEADLINE);
    } catch (SQLException e) {
      throw new DorisException(
          "Cannot connect to the source "
              + new JdbcUrl(url)
              + ": "
              + Excerpt.of("" + e.getMessage()));
    }
  }
}
