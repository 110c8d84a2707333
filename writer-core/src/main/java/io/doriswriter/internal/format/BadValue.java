package io.doriswriter.internal.format;

/** Why a value cannot be stored, worded to follow the value. Never leaves the encoder. */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Decides which option, if any, would let the value through. */
  public enum Kind {
    UNFIT,
    TIME_TRUNCATION,
    IMPOSSIBLE
  }

  private final Kind kind;

  private BadValue(String reason, Kind kind) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  /** The value could be sent, but Doris would store something else or drop the row. */
  public static BadValue unfit(String reason) {
    return new BadValue(reason, Kind.UNFIT);
  }

  /** The column would lose a part of a time. */
  public static BadValue truncatedTime(String reason) {
    return new BadValue(reason, Kind.TIME_TRUNCATION);
  }

  /** The value cannot be put into a load at all. */
  public static BadValue impossible(String reason) {
    return new BadValue(reason, Kind.IMPOSSIBLE);
  }

  public BadValue withReason(String reason) {
    return new BadValue(reason, kind);
  }

  public Kind getKind() {
    return kind;
  }

  public boolean isSendable() {
    return kind != Kind.IMPOSSIBLE;
  }
}
