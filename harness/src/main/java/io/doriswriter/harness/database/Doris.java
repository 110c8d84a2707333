package io.doriswriter.harness.database;

import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.process.Loopback;
import io.doriswriter.harness.process.OnExit;
import io.doriswriter.sandbox.Sandbox;
import java.net.URI;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where a job loads to: a new database, on the sandbox or on a real cluster. */
public final class Doris implements AutoCloseable {
  private final @Nullable Sandbox sandbox;
  private final String httpAddress;
  private final Database database;

  private Doris(
      @Nullable Sandbox sandbox, String httpAddress, String address, String user, String password)
      throws SQLException {
    this.sandbox = sandbox;
    this.httpAddress = httpAddress;
    // A name of our own keeps a shared cluster's data, and its used labels, out of reach.
    String name = "doris_writer_" + UUID.randomUUID().toString().substring(0, 8);
    new Database(address, "", user, password).execute("CREATE DATABASE " + name);
    database = new Database(address, name, user, password);
    OnExit.close(this);
  }

  /** The cluster that {@code DORIS_HTTP} and {@code DORIS_JDBC} name, or else a new sandbox. */
  public static Doris start() throws SQLException {
    Map<String, String> environment = System.getenv();
    String http = environment.getOrDefault("DORIS_HTTP", "");
    String jdbc = environment.getOrDefault("DORIS_JDBC", "");
    if (http.isEmpty() && jdbc.isEmpty()) {
      return on(Sandbox.builder().backends(3).start());
    }
    if (http.isEmpty() || !jdbc.startsWith("jdbc:mysql://")) {
      throw new IllegalStateException(
          "Set both DORIS_HTTP (host:8030) and DORIS_JDBC (jdbc:mysql://host:9030), or neither.");
    }
    return new Doris(
        null,
        http.replaceFirst("^http://", ""),
        URI.create(jdbc.substring("jdbc:".length())).getAuthority(),
        environment.getOrDefault("DORIS_USER", "root"),
        environment.getOrDefault("DORIS_PASSWORD", ""));
  }

  /** Takes over a running sandbox, and stops it on close. */
  public static Doris on(Sandbox sandbox) throws SQLException {
    return new Doris(
        sandbox, sandbox.httpAddress(), Loopback.HOST + ":" + sandbox.queryPort(), "root", "");
  }

  /** The frontend's host:port. */
  public String httpAddress() {
    return httpAddress;
  }

  public Database database() {
    return database;
  }

  /** Empty on a real cluster. */
  public Optional<Sandbox> sandbox() {
    return Optional.ofNullable(sandbox);
  }

  /** Creates an empty table of the same name and columns. */
  public void create(Table table) throws SQLException {
    create(table.name(), table.list(c -> c.name() + " " + c.dorisType()), table.key());
  }

  /** Creates a duplicate-key table, where a row that is loaded twice shows twice. */
  public void create(String table, String columns, String key) throws SQLException {
    database.execute(
        """
        CREATE TABLE %1$s (%2$s) DUPLICATE KEY(%3$s) DISTRIBUTED BY HASH(%3$s) BUCKETS 4
        PROPERTIES ("replication_num" = "1")\
        """
            .formatted(table, columns, key));
  }

  @Override
  public void close() throws SQLException {
    OnExit.forget(this);
    if (sandbox != null) {
      sandbox.close();
    } else {
      database.execute("DROP DATABASE " + database.name() + " FORCE");
    }
  }
}
