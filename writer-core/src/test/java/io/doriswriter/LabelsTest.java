package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A label protects a retry only if Doris has accepted it, and still retains it. */
@Timeout(60)
class LabelsTest {
  @RegisterExtension final Rig rig = new Rig();

  /**
   * Loads one row, and then two in a second load, which is not the client's first and meets {@code
   * fault}.
   */
  private LoadSummary loadTwice(Settings.Builder settings, Fault fault) {
    TableWriter writer = rig.writer(settings);
    RowWriter rows = writer.newRowWriter();
    rows.put(1).put("a").add();
    writer.flush();
    rig.doris().onNextLoad(fault);
    rows.put(2).put("\\x").add();
    rows.put(3).put("c").add();
    return writer.flush();
  }

  @ParameterizedTest
  @CsvSource({"V4,plain", "V4,gz", "V2_1,lz4", "V2_0,gz"})
  void keepsTheLabelOfAChunkedLoad(DorisVersion version, String compression) {
    rig.start(Sandbox.builder().version(version));
    rig.duplicateTable("v STRING");

    LoadSummary summary =
        loadTwice(
            rig.settings().header("compress_type", compression), Fault.COMMIT_THEN_DISCONNECT);

    assertThat(rig.column("v")).containsExactly("a", "\\x", "c");
    assertThat(summary.loadedRows()).isEqualTo(3);
    assertThat(rig.lastHeaders()).containsKey("transfer-encoding");
  }

  @ParameterizedTest
  @EnumSource(LoadMode.class)
  void overridesTheTablesGroupCommitMode(LoadMode mode) {
    rig.start(Sandbox.builder().publishDelay(Duration.ofMillis(200)));
    rig.table("t", "id INT, v STRING", "DUPLICATE KEY(id)", ", 'group_commit_mode' = 'async_mode'");
    rig.doris().onNextLoad(Fault.NONE);
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    TableWriter writer =
        rig.writer(
            rig.settings()
                .set(Options.LOAD_MODE, mode)
                .set(Options.JDBC_URL, rig.doris().jdbcUrl()));

    for (int id = 1; id <= 3; id++) {
      writer.newRowWriter().put(id).put("v").add();
      writer.flush();
    }
    writer.commit();

    assertThat(rig.column("id")).containsExactly("1", "2", "3");
  }

  @Test
  void failsWhenTheResponseCarriesAnotherLabel() {
    rig.start(Sandbox.builder().forcedGroupCommit());
    rig.duplicateTable("v STRING");

    assertThatThrownBy(() -> loadTwice(rig.settings(), Fault.NONE))
        .hasMessageContainingAll(
            "group_commit_",
            "wait_internal_group_commit_finish",
            "1 row committed",
            "2 rows of unknown outcome");
    assertThat(rig.count()).isEqualTo(3);
  }

  @Test
  void reportsAnUnknownOutcomeWhenTheLabelMayHaveBeenEvicted() {
    rig.duplicateTable("v STRING");

    assertThatThrownBy(() -> loadTwice(rig.settings(), Fault.COMMIT_THEN_EVICT))
        .hasMessageContainingAll("evicted", "assumeLabelsRetained", "2 rows of unknown outcome");
    assertThat(rig.count()).isEqualTo(3);
  }

  @Test
  void resendsWithoutEvidenceOnlyOnRequest() {
    rig.duplicateTable("v STRING");

    loadTwice(rig.settings().set(Options.ASSUME_LABELS_RETAINED, true), Fault.COMMIT_THEN_EVICT);

    assertThat(rig.column("id")).containsExactly("1", "2", "2", "3", "3");
  }

  @Test
  void resendsAfterAnEvictionWhereTheKeyMakesThatHarmless() {
    rig.uniqueTable("v STRING");

    assertThat(loadTwice(rig.settings(), Fault.COMMIT_THEN_EVICT).loadedRows()).isEqualTo(3);
    assertThat(rig.count()).isEqualTo(3);
  }

  static List<Fault> lostResponses() {
    return List.of(
        Fault.COMMIT_THEN_EVICT,
        Fault.COMMIT_THEN_FAIL,
        Fault.http(503, "busy"),
        Fault.commitThenHttp(413, "Too Large"));
  }

  @ParameterizedTest
  @MethodSource("lostResponses")
  void loadsTheFirstBatchOnceWithoutEvidenceOfRetention(Fault fault) {
    rig.duplicateTable("v STRING");
    rig.doris().onNextLoad(fault);

    assertThat(rig.load(rig.settings(), "", Rig.numbered(3)).loadedRows()).isEqualTo(3);
    assertThat(rig.count()).isEqualTo(3);
  }

  @Test
  void resendsALoadThatDorisNeverSawWhileEarlierLabelsAreRetained() {
    rig.duplicateTable("v STRING");

    assertThat(loadTwice(rig.settings(), Fault.http(503, "busy")).retries()).isOne();
    assertThat(rig.count()).isEqualTo(3);
    assertThat(rig.lastHeaders()).doesNotContainKey("two_phase_commit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"413|Too Large", "502|{\"msg\":\"too many filtered rows\"}", "429|slow down"})
  void resolvesTheLabelWhenAGatewayRejectsACommittedLoad(int code, String body) {
    rig.duplicateTable("v STRING");

    assertThat(loadTwice(rig.settings(), Fault.commitThenHttp(code, body)).loadedRows())
        .isEqualTo(3);
    assertThat(rig.count()).isEqualTo(3);
  }

  @Test
  void splitsABatchThatAGatewayNeverForwarded() {
    rig.duplicateTable("v STRING");

    loadTwice(rig.settings(), Fault.http(413, "Too Large"));

    assertThat(rig.count()).isEqualTo(3);
    assertThat(rig.doris().loads()).extracting(LoadRecord::rows).containsExactly(1L, 0L, 1L, 1L);
  }

  @Test
  void startsAndGuardsAStreamInCloudMode() {
    rig.start(Sandbox.builder().cloudMode());
    rig.duplicateTable("v STRING");
    Settings.Builder guarded =
        rig.settings().set(Options.RESTART_GUARD, "job").set(Options.MAX_RETRIES, 0);

    rig.load(guarded, "", Rig.numbered(2));

    assertThatThrownBy(() -> rig.writer(guarded)).hasMessageContaining("would double them");
    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void findsALabelWithAColonThroughAFollowerFrontend() {
    rig.start(Sandbox.builder().followerFrontend());
    rig.duplicateTable("v STRING");
    Settings.Builder guarded =
        rig.settings().set(Options.RESTART_GUARD, "job").set(Options.LABEL_PREFIX, "etl:nightly:");

    rig.load(guarded, "", Rig.numbered(2));

    assertThatThrownBy(() -> rig.writer(guarded)).hasMessageContaining("would double them");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void commitsAndAbortsInADatabaseWithANonAsciiName(boolean follower) {
    Sandbox.Builder builder = Sandbox.builder().publishDelay(Duration.ofMillis(200));
    Sandbox doris = rig.start(follower ? builder.followerFrontend() : builder);
    doris.sql("CREATE DATABASE `销售`");
    doris.sql("USE `销售`");
    rig.duplicateTable("v STRING");
    doris.onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    TableWriter writer =
        rig.client(
                rig.settings()
                    .set(Options.TWO_PHASE_COMMIT, TwoPhaseCommit.ON)
                    .set(Options.MAX_RETRIES, 3))
            .writer("销售", "t");

    writer.newRowWriter().put(1).put("a").add();
    writer.commit();

    assertThat(rig.column("v")).containsExactly("a");
  }

  @Test
  void routesCommitsAsItRoutesLoads() {
    rig.start(Sandbox.builder().advertisedHost("127.0.0.9"));
    rig.duplicateTable("v STRING");
    DorisClient client = rig.client(rig.settings().set(Options.MAX_RETRIES, 0));
    Settings routed =
        rig.settings()
            .header("redirect-policy", "public")
            .set(Options.TWO_PHASE_COMMIT, TwoPhaseCommit.ON)
            .build();
    TableWriter writer =
        client.writer(Checkpoint.start("shop", "t", "run", "0", Instant.now()), List.of(), routed);

    writer.newRowWriter().put(1).put("a").add();
    client.commit(List.of(writer.prepare()), routed);
    writer.newRowWriter().put(2).put("b").add();
    writer.commit();

    assertThat(rig.column("v")).containsExactly("a", "b");
  }
}
