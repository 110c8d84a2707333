package io.doriswriter.internal.sql;

import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import javax.net.ssl.SSLException;

/** The JDBC drivers beside our jar. DriverManager does not see those in a plugin's class loader. */
public final class Drivers {
  /** The SQLState of a URL that no installed driver accepts. */
  static final String UNUSABLE_URL_STATE = "08D01";

  private static final int MOST_BROKEN = 100;
  private static final int ACCESS_DENIED = 1045;
  private static final String SYNTAX_ADVICE =
      "Write the URL as jdbc:mysql://host:port/database or jdbc:postgresql://host:port/database, and give the username and password in their own options.";

  private Drivers() {}

  /** A failure has no cause, and its message holds no password from {@code url}. */
  public static Connection connect(
      String url,
      String username,
      String password,
      Duration connectDeadline,
      Duration answerDeadline)
      throws SQLException {
    JdbcUrl parsedUrl = new JdbcUrl(url);
    if (url.startsWith("jdbc:postgresql:") && url.contains("@") && !parsedUrl.hasPlainSyntax()) {
      // This driver takes no login before the host, and would log the URL as it rejects it.
      throw new SQLException(SYNTAX_ADVICE, UNUSABLE_URL_STATE);
    }
    Properties login = new Properties();
    login.setProperty("user", username);
    login.setProperty("password", password);
    login.setProperty("characterEncoding", "UTF-8");
    long unit = url.startsWith("jdbc:postgresql:") ? 1000 : 1; // Its driver counts in seconds.
    login.setProperty("connectTimeout", Long.toString(connectDeadline.toMillis() / unit));
    login.setProperty("socketTimeout", Long.toString(answerDeadline.toMillis() / unit));
    Iterator<Driver> drivers =
        ServiceLoader.load(Driver.class, Drivers.class.getClassLoader()).iterator();
    String broken = "";
    for (int failures = 0; failures < MOST_BROKEN; ) {
      Driver driver;
      try {
        if (!drivers.hasNext()) {
          break;
        }
        driver = drivers.next();
      } catch (ServiceConfigurationError
          | LinkageError e) { // A host's driver for another database, say.
        broken = " One could not be loaded: " + e;
        failures++;
        continue;
      }
      try {
        if (driver.acceptsURL(url)) {
          return driver.connect(url, login);
        }
      } catch (SQLException e) {
        throw sanitizeFailure(e, parsedUrl);
      } catch (RuntimeException e) { // Thrown by a driver's URL parser.
        throw sanitizeFailure(new SQLException(e.toString(), UNUSABLE_URL_STATE), parsedUrl);
      }
    }
    throw new SQLException(
        "No JDBC driver takes this URL. Check it, and that its driver is installed." + broken,
        UNUSABLE_URL_STATE);
  }

  private static SQLException sanitizeFailure(SQLException failure, JdbcUrl url) {
    String message;
    if (url.hasPlainSyntax()) {
      message = url.redact(describeNetworkCause(failure) + failure.getMessage());
    } else if (failure.getErrorCode() == ACCESS_DENIED) {
      message = "Access denied. Check the username and password.";
    } else {
      message =
          String.format(
              "%sThe driver failed with SQLState %s and error code %d; its message is omitted, as it may repeat the URL. %s",
              describeNetworkCause(failure),
              failure.getSQLState(),
              failure.getErrorCode(),
              SYNTAX_ADVICE);
    }
    return new SQLException(message, failure.getSQLState(), failure.getErrorCode());
  }

  /**
   * Connector/J calls a refused port, an unknown host and a failed handshake all a link failure.
   */
  private static String describeNetworkCause(SQLException failure) {
    for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause()) {
      if (cause instanceof UnknownHostException) {
        return "Unknown host. "; // Its name may be a misplaced login.
      }
      if (cause instanceof IOException) {
        return (cause instanceof SSLException ? "TLS failed: " : "") + cause.getMessage() + ". ";
      }
    }
    return "";
  }
}
