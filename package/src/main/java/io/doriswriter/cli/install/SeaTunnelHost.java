package io.doriswriter.cli.install;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * SeaTunnel finds a sink's jar through its mapping, but a job also sees the jar of its source and
 * all in {@code lib/}. If two of those offer a sink named Doris, the job fails.
 */
final class SeaTunnelHost implements Host {
  static final String JAR_NAME = "doris-writer-seatunnel";

  private static final String STOCK_JAR_NAME = "connector-doris";
  private static final String MAPPING = "connectors/plugin-mapping.properties";
  private static final String[] JAR_FOLDERS = {"connectors", "lib", "plugins"};

  /** Marks the driver as the installer's, so that an undo never removes the user's own. */
  private static final String DRIVER = "lib/mysql-connector-j-for-doris-writer.jar";

  private final Home home;
  private final Distribution distribution;
  private final Path ourJar;
  private final Path mappingFile;
  private final PluginMapping mapping;

  SeaTunnelHost(Home home, Distribution distribution) throws IOException {
    home.require(MAPPING, "SeaTunnel");
    this.home = home;
    this.distribution = distribution;
    ourJar = home.resolve("connectors/" + JAR_NAME + ".jar");
    mappingFile = home.resolve(MAPPING);
    mapping = PluginMapping.read(mappingFile);
  }

  /** In this order, a job finds a whole sink after each step. */
  @Override
  public String install() throws IOException {
    Path source = distribution.seaTunnelJar().toRealPath();
    provideDriver();
    home.put(source, ourJar);
    if (!new HashSet<>(mapping.sinks()).equals(Collections.singleton(JAR_NAME))) {
      home.keep(mappingFile);
      mapSink(JAR_NAME);
    }
    for (Path jar : jars(JAR_FOLDERS)) {
      if (Jar.hasStockSink(jar)) {
        home.keep(jar);
        home.edit(jar, Jar::unlistStockSink, "turned off the stock sink in");
      } else if (Jar.hasOurSink(jar) && !jar.equals(ourJar)) {
        home.setAside(jar);
      }
    }
    home.tidy(JAR_FOLDERS);
    return closing(" now has this version.", " already has this version.");
  }

  @Override
  public String undo() throws IOException {
    home.tidy(JAR_FOLDERS);
    for (String folder : JAR_FOLDERS) {
      for (Path backup : Trees.walk(home.backupOf(home.resolve(folder)))) {
        if (isJar(backup)) {
          restoreJar(backup);
        }
      }
    }
    restoreMapping();
    home.remove(ourJar);
    home.remove(home.resolve(DRIVER));
    home.tidy(JAR_FOLDERS);
    home.reportLeftovers();
    return closing(" is as before.", " has nothing to undo.");
  }

  /** Two drivers on one class path would leave to chance which one a job gets. */
  private void provideDriver() throws IOException {
    Path driver = home.resolve(DRIVER);
    for (Path jar : jars("lib", "plugins")) {
      if (!jar.equals(driver) && isSeenByEveryJob(jar) && Jar.hasMySqlDriver(jar)) {
        home.remove(driver);
        return;
      }
    }
    Optional<Path> ours = distribution.mySqlDriver();
    if (ours.isPresent()) {
      home.put(ours.get(), driver);
    } else if (!Files.exists(driver)) {
      home.note(
          "this distribution has no MySQL driver. For Doris's query port, put one in "
              + home.resolve("lib")
              + ".");
    }
  }

  /**
   * That is {@code lib/x.jar} and {@code plugins/any/lib/x.jar}. From SeaTunnel 2.3.12 on, {@code
   * plugins/connector-name/} is visible to that connector only.
   */
  private boolean isSeenByEveryJob(Path jar) {
    Path plugins = home.resolve("plugins");
    return jar.endsWith("lib/" + jar.getFileName())
        && !(jar.startsWith(plugins)
            && plugins.relativize(jar).toString().startsWith("connector-"));
  }

  /** A stock jar that has since been deleted or replaced, as by an upgrade, does not come back. */
  private void restoreJar(Path backup) throws IOException {
    Path jar = home.originOf(backup);
    if (Trees.same(backup, jar)) {
      home.forget(jar);
    } else if (Files.exists(jar)
        ? !Jar.hasStockSink(jar)
        : Files.exists(backup) && Jar.hasOurSink(backup)) {
      home.restore(jar);
    }
  }

  /** Lines that the user has changed since are kept. */
  private void restoreMapping() throws IOException {
    Path backup = home.backupOf(mappingFile);
    if (mapping.sinks().contains(JAR_NAME)) {
      // A relative link leads to its file only from where it was.
      Path readable =
          Files.isSymbolicLink(backup)
              ? mappingFile.resolveSibling(Files.readSymbolicLink(backup))
              : backup;
      List<String> before = new ArrayList<>();
      if (Files.exists(readable)) {
        PluginMapping original = PluginMapping.read(readable);
        if (original.withSink(JAR_NAME).sameAs(mapping) && !original.sinks().contains(JAR_NAME)) {
          home.restore(mappingFile);
          return;
        }
        before.addAll(original.sinks());
        before.remove(JAR_NAME);
      }
      mapSink(before.isEmpty() ? STOCK_JAR_NAME : before.get(0));
    }
    home.forget(mappingFile);
  }

  private void mapSink(String jarName) throws IOException {
    home.edit(
        mappingFile,
        mapping.withSink(jarName)::write,
        "mapped the Doris sink to " + jarName + " in");
  }

  private List<Path> jars(String... folders) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String folder : folders) {
      if (Files.isDirectory(home.resolve(folder))) {
        try (Stream<Path> paths = Files.walk(home.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
          paths
              .filter(path -> isJar(path) && Files.isRegularFile(path))
              .sorted()
              .forEach(jars::add);
        }
      }
    }
    return jars;
  }

  private static boolean isJar(Path path) {
    return path.toString().endsWith(".jar");
  }

  private String closing(String ifChanged, String ifNot) {
    return "SeaTunnel in "
        + home
        + (home.changed() ? ifChanged + " Do the same on each node, and restart it." : ifNot);
  }
}
