package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.table.type.RowKind;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code sink.load-mode}, where each subtask stages its rows and the committer publishes them all.
 */
class LoadModesTest extends SinkTest {
  private static final Map<String, Object> ATOMIC = Map.of("sink.load-mode", "atomic");
  private static final Map<String, Object> OVERWRITE = Map.of("sink.load-mode", "overwrite");

  @BeforeEach
  void oldRow() {
    table("DUPLICATE");
    doris.sql("INSERT INTO shop.t VALUES (0, 'old')");
  }

  @AfterEach
  void noStagingIsLeft() {
    assertThat(doris.query("SHOW TABLES FROM shop")).containsExactly(List.of("t"));
  }

  @Test
  void atomicPublishesAllSubtasksTogetherAndOnce() {
    Job job = batch(ATOMIC).start(3).insert(1, "a").insert(2, "b");

    Job.Stored last = job.snapshot(Long.MAX_VALUE);
    assertThat(values()).containsExactly("old");
    job.commit(last);
    own(job.again()).restore(3, last).finish();

    assertThat(values()).containsExactly("old", "a", "b");
  }

  @Test
  void overwriteSurvivesARestart() {
    Job first = batch(OVERWRITE).start(2).insert(1, "a");
    first.close();
    assertThat(values()).containsExactly("old");

    own(first.again()).start(2).insert(1, "a").insert(2, "b").finish();

    assertThat(values()).containsExactly("a", "b");
  }

  /** The calls that 3.x makes under {@code multi_table.failure_policy = CONTINUE_OTHER_TABLES}. */
  @ParameterizedTest
  @ValueSource(strings = {"atomic", "overwrite"})
  void discardsACommitThatLacksAWriter(String loadMode) {
    Job job = batch(Map.of("sink.load-mode", loadMode)).start(2).insert(1, "a").insert(2, "b");
    job.writers.get(0).close();
    CommitInfo remaining = job.writers.get(1).prepareCommit(Long.MAX_VALUE).orElseThrow();

    job.committer().commit(List.of(job.committer().combine(List.of(remaining))));

    assertThat(values()).containsExactly("old");
    assertThatThrownBy(job.committer()::close)
        .hasMessageContainingAll("1 of the writers for shop.t failed", "unchanged");
  }

  @Test
  void preparesNothingForAnIntermediateCheckpoint() {
    try (Job job = batch(OVERWRITE).start(1).insert(1, "a")) {
      assertThatThrownBy(() -> job.writers.get(0).prepareCommit(1))
          .hasMessageContaining("checkpoint.interval");
    }
    assertThat(values()).containsExactly("old");
  }

  @Test
  void anEmptySourceWipesNothing() {
    assertThatThrownBy(() -> batch(OVERWRITE).start(2).finish())
        .hasMessageContaining("sink.allow-empty-overwrite");
    assertThat(values()).containsExactly("old");
  }

  @Test
  void aRunIdLoadsOnce() {
    Map<String, Object> options = Map.of("sink.load-mode", "atomic", "sink.run-id", "monday");

    batch(options).start(2).insert(1, "a").finish();
    batch(options).start(2).insert(1, "a").finish();

    assertThat(values()).containsExactly("old", "a");
  }

  @Test
  void aSecondPipelineDoesNotOverwriteTheFirst() {
    Job job = batch(OVERWRITE);
    job.start(1).insert(1, "a").finish();

    assertThatThrownBy(() -> job.again().start(1).insert(2, "b").finish())
        .hasMessageContaining("one source");
    assertThat(values()).containsExactly("a");
  }

  @Test
  void refusesWhatItCannotPublishInOneStep() {
    assertThatThrownBy(() -> streaming(ATOMIC)).hasMessageContaining("BATCH");
    assertThatThrownBy(() -> batch(ATOMIC).on(Engine.FLINK).start(1)).hasMessageContaining("Flink");
    assertThatThrownBy(() -> batch(ATOMIC).start(1).insert(1, "a").snapshot())
        .hasMessageContaining("checkpoint.interval");
    assertThatThrownBy(() ->
            batch(Map.of("sink.load-mode", "overwrite", "source_table_name", List.of("a", "b")))
                .start(1))
        .hasMessageContaining("Several sources");
    try (Job job = batch(ATOMIC).start(1)) {
      assertThatThrownBy(() -> job.write(RowKind.DELETE, 1, "a"))
          .hasMessageContaining("cannot apply");
    }
    assertThat(values()).containsExactly("old");
  }
}
