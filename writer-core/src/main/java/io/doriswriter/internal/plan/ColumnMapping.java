package io.doriswriter.internal.plan;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.encode.FieldBinding;
import io.doriswriter.internal.encode.FieldBinding.Role;
import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.schema.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Matches what a row holds to the table's columns, and writes the {@code columns} header. Doris
 * drops a name that it does not know without a word, so every mismatch is caught here.
 */
final class ColumnMapping {
  private static final Logger LOG = LoggerFactory.getLogger(ColumnMapping.class);
  static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";
  private static final String SEQUENCE = TableSchema.HIDDEN_SEQUENCE_COLUMN;

  private final TableName table;
  private final TableSchema schema;
  private final LoadHeaders headers;
  private final ColumnsHeader written;
  private final List<String> problems = new ArrayList<>();

  /** What the host calls each value of a row. */
  private final List<String> fields;

  /** What Doris is to call each value; null for one that the user's JSON mapping leaves out. */
  private final List<@Nullable String> sentAs;

  private final boolean deletes;
  private final boolean listed;

  ColumnMapping(
      TableName table,
      TableSchema schema,
      List<String> columns,
      LoadHeaders headers,
      boolean deletes) {
    this.table = table;
    this.schema = schema;
    this.headers = headers;
    this.deletes = deletes;
    this.listed = !columns.isEmpty();
    this.written = new ColumnsHeader(headers.get("columns", ""));
    List<String> inputs = new ArrayList<>(written.inputs());
    List<String> hidden = new ColumnsHeader(headers.get("hidden_columns", "")).inputs();
    List<String> paths = new ArrayList<>(headers.jsonPaths());
    if (deletes) {
      // Stock jobs had to list the sign; we add it ourselves.
      Stream.of(inputs, hidden, paths)
          .forEach(names -> names.removeIf(DELETE_SIGN::equalsIgnoreCase));
    }
    this.fields = columns.isEmpty() ? wildcard(paths, inputs, hidden) : unquoted(columns);
    this.sentAs = new ArrayList<>(Collections.nCopies(fields.size(), null));
    if (!paths.isEmpty()) {
      mapByPath(paths, inputs);
    } else if (inputs.isEmpty()) {
      mapByOwnName();
    } else {
      mapByHeader(inputs);
    }
    checkColumns(hidden);
    if (!problems.isEmpty()) {
      throw new DorisException(
          String.format(
              "The job's columns do not fit %s; nothing was loaded:%n  - %s%s",
              table,
              String.join("\n  - ", problems),
              schema.isKnown()
                  ? "\nIts columns are " + Excerpt.of(schema.names().toString()) + "."
                  : ""));
    }
  }

  private static List<String> unquoted(List<String> names) {
    return names.stream().map(TableName::unquote).collect(Collectors.toList());
  }

  private List<String> wildcard(List<String> paths, List<String> inputs, List<String> hidden) {
    if (!paths.isEmpty() || !inputs.isEmpty()) {
      return paths.isEmpty() ? inputs : paths;
    }
    if (!schema.isKnown()) {
      throw new DorisException(
          "The columns of " + table + " cannot be read over HTTP. List them, or set a JDBC URL.");
    }
    // A column that is derived from others, or is a constant, needs no field of its own.
    Set<String> used = written.namesUsed();
    return Stream.concat(getInputColumns().stream(), hidden.stream())
        .filter(name -> !written.derives(name) || used.contains(name))
        .collect(Collectors.toList());
  }

  /** Returns the table's columns without the generated ones, which Doris computes. */
  private List<String> getInputColumns() {
    return schema.columns().stream()
        .filter(column -> !column.isGenerated())
        .map(TableColumn::name)
        .collect(Collectors.toList());
  }

  private void mapByOwnName() {
    Set<String> used = namesUsed();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      sentAs.set(i, spell(field));
      if (isUnknown(field) && !used.contains(field)) {
        problems.add(
            "it has no column "
                + TableName.quote(field)
                + ". Correct the name; or, to rename or"
                + " drop the field, name every field in the columns header");
      }
    }
  }

  /** Doris reads CSV by position and JSON by name, and the same job must mean the same to us. */
  private void mapByHeader(List<String> inputs) {
    boolean byName = headers.isJson() && inputs.stream().allMatch(name -> position(name) >= 0);
    if (!byName && inputs.size() != fields.size()) {
      problems.add(
          String.format(
              "the columns header names %d fields, but each row has %d: %s",
              inputs.size(), fields.size(), fields));
      return;
    }
    Set<String> used = namesUsed();
    if (inputs.stream().allMatch(this::isUnknown) && written.expressions().isEmpty()) {
      problems.add(
          "the columns header names none of its columns: " + Excerpt.of(inputs.toString()));
      return;
    }
    for (int i = 0; i < inputs.size(); i++) {
      String input = inputs.get(i);
      sentAs.set(byName ? position(input) : i, spell(input));
      if (headers.isJson() && !byName && position(input) >= 0 && position(input) != i) {
        problems.add(
            "the columns header renames some fields and moves "
                + TableName.quote(input)
                + "; list them in the order of the row: "
                + fields);
      }
      if (isUnknown(input) && !used.contains(input)) {
        LOG.warn("{} has no column {}, so the columns header drops that field.", table, input);
      }
    }
  }

  /** Names each field as its path's column would be named, which makes the paths needless. */
  private void mapByPath(List<String> paths, List<String> inputs) {
    List<String> targets = inputs.isEmpty() ? getInputColumns() : inputs;
    if (targets.size() < paths.size() || (!inputs.isEmpty() && targets.size() > paths.size())) {
      problems.add(
          "jsonpaths has "
              + paths.size()
              + " paths, so the columns header must name as many fields");
      return;
    }
    for (int i = 0; i < paths.size(); i++) {
      int position = position(paths.get(i));
      if (position < 0) {
        problems.add("jsonpaths reads $." + paths.get(i) + ", but a row's fields are " + fields);
      } else if (sentAs.set(position, spell(targets.get(i))) != null) {
        problems.add(
            "jsonpaths reads $." + paths.get(i) + " twice; copy it with b=a in the columns header");
      }
    }
  }

  private void checkColumns(List<String> hidden) {
    Set<String> sent = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < fields.size(); i++) {
      String name = sentAs.get(i);
      TableColumn target = target(i);
      if (name != null && (name.isEmpty() || name.chars().anyMatch(Character::isISOControl))) {
        problems.add(Excerpt.ofValue(name) + " cannot be sent as a column's name");
      } else if (name != null && !sent.add(name)) {
        problems.add(TableName.quote(name) + " is listed twice");
      } else if (target != null && target.type().name().matches("bitmap|hll")) {
        problems.add(
            String.format(
                "%1$s is a %2$s, which Doris builds from an expression. Add %1$s=%3$s(%1$s) to the columns header",
                TableName.quote(target.name()),
                target.type(),
                target.type().name().equals("hll") ? "hll_hash" : "to_bitmap"));
      }
    }
    for (TableColumn key : schema.columns()) {
      if (key.isKey()
          && schema.model() != TableSchema.Model.DUPLICATE
          && key.isNullable()
          && !key.hasDefault()
          && !key.isAutoIncrement()
          && !key.isGenerated()
          && !sets(key.name())) {
        problems.add(
            String.format(
                "its key column %1$s is not loaded, so rows would merge under the key NULL. List it; or, if that is intended, add %1$s=NULL to the columns header",
                TableName.quote(key.name())));
      }
    }
    for (String name : hidden) {
      if (!sent.contains(name) && !written.derives(name)) {
        problems.add("hidden_columns has " + name + ", but a row's fields are " + fields);
      }
    }
    if (deletes && sent.contains(DELETE_SIGN)) {
      problems.add("deletes are turned on, so rows must not hold " + DELETE_SIGN + " themselves");
    }
    if (sets(DELETE_SIGN) && schema.isKnown() && schema.model() != TableSchema.Model.UNIQUE) {
      problems.add("it has no unique key, so Doris would store each delete as a new row");
    }
  }

  /** Whether a load gives the column a value. Takes the table's spelling. */
  boolean sets(String column) {
    return bodyNames().contains(column) || written.derives(column);
  }

  private Set<String> namesUsed() {
    Set<String> used = written.namesUsed();
    used.addAll(headers.namesUsed());
    return used;
  }

  /** An exact match comes first: a source may have both {@code a} and {@code A}. */
  private int position(String name) {
    return fields.contains(name)
        ? fields.indexOf(name)
        : IntStream.range(0, fields.size())
            .filter(i -> fields.get(i).equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
  }

  private boolean isUnknown(String name) {
    String spelled = spell(name);
    return schema.isKnown()
        && schema.column(name) == null
        && !spelled.equals(DELETE_SIGN)
        && !spelled.equals(SEQUENCE);
  }

  /** A partial update leaves out a column that is named in another case. */
  private String spell(String name) {
    TableColumn column = schema.column(name);
    return column != null
        ? column.name()
        : Stream.of(DELETE_SIGN, SEQUENCE).filter(name::equalsIgnoreCase).findFirst().orElse(name);
  }

  /** The column that stores a field as it is; none if an expression comes between. */
  @Nullable TableColumn target(int position) {
    String name = sentAs.get(position);
    return name == null || written.derives(name) ? null : schema.column(name);
  }

  /** Returns one binding for each of {@link #fields()}. */
  List<FieldBinding> bindFields() {
    TableColumn sequence = schema.getSequenceColumn();
    Set<String> deleteInputs = getDeleteConditionInputs();
    String lastKey =
        schema.columns().stream()
            .filter(TableColumn::isKey)
            .map(TableColumn::name)
            .reduce("", (previous, next) -> next);
    List<FieldBinding> bindings = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      String name = sentAs.get(i);
      TableColumn target = target(i);
      Set<Role> roles = EnumSet.noneOf(Role.class);
      if (target != null && target.isKey() && schema.model() != TableSchema.Model.DUPLICATE) {
        roles.add(Role.KEY);
        if (schema.isMergeOnWrite() && !target.name().equals(lastKey)) {
          roles.add(Role.INNER_KEY);
        }
      }
      if (name != null && deleteInputs.contains(name)) {
        roles.add(Role.DELETE_CONDITION);
      }
      ColumnType sequenceType = null;
      if (name != null && !written.derives(name)) {
        if (name.equals(DELETE_SIGN)) {
          roles.add(Role.DELETE_SIGN);
        } else if (sequence != null && isSequenceSource(name, sequence)) {
          roles.add(Role.SEQUENCE);
          sequenceType = sequence.type();
        }
      }
      bindings.add(new FieldBinding(fields.get(i), target, sequenceType, roles));
    }
    return bindings;
  }

  private boolean isSequenceSource(String name, TableColumn sequence) {
    return name.equals(sequence.name())
        || (schema.hasHiddenSequenceColumn()
            && name.equalsIgnoreCase(
                TableName.unquote(headers.get("function_column.sequence_col", ""))));
  }

  /** Returns the names that the {@code delete} header or a derived delete sign depends on. */
  private Set<String> getDeleteConditionInputs() {
    Set<String> inputs = SqlText.names(headers.get("delete", ""));
    if (written.derives(DELETE_SIGN)) {
      inputs.add(DELETE_SIGN);
    }
    // An expression can only read those before it, so one pass in reverse finds all inputs.
    List<Map.Entry<String, String>> expressions = new ArrayList<>(written.expressions().entrySet());
    Collections.reverse(expressions);
    for (Map.Entry<String, String> expression : expressions) {
      if (inputs.contains(expression.getKey())) {
        inputs.addAll(SqlText.names(expression.getValue()));
      }
    }
    return inputs;
  }

  List<String> fields() {
    return Collections.unmodifiableList(fields);
  }

  /** The name of each field in the body, the delete sign included; null for one not sent. */
  List<@Nullable String> bodyNames() {
    List<@Nullable String> names = new ArrayList<>(sentAs);
    if (deletes) {
      names.add(DELETE_SIGN);
    }
    return names;
  }

  /** Whether each row brings its whole key, rather than having Doris make part of it. */
  boolean suppliesKey() {
    return schema.columns().stream()
        .filter(TableColumn::isKey)
        .allMatch(key -> sentAs.contains(key.name()) && !key.isAutoIncrement());
  }

  /** Always the full list: without it a partial update would overwrite whole rows. */
  String header() {
    return header(bodyNames());
  }

  /** For an unchecked body whose fields go by name, spelled as the job spells them. */
  String getHeaderForKeys() {
    if (headers.isPartialUpdate() && !listed && !namesItsFields() && !headers.isFlexibleUpdate()) {
      throw new DorisException(
          "A partial update from this format would also reset the columns that it lacks. List those to update, for the writer or in the columns header.");
    }
    List<@Nullable String> names = new ArrayList<>(namesItsFields() ? written.inputs() : fields);
    if (headers.isPartialUpdate() && !header(names).equals(header())) {
      throw new DorisException(
          "A partial update of "
              + table
              + " needs its fields spelled as its columns are, but they are "
              + names
              + ".");
    }
    return header(names);
  }

  boolean namesItsFields() {
    return !written.inputs().isEmpty();
  }

  private String header(List<@Nullable String> names) {
    StringJoiner header = new StringJoiner(",");
    names.stream().filter(Objects::nonNull).forEach(name -> header.add(TableName.quote(name)));
    written
        .expressions()
        .forEach((name, value) -> header.add(TableName.quote(spell(name)) + '=' + value));
    return header.toString();
  }
}
