package io.doriswriter.sandbox.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Sends the contract's requests to the sandbox or a real cluster, in a database of its own. */
final class ContractClient implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String frontend;
  private final String authorization;
  private final Connection connection;
  private final String backend;
  private final List<String> databases = new ArrayList<>();
  private String database = "";
  private String table = "";
  private int tableCount;

  ContractClient(String frontend, String jdbcUrl, String user, String password) throws Exception {
    this.frontend = frontend;
    this.authorization =
        "Basic " + Base64.getEncoder().encodeToString((user + ':' + password).getBytes(UTF_8));
    this.connection = DriverManager.getConnection(jdbcUrl, user, password);
    JsonNode node = get("/api/backends").path("data").path("backends").get(0);
    this.backend = node.path("ip").asString() + ':' + node.path("http_port").asString();
    useNewDatabase("contract");
  }

  void useNewDatabase(String prefix) throws SQLException {
    database = prefix + '_' + UUID.randomUUID().toString().substring(0, 8);
    query("CREATE DATABASE `" + database + "`");
    databases.add(database);
    query("USE `" + database + "`");
  }

  String getEncodedDatabase() {
    return URLEncoder.encode(database, UTF_8);
  }

  /** Creates the table that later loads, and {@code $t} in statements, refer to. */
  void createTable(String columns, String model, String... properties) throws SQLException {
    table = "t" + ++tableCount;
    List<String> all = new ArrayList<>(List.of(properties));
    all.add("'replication_num' = '1'");
    query(
        "CREATE TABLE $t (%s) %s DISTRIBUTED BY HASH(id) BUCKETS 1 PROPERTIES (%s)"
            .formatted(columns, model, String.join(", ", all)));
  }

  void createDuplicateTable(String valueColumns, String... properties) throws SQLException {
    createTable("id INT, " + valueColumns, "DUPLICATE KEY(id)", properties);
  }

  void createUniqueTable(String valueColumns, String... properties) throws SQLException {
    createTable("id INT, " + valueColumns, "UNIQUE KEY(id)", properties);
  }

  /** Returns the result's rows, with NULL as null; none for a statement without a result. */
  List<List<String>> query(String statement) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement session = connection.createStatement()) {
      session.setEscapeProcessing(false);
      if (session.execute(statement.replace("$t", table))) {
        ResultSet result = session.getResultSet();
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            // The driver's getString would parse and reformat numbers and dates.
            byte[] cell = result.getBytes(i);
            row.add(cell == null ? null : new String(cell, UTF_8));
          }
          rows.add(row);
        }
      }
    }
    return rows;
  }

  /** The result on one line, with bars between cells and semicolons between rows. */
  String formatResult(String statement) throws SQLException {
    return query(statement).stream()
        .map(row -> row.stream().map(cell -> Objects.toString(cell, "NULL")).collect(joining("|")))
        .collect(joining("; ", "[", "]"));
  }

  String formatRows() throws SQLException {
    return formatResult("SELECT * FROM $t ORDER BY id");
  }

  /** Loads into the latest table. Each header is {@code name:value}. */
  JsonNode load(String body, String... headers) throws IOException, InterruptedException {
    return load(body.getBytes(UTF_8), headers);
  }

  JsonNode load(byte[] body, String... headers) throws IOException, InterruptedException {
    return put(table + "/_stream_load", BodyPublishers.ofByteArray(body), headers);
  }

  JsonNode loadChunked(String body, String... headers) throws IOException, InterruptedException {
    return put(
        table + "/_stream_load",
        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))),
        headers);
  }

  /** {@code subject} is a {@code txn_id} or {@code label} header. */
  JsonNode endTransaction(String operation, String subject, String queryString)
      throws IOException, InterruptedException {
    return put(
        "_stream_load_2pc" + queryString,
        BodyPublishers.noBody(),
        "txn_operation:" + operation,
        subject);
  }

  String getLabelState(String label) throws IOException, InterruptedException {
    return get("/api/" + getEncodedDatabase() + "/get_load_state?label=" + label)
        .path("data")
        .asString();
  }

  /** Returns the label's state once it is no longer COMMITTED. */
  String waitForPublish(String label) throws IOException, InterruptedException {
    while (getLabelState(label).equals("COMMITTED")) {
      Thread.sleep(20);
    }
    return getLabelState(label);
  }

  private JsonNode get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create("http://" + frontend + path)));
  }

  private JsonNode put(String endpoint, BodyPublisher body, String... headers)
      throws IOException, InterruptedException {
    URI uri = URI.create("http://" + backend + "/api/" + getEncodedDatabase() + '/' + endpoint);
    HttpRequest.Builder request = HttpRequest.newBuilder(uri).PUT(body);
    for (String header : headers) {
      String[] parts = header.split(":", 2);
      request.header(parts[0], parts[1]);
    }
    // A BE that rejects a load on its headers leaves the connection unusable.
    try (HttpClient single = HttpClient.newBuilder().version(http.version()).build()) {
      return send(single, request);
    }
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return send(http, request);
  }

  private JsonNode send(HttpClient client, HttpRequest.Builder request)
      throws IOException, InterruptedException {
    request.header("Authorization", authorization).timeout(Duration.ofMinutes(1));
    return JSON.readTree(client.send(request.build(), BodyHandlers.ofString(UTF_8)).body());
  }

  @Override
  public void close() throws SQLException {
    try (connection;
        http) {
      for (String name : databases) {
        query("DROP DATABASE `" + name + "` FORCE");
      }
    }
  }
}
