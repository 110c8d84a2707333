package io.doriswriter.harness.database;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.process.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.h2.Driver;

/**
 * An embedded H2 database in a temporary directory. It needs no installed program and opens no
 * port. Only one JVM at a time may be connected.
 */
public final class H2Database implements AutoCloseable {
  private final Scratch directory = new Scratch("h2");

  public H2Database() throws IOException {}

  /** Returns the jar of the JDBC driver, for an engine's lib/ directory. */
  public static Path getDriverJar() {
    return Checkout.getCodeLocation(Driver.class);
  }

  /** Creates the table and inserts its rows. */
  public void loadTable(Table table) throws SQLException {
    try (Connection connection = DriverManager.getConnection(getJdbcUrl())) {
      connection.setAutoCommit(false);
      TableLoader.loadTable(connection, table);
      connection.commit();
    }
  }

  /** Returns a SeaTunnel source block that reads every row of {@code tableName}. */
  public String getSeaTunnelSource(String tableName) {
    return """
    Jdbc {
      url = "%s;LAZY_QUERY_EXECUTION=TRUE"
      driver = "%s"
      query = "SELECT * FROM %s"
    }\
    """
        .formatted(getJdbcUrl(), Driver.class.getName(), tableName);
  }

  private String getJdbcUrl() {
    return "jdbc:h2:file:" + directory.root().resolve("source") + ";DATABASE_TO_LOWER=TRUE";
  }

  @Override
  public void close() throws IOException {
    directory.close();
  }
}
