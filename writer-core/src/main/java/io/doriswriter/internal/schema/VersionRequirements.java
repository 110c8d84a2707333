package io.doriswriter.internal.schema;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Rejects loads that the server's release would accept, but store incorrectly. */
final class VersionRequirements {
  private static final String FLEXIBLE_MODE = "UPDATE_FLEXIBLE_COLUMNS";
  private static final Pattern TEXT_TYPE =
      Pattern.compile("(?i)\\b(?:char|character|varchar|string|text)\\b(?!\\s*:)");

  private final TableName table;
  private final TableSchema schema;
  private final Settings clientSettings;

  VersionRequirements(TableName table, TableSchema schema, Settings clientSettings) {
    this.table = table;
    this.schema = schema;
    this.clientSettings = clientSettings;
  }

  /** Queries the version only if the result depends on it. */
  void check(List<String> loadedColumns, Map<String, String> headers) {
    if (FLEXIBLE_MODE.equalsIgnoreCase(headers.get("unique_key_update_mode"))) {
      checkFlexibleUpdate();
    }
    if (!clientSettings.get(Options.ALLOW_UNKNOWN_SCHEMA)) {
      schema.columns().stream()
          .filter(column -> isEscapingInDoubt(column.type()))
          .filter(column -> loadedColumns.contains(column.name()))
          .forEach(this::checkEscaping);
    }
  }

  private void checkFlexibleUpdate() {
    if (schema.hasSkipBitmapColumn()) {
      return; // Only a release that has the mode has this column.
    }
    ServerVersion version = schema.getServerVersion();
    if (version.isKnown()
        ? version.isBefore(3, 1, 0)
        : !clientSettings.get(Options.ALLOW_UNKNOWN_SCHEMA)) {
      throw createError(
          "unique_key_update_mode "
              + FLEXIBLE_MODE
              + " needs Doris 3.1 or later, and the cluster's version is "
              + version
              + ". An older release ignores the header and overwrites whole rows. "
              + (version.isKnown()
                  ? "Use partial_columns, with the same columns in every row."
                  : "If the cluster is new enough, set " + formatOptOut()));
    }
  }

  /** Every supported release prints types in lower case, which spares most tables the query. */
  private static boolean isEscapingInDoubt(ColumnType type) {
    return type.isNested()
        ? TEXT_TYPE.matcher(type.toString()).find()
        : type.isText() && Character.isUpperCase(type.toString().charAt(0));
  }

  private void checkEscaping(TableColumn column) {
    ServerVersion version = schema.getServerVersion();
    boolean affected =
        column.type().isNested()
            ? version.isBefore(2, 0, 14)
                || (version.isAtLeast(2, 1, 0) && version.isBefore(2, 1, 6))
                || (version.isAtLeast(3, 0, 0) && version.isBefore(3, 0, 1))
            : version.isBefore(2, 0, 2);
    if (affected) {
      throw createError(
          String.format(
              "Doris %s stores backslashes incorrectly in column %s of type %s. Upgrade to Doris 2.0.14, 2.1.6, 3.0.1 or a later release of that line. If no value holds a backslash or a quote, set %s",
              version, column.name(), column.type(), formatOptOut()));
    }
  }

  private String formatOptOut() {
    return clientSettings.keyOf(Options.ALLOW_UNKNOWN_SCHEMA) + " to true to skip this check.";
  }

  private DorisException createError(String reason) {
    return new DorisException("Cannot load " + table + "; nothing was loaded. " + reason);
  }
}
