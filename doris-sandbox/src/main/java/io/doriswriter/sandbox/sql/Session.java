package io.doriswriter.sandbox.sql;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.User;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.expr.Tokens;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client's SQL session: its user, current database and variables. */
public final class Session {
  /** A table's name, with the database filled in. */
  record TableName(String database, String table) {}

  final Cluster cluster;
  final User user;
  final Variables variables;
  private volatile @Nullable String database;

  public Session(Cluster cluster, User user) {
    this.cluster = cluster;
    this.user = user;
    this.variables = new Variables(cluster.globalVariables());
  }

  public void use(String name) {
    requireAccess(name);
    cluster.catalog().tables(name); // Refuses an unknown one.
    database = name;
  }

  /** Runs one statement, and returns how many rows it changed. */
  public long execute(String statement, ResultSink sink) throws InterruptedException {
    return execute(statement, sink, Fault.NONE);
  }

  /** The same, with the faults that act inside a statement: a delay or a late publish. */
  public long execute(String statement, ResultSink sink, Fault fault) throws InterruptedException {
    try {
      return run(new Tokens(statement), sink, fault);
    } catch (StackOverflowError _) {
      throw DorisException.tooDeep();
    }
  }

  private long run(Tokens in, ResultSink sink, Fault fault) throws InterruptedException {
    if (in.accept("INSERT")) {
      return new InsertRun(this, InsertPlan.parse(this, in), fault).run();
    }
    TimeUnit.NANOSECONDS.sleep(fault.pause().toNanos());
    if (in.at("SELECT")) {
      String query = new QueryTranslator(this).subquery(in);
      in.expectEnd();
      new QueryRunner(cluster).run(query, sink);
    } else if (in.accept("DELETE", "FROM")) {
      Table table = table(in);
      requireLoad(table);
      in.expect("WHERE");
      Sql condition = new ExpressionTranslator(in, new QueryTranslator(this)).expression();
      in.expectEnd();
      return table.delete(condition.text());
    } else if (in.accept("SHOW")) {
      new Show(this, in, sink).show();
    } else if (in.acceptAny("DESC", "DESCRIBE") != null) {
      new Show(this, in, sink).describe();
    } else if (in.accept("SET")) {
      variables.set(in);
    } else if (in.accept("USE")) {
      String name = in.identifier();
      in.expectEnd();
      use(name);
    } else if (in.acceptAny("COMMIT", "ROLLBACK") != null) {
      in.expectEnd(); // Every statement has committed by itself.
    } else {
      new Ddl(this, in).run();
    }
    return 0;
  }

  void requireAccess(String name) {
    if (user.privileges().isEmpty()) {
      throw user.deniedOnDatabase(name);
    }
  }

  void requireLoad(Table table) {
    if (!user.has(Privilege.LOAD)) {
      throw user.deniedOnTable("LOAD", table.database(), table.name());
    }
  }

  @Nullable String database() {
    return database;
  }

  String requireDatabase() {
    String current = database;
    if (current == null) {
      throw DorisException.analysis(1046, "No database selected");
    }
    return current;
  }

  /** Reads {@code [[internal.]db.]table}. */
  TableName tableName(Tokens in) {
    String first = in.identifier();
    if (!in.accept(".")) {
      return new TableName(requireDatabase(), first);
    }
    String second = in.identifier();
    return first.equals("internal") && in.accept(".")
        ? new TableName(second, in.identifier())
        : new TableName(first, second);
  }

  Table table(Tokens in) {
    return table(tableName(in));
  }

  Table table(TableName name) {
    return cluster.catalog().table(name.database(), name.table());
  }
}
