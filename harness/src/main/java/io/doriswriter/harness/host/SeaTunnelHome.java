package io.doriswriter.harness.host;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Loopback;
import io.doriswriter.harness.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A temporary SeaTunnel installation, with its checkpoints, and the commands of its bin folder. */
public final class SeaTunnelHome implements AutoCloseable {
  private static final String OUR_JAR = "doris-writer-seatunnel";
  private static final String STARTER = "org.apache.seatunnel.core.starter.seatunnel.";

  /** What the scripts of SeaTunnel 3.1 add to every JVM. */
  private static final List<String> MODULE_OPTIONS =
      List.of(
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "--add-opens=java.base/java.nio=ALL-UNNAMED",
          "--add-opens=java.base/java.util=ALL-UNNAMED",
          "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED");

  private final SeaTunnel engine;
  private final Scratch home;

  /** Configures a cluster of {@code nodes} members. Local mode needs one. */
  public SeaTunnelHome(SeaTunnel engine, int nodes) throws IOException {
    this.engine = engine;
    home = new Scratch("seatunnel");
    installEngine();
    installPlugins();
    configure(nodes);
  }

  public Path root() {
    return home.root();
  }

  /** The checkpoints that the engine keeps of a job: the newest few. */
  public List<Path> checkpoints(long jobId) throws IOException {
    Path folder = root().resolve("checkpoints/" + jobId);
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".ser")).toList();
    }
  }

  /** As {@code seatunnel.sh -c job.conf -i ...}, with more arguments. */
  public ProcessBuilder submit(SeaTunnelJob job, String... arguments) throws IOException {
    Path file = Files.writeString(Files.createTempFile(root(), "job", ".conf"), job.text());
    ProcessBuilder client = client(arguments);
    Collections.addAll(client.command(), "-c", file.toString());
    job.variables()
        .forEach((name, value) -> Collections.addAll(client.command(), "-i", name + "=" + value));
    return client;
  }

  /** As {@code seatunnel.sh}. */
  public ProcessBuilder client(String... arguments) {
    return java("SeaTunnelClient", 0, arguments);
  }

  /** As {@code seatunnel-cluster.sh}. Nodes count from 0. */
  public ProcessBuilder server(int node) {
    return java("SeaTunnelServer", node);
  }

  private ProcessBuilder java(String main, int node, String... arguments) {
    Path root = root();
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        engine.jdk().java().toString(),
        "-Dfile.encoding=UTF-8",
        // In a zone with daylight saving, the JDBC source moves the times that clocks skipped.
        "-Duser.timezone=GMT+8",
        "-Djava.io.tmpdir=" + root,
        "-DSEATUNNEL_HOME=" + root,
        "-Dhazelcast.config=" + root.resolve(memberFile(node)),
        "-Dhazelcast.client.config=" + root.resolve("config/hazelcast-client.yaml"),
        "-Dseatunnel.config=" + root.resolve("config/seatunnel.yaml"));
    if (engine.version() == SeaTunnel.Version.V3_1_0) {
      command.addAll(MODULE_OPTIONS);
    }
    command.addAll(engine.jvmOptions());
    Collections.addAll(
        command,
        "-cp",
        root.resolve("lib/*") + File.pathSeparator + root.resolve("starter/*"),
        STARTER + main);
    Collections.addAll(command, arguments);
    return new ProcessBuilder(command).directory(root.toFile());
  }

  private void installEngine() throws IOException {
    try (DirectoryStream<Path> directories =
        Files.newDirectoryStream(engine.version().getJarDirectory())) {
      for (Path directory : directories) {
        linkJars(directory, directory.getFileName().toString());
      }
    }
    linkJars(Checkout.getJdbcDrivers(), "lib");
  }

  private void linkJars(Path sourceDirectory, String homeDirectory) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(sourceDirectory)) {
      for (Path jar : jars) {
        home.link(homeDirectory + "/" + jar.getFileName(), jar);
      }
    }
  }

  /** The stock jar stays beside ours, as it does in a user's installation. */
  private void installPlugins() throws IOException {
    boolean ours = engine.plugin() == Plugin.OURS;
    if (ours) {
      String jar = "connectors/" + OUR_JAR + ".jar";
      home.link(jar, Checkout.distribution().resolve("seatunnel").resolve(jar));
    }
    StringBuilder mapping =
        new StringBuilder(
            resource("plugin-mapping.properties")
                .replace("@sink@", ours ? OUR_JAR : "connector-doris"));
    for (int i = 0; i < engine.connectors().size(); i++) {
      SeaTunnel.Connector connector = engine.connectors().get(i);
      // The mapping names a prefix, so no name may begin with another.
      String name = "extra-" + i + "-connector";
      home.link("connectors/" + name + ".jar", connector.jar());
      connector.keys().forEach(key -> mapping.append(key + " = " + name + "\n"));
    }
    for (Path library : engine.libraries()) {
      home.link("lib/" + library.getFileName(), library);
    }
    home.write("connectors/plugin-mapping.properties", mapping.toString());
  }

  private void configure(int nodes) throws IOException {
    List<Integer> ports = Loopback.freePorts(nodes);
    String members =
        ports.stream()
            .map(port -> "\"" + Loopback.HOST + ":" + port + "\"")
            .collect(Collectors.joining(", "));
    for (int node = 0; node < nodes; node++) {
      home.write(
          memberFile(node),
          resource("hazelcast.yaml")
              .replace("@port@", ports.get(node).toString())
              .replace("@members@", members));
    }
    home.write(
        "config/hazelcast-client.yaml",
        resource("hazelcast-client.yaml").replace("@members@", members));
    // SeaTunnel's default, hdfs, goes through a Hadoop that does not run on Java 25.
    String storage = engine.jdk().equals(Jdk.current()) ? "localfile" : "hdfs";
    home.write(
        "config/seatunnel.yaml",
        resource("seatunnel.yaml")
            .replace("@home@", root().toString())
            .replace("@storage@", storage));
  }

  private static String memberFile(int node) {
    return "config/hazelcast-" + node + ".yaml";
  }

  private static String resource(String name) throws IOException {
    return IOUtils.toString(SeaTunnelHome.class.getResource(name), StandardCharsets.UTF_8);
  }

  @Override
  public void close() throws IOException {
    home.close();
  }
}
