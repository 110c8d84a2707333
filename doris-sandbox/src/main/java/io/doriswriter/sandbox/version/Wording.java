package io.doriswriter.sandbox.version;

import io.doriswriter.sandbox.DorisVersion;

/** The texts that differ between releases. */
public record Wording(DorisVersion version) {
  public String versionComment(boolean cloudMode) {
    return switch (version) {
      case V2_0 -> "Doris version doris-2.0.15-sandbox";
      case V2_1 -> "Doris version doris-2.1.10-sandbox";
      case V4 -> "doris version doris-4.1.5-sandbox" + (cloudMode ? " (Cloud Mode)" : "");
    };
  }

  /** {@code subject} is {@code tableName=t} or {@code tableId=1}. */
  public String unknownTable(String subject) {
    return switch (version) {
      case V2_0, V2_1 -> "unknown table, " + subject;
      case V4 -> "table not found, " + subject;
    };
  }

  public String noBackend() {
    return switch (version) {
      case V2_0, V2_1 -> "No backend load available.";
      case V4 -> "No backend available for load, please check the status of your backends.";
    };
  }

  public String notUtf8() {
    return switch (version) {
      case V2_0, V2_1 ->
          "Unable to display, only support csv data in utf8 codec, please check the data encoding";
      case V4 -> "Invalid file encoding: all CSV files must be UTF-8 encoded";
    };
  }

  public String wrongFieldCount(int expected, int found) {
    return switch (version) {
      case V2_0, V2_1 ->
          "actual column number in csv file is  %s than  schema column number.actual number: %d, schema column number: %d; "
              .formatted(found > expected ? "more" : "less", found, expected);
      case V4 -> "Column count mismatch: expected " + expected + ", but found " + found;
    };
  }
}
