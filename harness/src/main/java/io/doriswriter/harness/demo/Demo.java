package io.doriswriter.harness.demo;

import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.data.Tpch;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.database.H2Database;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.RowsRead;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Outcome;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code ./demo} runs. */
@Command(
    name = "./demo",
    description =
        "Loads TPC-H orders into Doris through SeaTunnel, and through DataX if DATAX_HOME is set,"
            + " then checks the copy against the source.")
public final class Demo implements Callable<Integer> {
  @Option(
      names = "--rows",
      defaultValue = "500000",
      description = "How many orders to load (default: ${DEFAULT-VALUE}).")
  private long rows;

  @Option(
      names = "--embedded",
      description = "Load from an embedded H2 database even if MariaDB is installed.")
  private boolean embedded;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Demo())
            .setExecutionExceptionHandler((e, command, parsed) -> {
              System.err.println("The demo failed: " + e.getMessage());
              return 1;
            })
            .execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Table orders = Tpch.orders(rows);
    try (Doris doris = Doris.start()) {
      System.out.printf(
          "%s is at http://%s and %s%n",
          doris.sandbox().isPresent() ? "The sandbox, a stand-in for Doris," : "Doris",
          doris.httpAddress(),
          doris.database());
      doris.create(orders);
      if (embedded || !MariaDb.isInstalled()) {
        loadFromH2(orders, doris);
      } else {
        loadFromMariaDb(orders, doris);
      }
    }
    System.out.println("\nEvery row arrived intact.");
    return 0;
  }

  private void loadFromH2(Table orders, Doris doris) throws Exception {
    System.out.printf("Filling an embedded H2 database with %,d TPC-H orders%n", rows);
    try (H2Database source = new H2Database()) {
      source.loadTable(orders);
      runSeaTunnel(
          "H2 to Doris",
          new SeaTunnel(Plugin.OURS).withLibrary(H2Database.getDriverJar()),
          SeaTunnelJob.loading(orders.name(), source.getSeaTunnelSource(orders.name()), doris),
          doris,
          Checksum.of(orders));
    }
    if (DataX.installation().isPresent()) {
      System.out.println("\nDataX is left out: its job reads from MariaDB.");
    }
  }

  private void loadFromMariaDb(Table orders, Doris doris) throws Exception {
    System.out.printf("Starting a MariaDB and filling it with %,d TPC-H orders%n", rows);
    try (MariaDb mariaDb = MariaDb.start()) {
      mariaDb.load(orders);
      Database source = mariaDb.database();
      Checksum expected = Checksum.of(source, orders.name());

      SeaTunnelJob job = SeaTunnelJob.copying(orders.name(), source, doris);
      runSeaTunnel("mysql2doris.conf", new SeaTunnel(Plugin.OURS), job, doris, expected);

      if (DataX.installation().isEmpty()) {
        System.out.println("\nSet DATAX_HOME to run the same load through DataX as well.");
        return;
      }
      doris.database().execute("TRUNCATE TABLE " + orders.name());
      DataXJob dataXJob = DataXJob.copying(orders.name(), source, doris);
      System.out.println("\nDataX: mysql2doris.json");
      Progress progress = new Progress(RowsRead.DATAX, doris.database(), orders.name());
      check(new DataX(Plugin.OURS).run(dataXJob, progress), doris, expected);
    }
  }

  private static void runSeaTunnel(
      String title, SeaTunnel engine, SeaTunnelJob job, Doris doris, Checksum expected)
      throws Exception {
    System.out.printf("%nSeaTunnel %s: %s%n", engine.version(), title);
    Progress progress = new Progress(RowsRead.SEATUNNEL, doris.database(), Tpch.ORDERS);
    check(engine.withFullJit().run(job, progress), doris, expected);
  }

  private static void check(Outcome job, Doris doris, Checksum expected) throws SQLException {
    job.orThrow();
    System.out.printf("  Finished in %d s. The log is %s%n", job.wallTime().toSeconds(), job.log());

    String query =
        "SELECT o_orderstatus, COUNT(*), SUM(o_totalprice) FROM orders"
            + " GROUP BY o_orderstatus ORDER BY o_orderstatus";
    System.out.println("  " + query);
    doris
        .database()
        .query(query)
        .forEach(row -> System.out.println("    " + String.join("  ", row)));

    Checksum actual = Checksum.of(doris.database(), Tpch.ORDERS);
    System.out.println("  source: " + expected);
    System.out.println("  Doris:  " + actual);
    if (!actual.equals(expected)) {
      throw new IllegalStateException("the table in Doris differs from the source");
    }
  }
}
