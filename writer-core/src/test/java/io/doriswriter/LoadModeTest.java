package io.doriswriter;

import static io.doriswriter.Rig.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Atomic and overwriting loads: all of the rows or none, and no staging left behind. */
@Timeout(60)
class LoadModeTest {
  private static final String RANGES =
      "DUPLICATE KEY(id) PARTITION BY RANGE(id) (PARTITION p1 VALUES LESS THAN ('10'), PARTITION p2 VALUES LESS THAN ('20'))";

  @RegisterExtension final Rig rig = new Rig();

  private Settings.Builder in(LoadMode mode) {
    return rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl()).set(Options.LOAD_MODE, mode);
  }

  private void tableWithAnOldRow() {
    rig.duplicateTable("v STRING");
    rig.doris().sql("INSERT INTO t VALUES (0, 'old')");
  }

  private TableWriter staged(Settings.Builder settings, Object[]... rows) {
    TableWriter writer = rig.writer(settings, "id", "v");
    RowWriter out = writer.newRowWriter();
    Stream.of(rows).forEach(row -> out.put(row[0]).put(row[1]).add());
    writer.flush();
    return writer;
  }

  private List<String> tables() {
    return rig.doris().query("SHOW TABLES").stream().map(row -> row.get(0)).toList();
  }

  @ParameterizedTest
  @CsvSource({"ATOMIC,old v1 v2 v3", "OVERWRITE,v1 v2 v3"})
  void showsTheOldRowsUntilTheCommitAndKeepsTheTablesIdentity(LoadMode mode, String expected) {
    rig.start(Sandbox.builder().publishDelay(Duration.ofMillis(300)));
    tableWithAnOldRow();
    long id = rig.doris().tableId("shop", "t");
    TableWriter writer = staged(in(mode).set(Options.MAX_BATCH_ROWS, 1L), Rig.numbered(3));
    assertThat(rig.column("v")).containsExactly("old");
    rig.doris().onNextStatement("^INSERT INTO", Fault.PUBLISH_TIMEOUT);

    assertThat(writer.commit().loadedRows()).isEqualTo(3);

    assertThat(rig.column("v")).containsExactly(expected.split(" "));
    assertThat(rig.doris().tableId("shop", "t")).isEqualTo(id);
    assertThat(tables()).containsExactly("t");
  }

  @ParameterizedTest
  @EnumSource(names = {"ATOMIC", "OVERWRITE"})
  void leavesTheTableAloneWhenALoadOrTheInsertFailsOrNoOneCommits(LoadMode mode) {
    tableWithAnOldRow();

    assertThatThrownBy(staged(in(mode), Rig.numbered(3))::close)
        .hasMessageContaining("shop.t is unchanged");
    TableWriter failing = staged(in(mode), Rig.numbered(3));
    rig.doris().onNextLoad(Fault.fail("[INVALID_ARGUMENT]no"));
    failing.newRowWriter().put(4).put("v4").add();
    assertThatThrownBy(failing::commit)
        .hasMessageContaining("shop.t is unchanged")
        .isInstanceOfSatisfying(
            LoadFailedException.class, e -> assertThat(e.summary().loadedRows()).isZero());
    for (Fault fault : List.of(Fault.fail("disk full"), Fault.DISCONNECT_MID_BODY)) {
      rig.doris().onNextStatement("^INSERT", fault);
      assertThatThrownBy(staged(in(mode), Rig.numbered(3))::commit)
          .hasMessageContaining("shop.t is unchanged");
    }

    assertThat(rig.column("v")).containsExactly("old");
    assertThat(tables()).containsExactly("t");
  }

  @Test
  void learnsFromTheLabelThatAnInsertWithNoReplyHasCommitted() {
    tableWithAnOldRow();
    rig.doris().onNextStatement("^INSERT", Fault.COMMIT_THEN_DISCONNECT);

    assertThat(staged(in(LoadMode.ATOMIC), Rig.numbered(2)).commit().loadedRows()).isEqualTo(2);
    assertThat(rig.count()).isEqualTo(3);
  }

  @Test
  void doesNotClaimToKnowWhetherAnOverwriteWithNoReplyWasCompleted() {
    tableWithAnOldRow();
    rig.doris().onNextStatement("^INSERT", Fault.COMMIT_THEN_DISCONNECT);

    assertThatThrownBy(staged(in(LoadMode.OVERWRITE), Rig.numbered(2))::commit)
        .hasMessageContaining("either all its old rows or all the new");
  }

  @Test
  void doesNotReportSuccessForAnInsertThatLeftNoCommittedLabel() {
    tableWithAnOldRow();
    TableWriter writer = staged(in(LoadMode.ATOMIC), Rig.numbered(2));
    String staging = tables().stream().filter(name -> !name.equals("t")).findFirst().orElseThrow();
    rig.doris().sql("DROP TABLE " + staging);
    rig.doris().sql("CREATE TABLE " + staging + " LIKE t");

    assertThatThrownBy(writer::commit).hasMessageContaining("its label is UNKNOWN");
  }

  @Test
  void loadsARunIdOnceEvenWhenTwoRunsOverlap() {
    tableWithAnOldRow();
    Settings.Builder run = in(LoadMode.ATOMIC).set(Options.RUN_ID, "2027-01-02 夜");
    TableWriter first = staged(run, Rig.numbered(2));
    TableWriter second = staged(run, Rig.numbered(2));
    assertThat(rig.client(run).hasCommittedRun("shop", "t")).isFalse();

    assertThat(first.commit().loadedRows()).isEqualTo(2);
    assertThat(second.commit().loadedRows()).isZero();

    assertThat(rig.client(run).hasCommittedRun("shop", "t")).isTrue();
    assertThat(staged(run.set(Options.RUN_ID, "next"), Rig.numbered(1)).commit().loadedRows())
        .isOne();
    assertThat(rig.count()).isEqualTo(4);
  }

  @Test
  void knowsNoRunInANewDatabaseAndDoesNotVouchForAnEmptiedTable() {
    tableWithAnOldRow();
    Settings.Builder run = in(LoadMode.ATOMIC).set(Options.RUN_ID, "1");
    staged(run, Rig.numbered(1)).commit();
    DorisClient client = rig.client(run);

    assertThat(client.hasCommittedRun("fresh", "t")).isFalse();
    for (String statement : List.of("TRUNCATE TABLE t", "DROP TABLE t")) {
      rig.doris().sql(statement);
      assertThatThrownBy(() -> client.hasCommittedRun("shop", "t"))
          .hasMessageContaining("another runId");
    }
    assertThatThrownBy(
            () -> rig.client(run.credentials("root", "wrong")).hasCommittedRun("shop", "t"))
        .hasMessageContaining("password");
  }

  @Test
  void wipesATableWithAnEmptySourceOnlyIfAllowed() {
    tableWithAnOldRow();

    assertThat(staged(in(LoadMode.ATOMIC)).commit().loadedRows()).isZero();
    assertThatThrownBy(staged(in(LoadMode.OVERWRITE))::commit)
        .hasMessageContaining("allowEmptyOverwrite");
    assertThat(rig.count()).isOne();
    staged(in(LoadMode.OVERWRITE).set(Options.ALLOW_EMPTY_OVERWRITE, true)).commit();
    assertThat(rig.count()).isZero();
  }

  @Test
  void overwritesOnlyTheNamedPartitionsAndRefusesAMissingOneFirst() {
    rig.table("t", "id INT, v STRING", RANGES, "");
    rig.doris().sql("INSERT INTO t VALUES (5, 'replaced'), (15, 'kept')");

    staged(in(LoadMode.OVERWRITE).header("partitions", "`p1`"), row(1, "new")).commit();

    assertThatThrownBy(() -> staged(in(LoadMode.OVERWRITE).header("partitions", "p1, p3")))
        .hasMessageContainingAll("p3", "nothing was changed");
    assertThatThrownBy(
            () -> staged(in(LoadMode.OVERWRITE).header("partitions", "p1"), row(15, "outside")))
        .hasMessageContaining("no partition");
    assertThat(rig.column("v")).containsExactly("new", "kept");
  }

  @Test
  void overwritesATableThatMakesItsOwnPartitions() {
    rig.table(
        "t", "id INT NOT NULL, v STRING", "DUPLICATE KEY(id) AUTO PARTITION BY LIST (id) ()", "");
    rig.doris().sql("INSERT INTO t VALUES (0, 'old')");

    staged(in(LoadMode.OVERWRITE), Rig.numbered(2)).commit();

    assertThat(rig.column("v")).containsExactly("v1", "v2");
  }

  @Test
  void givesWhatADirectLoadWouldOnAggregateAndAutoIncrementTables() {
    rig.table("t", "id INT, v BIGINT SUM, `次数` BIGINT SUM DEFAULT '1'", "AGGREGATE KEY(id)", "");
    for (int run = 0; run < 2; run++) {
      staged(in(LoadMode.ATOMIC), row(1, 10), row(1, 20)).commit();
    }
    assertThat(rig.rows("*")).containsExactly("1|60|4");

    rig.doris().sql("DROP TABLE t");
    rig.duplicateTable("v STRING, serial BIGINT NOT NULL AUTO_INCREMENT");
    for (int run = 0; run < 2; run++) {
      staged(in(LoadMode.ATOMIC), Rig.numbered(2)).commit();
    }
    assertThat(rig.column("serial")).hasSize(4).doesNotHaveDuplicates();
    assertThatThrownBy(() -> rig.load(in(LoadMode.ATOMIC), "", row(1, "v", null)))
        .isInstanceOf(BadRowException.class);
  }

  @Test
  void stagesATableWithASpaceInAColumnsNameOnDoris21() {
    Sandbox doris = rig.start(Sandbox.builder().version(DorisVersion.V2_1));
    assertThatThrownBy(() -> rig.duplicateTable("`unit price` INT"))
        .hasMessageContaining("Incorrect column name");
    doris.sql("SET enable_unicode_name_support = false");
    rig.duplicateTable("v STRING, `unit price` INT");

    assertThat(staged(in(LoadMode.OVERWRITE), Rig.numbered(1)).commit().loadedRows()).isOne();
  }

  @Test
  void refusesUpFrontWhatACopyCannotDo() {
    rig.table(
        "t", "id INT, v STRING", "UNIQUE KEY(id)", ", 'function_column.sequence_type' = 'int'");

    assertThatThrownBy(() ->
            staged(
                in(LoadMode.ATOMIC).set(Options.DELETES, true).header("partial_columns", "true")))
        .hasMessageContainingAll("deletes", "partial update", "sequence values");
    assertThatThrownBy(() -> staged(rig.settings().set(Options.LOAD_MODE, LoadMode.ATOMIC)))
        .hasMessageContaining("jdbcUrl");
    assertThatThrownBy(() -> rig.settings().set(Options.RUN_ID, "x").build())
        .hasMessageContaining("runId needs loadMode atomic");
    assertThatThrownBy(() -> in(LoadMode.ATOMIC).set(Options.RUN_ID, "${bizdate}").build())
        .hasMessageContaining("not filled in");
    assertThat(tables()).containsExactly("t");
  }

  @ParameterizedTest
  @EnumSource(names = {"SELECT", "LOAD", "ALTER", "CREATE", "DROP"})
  void findsAMissingPrivilegeBeforeTheFirstRow(Privilege missing) {
    tableWithAnOldRow();
    Privilege[] needed = {
      Privilege.SELECT, Privilege.LOAD, Privilege.ALTER, Privilege.CREATE, Privilege.DROP
    };
    rig.doris().addUser("able", "", needed);
    rig.doris()
        .addUser(
            "etl",
            "",
            Stream.of(needed).filter(privilege -> privilege != missing).toArray(Privilege[]::new));

    assertThatThrownBy(() -> rig.writer(in(LoadMode.OVERWRITE).credentials("etl", "")))
        .hasMessageContainingAll("denied", "nothing was changed");
    assertThat(tables()).containsExactly("t");
    assertThat(
            staged(in(LoadMode.OVERWRITE).credentials("able", ""), Rig.numbered(1))
                .commit()
                .loadedRows())
        .isOne();
  }

  @Test
  void dropsOnlyOurOwnStagingAndOnlyOnceItsLeaseHasEnded() {
    tableWithAnOldRow();
    TableWriter stalled = staged(in(LoadMode.ATOMIC), Rig.numbered(1));
    String staging = tables().stream().filter(name -> !name.equals("t")).findFirst().orElseThrow();
    List<String> foreign =
        List.of(staging + "_bak", "doris_writer_stage_1_0123456789ab_01234567", "t");
    foreign
        .subList(0, 2)
        .forEach(name -> rig.doris().sql("CREATE TABLE " + name + " LIKE " + staging));

    rig.doris().advanceClock(Duration.ofMinutes(29));
    staged(in(LoadMode.ATOMIC)).commit();
    assertThat(tables()).contains(staging);
    rig.doris().advanceClock(Duration.ofMinutes(2));
    staged(in(LoadMode.ATOMIC)).commit();

    assertThat(tables()).containsExactlyInAnyOrderElementsOf(foreign);
    assertThatThrownBy(stalled::commit).hasMessageContaining("unchanged");
  }

  @Test
  void aRunningJobKeepsItsStagingLongPastTheFirstLease() throws InterruptedException {
    tableWithAnOldRow();
    TableWriter running =
        staged(
            in(LoadMode.ATOMIC).set(Options.STAGING_LEASE, Duration.ofSeconds(6)), Rig.numbered(1));

    rig.doris().advanceClock(Duration.ofHours(5));
    long renewals = renewals();
    Rig.eventually(() -> renewals() >= renewals + 2);
    staged(in(LoadMode.ATOMIC), row(2, "other")).commit();
    running.commit();

    assertThat(rig.column("v")).containsExactly("old", "v1", "other");
  }

  private long renewals() {
    return rig.doris().statements().stream()
        .filter(statement -> statement.contains("MODIFY COMMENT"))
        .count();
  }

  @Test
  void failsARepeatedRunIdWhoseRowsWereRemoved() {
    tableWithAnOldRow();
    Settings.Builder run = in(LoadMode.ATOMIC).set(Options.RUN_ID, "1");
    TableWriter overlapping = staged(run, Rig.numbered(1));
    staged(run, Rig.numbered(1)).commit();
    rig.doris().sql("TRUNCATE TABLE t");

    assertThatThrownBy(overlapping::commit).hasMessageContaining("another runId");
    assertThatThrownBy(() -> rig.writer(run)).hasMessageContaining("another runId");
    assertThat(tables()).containsExactly("t");
  }

  /** Stages one row through a filter, and loses the response that tells if it was selected. */
  private TableWriter stageUnknownRowCount(String filter) {
    TableWriter writer = rig.writer(in(LoadMode.OVERWRITE).header("where", filter));
    rig.doris().onNextLoad(Fault.NONE); // Cloud mode rejects the attempt at two-phase commit.
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    writer.newRowWriter().put(1).put("v1").add();
    writer.flush();
    assertThat(writer.progress().summary().unknownRows()).isOne();
    return writer;
  }

  @Test
  void countsTheStagingTableWhenTheRowCountIsUnknown() {
    rig.start(Sandbox.builder().cloudMode());
    rig.uniqueTable("v STRING");
    rig.doris().sql("INSERT INTO t VALUES (0, 'old')");
    DorisClient committer = rig.client(in(LoadMode.OVERWRITE));

    assertThatThrownBy(stageUnknownRowCount("id > 5")::commit)
        .hasMessageContaining("allowEmptyOverwrite");
    Checkpoint empty = stageUnknownRowCount("id > 5").prepare();
    assertThatThrownBy(() -> committer.commit(empty)).hasMessageContaining("allowEmptyOverwrite");
    assertThat(rig.column("v")).containsExactly("old");

    committer.commit(stageUnknownRowCount("id < 5").prepare());
    assertThat(rig.column("v")).containsExactly("v1");
  }

  @Test
  void doesNotOverwriteFromAStagingTableThatWasTruncated() {
    tableWithAnOldRow();
    TableWriter writer = staged(in(LoadMode.OVERWRITE), Rig.numbered(2));
    rig.doris().sql("TRUNCATE TABLE " + tables().getFirst());

    assertThatThrownBy(writer::commit).hasMessageContainingAll("are empty", "unchanged");
    assertThat(rig.column("v")).containsExactly("old");
  }

  private void waitForInsert() throws InterruptedException {
    Rig.eventually(
        () -> rig.doris().statements().stream().anyMatch(sql -> sql.startsWith("INSERT")));
  }

  @ParameterizedTest
  @CsvSource({"ATOMIC,false", "ATOMIC,true", "OVERWRITE,false"})
  void reportsTheLabelAndAnUnknownOutcomeAfterAnInterrupt(LoadMode mode, boolean virtualThread)
      throws InterruptedException {
    rig.start(Sandbox.builder().publishDelay(Duration.ofSeconds(20)));
    tableWithAnOldRow();
    rig.doris().onNextStatement("^INSERT", Fault.PUBLISH_TIMEOUT);
    TableWriter writer = rig.writer(in(mode).set(Options.ASSUME_LABELS_RETAINED, true));
    writer.newRowWriter().put(1).put("v1").add();
    FutureTask<LoadSummary> commit = new FutureTask<>(writer::commit);
    Thread thread = (virtualThread ? Thread.ofVirtual() : Thread.ofPlatform()).start(commit);
    waitForInsert();

    thread.interrupt();

    assertThatThrownBy(commit::get)
        .cause()
        .hasMessageContainingAll("label doris_writer_run_", "is unknown")
        .isInstanceOfSatisfying(
            LoadFailedException.class, e -> assertThat(e.summary().unknownRows()).isOne());
    assertThat(tables()).containsExactly("t");
  }

  @Test
  void doesNotReportAnUnchangedTableIfTheLabelMayBeEvicted() {
    tableWithAnOldRow();
    TableWriter writer = staged(in(LoadMode.ATOMIC), Rig.numbered(1));
    rig.doris().forgetLabels();
    rig.doris().onNextStatement("^INSERT", Fault.DISCONNECT_MID_BODY);

    assertThatThrownBy(writer::commit).hasMessageContaining("is unknown");
  }

  @Test
  void abortsFromAnotherThreadWithoutWaitingForAHungInsert() throws InterruptedException {
    tableWithAnOldRow();
    rig.doris().onNextStatement("^INSERT", Fault.HANG);
    TableWriter writer = staged(in(LoadMode.ATOMIC), Rig.numbered(2));
    Thread committer = Thread.startVirtualThread(new FutureTask<>(writer::commit));
    waitForInsert();

    assertThat(writer.abort().unknownRows()).isEqualTo(2);

    assertThat(tables()).containsExactly("t");
    committer.interrupt();
    committer.join();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"LIST (id)", "RANGE (date_trunc(id, 'day'))"})
  void treatsARowOutsideTheNamedAutoPartitionAsABadRow(String partitionRule) {
    rig.table(
        "t",
        "id DATE NOT NULL, v STRING",
        "DUPLICATE KEY(id) AUTO PARTITION BY " + partitionRule + " ()",
        "");
    rig.doris().sql("INSERT INTO t VALUES ('2027-01-01', 'replaced'), ('2027-01-02', 'kept')");
    String partition = rig.doris().query("SHOW PARTITIONS FROM t").getFirst().get(1);
    Settings.Builder settings =
        in(LoadMode.OVERWRITE).header("partitions", partition).set(Options.BAD_ROWS, BadRows.SKIP);

    LoadSummary summary =
        staged(settings, row("2027-01-01", "new"), row("2027-01-02", "x"), row("2027-01-03", "y"))
            .commit();

    assertThat(summary.filteredRows()).isEqualTo(2);
    assertThat(rig.column("v")).containsExactly("new", "kept");
  }

  @Test
  void namesTheQuoteThatPreventsACopy() {
    rig.duplicateTable("v STRING");
    rig.doris().sql("ALTER TABLE t MODIFY COMMENT \"it's\"");
    assertThatThrownBy(() -> staged(in(LoadMode.ATOMIC))).hasMessageContaining("comment holds");

    rig.doris().sql("ALTER TABLE t MODIFY COMMENT ''");
    rig.doris().sql("ALTER TABLE t ADD COLUMN size VARCHAR(9) DEFAULT '5\" disk'");
    assertThatThrownBy(() -> staged(in(LoadMode.ATOMIC)))
        .hasMessageContainingAll("double quote", "[size]")
        .hasMessageNotContaining("comment");
  }

  @Test
  void stagesADecimalOfMoreThan38Digits() {
    assertThatThrownBy(() -> rig.duplicateTable("v DECIMAL(76,20)"))
        .hasMessageContaining("Decimal256");
    rig.doris().sql("SET enable_decimal256 = true");
    rig.duplicateTable("v DECIMAL(76,20)");
    String value = "9".repeat(56) + "." + "1".repeat(20);

    staged(in(LoadMode.ATOMIC), row(1, value)).commit();

    assertThat(rig.column("v")).containsExactly(value);
  }

  @Test
  void overwritesAnEmptyTargetWithAnEmptySource() {
    rig.table("t", "id INT, v STRING", RANGES, "");
    assertThat(staged(in(LoadMode.OVERWRITE)).commit().loadedRows()).isZero();
    TableWriter allSkipped =
        staged(in(LoadMode.OVERWRITE).set(Options.BAD_ROWS, BadRows.SKIP), row("x", "bad"));
    assertThatThrownBy(allSkipped::commit).hasMessageContaining("allowEmptyOverwrite");

    rig.doris().sql("INSERT INTO t VALUES (15, 'kept')");
    staged(in(LoadMode.OVERWRITE).header("partitions", "p1")).commit();
    assertThatThrownBy(staged(in(LoadMode.OVERWRITE).header("partitions", "p2"))::commit)
        .hasMessageContaining("allowEmptyOverwrite");
    assertThat(rig.column("v")).containsExactly("kept");
  }
}
