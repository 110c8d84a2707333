package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.seatunnel.api.sink.multitablesink.MultiTableWriterRunnable;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that the wrapper of SeaTunnel 2.3.x passes on after the checkpoint that covers them. */
class LateRowsTest extends SinkTest {
  private final BlockingQueue<SeaTunnelRow> queue = new LinkedBlockingQueue<>();
  private Thread consumerThread;

  @BeforeEach
  void createTableWithOldRow() {
    table("DUPLICATE");
    doris.sql("INSERT INTO shop.t VALUES (0, 'old')");
  }

  @AfterEach
  void stopConsumer() throws InterruptedException {
    if (consumerThread != null) {
      consumerThread.interrupt();
      consumerThread.join();
    }
  }

  /** Starts SeaTunnel's own consumer loop, and returns the lock that a checkpoint takes. */
  private Object startConsumer(Job job) {
    MultiTableWriterRunnable consumer =
        new MultiTableWriterRunnable(Map.of("t", job.writers.get(0)), queue);
    consumerThread = Thread.ofPlatform().name("st-multi-table-sink-writer-1").start(consumer);
    return consumer;
  }

  /** Returns as soon as the queue is empty, which is all that the wrapper waits for. */
  private void enqueueRow(int id) throws InterruptedException {
    queue.add(new SeaTunnelRow(new Object[] {id, "new"}));
    while (!queue.isEmpty()) {
      Thread.sleep(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sink.load-mode, overwrite, 0",
    "sink.load-mode, overwrite, 3",
    "sink.load-mode, atomic, 3",
    "sink.enable-2pc, true, 3"
  })
  void failsTheLastCheckpointForADequeuedRow(String key, String value, int earlierRowCount)
      throws InterruptedException {
    Job job = batch(Map.of(key, value)).start(1);
    Object lock = startConsumer(job);
    for (int id = 1; id <= earlierRowCount; id++) {
      enqueueRow(id);
    }
    while (consumerThread.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }

    synchronized (lock) {
      enqueueRow(9);
      assertThatThrownBy(job::finish).hasMessageContaining("too late for the checkpoint");
    }

    assertThat(values()).containsExactly("old");
    assertThat(openLabels()).isEmpty();
    assertThat(doris.query("SHOW TABLES FROM shop")).containsExactly(List.of("t"));
  }

  @Test
  void failsAStreamingCheckpointForASubtasksFirstRow() throws InterruptedException {
    Job job = streaming(Map.of()).start(1);

    synchronized (startConsumer(job)) {
      job.checkpoint();
      enqueueRow(1);
      assertThatThrownBy(job::snapshot).hasMessageContaining("too late");
    }
  }

  @Test
  void ignoresARowThatWaitsForAnotherSubtasksLock() throws Exception {
    Job other = streaming(Map.of()).start(1);
    Job job = streaming(Map.of()).start(1);

    synchronized (startConsumer(other)) {
      enqueueRow(1);
      assertThat(CompletableFuture.supplyAsync(job::snapshot).get().writers()).hasSize(1);
    }
  }

  @Test
  void failsCloseForARowThatIsStillDequeued() throws InterruptedException {
    Job job = batch(Map.of()).start(1);

    synchronized (startConsumer(job)) {
      enqueueRow(1);
      assertThatThrownBy(job::finish).hasMessageContaining("too late for the job's last commit");
    }
  }

  @Test
  void loadsSeveralLateRowsAtCloseOnZeta() {
    Job job = batch(Map.of()).start(1);
    job.commit(job.snapshot(Long.MAX_VALUE));

    job.insert(1, "a").insert(2, "b").close();

    assertThat(values()).containsExactly("old", "a", "b");
  }

  @Test
  void loadsLateRowsOnFlinkOnlyAfterTheEndOfInput() {
    Job failed = batch(Map.of()).on(Engine.FLINK).start(1);
    failed.checkpoint();
    failed.insert(1, "replayed later").close();

    Job finished = batch(Map.of()).on(Engine.FLINK).start(1);
    finished.prepare();
    finished.insert(2, "a").insert(3, "b").close();

    assertThat(values()).containsExactly("old", "a", "b");
  }
}
