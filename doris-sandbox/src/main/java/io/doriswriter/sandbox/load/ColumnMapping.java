package io.doriswriter.sandbox.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.catalog.TableSchema.Model;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Scope;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.version.Quirk;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Where each column of the table gets its value: the meaning of {@code columns} and its kin. */
final class ColumnMapping implements Scope {
  /** The origin of a column's value. */
  sealed interface Source {}

  /** An input field, which strict mode checks. */
  record Field(int index) implements Source {}

  /** An expression over the input fields, which strict mode does not check. */
  record Derived(Sql expression) implements Source {}

  /** The column's default. */
  record Omitted() implements Source {}

  /** One item of the header: a field's name, or a column's name and where its expression starts. */
  private record Item(String name, int expressionStart, boolean constant) {
    boolean isField() {
      return expressionStart < 0;
    }
  }

  private final Table table;
  private final TableSchema schema;
  private final List<Column> columns;
  private final ZonedDateTime now;
  private final List<String> fields = new ArrayList<>();
  private final Map<String, Integer> fieldIndexes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Sql> derived = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> spellings = new HashSet<>();
  private final List<Source> sources = new ArrayList<>();
  private final BitSet omitted = new BitSet();

  ColumnMapping(Table table, LoadOptions options, Instant start) {
    this.table = table;
    this.schema = table.schema();
    this.columns = schema.rowColumns();
    this.now = start.atZone(options.zone());

    // Read twice, since an expression may use a field that is named after it.
    Tokens header = new Tokens(requireNonNullElse(options.get("columns"), ""));
    List<Item> items = options.has("columns") ? header.list(() -> item(header)) : List.of();
    header.expectEnd();
    items.stream().filter(Item::isField).forEach(item -> addField(item.name()));
    if (fields.isEmpty()) {
      addImplicitFields(items, options);
    }
    for (Item item : items) {
      if (!item.isField()) {
        header.rewind(item.expressionStart());
        derive(item.name(), new ExpressionTranslator(header, this).expression());
      }
    }
    for (Column column : columns) {
      if (column.generatedAs() != null) {
        derive(column.name(), ExpressionTranslator.translate(column.generatedAs(), this));
      }
    }
    addDeleteSign(options);
    boolean partial = options.partialUpdate();
    if (partial && !schema.mergeOnWrite()) {
      throw DorisException.analysis("Only unique key merge on write support partial update");
    }
    addSequence(options, partial);
    if (!Quirk.PARTIAL_UPDATE_IS_CASE_SENSITIVE.in(options.version())) {
      columns.stream()
          .skip(schema.keyCount())
          .map(Column::name)
          .filter(this::isGiven)
          .forEach(spellings::add);
    }
    for (int i = 0; i < columns.size(); i++) {
      sources.add(resolve(i, partial && !items.isEmpty()));
    }
  }

  /** The names of the input fields, in the order in which a row gives them. */
  List<String> fields() {
    return fields;
  }

  /** One source for each of {@link TableSchema#rowColumns}. */
  List<Source> sources() {
    return sources;
  }

  /** The columns that a partial update leaves alone. */
  BitSet omitted() {
    return omitted;
  }

  @Override
  public Sql column(List<String> path) {
    String name = String.join(".", path);
    Sql earlier = derived.get(name);
    if (earlier != null) {
      return earlier;
    }
    Integer field = fieldIndexes.get(name);
    if (field == null) {
      throw DorisException.analysis("unknown reference column, reference=" + name);
    }
    return RowExpression.cell(field, DorisType.STRING);
  }

  @Override
  public ZonedDateTime now() {
    return now;
  }

  private Item item(Tokens header) {
    String name = header.identifier();
    if (!header.accept("=")) {
      return new Item(name, -1, false);
    }
    int start = header.position();
    List<List<String>> references = new ArrayList<>();
    new ExpressionTranslator(
            header,
            Scope.of(
                now,
                path -> {
                  references.add(path);
                  return Sql.NULL;
                }))
        .expression();
    return new Item(name, start, references.isEmpty());
  }

  /** With no field named, the body holds the table's columns, less those set to a constant. */
  private void addImplicitFields(List<Item> items, LoadOptions options) {
    for (Column column : schema.columns()) {
      if (column.generatedAs() != null) {
        continue;
      }
      if (Quirk.CONSTANTS_TAKE_A_FIELD.in(options.version())
          || items.stream()
              .noneMatch(item -> item.constant() && item.name().equalsIgnoreCase(column.name()))) {
        addField(column.name());
      }
    }
    for (String name : options.names("hidden_columns")) {
      int index = TableSchema.indexOf(columns, name);
      if (index >= schema.columns().size()) {
        addField(columns.get(index).name());
      }
    }
  }

  private void addField(String name) {
    if (fieldIndexes.putIfAbsent(name, fields.size()) != null) {
      throw DorisException.analysis("Duplicate column: " + name);
    }
    fields.add(name);
    spellings.add(name);
  }

  private void derive(String name, Sql expression) {
    derived.put(name, expression);
    spellings.add(name);
  }

  private boolean isGiven(String name) {
    return derived.containsKey(name) || fieldIndexes.containsKey(name);
  }

  private void addDeleteSign(LoadOptions options) {
    String mergeType = requireNonNullElse(options.get("merge_type"), "APPEND");
    String condition = options.get("delete");
    if (!Set.of("APPEND", "DELETE", "MERGE").contains(mergeType)) {
      throw LoadOptions.invalid("Invalid merge type " + mergeType);
    }
    if (mergeType.equals("MERGE") != (condition != null)) {
      throw LoadOptions.invalid(
          condition == null
              ? "Excepted DELETE ON clause when merge type is MERGE."
              : "Not support DELETE ON clause when merge type is not MERGE.");
    }
    if (mergeType.equals("APPEND")) {
      return;
    }
    if (schema.model() != Model.UNIQUE) {
      throw DorisException.analysis("load by MERGE or DELETE is only supported in unique tables.");
    }
    derive(
        Column.DELETE_SIGN,
        ExpressionTranslator.translate(requireNonNullElse(condition, "1"), this));
  }

  private void addSequence(LoadOptions options, boolean partial) {
    String header = options.get("function_column.sequence_col");
    if (schema.sequenceType() == null) {
      if (header != null) {
        throw DorisException.analysis("There is no sequence column in the table " + table.name());
      }
      return;
    }
    String mapped = schema.properties().get(TableSchema.SEQUENCE_COLUMN);
    String name = mapped != null ? mapped : header;
    Column mappedColumn = mapped == null ? null : columns.get(TableSchema.indexOf(columns, mapped));
    if (name != null && (mappedColumn == null || isGiven(name))) {
      derive(Column.SEQUENCE, column(List.of(name)));
    } else if (partial) {
      return;
    } else if (mappedColumn != null && mappedColumn.defaultsToNow()) {
      derive(Column.SEQUENCE, Sql.string(requireNonNull(mappedColumn.defaultText(now))));
    } else {
      throw DorisException.analysis(
          "Table " + table.name() + " has sequence column, need to specify the sequence column");
    }
  }

  private Source resolve(int index, boolean partial) {
    Column column = columns.get(index);
    // Only a partial update minds the case of a name, and says so only for keys.
    if (partial && !spellings.contains(column.name())) {
      if (index < schema.keyCount() && !column.autoIncrement()) {
        throw DorisException.analysis(
            "Partial update should include all key columns, missing: " + column.name());
      }
      omitted.set(index);
      return new Omitted();
    }
    Sql expression = derived.get(column.name());
    Integer field = fieldIndexes.get(column.name());
    if (expression != null) {
      return new Derived(expression);
    } else if (field != null) {
      return new Field(field);
    } else if (!column.optional() && !column.type().isSketch()) {
      throw DorisException.analysis("Column has no default value. column: " + column.name());
    }
    return new Omitted();
  }

  /** Text cannot become a BITMAP or HLL: those columns need a function that makes one. */
  void requireSketchFunctions() {
    for (int i = 0; i < columns.size(); i++) {
      DorisType type = columns.get(i).type();
      Sql.Yields given =
          sources.get(i) instanceof Derived source ? source.expression().yields() : Sql.Yields.TEXT;
      if (type.isSketch()
          && !omitted.get(i)
          && given != Sql.Yields.UNKNOWN
          && !given.name().equals(type.kind().name())) {
        throw DorisException.analysis(
            "can not cast from origin type varchar(65533) to target type=" + type);
      }
    }
  }
}
