package io.doriswriter.sandbox.sql;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.catalog.Catalog;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.catalog.WriteSet;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.version.Quirk;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER, DROP and TRUNCATE. */
record Ddl(Session session, Tokens in) {
  private static final String NAME_FORMAT = "^[a-zA-Z][a-zA-Z0-9-_]*$";
  private static final String COLUMN_FORMAT =
      "^[_a-zA-Z@0-9\\s/][.a-zA-Z0-9_+-/?@#$%^&*\"\\s,:]{0,255}$";
  private static final int MAX_NAME = 64;
  private static final int MAX_DECIMAL128_PRECISION = 38;

  void run() {
    if (in.accept("CREATE", "TABLE")) {
      createTable();
    } else if (in.accept("CREATE", "DATABASE") || in.accept("CREATE", "SCHEMA")) {
      createDatabase();
    } else if (in.accept("DROP", "TABLE")) {
      dropTable();
    } else if (in.accept("DROP", "DATABASE") || in.accept("DROP", "SCHEMA")) {
      dropDatabase();
    } else if (in.accept("ALTER", "TABLE")) {
      alterTable();
    } else {
      in.expect("TRUNCATE", "TABLE");
      truncate();
    }
  }

  private void truncate() {
    Session.TableName name = session.tableName(in);
    session.user.require(Privilege.LOAD);
    Table table = session.table(name);
    List<String> partitions = InsertPlan.partitions(table, in);
    in.expectEnd();
    if (partitions.isEmpty()) {
      table.truncate();
    } else {
      table.publish(WriteSet.emptying(table, Set.copyOf(partitions)));
    }
  }

  private void alterTable() {
    Session.TableName name = session.tableName(in);
    if (!session.user.has(Privilege.ALTER)) {
      throw session.user.deniedOnTable("ALTER TABLE", name.database(), name.table());
    }
    Table table = session.table(name);
    if (in.accept("MODIFY", "COMMENT")) {
      String comment = in.string();
      in.expectEnd();
      table.setComment(comment);
    } else {
      session
          .cluster
          .alterJobs()
          .exclusively(
              table, () -> new AlterColumn(session, in, table, this::checkColumnName).run());
    }
  }

  private void createDatabase() {
    boolean ifAbsent = in.accept("IF", "NOT", "EXISTS");
    String name = in.identifier();
    in.expectEnd();
    if (!session.user.has(Privilege.CREATE)) {
      throw session.user.deniedOnDatabase(name);
    }
    checkName("database", name, NAME_FORMAT, MAX_NAME);
    catalog().createDatabase(name, ifAbsent);
  }

  private void dropDatabase() {
    boolean ifPresent = in.accept("IF", "EXISTS");
    String name = in.identifier();
    in.accept("FORCE");
    in.expectEnd();
    if (!session.user.has(Privilege.DROP)) {
      throw session.user.deniedOnDatabase("internal." + name);
    }
    if (catalog().hasDatabase(name)) {
      catalog().dropDatabase(name);
      session.cluster.transactions().forget(name);
    } else if (!ifPresent) {
      throw DorisException.analysis(
          1008, "Can't drop database '" + name + "'; database doesn't exist");
    }
  }

  private void createTable() {
    boolean ifAbsent = in.accept("IF", "NOT", "EXISTS");
    Session.TableName name = session.tableName(in);
    boolean like = in.accept("LIKE");
    if (like) {
      session.user.require(Privilege.SELECT);
    }
    session.user.require(Privilege.CREATE);
    TableSchema schema = like ? session.table(in).schema() : new TableParser(in).parse();
    in.expectEnd();
    if (like) {
      checkDdlCanBeParsed(schema);
    }
    schema.columns().forEach(column -> checkDecimalPrecision(session, column.type()));
    checkName("table", name.table(), NAME_FORMAT, MAX_NAME);
    schema.columns().forEach(column -> checkColumnName(column.name()));
    if (schema.properties().containsKey("group_commit_mode")
        && Quirk.LACKS_GROUP_COMMIT_PROPERTY.in(session.cluster.settings().version())) {
      throw DorisException.analysis("Unknown properties: group_commit_mode");
    }
    TableRules.check(schema, session.cluster.settings().backends());
    catalog()
        .createTable(
            name.database(), name.table(), schema, session.cluster.clock().now(), ifAbsent);
  }

  /** LIKE parses the table's DDL again, in which Doris does not escape these quotes. */
  private static void checkDdlCanBeParsed(TableSchema schema) {
    if (schema.comment().contains("'")
        || schema.columns().stream()
            .anyMatch(column -> String.valueOf(column.defaultValue()).contains("\""))) {
      throw DorisException.analysis("Failed to execute CREATE TABLE LIKE. Reason: Syntax error");
    }
  }

  static void checkDecimalPrecision(Session session, DorisType type) {
    if (type.kind() == DorisType.Kind.DECIMAL
        && type.size() > MAX_DECIMAL128_PRECISION
        && !session.variables.isOn("enable_decimal256")) {
      throw DorisException.analysis(
          "Column of type Decimal256 with precision " + type.size() + " in not supported.");
    }
    type.children().forEach(child -> checkDecimalPrecision(session, child));
  }

  private void dropTable() {
    boolean ifPresent = in.accept("IF", "EXISTS");
    Session.TableName name = session.tableName(in);
    boolean force = in.accept("FORCE");
    in.expectEnd();
    session.user.require(Privilege.DROP);
    if (ifPresent && catalog().find(name.database(), name.table()) == null) {
      return;
    }
    Table table = catalog().table(name.database(), name.table());
    if (!force && session.cluster.transactions().isPublishing(table)) {
      throw DorisException.analysis(
          "There are still some transactions in the COMMITTED state waiting to be completed. The table ["
              + table.name()
              + "] cannot be dropped.");
    }
    catalog().dropTable(table);
  }

  private void checkColumnName(String name) {
    boolean narrow =
        session.variables.isOn(Variables.UNICODE_NAMES)
            && Quirk.UNICODE_NAMES_TAKE_NO_SPACE.in(session.cluster.settings().version());
    String columnFormat = narrow ? COLUMN_FORMAT.replaceAll("\\\\s/?|[\":]", "") : COLUMN_FORMAT;
    checkName("column", name, columnFormat, 256);
  }

  private void checkName(String what, String name, String asciiFormat, int maxLength) {
    boolean unicode = session.variables.isOn(Variables.UNICODE_NAMES);
    String format = unicode ? asciiFormat.replace("a-zA-Z", "a-zA-Z\\p{L}") : asciiFormat;
    if (!name.matches(format) || name.length() > maxLength) {
      String hint =
          unicode || name.matches("\\p{ASCII}*")
              ? ""
              : ". Other letters need SET " + Variables.UNICODE_NAMES + " = true";
      throw DorisException.analysis(
          "Incorrect "
              + what
              + " name '"
              + name
              + "'. The "
              + what
              + " name regex is '"
              + format
              + "'"
              + hint);
    }
  }

  private Catalog catalog() {
    return session.cluster.catalog();
  }
}
