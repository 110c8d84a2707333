package io.doriswriter.harness.database;

import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Loopback;
import io.doriswriter.harness.process.Programs;
import io.doriswriter.harness.process.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** A private MariaDB on a free loopback port. It ignores the machine's own settings and data. */
public final class MariaDb implements AutoCloseable {
  private static final String SERVER = "mariadbd";
  private static final String INSTALLER = "mariadb-install-db";
  private static final Duration STARTUP = Duration.ofMinutes(2);

  private final Scratch folder;
  private final Child server;
  private final Database database;

  private MariaDb(Scratch folder, Child server, Database database) {
    this.folder = folder;
    this.server = server;
    this.database = database;
  }

  public static boolean isInstalled() {
    return Programs.find(SERVER).isPresent() && Programs.find(INSTALLER).isPresent();
  }

  public static MariaDb start() throws IOException, InterruptedException {
    return start(List.of());
  }

  /** A server whose changes can be captured. Its time zone is that of the harness's SeaTunnel. */
  public static MariaDb startWithBinlog() throws IOException, InterruptedException {
    return start(
        List.of(
            "--log-bin=binlog",
            "--binlog-format=ROW",
            "--server-id=1",
            "--default-time-zone=+08:00"));
  }

  private static MariaDb start(List<String> options) throws IOException, InterruptedException {
    Scratch folder = new Scratch("mariadb");
    Child.run(INSTALLER, command(INSTALLER, folder, "--skip-test-db"), STARTUP).orThrow();

    int port = Loopback.freePort();
    Database database =
        new Database(Loopback.HOST + ":" + port, "shop", "etl", UUID.randomUUID().toString());
    Path setup =
        folder.write(
            "setup.sql",
            """
            CREATE DATABASE %1$s;
            GRANT ALL ON %1$s.* TO %2$s@'127.0.0.1' IDENTIFIED BY '%3$s';
            GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO %2$s@'127.0.0.1';
            """
                .formatted(database.name(), database.user(), database.password()));
    ProcessBuilder command =
        command(
            SERVER,
            folder,
            "--bind-address=" + Loopback.HOST,
            "--port=" + port,
            "--socket=mariadb.sock",
            "--skip-name-resolve",
            "--skip-ssl",
            "--init-file=" + setup,
            "--character-set-server=utf8mb4",
            "--innodb-buffer-pool-size=1G",
            "--innodb-flush-log-at-trx-commit=0",
            "--skip-innodb-doublewrite");
    command.command().addAll(options);
    Child server = new Child(SERVER, command);
    server.awaitOutput("ready for connections", STARTUP);
    return new MariaDb(folder, server, database);
  }

  private static ProcessBuilder command(String program, Scratch folder, String... options) {
    List<String> command = new ArrayList<>();
    command.add(
        Programs.find(program)
            .orElseThrow(() -> new IllegalStateException("MariaDB is not installed: no " + program))
            .toString());
    command.add("--no-defaults");
    command.add("--datadir=" + folder.root().resolve("data"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--user=root"); // without it the server refuses to run as root
    }
    Collections.addAll(command, options);
    return new ProcessBuilder(command);
  }

  public Database database() {
    return database;
  }

  /** Creates the table and inserts its rows. */
  public void load(Table table) throws SQLException {
    try (Connection connection = database.connect()) {
      TableLoader.loadTable(connection, table);
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    folder.close();
  }
}
