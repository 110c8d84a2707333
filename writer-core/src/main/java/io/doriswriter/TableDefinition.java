package io.doriswriter;

import io.doriswriter.internal.create.DorisTypes;
import io.doriswriter.internal.schema.TableName;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a Doris table needs to hold a source's rows. Immutable. */
public final class TableDefinition {
  private final List<Column> columns;
  private final List<String> primaryKey;
  private final List<List<String>> uniqueKeys;
  private final String comment;

  private TableDefinition(
      List<Column> columns,
      List<String> primaryKey,
      List<List<String>> uniqueKeys,
      String comment) {
    this.uniqueKeys = Collections.unmodifiableList(new ArrayList<>(uniqueKeys));
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.primaryKey = Collections.unmodifiableList(new ArrayList<>(primaryKey));
    this.comment = comment;
  }

  /** Starts with no columns. */
  public static Builder builder() {
    return new Builder();
  }

  /** As {@link #fromJdbc(Connection, String, List)}, with every column. */
  public static TableDefinition fromJdbc(Connection source, String table) {
    return fromJdbc(source, table, Collections.singletonList("*"));
  }

  /**
   * Describes {@code SELECT selected FROM table} on MySQL, MariaDB or PostgreSQL. Reads no rows.
   *
   * @param table SQL, so quoted where the source needs that
   * @param selected SQL too: columns, expressions or {@code *}
   */
  public static TableDefinition fromJdbc(Connection source, String table, List<String> selected) {
    Set<ReaderLimitation> limitations =
        EnumSet.of(ReaderLimitation.STANDARD_GETTERS, ReaderLimitation.MILLISECOND_TIMESTAMPS);
    return JdbcSelection.ofTable(source, table, selected, limitations).getDefinition();
  }

  /** Describes a query's result, which has no key and no comments, and may hold NULL anywhere. */
  public static TableDefinition fromJdbcQuery(Connection source, String query) {
    return JdbcSelection.ofQuery(source, query, Collections.emptySet()).getDefinition();
  }

  /** In the source's order. The table itself has its key columns first. */
  public List<Column> columns() {
    return columns;
  }

  /** In the source's order. */
  public List<String> columnNames() {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

  /** Empty if rows may repeat. */
  public List<String> primaryKey() {
    return primaryKey;
  }

  /**
   * Returns each set of columns that identifies a row in a source table, the primary key first. A
   * set may name columns that this definition lacks.
   */
  public List<List<String>> getUniqueKeys() {
    return uniqueKeys;
  }

  /** The table's; may be empty. */
  public String comment() {
    return comment;
  }

  /** Gives the columns other names, by position. A name may be back-quoted. */
  public TableDefinition renamed(List<String> names) {
    if (names.size() != columns.size()) {
      throw new DorisException(
          String.format(
              "The source gives %d columns %s, but %d are named for Doris: %s.",
              columns.size(), columnNames(), names.size(), names));
    }
    List<Column> renamed = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Column old = columns.get(i);
      renamed.add(
          new Column(
              TableName.unquote(names.get(i)),
              old.type,
              old.nullable,
              old.comment,
              old.precisionKnown));
    }
    List<String> oldNames = columnNames();
    UnaryOperator<List<String>> renameKey =
        key ->
            key.stream()
                .map(name ->
                    oldNames.contains(name) ? renamed.get(oldNames.indexOf(name)).name : name)
                .collect(Collectors.toList());
    return new TableDefinition(
        renamed,
        renameKey.apply(primaryKey),
        uniqueKeys.stream().map(renameKey).collect(Collectors.toList()),
        comment);
  }

  /** For rows from several sources, whose keys may clash. */
  public TableDefinition withoutPrimaryKey() {
    return new TableDefinition(columns, Collections.emptyList(), uniqueKeys, comment);
  }

  /** One column, with its Doris type. */
  public static final class Column {
    private final String name;
    private final String type;
    private final boolean nullable;
    private final String comment;
    private final boolean precisionKnown;

    private Column(
        String name, String type, boolean nullable, String comment, boolean precisionKnown) {
      this.precisionKnown = precisionKnown;
      this.name = name;
      this.type = type;
      this.nullable = nullable;
      this.comment = comment;
    }

    /** Unquoted. */
    public String name() {
      return name;
    }

    /** Such as {@code DECIMAL(10,2)}. */
    public String type() {
      return type;
    }

    /** Whether it may hold NULL. */
    public boolean isNullable() {
      return nullable;
    }

    /** Returns false if the type's digits of a second are an upper bound, not the source's own. */
    public boolean isPrecisionKnown() {
      return precisionKnown;
    }

    /** May be empty. */
    public String comment() {
      return comment;
    }
  }

  /** Not thread-safe. Names and comments are plain text. */
  public static final class Builder {
    private final List<Column> columns = new ArrayList<>();
    private List<String> primaryKey = Collections.emptyList();
    private final List<List<String>> uniqueKeys = new ArrayList<>();
    private String comment = "";

    private Builder() {}

    /** Adds a column that may be NULL. {@code type} is Doris's, such as {@code DECIMAL(10,2)}. */
    public Builder column(String name, String type, String comment) {
      columns.add(new Column(name, DorisTypes.checked(type), true, comment, true));
      return this;
    }

    /** Adds a column that may not be NULL. */
    public Builder notNullColumn(String name, String type, String comment) {
      columns.add(new Column(name, DorisTypes.checked(type), false, comment, true));
      return this;
    }

    /** Becomes the table's unique key, if Doris allows its types in one. */
    public Builder primaryKey(List<String> names) {
      this.primaryKey = names;
      return this;
    }

    /**
     * Marks the DATETIME column added last as one whose source does not declare its digits of a
     * second. A table with fewer digits then does not count as losing data.
     */
    public Builder markPrecisionUnknown() {
      Column last = columns.remove(columns.size() - 1);
      columns.add(new Column(last.name, last.type, last.nullable, last.comment, false));
      return this;
    }

    /**
     * Adds a set of columns, other than the primary key, that identifies a row of the source. A
     * unique table keeps all rows if its key includes any such set. {@code names} may have columns
     * that this definition lacks, as when only part of the source's key is selected.
     */
    public Builder addUniqueKey(List<String> names) {
      uniqueKeys.add(Collections.unmodifiableList(new ArrayList<>(names)));
      return this;
    }

    /** Sets the table's comment. */
    public Builder comment(String comment) {
      this.comment = comment;
      return this;
    }

    /** Refuses a table with no column, or a key that is not among them. */
    public TableDefinition build() {
      List<List<String>> keys = new ArrayList<>(uniqueKeys);
      keys.add(0, Collections.unmodifiableList(new ArrayList<>(primaryKey)));
      keys.removeIf(List::isEmpty);
      TableDefinition definition = new TableDefinition(columns, primaryKey, keys, comment);
      if (columns.isEmpty()) {
        throw new DorisException("A table needs at least one column.");
      }
      if (!definition.columnNames().containsAll(primaryKey)) {
        throw new DorisException(
            "The key " + primaryKey + " is not among the columns " + definition.columnNames());
      }
      return definition;
    }
  }
}
