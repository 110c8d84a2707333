package io.doriswriter.sandbox.http;

import io.doriswriter.sandbox.cluster.Listener;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The backends as the frontend knows them. It never misses a heartbeat. Thread-safe. */
public final class BackendRoster {
  private final String host;
  private final List<Integer> ports;
  private final Set<Integer> withoutLoads = ConcurrentHashMap.newKeySet();
  private final AtomicInteger turn = new AtomicInteger();

  public BackendRoster(String host, List<Integer> ports) {
    this.host = host;
    this.ports = ports;
  }

  public void disableLoads(int index) {
    withoutLoads.add(ports.get(index));
  }

  int size() {
    return ports.size();
  }

  /**
   * The next {@code host:port} in round-robin order, or null if none takes loads. A backend's
   * public endpoint is the address on which it listens.
   */
  @Nullable String nextForLoad(Map<String, String> headers) {
    String endpoint =
        "public".equalsIgnoreCase(headers.get("redirect-policy")) ? Listener.HOST : host;
    List<Integer> open = ports.stream().filter(port -> !withoutLoads.contains(port)).toList();
    return open.isEmpty()
        ? null
        : endpoint + ":" + open.get(Math.floorMod(turn.getAndIncrement(), open.size()));
  }

  /** The entries of {@code /api/backends}, which do not show who takes loads. */
  List<Map<String, Object>> listing() {
    return ports.stream()
        .map(port -> Map.<String, Object>of("ip", host, "http_port", port, "is_alive", true))
        .toList();
  }
}
