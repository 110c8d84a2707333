package io.doriswriter.internal.load;

import static java.util.Objects.requireNonNull;

import io.doriswriter.DorisException;
import io.doriswriter.LoadSummary;
import io.doriswriter.Options;
import io.doriswriter.internal.Shared;
import io.doriswriter.internal.batch.Batch;
import io.doriswriter.internal.batch.BatchLimits;
import io.doriswriter.internal.batch.Batcher;
import io.doriswriter.internal.batch.Cargo;
import io.doriswriter.internal.checkpoint.Mark;
import io.doriswriter.internal.checkpoint.Precommit;
import io.doriswriter.internal.checkpoint.Staged;
import io.doriswriter.internal.plan.LoadPlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a table's deliveries: several at once, committing in order where that matters, and none
 * after one has failed. Thread-safe. Its lock is taken after the batcher's, and never held across a
 * request.
 */
public final class Dispatcher implements Batcher.Outlet {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  /** How long loads may run on after a stop, so that their fate needs no enquiry. */
  private static final Duration STOP_GRACE = Duration.ofSeconds(5);

  /** Keeps our own loads from pushing a stuck one's label out of Doris's memory. */
  private static final int MAX_RUN_AHEAD = 200;

  private final Cluster cluster;
  private final Shared shared;
  private final BatchLimits limits;
  private final SkippedRows skipped;
  private final Labels labels;
  private final Throttle throttle;
  private final CommitListener listener;
  private final Holding holding;
  private final @Nullable Mark from;

  /** Every batch that is not finished, in the order of its rows. */
  private final List<Slot> slots = new ArrayList<>();

  private final List<String> unknownLabels = new ArrayList<>();
  private LoadPlan plan;
  private boolean replaysAreHarmless;
  private Totals totals = Totals.NONE;
  private long sealedCount;
  private boolean twoPhase;
  private @Nullable String failure;
  private @Nullable Throwable cause;
  private boolean stopping;
  private boolean closed;

  /** Whether producers have to look in: the one thing that they read for each row. */
  private volatile boolean blocked;

  /** Called on a sender's thread, with no lock held. */
  public interface CommitListener {
    void onCommit(Cargo batch, String label, LoadSummary counts);
  }

  /** A batch and how far it has come. */
  private static final class Slot {
    final Cargo batch;
    final long sequence;
    @Nullable Delivery delivery;
    @Nullable Future<?> alarm;
    boolean asleep;
    boolean settled;

    /** Only its commit is left, so it leaves its place among the senders to another. */
    boolean uploaded;

    /** Precommitted, and waiting for a checkpoint. Its memory is free. */
    boolean held;

    Slot(Cargo batch, long sequence) {
      this.batch = batch;
      this.sequence = sequence;
    }
  }

  /** {@code from} is null for a stream that nothing will resume. */
  public Dispatcher(
      LoadPlan plan,
      @Nullable Mark from,
      Cluster cluster,
      Shared shared,
      BatchLimits limits,
      SkippedRows skipped,
      CommitListener listener) {
    this.listener = listener;
    this.plan = plan;
    this.cluster = cluster;
    this.shared = shared;
    this.limits = limits;
    this.skipped = skipped;
    this.from = from;
    this.labels = new Labels(plan.settings().get(Options.LABEL_PREFIX), from, shared.scheduler());
    this.holding = new Holding(this, plan, cluster, shared, limits);
    this.throttle = new Throttle(shared.maxInFlight());
    this.twoPhase = plan.commits().allowsTwoPhase();
  }

  // For producers.

  @Override
  public synchronized void submit(Cargo batch) {
    slots.add(new Slot(batch, ++sealedCount));
    holding.countLoad();
    skipped.countSealed(Math.max(0, batch.rowCount()));
    skipped.excess().ifPresent(excess -> fail(excess, null));
    advance();
  }

  /** Whether {@link #awaitCapacity()} would block or throw. */
  public boolean isBlocked() {
    return blocked;
  }

  /** Blocks while enough batches are waiting, and throws once the table has stopped. */
  public void awaitCapacity() {
    if (blocked) {
      await(() -> !blocked);
    }
  }

  /** Blocks until every batch submitted so far is visible, or held. */
  public synchronized LoadSummary awaitVisible() {
    long last = sealedCount;
    skipped.countSealed(0);
    skipped.excess().ifPresent(excess -> fail(excess, null));
    await(() -> slots.stream().allMatch(slot -> slot.held || slot.sequence > last));
    return summary();
  }

  /** The label of the load that has been held the longest. */
  public synchronized Optional<String> oldestHeld() {
    return slots.stream()
        .filter(slot -> slot.held)
        .findFirst()
        .map(slot -> requireNonNull(slot.delivery).label());
  }

  /** Waits for all batches, and gives up those that are held. They count as loaded from here on. */
  public synchronized Mark handOver(@Nullable Staged staged) {
    await(() -> slots.stream().allMatch(slot -> slot.held));
    List<Precommit> precommits = new ArrayList<>();
    for (Slot slot : slots) {
      precommits.add(requireNonNull(slot.delivery).precommit());
      count(slot.delivery.totals());
    }
    slots.clear();
    holding.handOver(precommits);
    Mark start =
        from != null
            ? from
            : Mark.start(plan.table(), UUID.randomUUID().toString(), "", shared.scheduler().now());
    return start.followedBy(
        labels.position(),
        shared.scheduler().now(),
        refusesReplay(true) ? Mark.Replay.REFUSED : Mark.Replay.ALLOWED,
        precommits,
        staged);
  }

  /** Commits the loads that are held, and holds no more. */
  public synchronized void stopHolding() {
    holding.endForGood();
    release();
  }

  /** For the batches that follow. Call it when none is under way. */
  public synchronized void replan(LoadPlan next) {
    totals = totals.plus(Totals.ofTruncatedValues(plan));
    plan = next;
  }

  /** No deadline of its own: it waits for deliveries, whose requests and retries are bounded. */
  private synchronized void await(BooleanSupplier done) {
    try {
      while (!stopping && !done.getAsBoolean()) {
        shared.scheduler().await(this);
      }
    } catch (InterruptedException e) {
      // Other threads may share the writer, so only this call fails.
      Thread.currentThread().interrupt();
      throw new DorisException(
          "Interrupted while waiting for the loads into " + plan.table() + ".", e);
    }
    if (stopping) {
      awaitStop();
      throw failure == null
          ? new DorisException("The writer for " + plan.table() + " is closed.")
          : Advice.failure(plan, failure, cause, summary(), unknownLabels);
    }
  }

  /** Whether {@link #stop()} has been called. A failure alone does not close the dispatcher. */
  public synchronized boolean isClosed() {
    return closed;
  }

  /** Sends nothing more, and blocks, even if interrupted, until the deliveries have ended. */
  public synchronized LoadSummary stop() {
    closed = true;
    beginStopping();
    awaitStop();
    return summary();
  }

  private void awaitStop() {
    boolean interrupted = false;
    while (!slots.isEmpty()) {
      try {
        shared.scheduler().await(this);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public synchronized int loadsInFlight() {
    return (int)
        slots.stream().filter(slot -> slot.delivery != null && !slot.settled && !slot.held).count();
  }

  public synchronized Totals summary() {
    return totals.plus(Totals.filtered(skipped.skippedHere())).plus(Totals.ofTruncatedValues(plan));
  }

  @Override
  public synchronized void fail(String reason, @Nullable Throwable why) {
    if (failure == null) {
      failure = reason;
      cause = why;
      beginStopping();
    }
  }

  /** Stops the table, and throws once its loads have ended. */
  public void failAndThrow(String reason) {
    fail(reason, null);
    awaitCapacity();
  }

  private void beginStopping() {
    if (!stopping) {
      stopping = true;
      holding.endForGood();
      advance();
      if (!slots.isEmpty()) {
        Future<?> unused = shared.scheduler().schedule(cluster::cancelLoads, STOP_GRACE);
      }
    }
  }

  // Scheduling.

  /** Starts, wakes or drops whatever the current state calls for. Called after every change. */
  private void advance() {
    int underWay = 0;
    int waiting = 0;
    for (Slot slot : new ArrayList<>(slots)) {
      if (slot.delivery == null && stopping) {
        remove(slot);
      } else if (slot.delivery == null && (waiting > 0 || !mayStart(slot, underWay))) {
        waiting++;
      } else {
        if (slot.delivery == null) {
          String label =
              slot.batch.label().isEmpty() ? labels.next(underWay == 0) : slot.batch.label();
          slot.delivery = new Delivery(this, cluster, shared, skipped, slot.batch, label);
          slot.asleep = true;
          wake(slot);
        } else if (stopping || (slot.alarm == null && isTurn(slot.batch))) {
          wake(slot);
        }
        underWay += slot.settled || slot.held ? 0 : 1;
      }
    }
    blocked = stopping || waiting >= shared.maxInFlight();
    notifyAll();
  }

  /** Lets the loads that were held commit. */
  synchronized void release() {
    slots.forEach(slot -> slot.held = false);
    advance();
  }

  /** The earliest unsettled batch always may: later ones could be waiting for it. */
  private boolean mayStart(Slot slot, int earlierUnderWay) {
    if (!holding.isOn() && slot.sequence - slots.get(0).sequence >= MAX_RUN_AHEAD) {
      return false;
    }

    long uploading =
        slots.stream()
            .filter(other -> other.delivery != null && !other.settled && !other.uploaded)
            .count();
    boolean serial = labels.isOpening() || (plan.commits().needsOrder() && !twoPhase);
    return earlierUnderWay == 0
        || (!serial && loadsInFlight() < 2 * throttle.limit() && uploading < throttle.limit());
  }

  private void wake(Slot slot) {
    if (slot.asleep) {
      slot.asleep = false;
      if (slot.alarm != null) {
        slot.alarm.cancel(false);
        slot.alarm = null;
      }
      try {
        if (slot.uploaded) {
          shared.scheduler().executeBrief(() -> run(slot));
        } else if (slot.batch.hasBlockingSource()) {
          shared.scheduler().executeOnOwnThread(() -> run(slot));
        } else {
          shared.scheduler().execute(() -> run(slot));
        }
      } catch (Throwable e) { // No thread can be started.
        crash(slot, e);
      }
    }
  }

  private void run(Slot slot) {
    try {
      Step step = requireNonNull(slot.delivery).step();
      follow(
          slot,
          step,
          step.kind == Step.Kind.SPLIT
              ? plan().halve((Batch) slot.batch)
              : Collections.emptyList());
    } catch (Throwable e) {
      crash(slot, e);
    }
  }

  private synchronized void follow(Slot slot, Step step, List<Batch> halves) {
    if (step.kind == Step.Kind.FINISHED || step.kind == Step.Kind.SPLIT) {
      for (Batch half : halves) {
        limits.capAt(slot.batch.bytes() / 2);
        slots.add(slots.indexOf(slot), new Slot(half, slot.sequence));
      }
      remove(slot);
    } else if (step.kind == Step.Kind.RELABEL) {
      slot.delivery = null;
    } else {
      slot.asleep = true;
      slot.uploaded = requireNonNull(slot.delivery).isUploaded();
      if (step.kind == Step.Kind.HOLD) {
        labels.taken(slot.delivery.label());
        throttle.countCommit();
        slot.held = holding.isOn();
        slot.batch.release();
      }
      if (step.kind == Step.Kind.CONTINUE && step.pause.isZero()) {
        wake(slot);
      } else if (step.kind == Step.Kind.CONTINUE) {
        slot.alarm = shared.scheduler().schedule(() -> ring(slot), step.pause);
      }
    }
    advance();
  }

  private synchronized void ring(Slot slot) {
    wake(slot);
  }

  /** Stops the table first and with no allocation, as the cause may be a full heap. */
  private synchronized void crash(Slot slot, Throwable e) {
    if (failure == null) {
      failure = "A sender thread failed.";
      cause = e;
    }
    blocked = true;
    try {
      remove(slot);
      beginStopping();
      requireNonNull(slot.delivery).crash();
      advance();
    } finally {
      stopping = true;
      notifyAll();
    }
  }

  private void remove(Slot slot) {
    slots.remove(slot);
    slot.batch.release();
  }

  // For deliveries.

  synchronized LoadPlan plan() {
    return plan;
  }

  void announce(Cargo batch, String label, Totals counts) {
    listener.onCommit(batch, label, counts);
  }

  void committedIn(Duration time) {
    limits.committedIn(time);
  }

  boolean sharesLabels() {
    return labels.isChained();
  }

  synchronized void taken(String label) {
    labels.taken(label);
  }

  /** An earlier attempt has committed under this label. Returns whether the stream may go on. */
  synchronized boolean yieldLabel(String label) {
    labels.taken(label);
    Mark start = requireNonNull(from);
    if (refusesReplay(start.hasBegun()) && !start.isForced(plan.settings())) {
      fail(Advice.replay(start, label, plan.settings()), null);
    }
    return !stopping;
  }

  private boolean refusesReplay(boolean fromCheckpoint) {
    return !replaysAreHarmless && plan.commits().refusesReplay(fromCheckpoint);
  }

  public synchronized boolean isHolding() {
    return holding.isOn();
  }

  public synchronized boolean isStopping() {
    return stopping;
  }

  /** Whether the batch may commit now. */
  synchronized boolean isTurn(Cargo batch) {
    if (holding.isOn()) {
      return false;
    }
    for (Slot slot : slots) {
      if (slot.batch.equals(batch) || (plan.commits().needsOrder() && !slot.settled)) {
        return slot.batch.equals(batch) && !stopping;
      }
    }
    return false;
  }

  synchronized boolean allowsTwoPhase() {
    return twoPhase;
  }

  /** Returns whether the table can do without. */
  synchronized boolean forgoTwoPhase() {
    if (holding.isOn() && !plan.commits().canForgoHolding()) {
      return false;
    }
    if (holding.isOn()) {
      LOG.warn(
          "Doris has no two-phase commit for {}, so its rows are visible before their checkpoint. Its unique key makes a replay harmless.",
          plan.table());
      replaysAreHarmless = true;
      stopHolding();
    } else if (twoPhase) {
      LOG.info(
          "Doris has no two-phase commit for {}, so its loads go one at a time.", plan.table());
    }
    twoPhase = false;
    return true;
  }

  synchronized void backOff(Reply.Kind pressure) {
    throttle.backOff();
    if (pressure == Reply.Kind.TOO_FREQUENT) {
      limits.grow();
      holding.endEarly();
    }
  }

  synchronized void count(Totals more) {
    totals = totals.plus(more);
  }

  /** The batch has committed or was skipped: its memory is free and the next has its turn. */
  synchronized void settled(Cargo batch, Totals counts) {
    count(counts);
    throttle.countCommit();
    for (Slot slot : slots) {
      if (slot.batch.equals(batch)) {
        slot.settled = true;
      }
    }
    batch.release();
    advance();
  }

  synchronized void unknown(Cargo batch, String label) {
    count(Totals.unknown(batch));
    unknownLabels.add(label);
  }
}
