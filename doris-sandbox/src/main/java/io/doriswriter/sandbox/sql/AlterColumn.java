package io.doriswriter.sandbox.sql;

import static io.doriswriter.sandbox.sql.TableRules.refuseIf;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Aggregation;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.SchemaChange;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.catalog.TableSchema.Model;
import io.doriswriter.sandbox.cluster.AlterJobs;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.type.DorisType.Kind;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** ADD, DROP, RENAME or MODIFY COLUMN, by the rules of Doris 2.1's FE. */
final class AlterColumn {
  private final Session session;
  private final Tokens in;
  private final Table table;
  private final TableSchema schema;
  private final AlterJobs jobs;
  private final Consumer<String> checkName;

  AlterColumn(Session session, Tokens in, Table table, Consumer<String> checkName) {
    this.session = session;
    this.in = in;
    this.table = table;
    this.schema = table.schema();
    this.jobs = session.cluster.alterJobs();
    this.checkName = checkName;
  }

  void run() {
    if (in.accept("ADD", "COLUMN")) {
      add();
    } else if (in.accept("DROP", "COLUMN")) {
      drop();
    } else if (in.accept("RENAME", "COLUMN")) {
      rename();
    } else {
      in.expect("MODIFY", "COLUMN");
      modify();
    }
  }

  private TableParser.Definition parseDefinition() {
    TableParser.Definition definition = new TableParser(in).definition();
    Ddl.checkDecimalPrecision(session, definition.column().type());
    return definition;
  }

  private void add() {
    TableParser.Definition added = parseDefinition();
    Column column = added.column();
    int position =
        in.accept("FIRST")
            ? 0
            : in.accept("AFTER") ? find(in.identifier()) + 1 : schema.columns().size();
    in.expectEnd();
    checkName.accept(column.name());
    refuseIf(column.autoIncrement(), "Can not add auto-increment column " + column.name());
    refuseIf(!column.optional(), "Field '" + column.name() + "' doesn't have a default value");
    refuseIf(
        TableSchema.indexOf(schema.columns(), column.name()) >= 0,
        "Can not add column which already exists in base table: " + column.name());
    if (isKey(added)) {
      throw DorisException.unsupported("adding a key column");
    }
    refuseIf(position < schema.keyCount(), "Invalid column order. value should be after key.");
    TableRules.checkAggregation(column, schema.model());
    TableRules.checkGeneratedValue(column, schema.model());
    submit(change(-1, position, column), true);
  }

  private void drop() {
    String name = in.identifier();
    in.expectEnd();
    int index = TableSchema.indexOf(schema.columns(), name);
    refuseIf(index < 0, "Column does not exists: " + name);
    boolean key = index < schema.keyCount();
    refuseIf(
        key && schema.model() == Model.UNIQUE,
        "Can not drop key column in Unique data model table");
    refuseIf(isSequence(name), "Can not drop sequence mapping column[" + name + "]");
    if (key && schema.model() == Model.AGGREGATE) {
      throw DorisException.unsupported("dropping a key column of an aggregate table");
    }
    refuseIf(
        schema.columns().size() == 1 || (key && schema.keyCount() == 1),
        "No key column left. index[" + table.name() + "]");
    refuseIf(partitions(index), "Partition column[" + name + "] cannot be dropped.");
    refuseIf(distributes(index), "Distribution column[" + name + "] cannot be dropped.");
    submit(change(index, -1, null), !key);
  }

  private void rename() {
    String name = in.identifier();
    String newName = in.identifier();
    in.expectEnd();
    checkName.accept(newName);
    refuseIf(name.equalsIgnoreCase(newName), "Same column name");
    refuseIf(
        !hasLightSchemaChange(),
        "not implemented for table without column unique id, which are created with property 'light_schema_change'.");
    refuseIf(
        TableSchema.indexOf(schema.columns(), newName) >= 0,
        "Column name[" + newName + "] is already used");
    int index = find(name);
    refuseIf(
        partitions(index),
        "Renaming partition columns has problems, forbidden in current Doris version");
    table.alter(change(index, index, schema.columns().get(index).named(newName))); // Not a job.
  }

  private void modify() {
    TableParser.Definition modified = parseDefinition();
    in.expectEnd();
    int index = find(modified.column().name());
    Column old = schema.columns().get(index);
    Column column = modified.column().named(old.name());
    boolean key = index < schema.keyCount();
    if (isKey(modified) != key) {
      throw key && (index == 0 || index < schema.keyCount() - 1)
          ? DorisException.analysis("Invalid column order. value should be after key.")
          : DorisException.unsupported("changing which columns are keys");
    }
    if (key) {
      TableRules.checkKey(column);
    }
    refuseIf(column.equals(old), "Nothing is changed. please check your alter stmt.");
    refuseIf(isSequence(old.name()), "Can not alter sequence column[" + old.name() + "]");
    refuseIf(
        old.autoIncrement() != column.autoIncrement(),
        "Can't modify the column[" + old.name() + "]'s auto-increment attribute.");
    checkConversion(old.type(), column.type());
    refuseIf(old.aggregation() != column.aggregation(), "Can not change aggregation type");
    refuseIf(old.nullable() && !column.nullable(), "Can not change from nullable to non-nullable");
    refuseIf(
        !Objects.equals(old.defaultValue(), column.defaultValue()), "Can not change default value");
    boolean light = old.type().kind() == Kind.VARCHAR && column.type().kind() == Kind.VARCHAR;
    if (!light || !hasLightSchemaChange()) {
      refuseIf(partitions(index), "Can not modify partition column[" + old.name() + "].");
      refuseIf(distributes(index), "Can not modify distribution column[" + old.name() + "].");
    }
    submit(change(index, index, column), light);
  }

  private static void checkConversion(DorisType from, DorisType to) {
    Kind target = to.kind();
    boolean toText = target == Kind.VARCHAR || target == Kind.STRING;
    boolean toInteger = target.compareTo(Kind.TINYINT) >= 0 && target.compareTo(Kind.LARGEINT) <= 0;
    boolean toFloating = target == Kind.FLOAT || target == Kind.DOUBLE;
    boolean allowed =
        switch (from.kind()) {
          case TINYINT, SMALLINT, INT, BIGINT, LARGEINT ->
              (toInteger && target.compareTo(from.kind()) > 0) || toFloating || toText;
          case FLOAT -> target == Kind.DOUBLE || toText;
          case DOUBLE, DECIMAL, JSON -> toText;
          case CHAR -> toInteger || toFloating || toText;
          case VARCHAR ->
              toInteger || toFloating || toText || target == Kind.DATE || target == Kind.JSON;
          case STRING -> target == Kind.JSON;
          case DATE, DATETIME -> target == Kind.DATE || target == Kind.DATETIME;
          default -> false;
        };
    refuseIf(
        from.isNested() ? !from.equals(to) : !allowed && target != from.kind(),
        "Can not change " + from.internalName() + " to " + to.internalName());
    refuseIf(
        from.isString() && to.isString() && to.size() < from.size(),
        "Cannot shorten string length");
  }

  /** In an aggregate table, a column with no aggregation is a key. */
  private boolean isKey(TableParser.Definition definition) {
    return definition.key()
        || (schema.model() == Model.AGGREGATE
            && definition.column().aggregation() == Aggregation.NONE);
  }

  private int find(String name) {
    int index = TableSchema.indexOf(schema.columns(), name);
    refuseIf(index < 0, "Column[" + name + "] does not exists");
    return index;
  }

  private boolean isSequence(String name) {
    return name.equalsIgnoreCase(schema.properties().get(TableSchema.SEQUENCE_COLUMN));
  }

  private boolean partitions(int index) {
    return schema.partitioning().columns().contains(index);
  }

  private boolean distributes(int index) {
    String quoted = '`' + schema.columns().get(index).name() + '`';
    return schema.distribution().toLowerCase(Locale.ROOT).contains(quoted.toLowerCase(Locale.ROOT));
  }

  private boolean hasLightSchemaChange() {
    return Boolean.parseBoolean(schema.properties().getOrDefault("light_schema_change", "true"));
  }

  private SchemaChange change(int from, int to, @Nullable Column column) {
    return SchemaChange.of(
        schema, from, to, column, session.cluster.clock().now().atZone(session.variables.zone()));
  }

  private void submit(SchemaChange change, boolean canBeLight) {
    if (canBeLight && hasLightSchemaChange()) {
      jobs.runLight(table, change);
    } else {
      jobs.start(table, change);
    }
  }
}
