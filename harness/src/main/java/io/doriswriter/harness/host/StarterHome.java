package io.doriswriter.harness.host;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Scratch;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A temporary SeaTunnel installation for Flink or Spark, with our sink. The starter and the sources
 * are those that the build fetched, or those of the installation that {@code -De2e.seatunnel}
 * names.
 */
final class StarterHome implements AutoCloseable {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+):?}");
  private static final String OUR_JAR = "connectors/doris-writer-seatunnel.jar";
  private static final String MAPPING =
      """
      seatunnel.source.Jdbc = connector-jdbc
      seatunnel.source.MySQL-CDC = connector-cdc-mysql
      seatunnel.sink.Doris = doris-writer-seatunnel
      """;

  private final Scratch home;
  private final Path fetched;
  private final Path starter;
  private final List<Path> plugins = new ArrayList<>();

  StarterHome(String engine, String starterName) throws IOException {
    home = new Scratch(engine);
    fetched = Checkout.logs().resolve("../../" + engine + "/target").normalize();
    Path seaTunnel =
        Path.of(System.getProperty("e2e.seatunnel", fetched.resolve("seatunnel").toString()));
    starter = root().resolve("starter/" + starterName + ".jar");
    for (Path jar : find(seaTunnel.resolve("starter"), starterName + "*.jar")) {
      home.link("starter/" + starter.getFileName(), jar);
    }
    for (Path jar : find(seaTunnel.resolve("connectors"), "connector-{jdbc,cdc-mysql}*.jar")) {
      addPlugin("connectors/" + jar.getFileName(), jar);
    }
    for (Path jar : find(Checkout.getJdbcDrivers(), "mysql*.jar")) {
      addPlugin("lib/" + jar.getFileName(), jar);
    }
    addPlugin(OUR_JAR, Checkout.distribution().resolve("seatunnel").resolve(OUR_JAR));
    home.write("connectors/plugin-mapping.properties", MAPPING);
  }

  private void addPlugin(String name, Path jar) throws IOException {
    home.link(name, jar);
    plugins.add(root().resolve(name));
  }

  private static List<Path> find(Path folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
      files.forEach(found::add);
    }
    return found;
  }

  Path root() {
    return home.root();
  }

  Path starter() {
    return starter;
  }

  /** The connectors and the MySQL driver. */
  List<Path> plugins() {
    return plugins;
  }

  Path write(String name, String text) throws IOException {
    return home.write(name, text);
  }

  /** Writes the variables' values into the job: 2.3.4 fills in none between quotes. */
  Path write(SeaTunnelJob job) throws IOException {
    return write(
        "job.conf",
        VARIABLE
            .matcher(job.text())
            .replaceAll(found ->
                Matcher.quoteReplacement(
                    job.variables().getOrDefault(found.group(1), found.group()))));
  }

  /** A JVM with the engine's own jars. */
  ProcessBuilder java(Jdk jdk, String mainClass) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            jdk.java().toString(),
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1", // these runs are mostly start-up
            "-Dfile.encoding=UTF-8",
            "-Duser.timezone=GMT+8",
            "-Djava.io.tmpdir=" + root(),
            "-cp",
            Files.readString(fetched.resolve("classpath.txt")),
            mainClass);
    command.environment().put("SEATUNNEL_HOME", root().toString());
    return command.directory(root().toFile());
  }

  @Override
  public void close() throws IOException {
    home.close();
  }
}
