package io.doriswriter.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/**
 * A place in a stream's chain of labels. Labels are numbered within periods of ten minutes, so that
 * a restart can find the latest ones even when Doris has forgotten the first. Immutable.
 */
public final class Position {
  public static final Duration PERIOD = Duration.ofMinutes(10);

  private final String prefix;
  private final String stream;
  private final long period;
  private final long count;

  Position(String prefix, String stream, long period, long count) {
    this.prefix = prefix;
    this.stream = stream;
    this.period = period;
    this.count = count;
  }

  /** A stream begins in period 0, so its first label is the same whenever it is replayed. */
  public static Position startOf(String name) {
    String id = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString().replace("-", "");
    return new Position("", id.substring(12), 0, 0);
  }

  public static long periodAt(Instant time) {
    return time.getEpochSecond() / PERIOD.getSeconds();
  }

  public Position withPrefix(String other) {
    return new Position(other, stream, period, count);
  }

  public Position next() {
    return plus(1);
  }

  public Position plus(long labelCount) {
    return new Position(prefix, stream, period, count + labelCount);
  }

  public Position inPeriod(long other) {
    return new Position(prefix, stream, other, 0);
  }

  /** Whether no label of this period has been taken. */
  public boolean isBeforeFirst() {
    return count == 0;
  }

  public String label() {
    return prefix + stream + '_' + Long.toString(period, 36) + '_' + count;
  }

  /** The order of two places in one chain. */
  boolean isBefore(Position other) {
    return period < other.period || (period == other.period && count < other.count);
  }

  String prefix() {
    return prefix;
  }

  String stream() {
    return stream;
  }

  public long period() {
    return period;
  }

  long count() {
    return count;
  }
}
