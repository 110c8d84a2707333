package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.Checkout;
import io.doriswriter.harness.process.Child;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code mvn package} leaves. */
class DistributionIT {
  private static final String DATAX_PLUGIN = "datax/plugin/writer/doriswriter/";
  private static final String DATAX_JAR = DATAX_PLUGIN + "datax-doriswriter.jar";
  private static final String SEATUNNEL_JAR = "seatunnel/connectors/doris-writer-seatunnel.jar";
  private static final Pattern SHADED = Pattern.compile("^io/doriswriter/shaded/(\\w+)/");
  private static final int JAVA_8 = 52;
  private static final Duration DEADLINE = Duration.ofMinutes(1);

  private final Path home = Checkout.distribution();

  @Test
  void holdsThePluginsAndNothingElseWhereTheHostsLook() throws IOException {
    assertThat(files(home))
        .contains(
            "CHANGELOG.md",
            "bin/doris-writer",
            "docs/testing.md",
            "job-templates/mysql2doris.conf",
            "job-templates/mysql2doris.json")
        .filteredOn(file -> file.startsWith("datax/") || file.startsWith("seatunnel/"))
        .containsExactlyInAnyOrder(
            DATAX_JAR,
            DATAX_PLUGIN + "plugin.json",
            DATAX_PLUGIN + "plugin_job_template.json",
            DATAX_PLUGIN + "libs/mysql-connector-j-9.4.0.jar",
            DATAX_PLUGIN + "libs/postgresql-42.7.15.jar",
            SEATUNNEL_JAR);
  }

  @Test
  void theArchiveUnpacksToTheSameFilesAndRunsThroughALink(@TempDir Path temp) throws Exception {
    Path folder = Files.createDirectory(temp.resolve("with space"));
    ProcessBuilder tar =
        new ProcessBuilder(Needs.program("tar").toString(), "-xzf", home + ".tar.gz");
    Child.run("tar", tar.directory(folder.toFile()), DEADLINE).orThrow();
    Path unpacked = folder.resolve("doris-writer");
    Path link = Files.createSymbolicLink(temp.resolve("dw"), unpacked.resolve("bin/doris-writer"));

    assertThat(files(unpacked)).isEqualTo(files(home));
    assertThat(
            Child.run("doris-writer", new ProcessBuilder(link.toString(), "--version"), DEADLINE)
                .orThrow()
                .output())
        .containsPattern("doris-writer \\d+\\.\\d+");
  }

  @Test
  void theNoticeNamesEveryBundledLibraryAndItsLicenceIsThere() throws IOException {
    String notice = Files.readString(home.resolve("NOTICE"));
    Set<String> bundled = new TreeSet<>();
    for (String file : files(home)) {
      if (file.matches("(lib|.*/libs)/(?!doris-).*")) {
        bundled.add(file.replaceAll(".*/|-[\\d.]+jar$", ""));
      }
    }
    for (String jar : List.of(DATAX_JAR, SEATUNNEL_JAR)) {
      try (ZipFile zip = new ZipFile(home.resolve(jar).toFile())) {
        zip.stream()
            .flatMap(entry -> SHADED.matcher(entry.getName()).results())
            .forEach(found -> bundled.add("io.doriswriter.shaded." + found.group(1)));
      }
    }

    assertThat(bundled).contains("h2", "mysql-connector-j", "io.doriswriter.shaded.hc");
    assertThat(notice.split("[\\s,()]+")).containsAll(bundled);
    assertThat(Pattern.compile("licenses/[\\w./-]*\\w").matcher(notice).results())
        .isNotEmpty()
        .allSatisfy(path -> assertThat(home.resolve(path.group())).exists());
    assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    assertThat(files(home))
        .contains(
            "licenses/httpclient5/META-INF/NOTICE",
            "licenses/jackson-core/META-INF/NOTICE",
            "licenses/mysql-connector-j/mysql-connector-j-9.4.0-sources.jar");
  }

  /** Anything outside our package could clash with the host's own copy, or be a host's code. */
  @ParameterizedTest
  @ValueSource(strings = {DATAX_JAR, SEATUNNEL_JAR})
  void aPluginHoldsOnlyOurOwnAndRelocatedClasses(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(home.resolve(jar).toFile())) {
      List<String> names =
          classes(zip).stream()
              .map(ZipEntry::getName)
              // Our declaration of a SeaTunnel 3 interface, without which 2.3.x could not load the
              // factory.
              .filter(name ->
                  !name.equals(
                      "org/apache/seatunnel/api/table/factory/SupportSinkDryRunValidation.class"))
              .toList();

      assertThat(names).anyMatch(name -> name.contains("/hc/client5/"));
      assertThat(names).filteredOn(name -> !name.startsWith("io/doriswriter/")).isEmpty();
      assertThat(names)
          .filteredOn(name -> name.matches(".*/(slf4j|mysql|alibaba/datax|apache/seatunnel)/.*"))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {DATAX_JAR, SEATUNNEL_JAR})
  void aPluginIsJava8Bytecode(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(home.resolve(jar).toFile())) {
      assertThat(classes(zip)).isNotEmpty();
      for (ZipEntry entry : classes(zip)) {
        try (DataInputStream in = new DataInputStream(zip.getInputStream(entry))) {
          in.skipNBytes(6); // the magic number and the minor version
          assertThat(in.readUnsignedShort()).as(entry.getName()).isLessThanOrEqualTo(JAVA_8);
        }
      }
    }
  }

  private static List<? extends ZipEntry> classes(ZipFile zip) {
    return zip.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
  }

  private static List<String> files(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> root.relativize(path).toString())
          .sorted()
          .toList();
    }
  }
}
