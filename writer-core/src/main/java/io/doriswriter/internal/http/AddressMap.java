package io.doriswriter.internal.http;

import java.util.Map;
import org.apache.hc.core5.http.HttpHost;

/** Turns the address that an FE gives for a node into one that this machine can reach. */
public final class AddressMap {
  private final Map<String, String> map;

  AddressMap(Map<String, String> map) {
    this.map = map;
  }

  /** Throws {@link IllegalArgumentException} for an entry that is no address. */
  public static void check(Map<String, String> map) {
    map.forEach((from, to) -> {
      complete(from, new HttpHost("host", 1));
      complete(to, new HttpHost("host", 1));
    });
  }

  HttpHost apply(HttpHost named) {
    String to = map.getOrDefault(named.toHostString(), map.get(named.getHostName()));
    return to == null ? named : complete(to, named);
  }

  /** What an address leaves out stays as the FE gave it. */
  private static HttpHost complete(String address, HttpHost named) {
    if (address.contains("://")) {
      return Nodes.parse(address);
    }
    HttpHost given = Nodes.parse(named.getSchemeName() + "://" + address);
    return given.getPort() > 0
        ? given
        : new HttpHost(given.getSchemeName(), given.getHostName(), named.getPort());
  }
}
