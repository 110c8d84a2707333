package io.doriswriter.cli.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.cli.BadInputException;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The installer on one small folder that is laid out as both hosts' home. */
class InstallTest {
  private static final String FACTORIES =
      "META-INF/services/org.apache.seatunnel.api.table.factory.Factory";
  private static final String SOURCE =
      "org.apache.seatunnel.connectors.doris.source.DorisSourceFactory\n";
  private static final String STOCK =
      "org.apache.seatunnel.connectors.doris.sink.DorisSinkFactory\n" + SOURCE;
  private static final String OURS = "io.doriswriter.seatunnel.DorisSinkFactory\n";
  private static final String PLUGIN = "plugin/writer/doriswriter/";
  private static final String MAPPING = "connectors/plugin-mapping.properties";
  private static final String STOCK_JAR = "connectors/connector-doris-2.3.8.jar";
  private static final String OUR_JAR = "connectors/doris-writer-seatunnel.jar";
  private static final String DRIVER = "lib/mysql-connector-j-for-doris-writer.jar";
  private static final String ENTRY = "seatunnel.sink.Doris = doris-writer-seatunnel";

  @TempDir Path temp;
  private Path distribution;
  private Path root;

  @BeforeEach
  void layOut() throws IOException {
    distribution = temp.resolve("distribution");
    root = distribution.resolve("datax");
    plugin(PLUGIN, "doriswriter", "io.doriswriter.datax.DorisWriter");
    write(PLUGIN + "ours.jar", "version 1");
    jar(PLUGIN + "libs/mysql-connector-j-8.jar", "com/mysql/jdbc/Driver.class", "");
    root = distribution.resolve("seatunnel");
    jar(OUR_JAR, FACTORIES, OURS);
    newHome("a home");
  }

  private void newHome(String name) throws IOException {
    root = temp.resolve(name);
    plugin("plugin/reader/mysqlreader/", "mysqlreader", "Reader");
    plugin(PLUGIN, "doriswriter", "Stock");
    write(PLUGIN + "libs/stock.jar", "stock");
    write(
        MAPPING, "seatunnel.source.Doris = connector-doris\nseatunnel.sink.Doris=connector-doris");
    jar(STOCK_JAR, FACTORIES, STOCK);
  }

  @Test
  void installsOnceAndUndoesToTheSameBytes() throws IOException {
    Map<String, String> before = files();

    install();
    Map<String, String> installed = files();

    assertThat(installed)
        .containsKeys(PLUGIN + "ours.jar", OUR_JAR, DRIVER)
        .doesNotContainKey(PLUGIN + "libs/stock.jar")
        .containsEntry(Home.BACKUP + "/" + PLUGIN + "libs/stock.jar", "stock")
        .containsEntry(Home.BACKUP + "/" + STOCK_JAR, before.get(STOCK_JAR));
    assertThat(factories(STOCK_JAR)).isEqualTo(SOURCE);
    assertThat(install().changed()).isFalse();
    assertThat(files()).isEqualTo(installed);
    undo();
    assertThat(files()).isEqualTo(before);
    assertThat(root.resolve(Home.BACKUP)).doesNotExist();
    assertThat(undo().changed()).isFalse();
  }

  @Test
  void anUpgradeLeavesNoOldFileAndStillUndoesToTheStockPlugins() throws IOException {
    Map<String, String> before = files();
    install();
    Path old = distribution.resolve("datax/" + PLUGIN + "ours.jar");
    Files.move(old, old.resolveSibling("newer.jar"));
    jar("../distribution/seatunnel/" + OUR_JAR, FACTORIES, OURS + "# newer");

    install();

    assertThat(files()).containsKey(PLUGIN + "newer.jar").doesNotContainKey(PLUGIN + "ours.jar");
    assertThat(factories(OUR_JAR)).endsWith("newer");
    undo();
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"install install", "install undo", "undo install", "undo undo"})
  void aRunThatIsCutShortAtAnyStepIsMendedByTheNext(String runs) throws IOException {
    int cuts = 0;
    for (; ; cuts++) {
      newHome("home " + cuts);
      Map<String, String> before = files();
      if (runs.startsWith("undo")) {
        install();
      }
      try {
        run(cutAt(cuts), runs.startsWith("undo"));
        break;
      } catch (IllegalStateException cut) {
        // DataX fails every job if anything here is not a whole plugin.
        assertThat(Trees.children(root.resolve("plugin/writer")))
            .allSatisfy(plugin -> assertThat(plugin.resolve("plugin.json")).exists());
        assertThat(factories(read(MAPPING).contains(ENTRY) ? OUR_JAR : STOCK_JAR))
            .contains("DorisSinkFactory");
      }
      if (runs.endsWith("install")) {
        install();
        assertThat(files()).containsKeys(PLUGIN + "ours.jar", OUR_JAR, DRIVER);
        assertThat(read(MAPPING)).contains(ENTRY);
        assertThat(factories(STOCK_JAR)).isEqualTo(SOURCE);
      }
      undo();
      assertThat(files()).as("cut at step %d", cuts).isEqualTo(before);
    }
    assertThat(cuts).isGreaterThan(10);
  }

  /** Stops before a rename on an even step, and after it on an odd one. */
  private Home cutAt(int step) throws IOException {
    return new Home(root, line -> {}) {
      private int left = step;

      @Override
      void rename(Path from, Path to) throws IOException {
        step();
        super.rename(from, to);
        step();
      }

      private void step() {
        if (left-- == 0) {
          throw new IllegalStateException("cut short");
        }
      }
    };
  }

  @Test
  void worksWhereFoldersCannotBeRenamed() throws IOException {
    Map<String, String> before = files();
    Home mounted =
        new Home(root, line -> {}) {
          @Override
          void rename(Path from, Path to) throws IOException {
            if (Files.isDirectory(from)) {
              throw new AtomicMoveNotSupportedException(from.toString(), to.toString(), "EXDEV");
            }
            super.rename(from, to);
          }
        };

    run(mounted, false);
    assertThat(files()).containsKey(PLUGIN + "ours.jar");
    run(mounted, true);
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void findsCopiesOfEitherPluginWhateverTheirNames() throws IOException {
    plugin("plugin/writer/doris.bak/", "doriswriter", "Stock");
    jar("lib/renamed.jar", FACTORIES, STOCK.replace("\n", " # why\r\n"));
    jar("plugins/doris/lib/stock.jar", FACTORIES, STOCK);
    jar("connectors/doris-writer-seatunnel-old.jar", FACTORIES, OURS);
    write("connectors/half-downloaded.jar", "<html>");
    Map<String, String> before = files();

    install();

    assertThat(files())
        .doesNotContainKeys(
            "plugin/writer/doris.bak/plugin.json", "connectors/doris-writer-seatunnel-old.jar");
    assertThat(factories("lib/renamed.jar")).contains("Source").doesNotContain("Sink");
    assertThat(factories("plugins/doris/lib/stock.jar")).isEqualTo(SOURCE);
    undo();
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void changesLinksAndNeverWhatTheyLeadTo() throws IOException {
    Path home = root;
    for (String name : List.of("plugin/writer/doriswriter", STOCK_JAR, MAPPING)) {
      Path link = root.resolve(name);
      Path target = Files.createDirectories(temp.resolve("shared")).resolve(link.getFileName());
      Files.createSymbolicLink(link, link.getParent().relativize(Files.move(link, target)));
    }
    root = temp;
    Map<String, String> before = files();

    root = home;
    install();
    assertThat(factories(STOCK_JAR)).isEqualTo(SOURCE);
    assertThat(factories("../shared/connector-doris-2.3.8.jar")).isEqualTo(STOCK);
    undo();

    root = temp;
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aDistributionWithoutTheDriverInstallsWithANote() throws IOException {
    Files.delete(distribution.resolve("datax/" + PLUGIN + "libs/mysql-connector-j-8.jar"));
    Map<String, String> before = files();
    List<String> lines = new ArrayList<>();

    run(new Home(root, lines::add), false);

    assertThat(files()).containsKey(OUR_JAR).doesNotContainKey(DRIVER);
    assertThat(lines).anyMatch(line -> line.startsWith("note: this distribution has no MySQL"));
    undo();
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void addsADriverIfOnlyOneConnectorSeesTheExistingOne() throws IOException {
    jar("plugins/connector-jdbc/lib/mysql.jar", "com/mysql/jdbc/Driver.class", "");

    install();

    assertThat(files()).containsKey(DRIVER);
  }

  @Test
  void addsADriverOnlyWhileTheHomeHasNone() throws IOException {
    install();
    jar("lib/their-driver.jar", "com/mysql/jdbc/Driver.class", "");

    install();
    assertThat(files()).doesNotContainKey(DRIVER);
    undo();
    assertThat(files()).containsKey("lib/their-driver.jar");
  }

  @Test
  void anUndoKeepsWhatTheUserHasChangedSince() throws IOException {
    install();
    write(MAPPING, read(MAPPING) + "\nseatunnel.sink.Mine = mine");
    Files.delete(root.resolve(STOCK_JAR));
    jar("connectors/connector-doris-2.3.9.jar", FACTORIES, STOCK);
    plugin(PLUGIN, "doriswriter", "NewerStock");
    install();

    undo();

    assertThat(read(MAPPING)).endsWith("sink.Doris = connector-doris\nseatunnel.sink.Mine = mine");
    assertThat(files())
        .doesNotContainKey(STOCK_JAR)
        .containsEntry(Home.BACKUP + "/earlier/1/" + PLUGIN + "libs/stock.jar", "stock");
    assertThat(factories("connectors/connector-doris-2.3.9.jar")).isEqualTo(STOCK);
    assertThat(read(PLUGIN + "plugin.json")).contains("NewerStock");
  }

  /** {@code <...>} marks each entry that must be replaced. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\u00ef\u00bb\u00bf# BOM\r\n<seatunnel.sink.Doris = connector-doris>\r\na = b\r\n",
        "# GBK \u00c5\u00e4\u00d6\u00c3\u0085\n<  seatunnel.sink.doris:connector-doris  >",
        "a = b\r<\tseatunnel.sink.DORIS connector-doris>\r",
        "<seatunnel.sink.Doris = \\\r\n  connector-doris>\r\nseatunnel.sink.DorisX = x",
        "#seatunnel.sink.Doris = old \\\n<seatunnel.sink.Doris=a>\n<seatunnel.sink.doris=b>\n",
        "a = \\\n seatunnel.sink.Doris = x\n<seatunnel.sink.Doris = doris-writer-seatunnel >\n"
      })
  void changesOnlyTheSinksEntry(String marked) throws IOException {
    write(MAPPING, marked.replaceAll("[<>]", ""));
    Files.setPosixFilePermissions(
        root.resolve(MAPPING), PosixFilePermissions.fromString("rw-r-----"));
    Map<String, String> before = files();

    install();

    assertThat(read(MAPPING)).isEqualTo(marked.replaceAll("<[^>]*>", ENTRY));
    assertThat(Files.getPosixFilePermissions(root.resolve(MAPPING))).hasSize(3);
    assertThat(install().changed()).isFalse();
    undo();
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a = b", "a = b\\", "# seatunnel.sink.Doris = connector-doris\r\n"})
  void addsTheEntryWhereThereIsNone(String text) throws IOException {
    write(MAPPING, text);

    install();

    assertThat(read(MAPPING)).startsWith(text);
    assertThat(PluginMapping.read(root.resolve(MAPPING)).sinks())
        .containsExactly("doris-writer-seatunnel");
    undo();
    assertThat(read(MAPPING)).isEqualTo(text);
  }

  @Test
  void refusesWhatItCannotChangeSafely() throws IOException {
    Files.writeString(root.resolve(MAPPING), "a = b", UTF_16);
    Map<String, String> before = files();
    assertThatThrownBy(this::install)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("UTF-16");
    assertThat(files()).isEqualTo(before);

    plugin(PLUGIN, "theirwriter", "Theirs");
    assertThatThrownBy(this::install).hasMessageContaining("holds the plugin theirwriter");
  }

  private Home install() throws IOException {
    return run(new Home(root, line -> {}), false);
  }

  private Home undo() throws IOException {
    return run(new Home(root, line -> {}), true);
  }

  private Home run(Home home, boolean undo) throws IOException {
    Distribution from = new Distribution(distribution);
    for (Host host : List.of(new DataXHost(home, from), new SeaTunnelHost(home, from))) {
      assertThat(undo ? host.undo() : host.install()).contains(home.toString());
    }
    return home;
  }

  private Map<String, String> files() throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path path : Trees.walk(root)) {
      String name = root.relativize(path).toString();
      if (Files.isSymbolicLink(path)) {
        files.put(name, "-> " + Files.readSymbolicLink(path));
      } else if (Files.isRegularFile(path)) {
        files.put(name, read(name));
      }
    }
    return files;
  }

  private String factories(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(root.resolve(jar).toFile())) {
      return new String(zip.getInputStream(zip.getEntry(FACTORIES)).readAllBytes(), ISO_8859_1);
    }
  }

  private void plugin(String folder, String name, String className) throws IOException {
    write(folder + "plugin.json", "{\"name\": \"" + name + "\", \"class\": \"" + className + "\"}");
  }

  private void jar(String name, String entry, String text) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(write(name, "")))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write(text.getBytes(ISO_8859_1));
    }
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), text, ISO_8859_1);
  }

  private String read(String name) throws IOException {
    return Files.readString(root.resolve(name), ISO_8859_1);
  }
}
