package io.doriswriter.harness.process;

import java.nio.file.Path;
import java.util.Optional;

/** A Java installation to run a host on. */
public record Jdk(Path home) {
  public static Jdk current() {
    return new Jdk(Path.of(System.getProperty("java.home")));
  }

  public static Optional<Jdk> java8() {
    return Programs.home("JAVA8_HOME", "bin/java").map(Jdk::new);
  }

  /** For SeaTunnel 3.1 with Hadoop: the engine needs Java 11, and its Hadoop fails on Java 25. */
  public static Optional<Jdk> java17() {
    return Programs.home("JAVA17_HOME", "bin/java").map(Jdk::new);
  }

  public Path java() {
    return home.resolve("bin/java");
  }
}
