package io.doriswriter.harness.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed programs. */
public final class Programs {
  private Programs() {}

  public static Optional<Path> find(String name) {
    // Debian keeps servers in /usr/sbin, which is on root's PATH only.
    return Stream.concat(
            Arrays.stream(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /**
   * The installation that an environment variable such as {@code DATAX_HOME} names.
   *
   * @throws IllegalArgumentException if it is set, but that folder lacks {@code program}
   */
  public static Optional<Path> home(String variable, String program) {
    Optional<Path> home =
        Optional.ofNullable(System.getenv(variable))
            .filter(value -> !value.isBlank())
            .map(value -> Path.of(value).toAbsolutePath());
    if (home.isPresent() && !Files.isRegularFile(home.get().resolve(program))) {
      throw new IllegalArgumentException(
          "%s is %s, which holds no %s.".formatted(variable, home.get(), program));
    }
    return home;
  }
}
