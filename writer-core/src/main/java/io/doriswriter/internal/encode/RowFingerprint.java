package io.doriswriter.internal.encode;

import io.doriswriter.internal.encode.FieldBinding.Role;
import java.util.List;

/** Hashes of the key of the row being encoded, and of whatever decides whether it deletes. */
public final class RowFingerprint {
  /** The delete state of a row that certainly does not delete. */
  static final long UPSERT = 0;

  private static final long FNV_OFFSET = 0xCBF29CE484222325L;
  private static final long FNV_PRIME = 0x100000001B3L;

  private final List<FieldBinding> fields;
  private final ColumnWriter[] writers;
  private final long initialState;
  private long keyHash;
  private long deleteState;

  RowFingerprint(List<FieldBinding> fields, ColumnWriter[] writers) {
    this.fields = fields;
    this.writers = writers;
    // Only Doris evaluates a condition, so any row may delete, even one whose inputs are NULL.
    this.initialState =
        fields.stream().anyMatch(field -> field.hasRole(Role.DELETE_CONDITION))
            ? FNV_OFFSET
            : UPSERT;
    reset();
  }

  /** Takes the encoded value of the field at {@code index}, unless it is NULL. */
  void addField(int index, byte[] bytes, int start, int end) {
    FieldBinding field = fields.get(index);
    if (field.hasRole(Role.KEY)) {
      keyHash +=
          writers[index] instanceof ParsedWriter
              ? hashWithoutPadding(index, bytes, start, end)
              : hashBytes(index, bytes, start, end);
    }
    if (field.hasRole(Role.DELETE_CONDITION)) {
      deleteState += hashBytes(index, bytes, start, end);
    }
    if (field.hasRole(Role.DELETE_SIGN) && (end - start != 1 || bytes[start] != '0')) {
      markDelete();
    }
  }

  void markDelete() {
    deleteState++;
  }

  /** Gives equal hashes for the texts of one number, such as {@code 07.50} and {@code 7.5}. */
  private static long hashWithoutPadding(int seed, byte[] bytes, int start, int end) {
    int first = start;
    while (first < end && (bytes[first] == '-' || bytes[first] == '0')) {
      first++;
    }
    int point = first;
    while (point < end && bytes[point] != '.') {
      point++;
    }
    int last = end;
    while (last > point && (bytes[last - 1] == '0' || bytes[last - 1] == '.')) {
      last--;
    }
    return hashBytes(last > first && bytes[start] == '-' ? ~seed : seed, bytes, first, last);
  }

  private static long hashBytes(int seed, byte[] bytes, int start, int end) {
    long hash = (FNV_OFFSET ^ seed) * FNV_PRIME;
    for (int i = start; i < end; i++) {
      hash = (hash ^ bytes[i]) * FNV_PRIME;
    }
    // The hashes of fields are summed, so small differences must not cancel.
    return (hash ^ (hash >>> 32)) * FNV_OFFSET;
  }

  long getKeyHash() {
    return keyHash;
  }

  /** Equal for two rows only if both delete or neither does. */
  long getDeleteState() {
    return deleteState;
  }

  void reset() {
    keyHash = 0;
    deleteState = initialState;
  }
}
