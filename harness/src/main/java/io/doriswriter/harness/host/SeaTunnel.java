package io.doriswriter.harness.host;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Child;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs jobs on SeaTunnel's own engine, Zeta: each in a new JVM and a new home, on loopback. Changes
 * return a new launcher.
 */
public record SeaTunnel(
    Plugin plugin,
    Jdk jdk,
    Version version,
    List<String> jvmOptions,
    List<Connector> connectors,
    List<Path> libraries) {
  private static final Duration DEADLINE = Duration.ofMinutes(10);

  /** The engine's version. harness/pom.xml lists the jars of each. */
  public enum Version {
    /** Has the Doris, FakeSource and Jdbc connectors. */
    V2_3_8,
    /** Has no connectors: Maven Central lacks its own, and those of 2.3.8 do not load on it. */
    V2_3_13,
    /** The default. Also has MySQL-CDC, Kafka, LocalFile and the transforms. Needs Java 11. */
    V3_1_0;

    /** Returns the directory that holds this version's starter/, lib/ and connectors/. */
    public Path getJarDirectory() {
      return Checkout.getSeaTunnelJars(toString());
    }

    @Override
    public String toString() {
      return name().substring(1).replace('_', '.');
    }
  }

  /** A plugin's jar, and its keys in plugin-mapping.properties, such as seatunnel.sink.Noop. */
  public record Connector(Path jar, List<String> keys) {}

  public SeaTunnel(Plugin plugin) {
    this(plugin, Jdk.current());
  }

  /** With the quick compiler alone, since most runs are start-up. */
  public SeaTunnel(Plugin plugin, Jdk jdk) {
    this(
        plugin,
        jdk,
        Version.V3_1_0,
        List.of("-Xmx1g", "-XX:TieredStopAtLevel=1"),
        List.of(),
        List.of());
  }

  public SeaTunnel withVersion(Version other) {
    return new SeaTunnel(plugin, jdk, other, jvmOptions, connectors, libraries);
  }

  /** Compiles as a user's engine does, for a run that is long or timed. */
  public SeaTunnel withFullJit() {
    return withJvmOptions("-XX:TieredStopAtLevel=4");
  }

  /** Adds options. The last of a kind wins, so {@code -Xmx2g} replaces the heap of 1 GB. */
  public SeaTunnel withJvmOptions(String... options) {
    List<String> all = Stream.concat(jvmOptions.stream(), Stream.of(options)).toList();
    return new SeaTunnel(plugin, jdk, version, all, connectors, libraries);
  }

  /** Installs a jar of any name, and maps each key, such as {@code seatunnel.sink.Noop}, to it. */
  public SeaTunnel withConnector(Path jar, String... keys) {
    List<Connector> all =
        Stream.concat(connectors.stream(), Stream.of(new Connector(jar, List.of(keys)))).toList();
    return new SeaTunnel(plugin, jdk, version, jvmOptions, all, libraries);
  }

  /** Installs a jar in lib/, where every connector sees it. */
  public SeaTunnel withLibrary(Path jar) {
    List<Path> all = Stream.concat(libraries.stream(), Stream.of(jar)).toList();
    return new SeaTunnel(plugin, jdk, version, jvmOptions, connectors, all);
  }

  public Outcome run(SeaTunnelJob job) throws IOException, InterruptedException {
    return run(job, log -> {});
  }

  /** Hands {@code watcher} the job's log every second. */
  public Outcome run(SeaTunnelJob job, Consumer<Path> watcher)
      throws IOException, InterruptedException {
    try (SeaTunnelHome home = new SeaTunnelHome(this, 1)) {
      return Child.run("seatunnel", home.submit(job, "-m", "local"), DEADLINE, watcher);
    }
  }
}
