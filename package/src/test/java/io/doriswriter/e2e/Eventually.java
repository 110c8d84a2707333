package io.doriswriter.e2e;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waits for what a running engine should bring about. */
final class Eventually {
  private Eventually() {}

  /** {@code requireAlive} ends the wait at once by throwing. The deadline only bounds a failure. */
  static ConditionFactory whileAlive(Runnable requireAlive) {
    return Awaitility.await()
        .atMost(Duration.ofSeconds(Long.getLong("e2e.timeout", 180)))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(500))
        .dontCatchUncaughtExceptions()
        .failFast("the engine", requireAlive::run);
  }
}
