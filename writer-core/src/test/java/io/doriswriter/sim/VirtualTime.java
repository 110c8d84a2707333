package io.doriswriter.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.internal.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A scheduler with no threads: whoever would block runs the next task instead. */
public final class VirtualTime implements Scheduler {
  private record Event(long time, long order, FutureTask<?> task) {}

  private final Random random;
  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
  private long now;

  public VirtualTime(Random random) {
    this.random = random;
  }

  /** Threads start in no particular order. */
  @Override
  public void execute(Runnable task) {
    var _ = schedule(task, Duration.ofNanos(random.nextInt(1_000_000)));
  }

  @Override
  public void executeBrief(Runnable task) {
    execute(task);
  }

  @Override
  public void executeAside(Runnable task) {
    execute(task);
  }

  @Override
  public void executeOnOwnThread(Runnable task) {
    execute(task);
  }

  @Override
  public Future<?> schedule(Runnable task, Duration delay) {
    FutureTask<?> future = new FutureTask<>(task, null);
    events.add(new Event(now + delay.toNanos(), random.nextLong(), future));
    return future;
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public Instant now() {
    return Instant.parse("2027-01-01T00:00:00Z").plusNanos(now);
  }

  @Override
  public void await(Object monitor) {
    assertThat(events).as("tasks that could end the wait").isNotEmpty();
    assertThat(Duration.ofNanos(now)).as("the time spent").isLessThan(Duration.ofDays(7));
    runNext();
  }

  /** Lets time pass, as in a request, while the rest of the world goes on. */
  public void pass(Duration duration) {
    long end = now + duration.toNanos();
    while (!events.isEmpty() && events.peek().time() <= end) {
      runNext();
    }
    now = Math.max(now, end);
  }

  public void runAll() {
    while (!events.isEmpty()) {
      runNext();
    }
  }

  private void runNext() {
    Event event = events.remove();
    if (!event.task().isCancelled()) {
      now = Math.max(now, event.time());
      event.task().run();
    }
  }
}
