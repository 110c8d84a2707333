package io.doriswriter;

import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a user's statements do to one table, as far as their first words tell. A bare name is taken
 * to be in the table's database. Immutable.
 */
public final class SqlEffects {
  private static final String DOT = "\\s*\\.\\s*";

  private final String text;
  private final String database;
  private final String table;

  /** An entry of {@code statements} may hold several, with semicolons between them. */
  public SqlEffects(List<String> statements, String database, String table) {
    this.text = SqlText.outline(String.join("\n;", statements));
    this.database = "(internal" + DOT + ")?" + Pattern.quote(TableName.unquote(database));
    this.table = "(" + this.database + DOT + ")?" + Pattern.quote(TableName.unquote(table));
  }

  /** Whether the table may be another, or be there at all, only afterwards. */
  public boolean definesTable() {
    String either = "(" + table + "|" + database + ")";
    return has(
            "(create|alter|recover)\\s+(table|database|schema)\\s+(if\\s+not\\s+exists\\s+)?"
                + either)
        || has("alter\\s+(table|database)\\s[^;]+\\srename\\s+" + either);
  }

  /** Whether they drop the table or its database. */
  public boolean dropsTable() {
    return has("drop\\s+table(\\s+if\\s+exists)?\\s+" + table)
        || has("drop\\s+(database|schema)(\\s+if\\s+exists)?\\s+" + database);
  }

  /** Whether they empty the table, delete from it or drop it. */
  public boolean removesRows() {
    return has("(truncate(\\s+table)?|delete\\s+from)\\s+" + table) || dropsTable();
  }

  /** Whether they remove every row: by dropping the table, or by a TRUNCATE with no partitions. */
  public boolean removesAllRows() {
    return has("truncate(\\s+table)?\\s+" + table + "(?!\\s*partition)") || dropsTable();
  }

  /** Whether they choose a database themselves, so that a bare name may be another table's. */
  public boolean changesDatabase() {
    return has("use\\s[^;]+");
  }

  private boolean has(String start) {
    return Pattern.compile("(?i)(^|;)\\s*" + start + "(?=[\\s;(]|$)(?!\\s*\\.)")
        .matcher(text)
        .find();
  }
}
