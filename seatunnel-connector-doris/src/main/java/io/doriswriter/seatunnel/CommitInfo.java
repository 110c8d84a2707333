package io.doriswriter.seatunnel;

import io.doriswriter.Checkpoint;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Stored in users' checkpoints by Java's serialization: its name and fields must stay readable. */
final class CommitInfo implements Serializable {
  private static final long serialVersionUID = 1L;

  /** One for each stream. Each carries the format's version, and its loads in commit order. */
  private final String[] checkpoints;

  private final String engine;

  /**
   * The number of writers whose staging tables form one commit. It is 0 if any subset may commit,
   * and in an instance that was stored without this field.
   */
  private final int expectedWriterCount;

  CommitInfo(List<Checkpoint> checkpoints, Engine engine, int expectedWriterCount) {
    this.checkpoints = checkpoints.stream().map(Checkpoint::toJson).toArray(String[]::new);
    this.engine = engine.name();
    this.expectedWriterCount = expectedWriterCount;
  }

  /** Merges them. */
  CommitInfo(List<CommitInfo> infos) {
    this.checkpoints =
        infos.stream().flatMap(info -> Arrays.stream(info.checkpoints)).toArray(String[]::new);
    this.engine = infos.isEmpty() ? "" : infos.get(0).engine;
    this.expectedWriterCount =
        infos.stream().mapToInt(info -> info.expectedWriterCount).max().orElse(0);
  }

  static List<Checkpoint> checkpoints(List<CommitInfo> infos) {
    return Arrays.stream(new CommitInfo(infos).checkpoints)
        .map(Checkpoint::fromJson)
        .collect(Collectors.toList());
  }

  /** Returns how many of the expected writers this merged instance has no checkpoint from. */
  int getMissingWriterCount() {
    return Math.max(0, expectedWriterCount - checkpoints.length);
  }

  boolean isFrom(Engine other) {
    return engine.equals(other.name());
  }
}
