package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A sandbox with the database {@code shop}, and clients for it, all closed after each test. */
final class Rig implements AfterEachCallback {
  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private Sandbox sandbox;

  Sandbox start(Sandbox.Builder builder) {
    sandbox = own(builder.start());
    sandbox.sql("CREATE DATABASE shop");
    sandbox.sql("USE shop");
    sandbox.sql("SET enable_unicode_name_support = true");
    return sandbox;
  }

  Sandbox doris() {
    return sandbox == null ? start(Sandbox.builder()) : sandbox;
  }

  <T extends AutoCloseable> T own(T resource) {
    open.push(resource);
    return resource;
  }

  /** Makes {@code t}, a duplicate table with an {@code id} and these columns. */
  void duplicateTable(String columns) {
    table("t", "id INT, " + columns, "DUPLICATE KEY(id)", "");
  }

  /** Makes {@code t}, a unique table with an {@code id} and these columns. */
  void uniqueTable(String columns) {
    table("t", "id INT, " + columns, "UNIQUE KEY(id)", "");
  }

  void table(String name, String columns, String model, String properties) {
    doris()
        .sql(
            "CREATE TABLE %s (%s) %s DISTRIBUTED BY HASH(id) BUCKETS 1 PROPERTIES ('replication_num' = '1'%s)"
                .formatted(name, columns, model, properties));
  }

  Settings.Builder settings() {
    return Settings.builder().frontends(doris().httpAddress()).credentials("root", "");
  }

  Settings.Builder settings(String format) {
    return settings().header("format", format);
  }

  DorisClient client(Settings.Builder settings) {
    return own(new DorisClient(settings.build()));
  }

  TableWriter writer(Settings.Builder settings, String... columns) {
    return client(settings).writer("shop", "t", List.of(columns));
  }

  /** Loads rows into {@code t}. {@code columns} is a list with commas, or empty for all. */
  LoadSummary load(Settings.Builder settings, String columns, Object[]... rows) {
    return load(writer(settings, columns.isEmpty() ? new String[0] : columns.split(",")), rows);
  }

  /** Loads rows through {@code writer}, and closes it. */
  static LoadSummary load(TableWriter writer, Object[]... rows) {
    try (writer) {
      RowWriter out = writer.newRowWriter();
      for (Object[] row : rows) {
        for (Object value : row) {
          out.put(value);
        }
        out.add();
      }
      return writer.flush();
    }
  }

  static Object[] row(Object... values) {
    return values;
  }

  /** Rows with ids from 1 and the text {@code v1}, {@code v2} and so on. */
  static Object[][] numbered(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> row(i, "v" + i)).toArray(Object[][]::new);
  }

  /** The rows of {@code t} by id, each with its cells joined by bars. */
  List<String> rows(String columns) {
    return doris().query("SELECT " + columns + " FROM t ORDER BY id").stream()
        .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining("|")))
        .toList();
  }

  List<String> column(String name) {
    return doris().query("SELECT " + name + " FROM t ORDER BY id").stream()
        .map(row -> row.get(0))
        .toList();
  }

  long count() {
    return Long.parseLong(doris().query("SELECT COUNT(*) FROM t").get(0).get(0));
  }

  Map<String, String> lastHeaders() {
    List<LoadRecord> loads = doris().loads();
    return loads.getLast().headers();
  }

  List<String> labels() {
    return doris().loads().stream().map(LoadRecord::label).toList();
  }

  /** Waits for something that happens on another thread. */
  static void eventually(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime())
          .as("the time by which it should have happened")
          .isLessThan(deadline);
      Thread.sleep(10);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (LoadFailedException e) {
        // A client repeats the failure of a writer that its test has left open.
      }
    }
    sandbox = null;
  }
}
