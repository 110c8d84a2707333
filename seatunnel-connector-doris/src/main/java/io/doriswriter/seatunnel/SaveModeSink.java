package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.seatunnel.api.common.JobContext;
import org.apache.seatunnel.api.sink.SaveModeHandler;
import org.apache.seatunnel.api.sink.SupportSaveMode;
import org.apache.seatunnel.common.constants.JobMode;
import org.jspecify.annotations.Nullable;

/** The part of the sink that prepares its table, before the engine starts any writer. */
abstract class SaveModeSink implements SupportSaveMode, Serializable {
  private static final long serialVersionUID = 1L;

  final SinkSpec spec;

  /** How many of the job's sinks load this table; 0 before {@link #joinJob}. */
  private AtomicInteger sinksOfTable = new AtomicInteger();

  /** Null before {@link #joinJob}, and in a job that Zeta persisted under an earlier release. */
  private @Nullable TargetTable target;

  private boolean streaming;

  SaveModeSink(SinkSpec spec) {
    this.spec = spec;
  }

  final void joinJob(JobContext job) {
    streaming = job.getJobMode() == JobMode.STREAMING;
    if (sinksOfTable.get() == 0) {
      target = TargetTable.registerSink(job, spec);
      sinksOfTable = target.sinkCount;
    }
  }

  /** Whether the job has other rows for the same table, from another source, table or block. */
  final boolean sharesTable() {
    return sinksOfTable.get() > 1 || spec.options().hasSeveralInputs();
  }

  final TargetTable getTarget() {
    return target == null ? new TargetTable() : target;
  }

  @Override
  public Optional<SaveModeHandler> getSaveModeHandler() {
    boolean mayBeRestore = streaming && isCalledByFlink();
    if (mayBeRestore && spec.options().target().mayRemoveRows()) {
      throw new DorisException(
          "On Flink, SeaTunnel runs the save modes again when a job is restored, so RECREATE_SCHEMA,"
              + " DROP_DATA and CUSTOM_PROCESSING could remove what a streaming job has loaded."
              + " Prepare the table before the job's first start, and remove the mode.");
    }
    return Optional.of(
        new SaveModes(
            spec, new TableInitializer(spec, getTarget(), sharesTable(), streaming), mayBeRestore));
  }

  /** Nothing else tells, before there is a writer. */
  private static boolean isCalledByFlink() {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .anyMatch(frame -> frame.getClassName().contains(".seatunnel.core.starter.flink."));
  }
}
