package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closing a writer loads every accepted row or throws, whatever other callers have seen. */
@Timeout(60)
class ClosingTest {
  @RegisterExtension final Rig rig = new Rig();

  @BeforeEach
  void createTable() {
    rig.duplicateTable("v STRING");
  }

  @Test
  void anInterruptFailsOnlyTheInterruptedCall() {
    rig.doris().onNextLoad(Fault.delay(Duration.ofMillis(500)));
    TableWriter writer = rig.writer(rig.settings());
    writer.newRowWriter().put(0).put("v").add();

    Thread.currentThread().interrupt();
    assertThatThrownBy(writer::flush)
        .isExactlyInstanceOf(DorisException.class)
        .hasCauseInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
    IntStream.rangeClosed(1, 1000).forEach(id -> writer.newRowWriter().put(id).put("v").add());
    writer.close();

    assertThat(rig.count()).isEqualTo(1001);
  }

  @Test
  void closeRepeatsAFailureThatAnotherCallerHasSeen() {
    TableWriter writer = rig.writer(rig.settings());
    writer.listen(
        new LoadListener() {
          @Override
          public void onCommit(LoadResult load) {
            writer.newRowWriter().put(2).put("accepted, and never sent").add();
            throw new IllegalStateException("listener failed");
          }
        });
    writer.newRowWriter().put(1).put("v").add();
    assertThatThrownBy(writer::flush).isInstanceOf(LoadFailedException.class);

    assertThatThrownBy(writer::close).hasMessageContainingAll("listener failed", "1 row committed");
    writer.close();
    assertThat(rig.count()).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closeReportsRowsThatWaitForACommit(boolean staged) {
    Settings.Builder settings =
        staged
            ? rig.settings()
                .set(Options.LOAD_MODE, LoadMode.ATOMIC)
                .set(Options.JDBC_URL, rig.doris().jdbcUrl())
            : rig.settings().set(Options.TWO_PHASE_COMMIT, TwoPhaseCommit.ON);
    rig.writer(settings).close();
    TableWriter writer = rig.writer(settings);
    writer.newRowWriter().put(1).put("v").add();
    writer.flush();

    assertThatThrownBy(writer::close).hasMessageContainingAll("commit()", "abort()");
    assertThat(rig.count()).isZero();
  }

  @Test
  void abortClosesAFailedWriterWithoutThrowing() {
    rig.doris().onNextLoad(Fault.fail("[INVALID_ARGUMENT]no"));
    TableWriter writer = rig.writer(rig.settings());
    writer.newRowWriter().put(1).put("v").add();
    assertThatThrownBy(writer::flush).isInstanceOf(LoadFailedException.class);

    assertThat(writer.abort().loadedRows()).isZero();
    writer.close();
  }
}
