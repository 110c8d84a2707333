package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.data.Column;
import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.database.Comparison;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.host.SeaTunnelJob;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * A MariaDB with a binlog, and seeded random changes to it. A lost change stays visible in the end:
 * most orders are touched seldom, and the log is only added to. Stock has few keys, so that changes
 * out of order show.
 */
final class Shop implements AutoCloseable {
  private static final int ORDER_IDS = 20_000;
  private static final List<String> NOTES =
      Arrays.asList(null, "", "\\N", "中文 😀", "tab\tand\nline", "\"quoted\", 'too'");

  private static final List<Table> TABLES =
      List.of(
          table(
              "orders",
              "id",
              "id BIGINT",
              "note VARCHAR(40)",
              "total DECIMAL(12,2)",
              "at DATETIME(6)"),
          table("stock", "site, item", "site INT", "item VARCHAR(8)", "amount INT"),
          table("log", "id", "id BIGINT", "action TINYINT(1)"));

  private final Random random = new Random(Source.SEED);
  private final MariaDb server;
  private final Connection connection;
  private long changes;

  /** Starts with rows for a snapshot. */
  Shop() throws Exception {
    Needs.mariaDb();
    server = MariaDb.startWithBinlog();
    for (Table table : TABLES) {
      server.load(table);
    }
    connection = server.database().connect();
    connection.setAutoCommit(false);
    for (int i = 0; i < ORDER_IDS / 4; i++) {
      putOrder();
    }
    change(100);
  }

  private static Table table(String name, String key, String... columns) {
    List<Column> parsed =
        Arrays.stream(columns).map(c -> c.split(" ", 2)).map(c -> new Column(c[0], c[1])).toList();
    return new Table(name, key, parsed, List.of());
  }

  /** The template, as it is. */
  SeaTunnelJob jobInto(Doris doris) throws Exception {
    return SeaTunnelJob.copying("mysql-binlog2doris.conf", "unused", server.database(), doris);
  }

  /** Makes inserts, updates, deletes and key changes in one transaction. */
  void change(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      int action = random.nextInt(8);
      switch (action) {
        case 0, 1 -> putOrder();
        case 2 ->
            run(
                "UPDATE orders SET total = total + 1, note = ? WHERE id >= ? ORDER BY id LIMIT 3",
                note(),
                orderId());
        case 3 -> run("DELETE FROM orders WHERE id >= ? ORDER BY id LIMIT 1", orderId());
        case 4 ->
            run(
                "UPDATE IGNORE orders SET id = ? WHERE id >= ? ORDER BY id LIMIT 1",
                orderId(),
                orderId());
        case 5 ->
            run(
                "INSERT INTO stock VALUES (?, ?, 1) ON DUPLICATE KEY UPDATE amount = amount + 1",
                site(),
                item());
        case 6 ->
            run(
                "UPDATE IGNORE stock SET site = ? WHERE site = ? AND item = ?",
                site(),
                site(),
                item());
        default ->
            run("DELETE FROM stock WHERE site = ? AND item = ? AND amount > 1", site(), item());
      }
      run("INSERT INTO log VALUES (?, ?)", ++changes, action);
    }
    connection.commit();
  }

  long changes() {
    return changes;
  }

  private void putOrder() throws SQLException {
    LocalDateTime at =
        LocalDateTime.of(2024, 1, 1, 0, 0).plusNanos(1000 * random.nextLong(1L << 45));
    BigDecimal total = BigDecimal.valueOf(random.nextInt(), 2);
    run("REPLACE INTO orders VALUES (?, ?, ?, ?)", orderId(), note(), total, at.toString());
  }

  private int orderId() {
    return random.nextInt(ORDER_IDS);
  }

  private String note() {
    return NOTES.get(random.nextInt(NOTES.size()));
  }

  private int site() {
    return random.nextInt(4);
  }

  private String item() {
    return "item" + random.nextInt(5);
  }

  private void run(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  void assertCopiedTo(Database doris) throws SQLException {
    assertThat(doris.query("SHOW TABLES")).hasSameSizeAs(TABLES);
    for (Table table : TABLES) {
      Comparison comparison = Comparison.of(table, server.database(), doris);
      assertThat(comparison.differences()).as("%s, seed %d", table.name(), Source.SEED).isEmpty();
      assertThat(comparison.equalRows()).as(table.name()).isPositive();
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    connection.close();
    server.close();
  }
}
