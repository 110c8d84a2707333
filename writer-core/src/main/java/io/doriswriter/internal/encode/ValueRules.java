package io.doriswriter.internal.encode;

import io.doriswriter.BinaryEncoding;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import java.time.ZoneId;

/** The settings that apply to the values of a table, or of one of its fields. Immutable. */
public final class ValueRules {
  /**
   * What a load does with a value beyond a limit that depends on the server's build or
   * configuration, such as the length of a STRING. Unless it rejects the row, the writer applies
   * the limit of every supported release itself.
   */
  public enum OverLimit {
    /** In strict mode the row is filtered. */
    REJECTS,
    /** Outside strict mode, Doris before 4.0 stores NULL, but still filters long strings. */
    STORES_NULL,
    /** Outside strict mode, Doris 4.0 and later also truncate long strings. */
    STORES_NULL_OR_TRUNCATES,
    /** The user has set {@code strict_mode} to false, and accepts either. */
    IS_ACCEPTED
  }

  /** Where a value stands, if that makes its checks stricter. */
  enum Scope {
    VALUE,
    /** Inside an ARRAY, MAP or STRUCT, where even strict mode stores NULL for a bad value. */
    ELEMENT,
    /** In a key or sequence column, where truncation merges or reorders rows. */
    KEY,
    /** In a merge-on-write key column that another key column follows. */
    INNER_KEY
  }

  final Settings settings;
  final BinaryEncoding binaryEncoding;

  /** The zone in which an instant is converted to a local date and time. */
  final ZoneId zone;

  final OverLimit overLimit;
  final boolean schemaKnown;

  /** Whether rows go through a staging table. */
  final boolean staged;

  final Scope scope;
  final boolean allowsTimeTruncation;

  public ValueRules(
      Settings settings, ZoneId zone, OverLimit overLimit, boolean schemaKnown, boolean staged) {
    this(settings, zone, overLimit, schemaKnown, staged, Scope.VALUE);
  }

  private ValueRules(
      Settings settings,
      ZoneId zone,
      OverLimit overLimit,
      boolean schemaKnown,
      boolean staged,
      Scope scope) {
    this.settings = settings;
    this.binaryEncoding = settings.get(Options.BINARY_ENCODING);
    this.zone = zone;
    this.overLimit = overLimit;
    this.schemaKnown = schemaKnown;
    this.staged = staged;
    this.scope = scope;
    this.allowsTimeTruncation =
        overLimit == OverLimit.IS_ACCEPTED || settings.get(Options.ALLOW_TIME_TRUNCATION);
  }

  ValueRules withScope(Scope newScope) {
    return new ValueRules(settings, zone, overLimit, schemaKnown, staged, newScope);
  }

  /** Whether a value that fails its checks is sent anyway. */
  boolean isLenient() {
    return overLimit == OverLimit.IS_ACCEPTED;
  }

  /** Whether Doris filters a row whose value it cannot parse. */
  boolean isRejectedIfUnparsable() {
    return overLimit == OverLimit.REJECTS && scope != Scope.ELEMENT;
  }

  /** Whether two distinct times must remain distinct. */
  boolean requiresExactTime() {
    return (scope == Scope.KEY || scope == Scope.INNER_KEY) && !allowsTimeTruncation;
  }
}
