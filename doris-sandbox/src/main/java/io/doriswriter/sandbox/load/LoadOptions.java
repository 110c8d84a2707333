package io.doriswriter.sandbox.load;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.cluster.Transactions;
import io.doriswriter.sandbox.type.Cast;
import io.doriswriter.sandbox.type.DateText;
import io.doriswriter.sandbox.version.Quirk;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A load's headers, by lower-case name. An empty value is the same as none. */
public record LoadOptions(Map<String, String> headers, DorisVersion version) {
  private static final Set<String> NEWER_HEADERS =
      Set.of("unique_key_update_mode", "partial_update_new_key_behavior", "empty_field_as_null");

  public @Nullable String get(String name) {
    if ((Quirk.IGNORES_NEWER_HEADERS.in(version) && NEWER_HEADERS.contains(name))
        || (version == DorisVersion.V2_0 && name.equals("group_commit"))) {
      return null;
    }
    String value = headers.get(name);
    return value == null || value.isEmpty() ? null : value;
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  public boolean isTrue(String name) {
    return "true".equalsIgnoreCase(get(name));
  }

  String lowerCase(String name, String otherwise) {
    return requireNonNullElse(get(name), otherwise).toLowerCase(Locale.ROOT);
  }

  List<String> names(String name) {
    String value = get(name);
    return value == null ? List.of() : List.of(value.strip().split("\\s*,\\s*"));
  }

  /** Alone among the flags, this one is case-sensitive. */
  public boolean twoPhaseCommit() {
    return "true".equals(get("two_phase_commit"));
  }

  /** Zero for a chunked body. */
  public long contentLength() {
    return Long.parseLong(lowerCase("content-length", "0"));
  }

  public Duration timeout() {
    return Duration.ofSeconds(integer("timeout", Transactions.DEFAULT_TIMEOUT.toSeconds()));
  }

  long integer(String name, long otherwise) {
    String value = get(name);
    try {
      return value == null ? otherwise : Integer.parseInt(value);
    } catch (NumberFormatException e) {
      throw invalid("Invalid " + name + " format: " + value);
    }
  }

  boolean strictMode() {
    String value = lowerCase("strict_mode", "false");
    if (!value.equals("true") && !value.equals("false")) {
      throw invalid("Invalid strict mode format. Must be bool type");
    }
    return value.equals("true");
  }

  /** Text that is no number counts as zero. */
  double maxFilterRatio() {
    return requireNonNullElse(Cast.toDouble(lowerCase("max_filter_ratio", "0")), 0.0);
  }

  ZoneId zone() {
    String name = has("timezone") ? get("timezone") : get("time_zone");
    return name == null ? DateText.DEFAULT_ZONE : DateText.zone(name);
  }

  public boolean partialUpdate() {
    return switch (lowerCase(
        "unique_key_update_mode", isTrue("partial_columns") ? "update_fixed_columns" : "upsert")) {
      case "upsert" -> false;
      case "update_fixed_columns" -> true;
      case "update_flexible_columns" ->
          throw DorisException.unsupported("flexible partial updates");
      default ->
          throw invalid(
              "Invalid unique_key_partial_mode "
                  + get("unique_key_update_mode")
                  + ", must be one of 'UPSERT', 'UPDATE_FIXED_COLUMNS' or 'UPDATE_FLEXIBLE_COLUMNS'");
    };
  }

  /** The rejection of a body over {@code limit} bytes, in this version's words. */
  public DorisException bodyTooLarge(String what, long size, String setting, long limit) {
    return version != DorisVersion.V4
        ? tooLarge(what, size, setting, limit)
        : DorisException.of(
            "E-217",
            String.format(
                Locale.ROOT,
                "%s size %d bytes (%.2f MiB) exceeds the limit of %d bytes (%d MiB) set by BE's conf %s. Increase it if you are sure this load is reasonable",
                what,
                size,
                size / 1048576.0,
                limit,
                limit >> 20,
                setting));
  }

  /** Though the setting is in megabytes, Doris prints it in bytes. */
  public static DorisException tooLarge(String what, long size, String setting, long limit) {
    return DorisException.of(
        "E-217",
        "%s size %d exceed BE's conf `%s` %d. increase it if you are sure this load is reasonable"
            .formatted(what, size, setting, limit));
  }

  static DorisException invalid(String message) {
    return DorisException.of("INVALID_ARGUMENT", message);
  }
}
