package io.doriswriter.internal;

import io.doriswriter.DorisException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * All the threads of a client: senders, as many committers, a timer and one for work that must not
 * wait behind loads, each started when first needed.
 */
public final class Workers implements Scheduler, AutoCloseable {
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final ExecutorService senders;
  private final ExecutorService committers;
  private final ExecutorService aside = Executors.newSingleThreadExecutor(named("aside"));

  /** Bounded by each table's limit of loads in flight. */
  private final ExecutorService payloadSenders = Executors.newCachedThreadPool(named("payload"));

  private final ScheduledThreadPoolExecutor timer;

  public Workers(int senderCount) {
    // Each table queues at most one task here for each of its loads under way.
    senders = Executors.newFixedThreadPool(senderCount, named("sender"));
    committers = Executors.newFixedThreadPool(senderCount, named("committer"));
    timer = new ScheduledThreadPoolExecutor(1, named("timer"));
    timer.setRemoveOnCancelPolicy(true);
  }

  private ThreadFactory named(String job) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, "doris-writer-" + job + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      threads.removeIf(ended -> ended.getState() == Thread.State.TERMINATED);
      threads.add(thread);
      return thread;
    };
  }

  @Override
  public void execute(Runnable task) {
    senders.execute(task);
  }

  @Override
  public void executeBrief(Runnable task) {
    committers.execute(task);
  }

  @Override
  public void executeAside(Runnable task) {
    aside.execute(task);
  }

  @Override
  public void executeOnOwnThread(Runnable task) {
    payloadSenders.execute(task);
  }

  @Override
  public Future<?> schedule(Runnable task, Duration delay) {
    if (timer.isShutdown()) {
      throw new DorisException("The Doris client is closed.");
    }
    return timer.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public Instant now() {
    return Instant.now();
  }

  @Override
  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  public void await(Object monitor) throws InterruptedException {
    if (threads.contains(Thread.currentThread())) {
      throw new DorisException(
          "A listener cannot wait for a writer: it holds up the loads that it would wait for.");
    }
    monitor.wait(1000);
  }

  @Override
  public void close() {
    senders.shutdownNow();
    committers.shutdownNow();
    payloadSenders.shutdownNow();
    timer.shutdownNow();
    aside.shutdownNow();
    boolean interrupted = Thread.interrupted(); // A cancelled job closes us while interrupted.
    try {
      for (Thread thread : threads) {
        thread.join(10_000);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
