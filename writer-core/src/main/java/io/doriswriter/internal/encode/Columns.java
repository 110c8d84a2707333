package io.doriswriter.internal.encode;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.TableColumn;
import io.doriswriter.internal.schema.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each position in a row is bound to. Immutable; each producer makes its own writers. */
public final class Columns {
  private final TableName table;
  private final List<String> names;
  private final List<FieldBinding> fields;
  private final ValueRules rules;

  /**
   * Takes one binding for each of {@code names}.
   *
   * @throws DorisException if a field is bound to a type whose values the writer cannot check
   */
  public Columns(TableName table, List<String> names, List<FieldBinding> fields, ValueRules rules) {
    this.table = table;
    this.names = names;
    this.fields = fields;
    this.rules = rules;
    newWriters();
  }

  List<FieldBinding> getFields() {
    return fields;
  }

  ColumnWriter[] newWriters() {
    return fields.stream().map(this::newWriter).toArray(ColumnWriter[]::new);
  }

  private ColumnWriter newWriter(FieldBinding field) {
    try {
      return field.type == null
          ? new ColumnWriter(rules)
          : ColumnWriter.of(field.type, rules.withScope(field.getScope()));
    } catch (BadValue e) {
      throw new DorisException(
          String.format(
              "Column %s of %s %s, so the writer cannot check its values; nothing was loaded."
                  + " Leave the column out, or set it with an expression in the columns header."
                  + " To send values unchecked, set strict_mode to false in %s.",
              TableName.quote(field.name),
              table,
              e.getMessage(),
              rules.settings.keyOf(Options.HEADERS)));
    }
  }

  /** Returns the check of the field at {@code position} against a second type, if it has one. */
  @Nullable SequenceCheck newSequenceCheck(int position) {
    ColumnType type = fields.get(position).sequenceType;
    return type == null ? null : new SequenceCheck(type, rules);
  }

  /** The writer for values that their column refused; none if they are to be bad rows. */
  @Nullable ColumnWriter newFallback() {
    return rules.isLenient() ? new ColumnWriter(rules) : null;
  }

  boolean takesNull(int position) {
    TableColumn target = fields.get(position).column;
    // NULL asks for the next number, which a staging table would count from 1 again.
    return target == null || (target.isAutoIncrement() ? !rules.staged : target.isNullable());
  }

  /** Any value that the column takes; null for a key or sequence, whose value matters. */
  @Nullable String filler(int position) {
    TableColumn target = fields.get(position).column;
    if (target == null
        || target.isKey()
        || fields.get(position).hasRole(FieldBinding.Role.SEQUENCE)) {
      return null;
    }
    switch (target.type().name()) {
      case "struct":
        return null;
      case "date":
      case "datetime":
      case "timestamptz":
      case "timestamp_ns":
        return "1970-01-01";
      case "uuid":
        return "00000000-0000-0000-0000-000000000000";
      case "ipv4":
        return "0.0.0.0";
      case "ipv6":
        return "::";
      case "array":
        return "[]";
      case "map":
      case "variant":
        return "{}";
      default:
        return "0";
    }
  }

  String describeBadValue(int position, @Nullable Object value, BadValue cause) {
    FieldBinding field = fields.get(position);
    return "Bad value for "
        + table
        + ", column "
        + TableName.quote(field.name)
        + (field.type == null ? "" : " (" + field.type + ")")
        + ": "
        + Excerpt.ofValue(value)
        + ' '
        + cause.getMessage()
        + '.'
        + describeRemedy(cause.getKind());
  }

  private String describeRemedy(BadValue.Kind kind) {
    switch (kind) {
      case UNFIT:
        return " Fix the value or the column. To let Doris round it, cut it or store NULL, set strict_mode to false in "
            + rules.settings.keyOf(Options.HEADERS)
            + ".";
      case TIME_TRUNCATION:
        return " Fix the value or the column. To accept the loss, set "
            + rules.settings.keyOf(Options.ALLOW_TIME_TRUNCATION)
            + " to true.";
      default:
        return "";
    }
  }

  String describeTooLarge(int limit) {
    return "A row for "
        + table
        + " is larger than "
        + limit
        + " bytes, a quarter of the memory budget.";
  }

  String describeBadWidth(int width) {
    return String.format(
        "A row for %s has %d values, but the job lists %d columns: %s.",
        table, width, names.size(), Excerpt.of(names.toString()));
  }
}
