package io.doriswriter.internal.staging;

import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.SqlFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds the CREATE TABLE statement of a staging table. */
final class StagingDdl {
  /** The clause as SHOW CREATE TABLE prints it. A range's expression holds one column. */
  private static final Pattern AUTO_PARTITION =
      Pattern.compile("\\nAUTO PARTITION BY (?:LIST|RANGE \\(date_trunc\\((.+), '\\w+'\\)\\))");

  private static final Pattern TABLE_HEADER = Pattern.compile("^CREATE TABLE `.*` \\(");

  /** Doris accepts it only on an auto-partitioned table. */
  private static final Pattern RETENTION_PROPERTY =
      Pattern.compile(",\\n\"partition\\.retention_count\" = \"\\d+\"");

  private StagingDdl() {}

  static boolean isAutoPartitioned(String ddl) {
    return ddl.contains("\nAUTO PARTITION BY");
  }

  /**
   * A Stream Load into an auto-partitioned table creates partitions beyond its {@code partitions}
   * header, and the INSERT then fails on their rows. A copy with fixed partitions makes them bad
   * rows of their load, as on any other table.
   */
  static String buildStatement(
      Session session, TableName target, List<String> partitions, TableName staging)
      throws SqlFailure {
    String prefix = "CREATE TABLE " + staging.quoted();
    String ddl = partitions.isEmpty() ? "" : session.readDdl(target);
    Matcher clause = AUTO_PARTITION.matcher(ddl);
    Matcher header = TABLE_HEADER.matcher(ddl);
    if (!clause.find() || !header.find()) {
      return prefix + " LIKE " + target.quoted();
    }
    return prefix
        + " ("
        + ddl.substring(header.end(), clause.start())
        + "\nPARTITION BY "
        + (clause.group(1) == null ? "LIST" : "RANGE(" + clause.group(1) + ")")
        + RETENTION_PROPERTY.matcher(ddl.substring(clause.end())).replaceFirst("");
  }
}
