package io.doriswriter.internal.create;

import io.doriswriter.DorisException;
import io.doriswriter.TableDefinition;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates a table that is missing, and its database if need be. */
public final class TableCreator {
  private static final Logger LOG = LoggerFactory.getLogger(TableCreator.class);

  private static final Pattern EXISTS = Pattern.compile("(?i)table \\S+ already exists");
  private static final Pattern BAD_NAME =
      Pattern.compile(
          "(?i)incorrect \\w+ name|duplicate column name|name start with|name .* is too long");

  private final TableName table;
  private final String currentDatabase;
  private final Function<OptionalInt, String> ddl;
  private final boolean unicode;
  private final boolean usersOwn;
  private boolean hasSession;

  private TableCreator(
      TableName table,
      String currentDatabase,
      Function<OptionalInt, String> ddl,
      boolean usersOwn) {
    this.table = table;
    this.currentDatabase = currentDatabase;
    this.ddl = ddl;
    this.unicode = SqlText.hasUnicodeNames(ddl.apply(OptionalInt.empty()));
    this.usersOwn = usersOwn;
  }

  public static TableCreator of(TableName table, TableDefinition definition) {
    return new TableCreator(
        table, table.database(), new CreateStatement(table, definition)::text, false);
  }

  public static TableCreator of(TableName table, String statement, String currentDatabase) {
    return new TableCreator(
        table,
        currentDatabase,
        replicas ->
            replicas.isPresent()
                ? ReplicaCount.addToStatement(statement, replicas.getAsInt())
                : statement,
        true);
  }

  public void create(SqlRoutes routes) {
    try {
      String created =
          routes.retrying(() -> create(unicode || usersOwn ? routes.withSession() : routes.any()));
      LOG.info("Created table {}:\n{}", table, created);
    } catch (SqlFailure e) {
      // Another job, or an attempt whose reply was lost, may have been first.
      if (!EXISTS.matcher(e.describe()).find()) {
        throw new DorisException(
            "Cannot create table " + table + "; nothing was loaded. " + e.describe() + advice(e),
            e);
      }
    }
  }

  /** Learns from refusals, since counting backends or listing databases takes more privileges. */
  private String create(Sql sql) throws SqlFailure {
    hasSession = SqlRoutes.hasSession(sql);
    OptionalInt replicas = OptionalInt.empty();
    boolean createdDatabase = false;
    while (true) {
      String statement = ddl.apply(replicas);
      try {
        run(sql, currentDatabase, statement);
        replicas.ifPresent(count ->
            LOG.warn(
                "{} gets only {} replica(s), one for each host with a live BE.", table, count));
        return statement;
      } catch (SqlFailure e) {
        OptionalInt fewer = ReplicaCount.findNextCount(e.describe(), replicas);
        if (!createdDatabase && e.lacksDatabase()) {
          run(sql, SqlRoutes.ANY_DATABASE, CreateStatement.ofDatabase(table.database()));
          createdDatabase = true;
        } else if (fewer.isPresent() && !ddl.apply(fewer).equals(statement)) {
          replicas = fewer;
        } else {
          throw e;
        }
      }
    }
  }

  private static void run(Sql sql, String database, String statement) throws SqlFailure {
    sql.execute(database, SqlRoutes.allowingNames(statement, sql));
  }

  private String advice(SqlFailure failure) {
    if (!BAD_NAME.matcher(failure.describe()).find()) {
      return "";
    }
    return unicode && !hasSession
        ? " Names outside ASCII need a session setting, which HTTP cannot carry: set jdbcUrl (in"
            + " SeaTunnel, query-port, with the MySQL driver in lib/), or run SET GLOBAL"
            + " enable_unicode_name_support = true."
        : " Doris cannot take that name: give the table or column another one in the job.";
  }
}
