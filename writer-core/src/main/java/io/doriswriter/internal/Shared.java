package io.doriswriter.internal;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.batch.MemoryBudget;
import io.doriswriter.internal.load.LabelRetention;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all the tables of one client have in common. */
public final class Shared {
  private static final Logger LOG = LoggerFactory.getLogger(Shared.class);

  private final Scheduler scheduler;
  private final MemoryBudget memory;
  private final RetryPolicy retries;
  private final LabelRetention labelRetention;
  private final int maxInFlight;
  private final AtomicInteger heldLoads = new AtomicInteger();

  public Shared(Settings settings, Scheduler scheduler) {
    this.scheduler = scheduler;
    this.memory = new MemoryBudget(memoryBytes(settings), scheduler);
    this.retries = new RetryPolicy(settings.get(Options.MAX_RETRIES));
    this.labelRetention =
        new LabelRetention(scheduler, settings.get(Options.ASSUME_LABELS_RETAINED));
    this.maxInFlight = settings.get(Options.MAX_IN_FLIGHT);
  }

  /** Never refuses: a job is also read, and its table prepared, in JVMs that hold no rows. */
  static long memoryBytes(Settings settings) {
    long asked = settings.get(Options.MEMORY_BUDGET);
    long most = Runtime.getRuntime().maxMemory() / 4 * 3;
    if (asked > most) {
      LOG.warn(
          "{} is more than three quarters of this JVM's heap, so rows here get only {} MiB.",
          settings.keyOf(Options.MEMORY_BUDGET),
          most >> 20);
    }
    return Math.min(asked, most);
  }

  public Scheduler scheduler() {
    return scheduler;
  }

  public MemoryBudget memory() {
    return memory;
  }

  public RetryPolicy retries() {
    return retries;
  }

  public LabelRetention labelRetention() {
    return labelRetention;
  }

  public int maxInFlight() {
    return maxInFlight;
  }

  /** Loads that wait for a checkpoint that may never come. */
  public AtomicInteger heldLoads() {
    return heldLoads;
  }
}
