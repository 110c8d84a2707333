package io.doriswriter.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where {@code mvn package} leaves what the harness runs. */
public final class Checkout {
  // These classes come from harness/target/classes, or from a jar beside that folder.
  private static final Path HARNESS_TARGET =
      getCodeLocation(Checkout.class).resolve("..").normalize();

  private Checkout() {}

  /** Returns the jar or the directory that {@code type} was loaded from. */
  public static Path getCodeLocation(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** The unpacked distribution: exactly what a user gets. */
  public static Path distribution() {
    return built(HARNESS_TARGET.resolve("../../package/target/doris-writer").normalize());
  }

  /** The text of one of the distribution's job templates. */
  public static String template(String name) throws IOException {
    return Files.readString(distribution().resolve("job-templates").resolve(name));
  }

  /** The jars of one SeaTunnel version, in the directories of a SeaTunnel home. */
  public static Path getSeaTunnelJars(String version) {
    return built(HARNESS_TARGET.resolve("seatunnel").resolve(version));
  }

  /** The directory of the JDBC drivers that every SeaTunnel home gets. */
  public static Path getJdbcDrivers() {
    return built(HARNESS_TARGET.resolve("seatunnel/drivers"));
  }

  /** The class path of a Kafka broker. The names carry no version. */
  public static Path kafkaJars() {
    return built(HARNESS_TARGET.resolve("kafka"));
  }

  /** Where the output of child processes is kept, so that it outlives a failed run. */
  public static Path logs() {
    return HARNESS_TARGET.resolve("logs");
  }

  private static Path built(Path path) {
    if (!Files.exists(path)) {
      throw new IllegalStateException(
          path + " is missing. Run `mvn package` first, or `mvn verify` for a test.");
    }
    return path;
  }
}
