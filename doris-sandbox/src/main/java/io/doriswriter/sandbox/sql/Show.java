package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.catalog.Catalog;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.cluster.AlterJobs;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.type.DorisType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DESC and the SHOW statements. Their spellings differ from each other, as they do in Doris. */
record Show(Session session, Tokens in, ResultSink sink) {
  private static final int CASE_SENSITIVE = 0;

  void describe() {
    Table table = visibleTable("DESCRIBE");
    boolean all = in.accept("ALL");
    in.expectEnd();
    TableSchema schema = table.schema();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Column column : schema.columns()) {
      int index = rows.size();
      String extra =
          Stream.of(
                  schema.shownAggregation(index),
                  column.autoIncrement() ? "AUTO_INCREMENT" : "",
                  column.generatedAs() == null ? "" : "STORED GENERATED")
              .filter(part -> !part.isEmpty())
              .collect(joining(","));
      String nullable = column.nullable() ? "Yes" : "No";
      String key = Boolean.toString(index < schema.keyCount());
      rows.add(
          all
              ? new Object[] {
                index == 0 ? table.name() : "",
                index == 0 ? schema.model().keysType() : "",
                column.name(),
                formatType(column.type()),
                column.type().versionedName(),
                nullable,
                key,
                column.defaultValue(),
                extra,
                "true",
                "",
                ""
              }
              : new Object[] {
                column.name(),
                formatType(column.type()),
                nullable,
                key,
                column.defaultValue(),
                extra
              });
    }
    sink.table(
        all
            ? "IndexName,IndexKeysType,Field,Type,InternalType,Null,Key,Default,Extra,Visible,DefineExpr,WhereClause"
            : "Field,Type,Null,Key,Default,Extra",
        rows);
  }

  /** Doris 2.0 omits a DECIMAL's arguments if either one has its default value. */
  private String formatType(DorisType type) {
    boolean omitsArguments =
        session.cluster.settings().version() == DorisVersion.V2_0
            && type.kind() == DorisType.Kind.DECIMAL
            && (type.size() == 9 || type.scale() == 0);
    return omitsArguments ? "decimal" : type.toString();
  }

  void show() {
    Catalog catalog = session.cluster.catalog();
    String modifier = in.acceptAny("FULL", "SESSION", "GLOBAL");
    boolean full = "FULL".equals(modifier);
    if (in.acceptAny("DATABASES", "SCHEMAS") != null) {
      send("Database", catalog.databases().stream().map(name -> new Object[] {name}).toList());
    } else if (in.accept("TABLES")) {
      String database = databaseFrom();
      send(
          "Tables_in_" + database + (full ? ",Table_type" : ""),
          catalog.tables(database).stream()
              .map(table ->
                  full ? new Object[] {table.name(), "BASE TABLE"} : new Object[] {table.name()})
              .toList());
    } else if (in.accept("TABLE", "STATUS")) {
      ZoneId zone = session.variables.zone();
      send(
          Listings.STATUS,
          catalog.tables(databaseFrom()).stream()
              .map(table -> Listings.status(table, zone))
              .toList(),
          CASE_SENSITIVE);
    } else if (in.accept("PARTITIONS", "FROM")) {
      Table table = visibleTable("SHOW PARTITIONS");
      in.expectEnd();
      sink.table(Listings.PARTITIONS, Listings.partitions(table));
    } else if (in.acceptAny("COLUMNS", "FIELDS") != null) {
      columns(tableFrom().schema(), full);
    } else if (in.acceptAny("KEYS", "INDEX", "INDEXES") != null) {
      tableFrom(); // Doris lists only secondary indexes here, which the sandbox does not keep.
      send(
          "Table,Non_unique,Key_name,Seq_in_index,Column_name,Collation,Cardinality,Sub_part,Packed,Null,Index_type,Comment,Properties",
          List.of());
    } else if (in.accept("CREATE", "TABLE")) {
      Table table = visibleTable("SHOW CREATE TABLE");
      send(
          "Table,Create Table",
          Collections.singletonList(new Object[] {table.name(), CreateTableText.of(table)}));
    } else if (in.accept("ALTER", "TABLE", "COLUMN")) {
      alterJobs();
    } else if (in.accept("VARIABLES")) {
      send("Variable_name,Value,Default_Value,Changed", session.variables.all());
    } else if (in.accept("WARNINGS")) {
      send("Level,Code,Message", List.of());
    } else {
      throw in.syntaxError();
    }
  }

  /** A user sees only the jobs of tables that they may alter. */
  private void alterJobs() {
    String database = databaseFrom();
    String name = in.accept("WHERE", "TABLENAME", "=") ? in.string() : null;
    List<AlterJobs.Job> jobs = new ArrayList<>(session.cluster.alterJobs().all());
    if (in.accept("ORDER", "BY", "JOBID", "DESC")
        || in.accept("ORDER", "BY", "CREATETIME", "DESC")) {
      Collections.reverse(jobs);
    }
    int limit = in.accept("LIMIT") ? in.integer() : Integer.MAX_VALUE;
    in.expectEnd();
    sink.table(
        Listings.ALTER_JOBS,
        jobs.stream()
            .filter(job -> session.user.has(Privilege.ALTER))
            .filter(job -> job.table().database().equals(database))
            .filter(job -> name == null || job.table().name().equals(name))
            .limit(limit)
            .map(Listings::alterJob)
            .toList());
  }

  private Table visibleTable(String command) {
    Session.TableName name = session.tableName(in);
    if (session.user.privileges().isEmpty()) {
      throw session.user.deniedOnTable(command, name.database(), name.table());
    }
    return session.table(name);
  }

  private String databaseFrom() {
    String database =
        in.acceptAny("FROM", "IN") != null ? in.identifier() : session.requireDatabase();
    session.requireAccess(database);
    return database;
  }

  /** Reads {@code FROM table [FROM db]}. */
  private Table tableFrom() {
    if (in.acceptAny("FROM", "IN") == null) {
      throw in.syntaxError();
    }
    int start = in.position();
    String name = in.identifier();
    if (in.acceptAny("FROM", "IN") != null) {
      String database = in.identifier();
      session.requireAccess(database);
      return session.cluster.catalog().table(database, name);
    }
    in.rewind(start);
    return visibleTable("SHOW COLUMNS");
  }

  private void columns(TableSchema schema, boolean full) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Column column : schema.columns()) {
      String type = column.type().versionedName();
      String nullable = column.nullable() ? "YES" : "NO";
      String key = rows.size() < schema.keyCount() ? "YES" : "NO";
      String extra = schema.shownAggregation(rows.size());
      rows.add(
          full
              ? new Object[] {
                column.name(),
                type,
                "",
                nullable,
                key,
                column.defaultValue(),
                extra,
                "",
                column.comment()
              }
              : new Object[] {column.name(), type, nullable, key, column.defaultValue(), extra});
    }
    send(
        full
            ? "Field,Type,Collation,Null,Key,Default,Extra,Privileges,Comment"
            : "Field,Type,Null,Key,Default,Extra",
        rows);
  }

  private void send(String names, List<@Nullable Object[]> rows) {
    send(names, rows, Pattern.CASE_INSENSITIVE);
  }

  /** Ends the statement, whose LIKE, if any, filters by the first column. */
  private void send(String names, List<@Nullable Object[]> rows, int caseFlag) {
    String like = in.accept("LIKE") ? in.string() : "%";
    in.expectEnd();
    Pattern pattern =
        Pattern.compile(
            Pattern.compile("\\\\?.")
                .matcher(like)
                .results()
                .map(part ->
                    switch (part.group()) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default -> Pattern.quote(part.group().replaceFirst("^\\\\(?=.)", ""));
                    })
                .collect(joining()),
            caseFlag | Pattern.DOTALL);
    sink.table(
        names,
        rows.stream().filter(row -> pattern.matcher(String.valueOf(row[0])).matches()).toList());
  }
}
