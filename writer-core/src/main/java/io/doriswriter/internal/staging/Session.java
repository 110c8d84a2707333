package io.doriswriter.internal.staging;

import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** SQL in one database, under session variables that a cluster's own defaults cannot disturb. */
final class Session {
  private final Sql sql;
  private final String database;
  private final Set<String> known = new HashSet<>();
  private final Map<String, String> variables = new TreeMap<>();

  Session(Sql sql, String database) throws SqlFailure {
    this.sql = sql;
    this.database = database;
    for (Map<String, String> row : query("SHOW VARIABLES")) {
      known.add(row.getOrDefault("Variable_name", "").replaceFirst("^experimental_", ""));
    }
    set("enable_insert_strict", "true");
    set("enable_unique_key_partial_update", "false");
    set("group_commit", "'off_mode'");
    // A follower FE may not yet have replayed the last load into a staging table.
    set("enable_strong_consistency_read", "true");
    // Doris swaps an overwrite's partitions in when this wait ends, even if they still look empty.
    set("insert_visible_timeout_ms", Long.toString(Duration.ofHours(1).toMillis()));
  }

  /** Returns false, and leaves it out, if this version of Doris has no such variable. */
  boolean set(String variable, String value) {
    if (known.contains(variable)) {
      variables.put(variable, value);
    }
    return known.contains(variable);
  }

  List<Map<String, String>> query(String statement) throws SqlFailure {
    return sql.query(database, statement);
  }

  /** All the cells of a result, joined. */
  String text(String statement) throws SqlFailure {
    return query(statement).stream()
        .flatMap(row -> row.values().stream())
        .collect(Collectors.joining(" "));
  }

  /** Seconds on Doris's clock, which all jobs share whatever their own machines say. */
  long now() throws SqlFailure {
    return Long.parseLong(text("SELECT unix_timestamp()"));
  }

  Sql getRoute() {
    return sql;
  }

  /** The result of SHOW CREATE TABLE. */
  String readDdl(TableName table) throws SqlFailure {
    return query("SHOW CREATE TABLE " + table.quoted()).stream()
        .map(row -> row.getOrDefault("Create Table", ""))
        .collect(Collectors.joining());
  }

  /** The table's name, and a PARTITION clause unless {@code partitions} is empty. */
  static String formatTarget(TableName table, List<String> partitions) {
    return table.quoted()
        + (partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(TableName::quote)
                .collect(Collectors.joining(",", " PARTITION (", ")")));
  }

  /** Counts the rows of {@code partitions}, or of the whole table if none is named. */
  long countRows(TableName table, List<String> partitions) throws SqlFailure {
    String statement = "SELECT COUNT(*) AS row_count FROM " + formatTarget(table, partitions);
    List<Map<String, String>> rows =
        sql.queryInSession(database, buildSetStatements(), statement, Sql.STATEMENT_DEADLINE);
    String count = rows.isEmpty() ? "" : rows.get(0).getOrDefault("row_count", "");
    if (!count.matches("\\d{1,18}")) {
      throw SqlFailure.createInvalidResult("[" + statement + "] returned no count.");
    }
    return Long.parseLong(count);
  }

  private List<String> buildSetStatements() {
    List<String> statements = new ArrayList<>();
    variables.forEach((name, value) -> statements.add("SET " + name + " = " + value));
    return statements;
  }

  void execute(String statement, Duration deadline) throws SqlFailure {
    List<String> statements = buildSetStatements();
    statements.add(statement);
    sql.execute(database, statements, deadline);
  }
}
