package io.doriswriter.internal.schema;

import io.doriswriter.DorisException;
import io.doriswriter.NoSuchTableException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.RetryPolicy;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads schemas over HTTP or JDBC. A query that fails is retried, and then is an error, unless
 * {@link Options#ALLOW_UNKNOWN_SCHEMA} is set. Thread-safe.
 */
public final class SchemaReader {
  private static final Logger LOG = LoggerFactory.getLogger(SchemaReader.class);

  private final SqlRoutes routes;
  private final Settings settings;
  private final boolean allowsUnknownSchema;
  private volatile @Nullable ServerVersion serverVersion;

  /** {@code settings} are the client's. */
  public SchemaReader(Sql http, @Nullable Sql jdbc, Settings settings) {
    this.routes = new SqlRoutes(http, jdbc, new RetryPolicy(settings.get(Options.MAX_RETRIES)));
    this.settings = settings;
    this.allowsUnknownSchema = settings.get(Options.ALLOW_UNKNOWN_SCHEMA);
  }

  /** Throws if this release of Doris would accept these loads, but store them incorrectly. */
  public void checkServerVersion(
      TableName table, TableSchema schema, List<String> loadedColumns, Settings tableSettings) {
    new VersionRequirements(table, schema, settings)
        .check(loadedColumns, tableSettings.get(Options.HEADERS));
  }

  /** Returns an unknown schema only under {@link Options#ALLOW_UNKNOWN_SCHEMA}. */
  public TableSchema read(TableName table) {
    try {
      return query(
          route -> new SchemaQueries(route, table).readSchema(() -> getServerVersion(table)));
    } catch (SqlFailure e) {
      throwUnlessAllowed(table, e);
      LOG.warn(
          "The schema of {} cannot be read, so loads go one at a time and only Doris checks names"
              + " and values. {}",
          table,
          e.describe());
      return TableSchema.UNKNOWN;
    }
  }

  /**
   * Reads only the columns. Returns an unknown schema also if the cluster permanently denies this
   * client SQL.
   */
  public TableSchema readColumns(TableName table) {
    try {
      return query(route -> queryColumns(route, table));
    } catch (SqlFailure e) {
      if (e.kind() != SqlFailure.Kind.UNAVAILABLE || !e.isPermanent()) {
        throwUnlessAllowed(table, e);
      }
      return TableSchema.UNKNOWN;
    }
  }

  /** One attempt to read only the columns, over a route of the caller's choice. */
  public static TableSchema queryColumns(Sql route, TableName table) throws SqlFailure {
    return new TableSchema(new SchemaQueries(route, table).readColumns());
  }

  private ServerVersion getServerVersion(TableName table) {
    ServerVersion version = serverVersion;
    if (version == null) {
      try {
        version = query(route -> new SchemaQueries(route, table).readServerVersion());
      } catch (SqlFailure e) {
        throwUnlessAllowed(table, e);
        return ServerVersion.UNKNOWN;
      }
      serverVersion = version;
    }
    return version;
  }

  /** Loads need the HTTP port, so JDBC is not tried while that port does not respond. */
  private <T> T query(SqlRoutes.Query<T> query) throws SqlFailure {
    return routes.retryWhile(
        failure -> !allowsUnknownSchema || failure.kind() == SqlFailure.Kind.UNREACHABLE,
        () ->
            routes.queryWithFallback(
                query, failure -> failure.kind() == SqlFailure.Kind.UNAVAILABLE));
  }

  private void throwUnlessAllowed(TableName table, SqlFailure cause) {
    String prefix = "Cannot open table " + table + "; nothing was loaded. ";
    if (cause.kind() != SqlFailure.Kind.UNAVAILABLE) {
      throw cause.isMissing()
          ? new NoSuchTableException(prefix + cause.describe(), cause)
          : new DorisException(prefix + cause.describe(), cause);
    }
    if (!allowsUnknownSchema) {
      throw new DorisException(
          prefix + "Its schema cannot be read. " + cause.describe() + formatAdvice(), cause);
    }
  }

  private String formatAdvice() {
    return String.format(
        " Set or correct %s, so that the schema can be read over the FE's MySQL port, with a MySQL driver installed. To load without value checks, set %s to true.",
        settings.keyOf(Options.JDBC_URL), settings.keyOf(Options.ALLOW_UNKNOWN_SCHEMA));
  }

  /**
   * Describes a change since {@code expected} was read that may have altered the values of {@code
   * loadedColumns}, or why that could not be checked. Doris discards the values of a column that it
   * no longer has, and rounds those of a narrower one.
   *
   * @param truncatedColumns those of which the writer has cut a time to the expected precision
   */
  public Optional<String> findSchemaChange(
      TableName table,
      TableSchema expected,
      List<String> loadedColumns,
      Collection<String> truncatedColumns) {
    TableSchema current;
    try {
      current =
          routes.retryWhile(
              failure -> !allowsUnknownSchema,
              () ->
                  routes.queryWithFallback(
                      route -> queryColumns(route, table),
                      failure -> failure.kind() != SqlFailure.Kind.REFUSED));
    } catch (SqlFailure e) {
      if (e.isMissing()) {
        return Optional.of(table + " was dropped or renamed during the job. " + e.describe());
      }
      return reportUnlessAllowed(
          "Cannot check that the columns of " + table + " are unchanged. " + e.describe());
    }
    SchemaChanges changes = new SchemaChanges(table, expected, current);
    Optional<String> dropped = changes.findDroppedColumns(loadedColumns);
    return dropped.isPresent()
        ? Optional.of(dropped.get() + " Rows loaded since then lack their values.")
        : changes
            .findIncompatibleColumns(loadedColumns, truncatedColumns)
            .flatMap(change ->
                reportUnlessAllowed(change + " Rows loaded since then may hold altered values."));
  }

  private Optional<String> reportUnlessAllowed(String error) {
    if (allowsUnknownSchema) {
      LOG.warn("{}", error);
      return Optional.empty();
    }
    return Optional.of(
        error
            + " To continue in such a case, set "
            + settings.keyOf(Options.ALLOW_UNKNOWN_SCHEMA)
            + " to true.");
  }
}
