package io.doriswriter;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.source.Selection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a JDBC reader delivers from MySQL, MariaDB or PostgreSQL. Immutable. */
public final class JdbcSelection {
  private final TableDefinition definition;
  private final Map<String, String> alteredColumns;

  private JdbcSelection(Selection selection) {
    this.definition = selection.getDefinition();
    this.alteredColumns = Collections.unmodifiableMap(selection.getAlteredColumns());
  }

  /**
   * Describes {@code SELECT selected FROM table}. Reads no rows.
   *
   * @param table SQL, so quoted where the source needs that
   * @param selected SQL too: columns, expressions or {@code *}
   */
  public static JdbcSelection ofTable(
      Connection source, String table, List<String> selected, Set<ReaderLimitation> limitations) {
    try {
      return new JdbcSelection(new Selection(source, limitations).readTable(table, selected));
    } catch (SQLException e) {
      throw createDescribeError("table " + table, e);
    }
  }

  /** Describes a query's result, which has no key and no comments, and may hold NULL anywhere. */
  public static JdbcSelection ofQuery(
      Connection source, String query, Set<ReaderLimitation> limitations) {
    try {
      return new JdbcSelection(new Selection(source, limitations).readQuery(query));
    } catch (SQLException e) {
      throw createDescribeError("query", e);
    }
  }

  private static DorisException createDescribeError(String subject, SQLException e) {
    return new DorisException(
        Excerpt.of("Cannot read the columns of the source's " + subject + ": " + e.getMessage()),
        e);
  }

  /** Returns the definition. It has no primary key if the reader alters part of the source's. */
  public TableDefinition getDefinition() {
    return definition;
  }

  /** Maps each column that the reader would alter to SQL that selects its exact values. */
  public Map<String, String> getAlteredColumns() {
    return alteredColumns;
  }
}
