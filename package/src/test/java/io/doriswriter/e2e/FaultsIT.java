package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults and bad rows through each real host. */
class FaultsIT extends EndToEnd {
  private static final List<Fault> PASSING_FAULTS =
      List.of(
          Fault.COMMIT_THEN_DISCONNECT,
          Fault.COMMIT_THEN_FAIL,
          Fault.DISCONNECT_MID_BODY,
          Fault.HANG,
          Fault.STOP_READING,
          Fault.PUBLISH_TIMEOUT,
          Fault.status("Maybe"),
          Fault.http(503, "<html>Service Unavailable</html>"),
          Fault.refuse("[ANALYSIS_ERROR]current running txns on db 1 is 2, larger than limit 2"),
          Fault.fail("[INTERNAL_ERROR]tablet error: [E-238]too many segments in rowset"),
          Fault.fail("[MEM_LIMIT_EXCEEDED]process memory exceed limit"));

  /** Order 32 has none. */
  private static final String PARTITIONS =
      """
      PARTITION BY RANGE(o_orderkey) (
        PARTITION low VALUES [("0"), ("32")), PARTITION high VALUES [("33"), ("99999")))\
      """;

  private static final String BAD_CUSTOMER = "IF(o_orderkey = 7, 'seven', o_custkey)";

  private void scriptFaults(Sandbox sandbox) {
    sandbox.stopBackend(1);
    for (Fault fault : PASSING_FAULTS) {
      sandbox.onNextLoad(fault);
      sandbox.onNextLoad(Fault.NONE);
    }
  }

  @Test
  void dataXLoadsEachRowOnceThroughEveryPassingFault() throws Exception {
    DataXJob job =
        dataXJob(ORDERS).writer("maxBatchRows", 200).writer("loadProps", Map.of("timeout", 3));
    scriptFaults(Needs.sandbox(doris));

    new DataX(Plugin.OURS).run(job).orThrow();

    assertCopied(ORDERS);
    assertThat(Needs.sandbox(doris).loads()).hasSizeGreaterThan(2 * PASSING_FAULTS.size());
  }

  @Test
  void seaTunnelLoadsEachRowOnceThroughEveryPassingFault() throws Exception {
    SeaTunnelJob job =
        seaTunnelJob(ORDERS).sink("doris.batch.size = 200\ndoris.config { timeout = 3 }");
    scriptFaults(Needs.sandbox(doris));

    new SeaTunnel(Plugin.OURS).run(job).orThrow();

    assertCopied(ORDERS);
    assertThat(Needs.sandbox(doris).loads()).hasSizeGreaterThan(2 * PASSING_FAULTS.size());
  }

  @Test
  void seaTunnelsOwnRestartDoublesNothing() throws Exception {
    SeaTunnelJob job = seaTunnelJob(ORDERS).sink("doris.batch.size = 1000\nsink.max-in-flight = 1");
    Stream.of(Fault.NONE, Fault.fail("[INVALID_ARGUMENT]the first cause"))
        .forEach(Needs.sandbox(doris)::onNextLoad);

    Outcome outcome = new SeaTunnel(Plugin.OURS).run(job);

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output())
        .containsSubsequence("the first cause", "1000 rows committed", "would double them");
    assertThat(doris.database().count(ORDERS.name())).isEqualTo(1000);
  }

  @Test
  void seaTunnelFailsAndNamesTheLoadWhenDorisAbortsWhatACheckpointHolds() throws Exception {
    doris.create("held", "id BIGINT", "id");
    SeaTunnelJob job =
        SeaTunnelJob.loading("held", "FakeSource { schema { fields { id = bigint } } }", doris)
            .env("job.mode = STREAMING\ncheckpoint.interval = 1000")
            .env("job.retry.times = 1\njob.retry.interval.seconds = 1");
    Sandbox sandbox = Needs.sandbox(doris);
    sandbox.onNextCommit(Fault.fail("transaction is aborted"));

    Outcome outcome = new SeaTunnel(Plugin.OURS).run(job);

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output().substring(outcome.output().lastIndexOf("Exception in thread")))
        .contains(sandbox.loads().get(0).label());
    assertThat(doris.database().count("held")).isZero();
  }

  private DataXJob jobWithTwoBadRows() throws Exception {
    Needs.dataX();
    doris
        .database()
        .execute(
            "CREATE TABLE orders (%s) DUPLICATE KEY(o_orderkey) %s DISTRIBUTED BY HASH(o_orderkey) PROPERTIES ('replication_num' = '1')"
                .formatted(ORDERS.table().list(c -> c.name() + " " + c.dorisType()), PARTITIONS));
    List<String> columns =
        ORDERS.table().columnNames().stream()
            .map(name -> name.equals("o_custkey") ? BAD_CUSTOMER : name)
            .toList();
    return DataXJob.copying(ORDERS.name(), ORDERS.database(), doris)
        .reader("column", columns)
        .writer("badRows", "skip");
  }

  @Test
  void dataXCountsRowsSkippedByEitherSideAsDirty(@TempDir Path folder) throws Exception {
    Path rejects = folder.resolve("rejects.jsonl");
    DataXJob job = jobWithTwoBadRows().writer("rejectFile", rejects.toString());

    Outcome tolerated =
        new DataX(Plugin.OURS).run(job.with("setting.errorLimit.record", 2)).orThrow();

    assertThat(doris.database().count(ORDERS.name())).isEqualTo(ORDERS.rowCount() - 2);
    assertThat(tolerated.output())
        .contains("4998 rows committed", "2 bad rows skipped", "on waiting for Doris");
    assertThat(Files.readAllLines(rejects))
        .satisfiesExactly(
            line -> assertThat(line).contains("o_custkey", "seven"),
            line -> assertThat(line).contains("no partition"));
  }

  @Test
  void dataXFailsWhenSkippedRowsPassItsErrorLimit() throws Exception {
    Outcome outcome =
        new DataX(Plugin.OURS).run(jobWithTwoBadRows().with("setting.errorLimit.record", 1));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains("Framework-14");
  }
}
