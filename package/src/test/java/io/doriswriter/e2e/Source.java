package io.doriswriter.e2e;

import io.doriswriter.harness.data.Column;
import io.doriswriter.harness.data.HardValues;
import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.data.Tpch;
import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.database.MariaDb;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A table in the MariaDB that all tests read. It is filled on first use, and stops on exit. */
record Source(Table table, long rowCount) {
  static final long SEED = Long.getLong("e2e.seed", 1);
  private static final long HARD_ROWS = Long.getLong("e2e.rows", 250_000);

  static final Source HARD_VALUES = hardValues("hard_values", HARD_ROWS);
  static final Source FEW_HARD_VALUES = hardValues("few_hard_values", 5_000);
  static final Source ORDERS = new Source(Tpch.orders(5_000), 5_000);

  /** Every value of a TINYINT(1), which a reader may narrow to a boolean. */
  static final Source TINYINT1 =
      new Source(
          new Table(
              "tinyint1",
              "id",
              List.of(new Column("id", "INT"), new Column("level", "TINYINT(1)", "TINYINT")),
              IntStream.range(0, 256).mapToObj(id -> List.<Object>of(id, id - 128)).toList()),
          256);

  private static final Set<String> loaded = new HashSet<>();
  private static MariaDb server;

  private static Source hardValues(String name, long rowCount) {
    return new Source(HardValues.table(name, rowCount, SEED), rowCount);
  }

  String name() {
    return table.name();
  }

  Database database() throws Exception {
    Needs.mariaDb();
    if (server == null) {
      server = MariaDb.start();
    }
    if (loaded.add(name())) {
      server.load(table);
    }
    return server.database();
  }
}
