package io.doriswriter.sandbox.cluster;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.version.Wording;
import java.time.Duration;

/** How a sandbox was asked to behave. A bandwidth of zero is unlimited. */
public record Settings(
    DorisVersion version,
    int backends,
    boolean drain,
    Duration commitDelay,
    Duration publishDelay,
    Duration schemaChangeDelay,
    long bandwidth,
    boolean cloudMode,
    boolean httpSql,
    boolean forcedGroupCommit,
    boolean followerFrontend,
    int labelLimit,
    long maxLoadBytes,
    String advertisedHost) {
  public Wording wording() {
    return new Wording(version);
  }
}
