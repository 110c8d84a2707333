package io.doriswriter.sandbox.cluster;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Every thread of one sandbox, so that closing it ends them all. */
public final class Threads implements Executor, AutoCloseable {
  /** H2 goes a level deeper for each term of a long OR. */
  private static final long STACK_BYTES = 16 << 20;

  private final AtomicInteger count = new AtomicInteger();
  private final ExecutorService workers = Executors.newCachedThreadPool(this::newThread);
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, this::newThread);

  public Threads() {
    timer.setRemoveOnCancelPolicy(true);
  }

  private Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "doris-sandbox-" + count.incrementAndGet(), STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void execute(Runnable task) {
    workers.execute(task);
  }

  /** Runs a short task later. */
  Future<?> after(Duration delay, Runnable task) {
    return timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public void close() {
    timer.shutdownNow();
    workers.shutdownNow();
    try {
      timer.awaitTermination(10, TimeUnit.SECONDS);
      workers.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
