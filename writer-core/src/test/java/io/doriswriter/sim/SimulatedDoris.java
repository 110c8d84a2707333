package io.doriswriter.sim;

import com.alibaba.fastjson2.JSONObject;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.load.LabelState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hc.core5.http.HttpHost;

/**
 * Doris's transactions, with random faults. It answers in Doris's words, so the writer's reading of
 * them is tested too. A row is {@code id,key,bad}, and Doris filters those marked bad.
 */
public final class SimulatedDoris {
  /** What goes wrong with one load. */
  private enum Trouble {
    NO_CONNECTION,
    TOO_MANY_TRANSACTIONS,
    DENIED,
    CUT_MID_BODY,
    HANG,
    PROXY_ERROR,
    PROXY_ERROR_THEN_COMMIT,
    UNKNOWN_STATUS,
    TOO_MANY_VERSIONS,
    OUT_OF_MEMORY,
    TOO_MANY_SEGMENTS,
    REPLY_LOST,
    REPLY_LOST_THEN_EVICTION,
    GATEWAY_413,
    GATEWAY_413_AFTER_COMMIT,
    RESPONSE_OF_ANOTHER_LOAD,
    FAIL_AFTER_COMMIT,
    PUBLISH_TIMEOUT,
    OUTAGE,
    LONG_STALL,
    NONE
  }

  private static final class Transaction {
    long id;
    String label;
    LabelState state = LabelState.PREPARE;
    List<Integer> rows = List.of();
  }

  private static final HttpHost HOST = new HttpHost("doris", 8040);
  private static final Response GATEWAY_413 = new Response(HOST, 413, "<html>Too Large</html>");
  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  private static final Duration LABEL_LIFE = Duration.ofMinutes(11);

  private final Random random;
  private final VirtualTime time;
  private final double faultRate;
  private final boolean cloud;
  private final boolean hasFrontend;

  /** As Doris 4.1 does for a chunked load, unless {@code group_commit} is {@code off_mode}. */
  private final boolean discardsLabels;

  /** The visible and aborted transactions, in the order in which they finished and are evicted. */
  private final Deque<Transaction> finished = new ArrayDeque<>();

  private final Map<String, Transaction> byLabel = new HashMap<>();
  private final Map<Long, Transaction> byId = new HashMap<>();
  private final List<Transaction> committed = new ArrayList<>();
  private long lastId;
  private long downUntil;

  public SimulatedDoris(Random random, VirtualTime time) {
    this(
        random,
        time,
        List.of(0.05, 0.2, 0.5).get(random.nextInt(3)),
        random.nextInt(8) == 0,
        random.nextInt(8) != 0);
  }

  private SimulatedDoris(
      Random random, VirtualTime time, double faultRate, boolean cloud, boolean hasFrontend) {
    this.random = random;
    this.time = time;
    this.faultRate = faultRate;
    this.cloud = cloud;
    this.hasFrontend = hasFrontend;
    this.discardsLabels = random.nextBoolean();
  }

  /** With no faults. Precommits still expire, and labels are still forgotten. */
  public static SimulatedDoris healthy(VirtualTime time) {
    return new SimulatedDoris(new Random(1), time, 0, false, true);
  }

  /** The ids of the rows, in the order in which they were committed. */
  public List<Integer> committedRows() {
    return committedRows(false);
  }

  /** With {@code mergesRepeats}, a commit that repeats the one before it is left out. */
  public List<Integer> committedRows(boolean mergesRepeats) {
    List<Integer> rows = new ArrayList<>();
    List<Integer> previous = List.of();
    for (Transaction transaction : committed) {
      if (!mergesRepeats || !transaction.rows.equals(previous)) {
        rows.addAll(transaction.rows);
      }
      previous = transaction.rows;
    }
    return rows;
  }

  public boolean allVisible() {
    return committed.stream().allMatch(transaction -> transaction.state == LabelState.VISIBLE);
  }

  /** An answer, and whether the body had been asked for. */
  public record Answer(Response response, boolean bodySent) {}

  public Answer load(String body, Map<String, String> headers, BooleanSupplier withhold) {
    latency();
    Trouble trouble =
        random.nextDouble() < faultRate
            ? Trouble.values()[random.nextInt(Trouble.values().length)]
            : Trouble.NONE;
    if (trouble == Trouble.LONG_STALL) { // Between our deciding to send and Doris hearing of it.
      time.pass(LABEL_LIFE);
    }
    String label =
        discardsLabels && !"off_mode".equals(headers.get("group_commit"))
            ? "generated" + lastId
            : headers.get("label");
    boolean twoPhase = headers.containsKey("two_phase_commit");
    Transaction holder = byLabel.get(label);
    if (isDown() || trouble == Trouble.NO_CONNECTION) {
      return new Answer(silence(), false);
    } else if (trouble == Trouble.TOO_MANY_TRANSACTIONS) {
      return new Answer(
          fail(-1, "[ANALYSIS_ERROR]current running txns on db 1 is 1000, larger than limit 1000"),
          false);
    } else if (trouble == Trouble.DENIED && random.nextInt(4) == 0) {
      return new Answer(fail(-1, "[NOT_AUTHORIZED]Access denied for user"), false);
    } else if (trouble == Trouble.GATEWAY_413 && body.lines().count() > 1) {
      return new Answer(GATEWAY_413, !withhold.getAsBoolean());
    } else if (cloud && twoPhase) {
      return new Answer(
          fail(-1, "[NOT_IMPLEMENTED_ERROR]stream load 2pc is unsupported for mow table"), false);
    } else if (holder != null && holder.state != LabelState.ABORTED) {
      return new Answer(
          labelTaken(holder), random.nextInt(8) == 0); // A proxy may have taken the body.
    }
    Transaction transaction = new Transaction();
    transaction.id = ++lastId;
    transaction.label = label;
    byLabel.put(label, transaction);
    byId.put(transaction.id, transaction);
    later(TIMEOUT, () -> abortIf(transaction, LabelState.PREPARE));
    if (withhold.getAsBoolean()) {
      abortIf(transaction, LabelState.PREPARE);
      return new Answer(silence(), false);
    }
    latency();
    return new Answer(
        receive(
            transaction,
            body,
            Double.parseDouble(headers.get("max_filter_ratio")),
            twoPhase,
            trouble),
        true);
  }

  private Response receive(
      Transaction transaction,
      String body,
      double maxFilterRatio,
      boolean twoPhase,
      Trouble trouble) {
    List<String> lines = body.lines().toList();
    transaction.rows =
        lines.stream()
            .filter(line -> line.endsWith(",0"))
            .map(line -> Integer.valueOf(line.split(",", -1)[0]))
            .toList();
    int filtered = lines.size() - transaction.rows.size();
    if (filtered > maxFilterRatio * lines.size()) {
      return abortWith(transaction, "[DATA_QUALITY_ERROR]too many filtered rows");
    }
    Runnable end = () -> end(transaction, twoPhase, Duration.ofSeconds(random.nextInt(4)));
    switch (trouble) {
      case CUT_MID_BODY -> {
        later(
            Duration.ofMillis(random.nextInt(2000)),
            () -> abortIf(transaction, LabelState.PREPARE));
        return silence();
      }
      case HANG -> {
        if (random.nextBoolean()) {
          later(Duration.ofSeconds(random.nextInt(300)), end);
        }
        time.pass(
            TIMEOUT.multipliedBy(
                random.nextInt(10) == 0 ? 3 : 1)); // Our own process may stall too.
        return silence();
      }
      case PROXY_ERROR, PROXY_ERROR_THEN_COMMIT -> {
        later(
            Duration.ofMillis(random.nextInt(3000)),
            trouble == Trouble.PROXY_ERROR ? () -> {} : end);
        return new Response(HOST, 504, "<html>Gateway Timeout</html>");
      }
      case UNKNOWN_STATUS -> {
        abortIf(transaction, LabelState.PREPARE);
        return counted(transaction, "Maybe", lines.size());
      }
      case TOO_MANY_VERSIONS -> {
        return abortWith(transaction, "[INTERNAL_ERROR][E-235]version count: 2001");
      }
      case OUT_OF_MEMORY -> {
        return abortWith(transaction, "[MEM_LIMIT_EXCEEDED]process memory exceed limit");
      }
      case TOO_MANY_SEGMENTS -> {
        if (lines.size() > 1) {
          return abortWith(transaction, "[E-238]too many segments in rowset");
        }
      }
      case OUTAGE -> {
        restart(random.nextBoolean() ? end : () -> {});
        return silence();
      }
      default -> {}
    }
    if (transaction.state != LabelState.PREPARE) {
      return fail(transaction.id, "[ANALYSIS_ERROR]transaction is already aborted");
    }
    boolean slow = trouble == Trouble.PUBLISH_TIMEOUT && !twoPhase;
    end(transaction, twoPhase, slow ? Duration.ofSeconds(1 + random.nextInt(20)) : Duration.ZERO);
    return switch (trouble) {
      case REPLY_LOST -> silence();
      case REPLY_LOST_THEN_EVICTION -> {
        evictAll();
        yield silence();
      }
      case GATEWAY_413_AFTER_COMMIT -> lines.size() > 1 ? GATEWAY_413 : silence();
      case RESPONSE_OF_ANOTHER_LOAD -> {
        Transaction other = new Transaction();
        other.id = lastId - 1;
        other.label = "other";
        yield counted(other, "Success", 0);
      }
      case FAIL_AFTER_COMMIT ->
          fail(transaction.id, "[THRIFT_RPC_ERROR]failed to call frontend service");
      default -> counted(transaction, slow ? "Publish Timeout" : "Success", lines.size());
    };
  }

  /** An FE that restarts forgets the transactions that had only begun. */
  private void restart(Runnable lastAct) {
    lastAct.run();
    downUntil = time.nanoTime() + TimeUnit.SECONDS.toNanos(random.nextInt(60));
    for (Transaction transaction : List.copyOf(byId.values())) {
      if (transaction.state == LabelState.PREPARE) {
        transaction.state = LabelState.ABORTED;
        forget(transaction);
      }
    }
  }

  private void end(Transaction transaction, boolean twoPhase, Duration publishDelay) {
    if (transaction.state == LabelState.PREPARE && twoPhase) {
      transaction.state = LabelState.PRECOMMITTED;
      later(
          Duration.ofSeconds(faultRate > 0 && random.nextInt(20) == 0 ? 1 : 3600),
          () -> abortIf(transaction, LabelState.PRECOMMITTED));
    } else if (transaction.state == LabelState.PREPARE) {
      commitNow(transaction, publishDelay);
    }
  }

  private void commitNow(Transaction transaction, Duration publishDelay) {
    committed.add(transaction);
    transaction.state = LabelState.COMMITTED;
    if (publishDelay.isZero()) {
      finish(transaction, LabelState.VISIBLE);
    } else {
      later(publishDelay, () -> finish(transaction, LabelState.VISIBLE));
    }
  }

  private void finish(Transaction transaction, LabelState state) {
    transaction.state = state;
    finished.add(transaction);
    later(
        LABEL_LIFE,
        () -> {
          while (finished.contains(transaction)) {
            forget(finished.remove());
          }
        });
  }

  /** Evicts every finished transaction, as other jobs' transactions do in a busy database. */
  public void evictAll() {
    evictAllBut(0);
  }

  public void evictAllBut(int retainedCount) {
    while (finished.size() > retainedCount) {
      forget(finished.remove());
    }
  }

  public Response commit(long id) {
    latency();
    boolean faulty = random.nextDouble() < faultRate;
    Transaction transaction = byId.get(id);
    if (isDown() || (faulty && random.nextBoolean())) {
      return random.nextBoolean() ? silence() : new Response(HOST, 503, "busy");
    }
    if (transaction != null && transaction.state == LabelState.PRECOMMITTED) {
      commitNow(transaction, Duration.ofMillis(1 + random.nextInt(3000)));
      return faulty
          ? silence()
          : json("status", "Success", "msg", "transaction [" + id + "] commit successfully.");
    }
    String words =
        transaction == null
            ? "not found"
            : switch (transaction.state) {
              case PREPARE -> "is prepare, not pre-committed.";
              case ABORTED -> "is already aborted. abort reason: timeout";
              default ->
                  "is already "
                      + transaction.state.name().toLowerCase(Locale.ROOT)
                      + ", not pre-committed.";
            };
    return json("status", "ANALYSIS_ERROR", "msg", "transaction [" + id + "] " + words);
  }

  public void abort(long id, String label) {
    latency();
    Transaction transaction = id > 0 ? byId.get(id) : byLabel.get(label);
    if (transaction != null && !isDown() && random.nextDouble() >= faultRate) {
      abortIf(transaction, LabelState.PREPARE);
      abortIf(transaction, LabelState.PRECOMMITTED);
    }
  }

  public Response state(String label) {
    latency();
    Transaction transaction = byLabel.get(label);
    return !hasFrontend || isDown() || random.nextDouble() < faultRate / 2
        ? silence()
        : cloud && transaction == null
            ? json(
                "code",
                1,
                "data",
                "getLabelState failed, errMsg:Label [" + label + "] has not found")
            : json("code", 0, "data", transaction == null ? "UNKNOWN" : transaction.state.name());
  }

  private void abortIf(Transaction transaction, LabelState state) {
    if (transaction.state == state) {
      finish(transaction, LabelState.ABORTED);
    }
  }

  private Response abortWith(Transaction transaction, String message) {
    abortIf(transaction, LabelState.PREPARE);
    return fail(transaction.id, message);
  }

  private void forget(Transaction transaction) {
    byId.remove(transaction.id);
    byLabel.remove(transaction.label, transaction);
  }

  private static Response labelTaken(Transaction holder) {
    String status =
        switch (holder.state) {
          case PREPARE -> "RUNNING";
          case PRECOMMITTED -> "PRECOMMITTED";
          default -> "FINISHED";
        };
    return json(
        "Status",
        "Label Already Exists",
        "ExistingJobStatus",
        status,
        "Message",
        "Label [" + holder.label + "] has already been used, relate to txn [" + holder.id + "]");
  }

  private static Response counted(Transaction transaction, String status, int total) {
    int loaded = transaction.rows.size();
    return json(
        "TxnId",
        transaction.id,
        "Label",
        transaction.label,
        "Status",
        status,
        "Message",
        "OK",
        "NumberTotalRows",
        total,
        "NumberLoadedRows",
        loaded,
        "NumberFilteredRows",
        total - loaded,
        "NumberUnselectedRows",
        0);
  }

  private static Response fail(long id, String message) {
    return json("TxnId", id, "Status", "Fail", "Message", message);
  }

  private static Response json(Object... pairs) {
    JSONObject json = new JSONObject();
    for (int i = 0; i < pairs.length; i += 2) {
      json.put((String) pairs[i], pairs[i + 1]);
    }
    return new Response(HOST, 200, json.toString());
  }

  private static Response silence() {
    return new Response(HOST, 0, "Connection reset");
  }

  private boolean isDown() {
    return time.nanoTime() < downUntil;
  }

  private void latency() {
    time.pass(Duration.ofMillis(random.nextInt(200)));
  }

  private void later(Duration delay, Runnable action) {
    var _ = time.schedule(action, delay);
  }
}
