package io.doriswriter.harness.demo;

import io.doriswriter.harness.data.Table;
import io.doriswriter.harness.database.Cursor;
import io.doriswriter.harness.database.Database;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A count of rows and a sum of their CRCs, which does not depend on their order. */
record Checksum(long rows, long sum) {
  private static final Checksum EMPTY = new Checksum(0, 0);

  static Checksum of(Database database, String table) throws SQLException {
    Checksum checksum = EMPTY;
    try (Cursor cursor = database.open("SELECT * FROM " + table)) {
      for (List<@Nullable String> row = cursor.next(); row != null; row = cursor.next()) {
        checksum = checksum.addRow(row);
      }
    }
    return checksum;
  }

  static Checksum of(Table table) {
    Checksum checksum = EMPTY;
    for (List<@Nullable Object> row : table.rows()) {
      checksum = checksum.addRow(row);
    }
    return checksum;
  }

  private Checksum addRow(List<? extends @Nullable Object> row) {
    String line = row.stream().map(String::valueOf).collect(Collectors.joining("\t"));
    CRC32 crc = new CRC32();
    crc.update(line.getBytes(StandardCharsets.UTF_8));
    return new Checksum(rows + 1, sum + crc.getValue());
  }

  @Override
  public String toString() {
    return "%,d rows, checksum %016x".formatted(rows, sum);
  }
}
