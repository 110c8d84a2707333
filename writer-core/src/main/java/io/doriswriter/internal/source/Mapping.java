package io.doriswriter.internal.source;

import io.doriswriter.ReaderLimitation;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** How one source type gets into Doris: the column's type there, and how to select it. */
final class Mapping {
  /** What becomes of a value when the column is selected in some way. */
  enum Trait {
    /** A cast to text spells another value, such as raw bytes or an array literal. */
    TEXT_DIFFERS,
    /** Readers turn MySQL's zero date into NULL. */
    ZERO_IS_NULL
  }

  private final String dorisType;
  private final String exactFormat;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final Set<ReaderLimitation> alteringLimitations = EnumSet.noneOf(ReaderLimitation.class);

  /** A type that both hosts read faithfully. */
  Mapping(String dorisType) {
    this(dorisType, "%s");
  }

  /** {@code exactFormat} turns a column, {@code %s}, into something that they do. */
  Mapping(String dorisType, String exactFormat, Trait... traits) {
    this.dorisType = dorisType;
    this.exactFormat = exactFormat;
    Collections.addAll(this.traits, traits);
  }

  /** Records that a reader with {@code limitation} alters the column unless it is cast. */
  Mapping markAlteredBy(ReaderLimitation limitation) {
    alteringLimitations.add(limitation);
    return this;
  }

  /** Whether a reader with {@code limitations} alters the column when it is selected as it is. */
  boolean isAlteredBy(Set<ReaderLimitation> limitations, boolean nullable) {
    return alteringLimitations.stream()
        .filter(limitations::contains)
        .anyMatch(limitation ->
            nullable
                || (limitation != ReaderLimitation.NULL_BOOLEAN_AS_FALSE
                    && limitation != ReaderLimitation.NULL_YEAR_AS_ZERO));
  }

  String dorisType() {
    return dorisType;
  }

  String exact(String quotedColumn) {
    return exactFormat.replace("%s", quotedColumn);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
