package io.doriswriter.sandbox.cluster;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Fault.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What the frontend shares with a test: the statements so far and the faults to come. Thread-safe.
 */
public final class Statements {
  private static final Set<Kind> SUPPORTED =
      Set.of(
          Kind.NONE,
          Kind.FAIL,
          Kind.DELAY,
          Kind.COMMIT_THEN_DISCONNECT,
          Kind.DISCONNECT_MID_BODY,
          Kind.HANG,
          Kind.HTTP,
          Kind.PUBLISH_TIMEOUT);

  private record Waiting(Pattern pattern, Fault fault) {}

  private final List<String> received = new ArrayList<>();
  private final List<Waiting> waiting = new ArrayList<>();

  public synchronized void onNext(String regex, Fault fault) {
    if (!SUPPORTED.contains(fault.kind())) {
      throw new IllegalArgumentException("A statement cannot take the fault " + fault.kind());
    }
    waiting.add(
        new Waiting(Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL), fault));
  }

  /** Records a statement on the query port, and takes the oldest fault that matches it. */
  public Fault recordAndTakeFault(String statement) {
    return recordAndTakeFault(statement, kind -> kind != Kind.HTTP);
  }

  /** The same for SQL over HTTP, which takes only {@link Fault#http}. */
  public Fault recordAndTakeHttpFault(String statement) {
    return recordAndTakeFault(statement, kind -> kind == Kind.HTTP);
  }

  private synchronized Fault recordAndTakeFault(String statement, Predicate<Kind> isApplicable) {
    received.add(statement);
    for (int i = 0; i < waiting.size(); i++) {
      if (isApplicable.test(waiting.get(i).fault().kind())
          && waiting.get(i).pattern().matcher(statement).find()) {
        return waiting.remove(i).fault();
      }
    }
    return Fault.NONE;
  }

  public synchronized List<String> received() {
    return List.copyOf(received);
  }
}
