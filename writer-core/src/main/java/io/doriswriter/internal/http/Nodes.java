package io.doriswriter.internal.http;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.HttpHost;

/** Addresses that can stand in for one another, used in turn. Thread-safe. */
public final class Nodes {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(?:(https?)://)?(\\[[0-9a-f:.]+]|[\\w.-]+)(?::(\\d{1,5}))?/*");

  private final List<HttpHost> hosts;

  Nodes(List<String> addresses) {
    this.hosts = addresses.stream().map(Nodes::parse).collect(Collectors.toList());
  }

  /** Reads {@code host:port}, or a URL with no path. */
  public static HttpHost parse(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (parts.matches() && (parts.group(1) != null || parts.group(3) != null)) {
      int port = parts.group(3) == null ? -1 : Integer.parseInt(parts.group(3));
      if (port != 0 && port <= 65_535) {
        return new HttpHost(parts.group(1), parts.group(2).replaceAll("[\\[\\]]", ""), port);
      }
    }
    // The text may be all or part of a password, so the message gives only what is wrong with it.
    throw new IllegalArgumentException(
        "must hold addresses like fe1:8030 or https://fe1:8050, but one "
            + (address.contains("@")
                ? "holds a login; give the username and password in their own options"
                : parts.matches() ? "has no port from 1 to 65535" : "has a path or another form"));
  }

  synchronized boolean isEmpty() {
    return hosts.isEmpty();
  }

  /** Every address, in the order to try them now: those that are set aside come last. */
  synchronized List<HttpHost> candidates(Predicate<HttpHost> isSetAside) {
    Map<Boolean, List<HttpHost>> groups =
        hosts.stream().collect(Collectors.partitioningBy(isSetAside));
    List<HttpHost> candidates = new ArrayList<>();
    Stream.of(false, true)
        .forEach(aside -> candidates.addAll(groups.getOrDefault(aside, Collections.emptyList())));
    hosts.remove(candidates.get(0));
    hosts.add(candidates.get(0));
    return candidates;
  }
}
