package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Promises 3 and 4: the last write to a key wins, and success means visible. */
@Timeout(60)
class OrderTest {
  @RegisterExtension final Rig rig = new Rig();

  /** The earlier a batch is, the longer Doris takes over it. */
  private void writeKeySevenInQuickSuccession() {
    Stream.of(600, 400, 200)
        .forEach(millis -> rig.doris().onNextLoad(Fault.delay(Duration.ofMillis(millis))));
    rig.load(
        rig.settings().set(Options.MAX_BATCH_ROWS, 1L).set(Options.ALLOW_UNKNOWN_SCHEMA, true),
        "id,v",
        Stream.of("a", "b", "c", "d").map(v -> Rig.row(7, v)).toArray(Object[][]::new));
  }

  @ParameterizedTest
  @CsvSource({"UNIQUE,''", "AGGREGATE,REPLACE"})
  void uploadsInParallelAndCommitsInOrder(String model, String aggregation) {
    rig.table("t", "id INT, v STRING " + aggregation, model + " KEY(id)", "");

    writeKeySevenInQuickSuccession();

    assertThat(rig.column("v")).containsExactly("d");
    assertThat(rig.doris().peakConcurrentLoads()).isGreaterThan(1);
  }

  @Test
  void keepsOrderThroughRetriesOfLoadsAndCommits() {
    rig.uniqueTable("v STRING");
    Stream.of(
            Fault.DISCONNECT_MID_BODY,
            Fault.COMMIT_THEN_DISCONNECT,
            Fault.fail("[INTERNAL_ERROR]oops"))
        .forEach(rig.doris()::onNextLoad);
    Stream.of(Fault.http(503, "busy"), Fault.http(503, "busy"), Fault.COMMIT_THEN_DISCONNECT)
        .forEach(rig.doris()::onNextCommit);

    writeKeySevenInQuickSuccession();

    assertThat(rig.column("v")).containsExactly("d");
  }

  @Test
  void goesOneAtATimeWhereCloudModeRefusesTwoPhases() {
    rig.start(Sandbox.builder().cloudMode());
    rig.uniqueTable("v STRING");

    writeKeySevenInQuickSuccession();

    assertThat(rig.column("v")).containsExactly("d");
  }

  @Test
  void goesOneAtATimeWhereTheModelCannotBeLearned() {
    rig.start(Sandbox.builder().withoutHttpSql());
    rig.uniqueTable("v STRING");

    writeKeySevenInQuickSuccession();

    assertThat(rig.column("v")).containsExactly("d");
    assertThat(rig.doris().loads())
        .noneMatch(load -> load.headers().containsKey("two_phase_commit"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void waitsUntilCommittedRowsCanBeQueried(boolean hasFrontend) {
    rig.start(Sandbox.builder().publishDelay(Duration.ofMillis(700)));
    rig.uniqueTable("v STRING");
    rig.doris().onNextLoad(Fault.PUBLISH_TIMEOUT);
    Settings.Builder settings = rig.settings().set(Options.MAX_BATCH_ROWS, 1L);

    rig.load(
        hasFrontend
            ? settings
            : settings
                .frontends(rig.doris().backendAddresses().get(0))
                .set(Options.ALLOW_UNKNOWN_SCHEMA, true),
        "id,v",
        Rig.numbered(3));

    assertThat(rig.count()).isEqualTo(3);
    assertThat(rig.doris().loads()).hasSize(3);
  }
}
