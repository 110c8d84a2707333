package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When batches are sealed, where they go, and what they may hold. */
@Timeout(60)
class BatchingTest {
  @RegisterExtension final Rig rig = new Rig();

  private List<Long> loadSizes() {
    return rig.doris().loads().stream().map(LoadRecord::rows).toList();
  }

  @Test
  void makesOneLoadOfManyProducersRowsByDefault() {
    rig.duplicateTable("v STRING");
    TableWriter writer = rig.writer(rig.settings());

    IntStream.range(0, 8)
        .mapToObj(producer ->
            CompletableFuture.runAsync(() -> {
              RowWriter rows = writer.newRowWriter();
              IntStream.range(0, 2000).forEach(i -> rows.put(producer * 2000 + i).put("v").add());
            }))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(writer.flush().loadedRows()).isEqualTo(16_000);
    assertThat(loadSizes()).containsExactly(16_000L);
    assertThat(rig.doris().query("SELECT COUNT(DISTINCT id) FROM t"))
        .containsExactly(List.of("16000"));
  }

  @Test
  void sealsByRowsAndWaitsForTheLastReply() {
    rig.duplicateTable("v STRING");
    Stream.of(Fault.NONE, Fault.NONE, Fault.delay(Duration.ofMillis(500)))
        .forEach(rig.doris()::onNextLoad);

    rig.load(rig.settings().set(Options.MAX_BATCH_ROWS, 10L), "", Rig.numbered(25));

    assertThat(rig.count()).isEqualTo(25);
    assertThat(loadSizes()).containsExactlyInAnyOrder(10L, 10L, 5L);
  }

  @Test
  void sealsBeforePassingTheByteLimit() {
    rig.duplicateTable("v STRING");

    rig.load(rig.settings().set(Options.MAX_BATCH_BYTES, 1000L), "", Rig.numbered(500));

    assertThat(rig.count()).isEqualTo(500);
    assertThat(rig.doris().loads()).hasSize(5).allMatch(load -> load.bytes() <= 1000);
  }

  @Test
  void sealsByAgeWithNoFurtherCall() throws InterruptedException {
    rig.duplicateTable("v STRING");

    rig.writer(rig.settings().set(Options.FLUSH_INTERVAL, Duration.ofMillis(50)))
        .newRowWriter()
        .put(1)
        .put("a")
        .add();

    Rig.eventually(() -> rig.count() == 1);
    assertThat(loadSizes()).containsExactly(1L);
  }

  @Test
  void sendsNothingForNoRows() {
    rig.duplicateTable("v STRING");

    assertThat(rig.load(rig.settings(), "").loads()).isZero();
    assertThat(loadSizes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DUPLICATE", "UNIQUE"})
  void spreadsParallelLoadsOverTheBackends(String model) {
    rig.table("t", "id INT, v STRING", model + " KEY(id)", "");
    IntStream.range(0, 12)
        .forEach(i -> rig.doris().onNextLoad(Fault.delay(Duration.ofMillis(300))));

    rig.load(rig.settings().set(Options.MAX_BATCH_ROWS, 1L), "", Rig.numbered(12));

    assertThat(rig.count()).isEqualTo(12);
    assertThat(rig.doris().peakConcurrentLoads()).isBetween(2, 4);
    assertThat(rig.doris().loads())
        .extracting(LoadRecord::backend)
        .containsAll(rig.doris().backendAddresses());
  }

  @Test
  void makesTheProducerWaitWhenTheBudgetIsUsedUp() throws InterruptedException {
    rig.duplicateTable("v STRING");
    IntStream.range(0, 8).forEach(i -> rig.doris().onNextLoad(Fault.delay(Duration.ofSeconds(1))));
    TableWriter writer = rig.writer(rig.settings().set(Options.MEMORY_BUDGET, 1L << 20));
    String text = "x".repeat(10_000);
    long mostHeld = 0;

    RowWriter rows = writer.newRowWriter();
    for (int added = 1; added <= 250; added++) {
      rows.put(added).put(text).add();
      mostHeld = Math.max(mostHeld, added - rig.count());
    }

    assertThat(mostHeld * text.length()).isBetween(1L << 19, 1L << 20);
    assertThat(writer.flush().loadedRows()).isEqualTo(250);
  }

  @Test
  void fiveHundredTablesShareOneSmallBudget() {
    rig.start(Sandbox.builder().drain());
    DorisClient client = rig.client(rig.settings().set(Options.MEMORY_BUDGET, 8L << 20));
    List<TableWriter> writers = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      rig.table("t" + i, "id INT, v STRING", "DUPLICATE KEY(id)", "");
      writers.add(client.writer("shop", "t" + i));
    }

    for (int round = 0; round < 2; round++) {
      for (TableWriter writer : writers) {
        writer.newRowWriter().put(round).put("x".repeat(20_000)).add();
      }
    }

    assertThat(writers).allMatch(writer -> writer.flush().loadedRows() == 2);
    assertThat(loadSizes().stream().mapToLong(rows -> rows).sum()).isEqualTo(1000);
  }

  @Test
  void closeLoadsWhatIsLeftAndAbortDropsIt() {
    rig.duplicateTable("v STRING");
    DorisClient client = rig.client(rig.settings());
    TableWriter aborted = client.writer("shop", "t");
    RowWriter late = aborted.newRowWriter();
    late.put(1).put("dropped").add();
    client.writer("shop", "t").newRowWriter().put(2).put("kept").add();

    aborted.abort();
    client.close();

    assertThat(rig.column("v")).containsExactly("kept");
    assertThatThrownBy(() -> late.put(3).put("late").add()).hasMessageContaining("closed");
  }
}
