package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static io.doriswriter.e2e.Source.TINYINT1;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.host.Spark;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import org.junit.jupiter.api.Test;

/** Our sink on real Spark, into a table where a row that is loaded twice shows twice. */
class SparkIT extends EndToEnd {
  private static final String TEMPLATE_MODE = "sink.enable-2pc = true";
  private static final String RETRY = "Starting task \\d\\.1 ";

  @Test
  void theTemplateLoadsEachRowOnceThroughARetry() throws Exception {
    boolean canFail = doris.sandbox().isPresent();
    if (canFail) {
      failATaskHalfWay();
    }

    String log = run(TEMPLATE_MODE).orThrow().output();

    assertCopied(ORDERS);
    if (canFail) {
      assertThat(log).containsPattern(RETRY);
    }
  }

  @Test
  void byDefaultARetryThatWouldDoubleRowsFailsTheJob() throws Exception {
    failATaskHalfWay();

    Outcome outcome = run("");

    assertThat(outcome.output()).containsPattern(RETRY).contains("would double them");
    assertThat(doris.database().query("SELECT o_orderkey FROM orders"))
        .isNotEmpty()
        .doesNotHaveDuplicates();
    assertThat(outcome.exitCode()).isNotZero();
  }

  @Test
  void anOverwriteReplacesTheTableThroughARetry() throws Exception {
    failATaskHalfWay();
    SeaTunnelJob job = job("sink.load-mode = overwrite");
    doris.database().execute("INSERT INTO orders (o_orderkey) VALUES (-1)");

    assertThat(new Spark(Needs.java8()).run(job).orThrow().output()).containsPattern(RETRY);

    assertCopied(ORDERS);
  }

  @Test
  void theTemplateKeepsTinyint1Values() throws Exception {
    doris.create(TINYINT1.table());
    SeaTunnelJob job =
        SeaTunnelJob.copying("spark-mysql2doris.conf", TINYINT1.name(), TINYINT1.database(), doris)
            .with("split_column", "id")
            .sink("query-port = " + doris.database().port());

    new Spark(Needs.java8()).run(job).orThrow();

    assertCopied(TINYINT1);
  }

  /** Each of the two tasks has six loads, so the eighth is at least the second of its task. */
  private void failATaskHalfWay() {
    Sandbox sandbox = Needs.sandbox(doris);
    for (int load = 1; load < 8; load++) {
      sandbox.onNextLoad(Fault.NONE);
    }
    sandbox.onNextLoad(Fault.fail("[DATA_QUALITY_ERROR]too many filtered rows"));
  }

  private Outcome run(String mode) throws Exception {
    return new Spark(Needs.java8()).run(job(mode));
  }

  private SeaTunnelJob job(String mode) throws Exception {
    doris.create(ORDERS.table());
    SeaTunnelJob job =
        SeaTunnelJob.copying("spark-mysql2doris.conf", ORDERS.name(), ORDERS.database(), doris)
            .with("split_column", ORDERS.table().key());
    assertThat(job.text()).contains(TEMPLATE_MODE);
    return new SeaTunnelJob(job.text().replace(TEMPLATE_MODE, mode), job.variables())
        .sink("sink.max-batch-bytes = 50000, sink.max-in-flight = 1")
        .sink("query-port = " + doris.database().port());
  }
}
