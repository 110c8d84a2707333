package io.doriswriter;

import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.alter.TableAlterer;
import io.doriswriter.internal.create.TableCreator;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Manages a cluster's tables. From {@link DorisClient#tables()}. Thread-safe.
 *
 * <p>Every call blocks until Doris has done it, and retries as loads do while no FE answers. SQL
 * goes over HTTP or {@link Options#JDBC_URL}, whichever works. A database in that URL is ignored.
 */
public final class Tables {
  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);

  /** Whether a table exists. */
  public enum Presence {
    /** It exists. */
    PRESENT,
    /** It, or its database, does not. */
    MISSING,
    /** The cluster runs no SQL for this user. */
    UNKNOWN
  }

  private final SqlRoutes routes;
  private final SchemaReader schemas;

  Tables(Sql http, @Nullable Sql jdbc, Settings settings) {
    Sql session = jdbc == null ? null : jdbc.withoutDefaultDatabase();
    this.routes = new SqlRoutes(http, session, new RetryPolicy(settings.get(Options.MAX_RETRIES)));
    this.schemas = new SchemaReader(http, session, settings);
  }

  /** Needs only the LOAD privilege. */
  public Presence presence(String database, String table) {
    try {
      return schemas.readColumns(new TableName(database, table)).isKnown()
          ? Presence.PRESENT
          : Presence.UNKNOWN;
    } catch (NoSuchTableException e) {
      return Presence.MISSING;
    }
  }

  /**
   * Returns the table's column names in order, or none if the cluster does not give its schema.
   * Needs only the LOAD privilege.
   *
   * @throws NoSuchTableException if the table is missing
   */
  public List<String> getColumnNames(String database, String table) {
    return schemas.readColumns(new TableName(database, table)).names();
  }

  /**
   * Compares the table with a source's definition. Needs only the LOAD privilege.
   *
   * @throws NoSuchTableException if the table is missing
   */
  public SchemaComparison compare(String database, String table, TableDefinition source) {
    TableName name = new TableName(database, table);
    return new SchemaComparison(name, schemas.read(name), source, routes);
  }

  /** Creates the table, and its database, unless they exist. Then it needs no privilege to. */
  public void createIfMissing(String database, String table, TableDefinition definition) {
    if (presence(database, table) != Presence.PRESENT) {
      TableCreator.of(new TableName(database, table), definition).create(routes);
    }
  }

  /**
   * Creates the table with the caller's own statement, and its database if that is missing.
   *
   * @param currentDatabase where the statement's unqualified names are looked up
   */
  public void create(String database, String table, String statement, String currentDatabase) {
    TableName name = new TableName(database, table);
    TableCreator.of(name, statement, currentDatabase).create(routes);
    if (presence(database, table) == Presence.MISSING) {
      throw new DorisException(
          "Table " + name + " is still missing, since this statement names another: " + statement);
    }
  }

  /** Drops the table if it exists. Doris's RECOVER can bring it back for a while. */
  public void drop(String database, String table) {
    TableName name = new TableName(database, table);
    if (presence(database, table) != Presence.MISSING) {
      change("drop", name, "DROP TABLE IF EXISTS " + name.quoted());
    }
  }

  /** Removes the rows of these partitions, or of the whole table if none is named. */
  public void truncate(String database, String table, List<String> partitions) {
    TableName name = new TableName(database, table);
    String clause =
        partitions.stream()
            .map(partition -> TableName.quote(TableName.unquote(partition)))
            .collect(Collectors.joining(", ", " PARTITION (", ")"));
    change("empty", name, "TRUNCATE TABLE " + name.quoted() + (partitions.isEmpty() ? "" : clause));
  }

  /**
   * Makes the changes in order, and returns when the table shows them all. Those that it already
   * has are passed over, so a call may be repeated, also after one that failed half way. Only a
   * column that is dropped and added again is emptied each time.
   *
   * @param timeout how long to wait for Doris, which rewrites the table for most changes of a type
   * @throws DorisException if Doris refuses or cancels a change; the earlier ones stay
   */
  public void alter(String database, String table, List<ColumnChange> changes, Duration timeout) {
    TableName name = new TableName(database, table);
    String failed = "Cannot alter table " + name + " to " + changes + ". ";
    try {
      boolean aggregates = schemas.read(name).model() == TableSchema.Model.AGGREGATE;
      new TableAlterer(routes, name, aggregates, timeout).apply(changes);
    } catch (SqlFailure | DorisException e) {
      throw new DorisException(failed + e.getMessage(), e);
    }
  }

  /** Needs the SELECT privilege. */
  public boolean hasRows(String database, String table) {
    TableName name = new TableName(database, table);
    String query = "SELECT 1 FROM " + name.quoted() + " LIMIT 1";
    return !attempt(
            "look for rows in table " + name, () -> routes.any().query(name.database(), query))
        .isEmpty();
  }

  /**
   * Runs a script's statements in order, each at most once, and stops at the first that fails. They
   * share a session if JDBC works.
   *
   * @param currentDatabase where unqualified names are looked up
   */
  public void run(String currentDatabase, String script) {
    List<String> statements = SqlText.split(SqlText.withoutComments(script), ';', "", "");
    statements.removeIf(String::isEmpty);
    try {
      routes.retrying(routes::withSession).execute(currentDatabase, statements);
    } catch (SqlFailure e) {
      throw new DorisException(e.describe(), e);
    }
  }

  private void change(String verb, TableName table, String statement) {
    attempt(
        verb + " table " + table,
        () -> {
          routes.any().execute(table.database(), Collections.singletonList(statement));
          return statement;
        });
    LOG.info("Ran {}", statement);
  }

  private <T> T attempt(String what, SqlRoutes.Attempt<T> attempt) {
    try {
      return routes.retrying(attempt);
    } catch (SqlFailure e) {
      throw new DorisException("Cannot " + what + ". " + e.describe(), e);
    }
  }
}
