package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.table.type.RowKind;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.junit.jupiter.api.Test;

/** Failures, timer flushes and closing, as they affect one writer. */
class WriterLifecycleTest extends SinkTest {
  /** SeaTunnel 3 retries a failed call on the same writer. */
  @Test
  void neverSucceedsAfterAFailedPrepare() {
    table("DUPLICATE");
    Job job = streaming(Map.of()).start(1).write(RowKind.UPDATE_BEFORE, 1, "a");

    assertThatThrownBy(job::prepare).hasMessageContaining("cannot apply");
    assertThatThrownBy(job::prepare).hasMessageContaining("cannot apply");
    assertThatThrownBy(() -> job.insert(2, "b")).hasMessageContaining("cannot apply");
  }

  @Test
  void closesWithoutLoadingAndWithoutThrowingWhenCancelled() {
    table("DUPLICATE");
    Job job = streaming(Map.of("sink.max-batch-bytes", 1)).start(1).insert(1, "a").insert(2, "b");

    Thread.currentThread().interrupt();
    try {
      job.close();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(values()).isEmpty();
    assertThatThrownBy(() -> job.insert(3, "c")).hasMessageContaining("is closed");
  }

  @Test
  void retainsNoWriterThatRanWithoutTheWrapper() throws InterruptedException {
    table("DUPLICATE");
    WeakReference<DorisSinkWriter> reference = runSparkTask();

    for (int attempt = 0; attempt < 20 && !reference.refersTo(null); attempt++) {
      System.gc();
      Thread.sleep(10);
    }

    assertThat(reference.get()).isNull();
    assertThat(values()).containsExactly("a");
  }

  private WeakReference<DorisSinkWriter> runSparkTask() {
    DorisSinkWriter writer =
        batch(Map.of()).getSink().writer(Engine.SPARK, new Job.WriterContext(0, 1), List.of());
    writer.write(new SeaTunnelRow(new Object[] {1, "a"}));
    assertThat(writer.prepareCommit()).isPresent();
    writer.snapshotState(1);
    writer.close();
    return new WeakReference<>(writer);
  }

  @Test
  void loadsRowsOnTheEnginesFlushTimer() throws Exception {
    table("UNIQUE");
    Job job = streaming(Map.of("sink.flush-interval", 3_600_000)).start(1).insert(1, "a");

    job.contexts.get(0).flushAction.run();

    for (int attempt = 0; attempt < 1000 && values().isEmpty(); attempt++) {
      Thread.sleep(10);
    }
    assertThat(values()).containsExactly("a");
  }

  @Test
  void opensNoExtraTransactionOnTheFlushTimerUnderTwoPhaseCommit() throws Exception {
    table("DUPLICATE");
    Job job = streaming(Map.of()).start(1).insert(1, "a");

    job.contexts.get(0).flushAction.run();
    job.insert(2, "b").checkpoint();

    assertThat(doris.loads()).hasSize(1);
  }
}
