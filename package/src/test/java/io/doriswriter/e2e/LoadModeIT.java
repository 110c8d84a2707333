package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.process.Outcome;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Atomic and overwriting jobs through real DataX: killed, failing, repeated and side by side. */
class LoadModeIT extends EndToEnd {
  /** Where a job is when it is killed, and whether Doris goes on to publish its rows. */
  enum Step {
    CREATING_STAGING("^CREATE TABLE .* LIKE .*", Fault.delay(Duration.ofSeconds(10)), false),
    TAKING_THE_LEASE("^ALTER TABLE .*", Fault.HANG, false),
    LOADING("", Fault.HANG, false),
    ABOUT_TO_PUBLISH("^INSERT .*", Fault.HANG, false),
    PUBLISHING("^INSERT .*", Fault.delay(Duration.ofSeconds(10)), true),
    DROPPING_STAGING("^DROP TABLE .*", Fault.HANG, true);

    @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
    private final Fault fault;

    private final String statement;
    private final boolean publishes;

    Step(String statement, Fault fault, boolean publishes) {
      this.statement = statement;
      this.fault = fault;
      this.publishes = publishes;
    }
  }

  private final DataX dataX = new DataX(Plugin.OURS);

  private DataXJob job(String mode) throws Exception {
    DataXJob job =
        dataXJob(ORDERS)
            .writer("loadMode", mode)
            .writer("connection[0].jdbcUrl", doris.database().jdbcUrl());
    doris.database().execute("INSERT INTO orders (o_orderkey) VALUES (-1)");
    return job;
  }

  private List<String> tables() throws Exception {
    return doris.database().query("SHOW TABLES").stream().map(row -> row.get(0)).toList();
  }

  /** Holds the job at a step, kills it there, and lets Doris finish what it had begun. */
  private void killAt(Step step, DataXJob job) {
    Sandbox sandbox = Needs.sandbox(doris);
    int before = sandbox.statements().size();
    // The first load only asks whether loads are allowed, and the first DROP whether drops are.
    int passed = step == Step.LOADING || step == Step.DROPPING_STAGING ? 1 : 0;
    for (int i = 0; i <= passed; i++) {
      Fault fault = i < passed ? Fault.NONE : step.fault;
      if (step == Step.LOADING) {
        sandbox.onNextLoad(fault);
      } else {
        sandbox.onNextStatement(step.statement, fault);
      }
    }
    BooleanSupplier arrived =
        () ->
            step == Step.LOADING
                ? sandbox.loads().size() > passed
                : sandbox.statements().stream()
                        .skip(before)
                        .filter(sql -> sql.matches(step.statement))
                        .count()
                    > passed;

    assertThatThrownBy(() ->
            dataX.run(
                job,
                log -> {
                  if (arrived.getAsBoolean()) {
                    throw new CancellationException(); // The harness then kills the JVM.
                  }
                }))
        .isInstanceOf(CancellationException.class);
    // A delayed statement goes on to make the staging table, or to change the one old row.
    Eventually.whileAlive(() -> {})
        .untilAsserted(() -> {
          assertThat(tables()).hasSize(2);
          assertThat(doris.database().count(ORDERS.name()) > 1).isEqualTo(step.publishes);
        });
  }

  @ParameterizedTest
  @EnumSource
  void aKilledOverwriteLeavesOldOrNewRowsAndStagingThatALaterJobDrops(Step step) throws Exception {
    DataXJob job = job("overwrite");

    killAt(step, job);

    assertThat(doris.database().count(ORDERS.name()))
        .isEqualTo(step.publishes ? ORDERS.rowCount() : 1);
    assertThat(tables()).hasSize(2);
    Needs.sandbox(doris).advanceClock(Duration.ofMinutes(31));
    dataX.run(job).orThrow();
    assertCopied(ORDERS);
    assertThat(tables()).containsExactly(ORDERS.name());
  }

  @ParameterizedTest
  @EnumSource(names = {"LOADING", "PUBLISHING"})
  void aKilledAtomicRunCanSimplyBeRunAgain(Step step) throws Exception {
    DataXJob job = job("atomic").writer("runId", "2027-01-02");
    killAt(step, job);

    dataX.run(job).orThrow();

    assertThat(doris.database().count(ORDERS.name())).isEqualTo(1 + ORDERS.rowCount());
  }

  @Test
  void anOverwriteThatPassesItsErrorLimitChangesNothing() throws Exception {
    List<String> columns =
        ORDERS.table().columnNames().stream()
            .map(name -> name.equals("o_custkey") ? "IF(o_orderkey = 7, 'x', 1)" : name)
            .toList();

    Outcome outcome =
        dataX.run(job("overwrite").reader("column", columns).writer("badRows", "skip"));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(doris.database().count(ORDERS.name())).isOne();
    assertThat(tables()).containsExactly(ORDERS.name());
  }

  @Test
  void aSecondJobLeavesTheStagingOfARunningOneAlone() throws Exception {
    DataXJob job = job("atomic");
    Sandbox sandbox = Needs.sandbox(doris);
    sandbox.onNextLoad(Fault.NONE);
    sandbox.onNextLoad(Fault.HANG);
    List<Outcome> second = new ArrayList<>();

    dataX
        .run(
            job.writer("loadProps", Map.of("timeout", 20)),
            log -> {
              if (second.isEmpty() && sandbox.loads().size() == 2) {
                second.add(assertDoesNotThrow(() -> dataX.run(job).orThrow()));
              }
            })
        .orThrow();

    assertThat(second).hasSize(1);
    assertThat(doris.database().count(ORDERS.name())).isEqualTo(1 + 2 * ORDERS.rowCount());
    assertThat(tables()).containsExactly(ORDERS.name());
  }

  @Test
  void aDryRunChecksTheJobAndChangesNothing() throws Exception {
    DataXJob job =
        job("overwrite")
            .writer("preSql", List.of("INSERT INTO @table (o_orderkey) VALUES (-2)"))
            .with("setting.dryRun", true);

    Outcome good = dataX.run(job).orThrow();
    Outcome bad = dataX.run(job.writer("column", List.of("o_orderkey", "o_custkye")));

    assertThat(good.output()).contains("takes loads", "LOAD privilege");
    assertThat(bad.exitCode()).isNotZero();
    assertThat(bad.output()).contains("no column `o_custkye`");
    assertThat(doris.database().count(ORDERS.name())).isOne();
    assertThat(tables()).containsExactly(ORDERS.name());
  }
}
