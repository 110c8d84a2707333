package io.doriswriter.harness.database;

import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Loopback;
import io.doriswriter.harness.process.Programs;
import io.doriswriter.harness.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A private PostgreSQL on a free loopback port. It ignores the machine's own settings and data. */
public final class Postgres implements AutoCloseable {
  public static final String USER = "etl";

  private static final Duration STARTUP = Duration.ofMinutes(2);
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  /** PostgreSQL refuses to run as root. */
  private static final String OTHER_ACCOUNT = "nobody";

  private final Scratch folder = new Scratch("postgres");
  private final String password = UUID.randomUUID().toString();
  private final int port = Loopback.freePort();
  private final Child server;

  public Postgres() throws IOException, InterruptedException {
    if (ROOT) {
      Files.setOwner(
          folder.root(),
          folder
              .root()
              .getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(OTHER_ACCOUNT));
    }
    Child.run(
            "initdb",
            command(
                "initdb",
                "--username=" + USER,
                "--pwfile=" + folder.write("password", password),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync"),
            STARTUP)
        .orThrow();
    server =
        new Child(
            "postgres",
            command(
                "postgres",
                "--listen_addresses=" + Loopback.HOST,
                "--port=" + port,
                "--unix_socket_directories=",
                // So that a kill leaves no shared memory behind.
                "--dynamic_shared_memory_type=mmap",
                "--fsync=off"));
    server.awaitOutput("ready to accept connections", STARTUP);
  }

  public static boolean isInstalled() {
    return initdb().isPresent();
  }

  /** Debian keeps the server's programs off the PATH, in a folder for each version. */
  private static Optional<Path> initdb() {
    return Programs.find("initdb")
        .or(() ->
            Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .map(version -> version.toPath().resolve("bin/initdb"))
                .filter(Files::isExecutable)
                .max(Comparator.naturalOrder()));
  }

  private ProcessBuilder command(String program, String... options) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      Collections.addAll(
          command, "setpriv", "--reuid=" + OTHER_ACCOUNT, "--regid=65534", "--clear-groups");
    }
    Collections.addAll(
        command, initdb().orElseThrow().resolveSibling(program).toString(), "-D", "data");
    Collections.addAll(command, options);
    return new ProcessBuilder(command).directory(folder.root().toFile());
  }

  public String jdbcUrl() {
    return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres";
  }

  public String password() {
    return password;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(jdbcUrl(), USER, password);
  }

  @Override
  public void close() throws IOException {
    server.close();
    folder.close();
  }
}
