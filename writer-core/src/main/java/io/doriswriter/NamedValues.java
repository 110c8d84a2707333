package io.doriswriter;

import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.TableName;
import org.jspecify.annotations.Nullable;

/** The values of one row, gathered by name. */
final class NamedValues {
  private static final Object NULL = new Object();

  private final LoadPlan plan;
  private final @Nullable Object[] values;

  NamedValues(LoadPlan plan) {
    this.plan = plan;
    this.values = new Object[plan.columns().size()];
  }

  void set(String name, @Nullable Object value) {
    int position = plan.names().position(name);
    if (values[position] != null) {
      throw new DorisException(
          "A row for "
              + plan.table()
              + " sets "
              + TableName.quote(plan.columns().get(position))
              + " twice.");
    }
    values[position] = value == null ? NULL : value;
  }

  void checkComplete() {
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null && !plan.mayBeLeftOut(i)) {
        throw new DorisException(
            "A row for "
                + plan.table()
                + " does not set "
                + TableName.quote(plan.columns().get(i))
                + (plan.keyPositions().contains(i)
                    ? ", which is part of the key. Set it, even to null."
                    : ", which would get NULL rather than its default or its old value. Set it, even to null; or open the writer without that column."));
      }
    }
  }

  void checkKey() {
    for (int position : plan.getDeleteFieldIndexes()) {
      if (values[position] == null) {
        throw new DorisException(
            "A delete from "
                + plan.table()
                + (plan.keyPositions().contains(position)
                    ? " does not set its key "
                    : " does not set its sequence column ")
                + TableName.quote(plan.columns().get(position))
                + ".");
      }
    }
  }

  void write(RowWriter row) {
    for (Object value : values) {
      row.put(value == NULL ? null : value);
    }
  }
}
