package io.doriswriter.datax;

import io.doriswriter.TableWriter;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Adds to the core's reason for a bad row what only the DataX record shows. */
final class BadRecordMessages {
  private static final int MAX_VALUE_LENGTH = 100;

  private final List<String> columns;
  private final List<Integer> keyIndexes;

  BadRecordMessages(TableWriter table) {
    this.columns = table.columns();
    this.keyIndexes =
        table.uniqueKeyPositions().isEmpty()
            ? Collections.singletonList(table.keyPosition().orElse(0))
            : table.uniqueKeyPositions();
  }

  /**
   * Prefixes {@code reason} with the record's key and, for a short record, its likely cause: a JDBC
   * reader that fails on a column still sends the columns before it.
   *
   * @param values gives the record's value at an index below {@code valueCount}, as text
   */
  String describeRecord(String reason, int valueCount, IntFunction<String> values) {
    String key =
        keyIndexes.stream()
            .filter(index -> index < valueCount)
            .map(index -> columns.get(index) + " = " + abbreviateValue(values.apply(index)))
            .collect(Collectors.joining(", "));
    String subject = key.isEmpty() ? "A row" : "The row with " + key;
    if (valueCount >= columns.size()) {
      return subject + " is bad. " + reason;
    }
    return String.format(
        "%s ends before column %s: the reader failed on that column, or does not select it. If it"
            + " failed, its error is the dirty record in this log; select the column as text. %s",
        subject, columns.get(valueCount), reason);
  }

  private static String abbreviateValue(String value) {
    return value.length() > MAX_VALUE_LENGTH ? value.substring(0, MAX_VALUE_LENGTH) + "..." : value;
  }
}
