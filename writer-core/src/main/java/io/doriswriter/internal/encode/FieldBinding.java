package io.doriswriter.internal.encode;

import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.TableColumn;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What Doris does with one field of a row. Immutable. */
public final class FieldBinding {
  /** An effect of a field beyond being stored. */
  public enum Role {
    /** A key column of a unique or aggregate table. */
    KEY,
    /** A key column of a merge-on-write table, other than the last. */
    INNER_KEY,
    SEQUENCE,
    DELETE_SIGN,
    /** Read by an expression that decides whether the row deletes. */
    DELETE_CONDITION
  }

  private static final ColumnType DELETE_SIGN_TYPE = new ColumnType("boolean");

  /** The name of {@link #column}, or of the field if there is none. */
  final String name;

  final @Nullable TableColumn column;

  /** Null if the field is dropped or only read by expressions, or the schema is unknown. */
  final @Nullable ColumnType type;

  /** The type of a hidden sequence column that also gets the field, if it is not {@link #type}. */
  final @Nullable ColumnType sequenceType;

  private final Set<Role> roles;

  /**
   * Binds a field.
   *
   * @param column the visible column that stores the field unchanged
   * @param sequenceType the type of the table's sequence column, if the field sets it
   */
  public FieldBinding(
      String field,
      @Nullable TableColumn column,
      @Nullable ColumnType sequenceType,
      Set<Role> roles) {
    this.name = column == null ? field : column.name();
    this.column = column;
    this.roles = roles;
    this.type =
        column != null
            ? column.type()
            : roles.contains(Role.DELETE_SIGN) ? DELETE_SIGN_TYPE : sequenceType;
    this.sequenceType =
        sequenceType == null || type == null || isSameType(sequenceType, type)
            ? null
            : sequenceType;
  }

  private static boolean isSameType(ColumnType first, ColumnType second) {
    return first.name().equals(second.name()) && first.size(0) == second.size(0);
  }

  public boolean hasRole(Role role) {
    return roles.contains(role);
  }

  ValueRules.Scope getScope() {
    if (hasRole(Role.INNER_KEY)) {
      return ValueRules.Scope.INNER_KEY;
    }
    return hasRole(Role.KEY) || hasRole(Role.SEQUENCE)
        ? ValueRules.Scope.KEY
        : ValueRules.Scope.VALUE;
  }
}
