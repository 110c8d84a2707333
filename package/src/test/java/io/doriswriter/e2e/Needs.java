package io.doriswriter.e2e;

import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.database.MariaDb;
import io.doriswriter.harness.database.Postgres;
import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.process.Jdk;
import io.doriswriter.harness.process.Programs;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.opentest4j.TestAbortedException;

/** Skips a test when the machine lacks something. With CI=true, only DataX may be missing. */
final class Needs {
  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

  private Needs() {}

  /** Call this first, so that a test that cannot run anyway does not fail for another lack. */
  static void dataX() {
    if (DataX.installation().isEmpty()) {
      throw skip("DATAX_HOME is not set");
    }
  }

  static void mariaDb() {
    if (!MariaDb.isInstalled()) {
      throw skipOutsideCi("MariaDB is not installed");
    }
  }

  static void postgres() {
    if (!Postgres.isInstalled()) {
      throw skipOutsideCi("PostgreSQL is not installed");
    }
  }

  static void dataXReader(String name) {
    dataX();
    if (!Files.exists(DataX.installation().orElseThrow().resolve("plugin/reader/" + name))) {
      throw skip("DATAX_HOME has no " + name);
    }
  }

  static Jdk java8() {
    return Jdk.java8().orElseThrow(() -> skipOutsideCi("JAVA8_HOME is not set"));
  }

  static Jdk java17() {
    return Jdk.java17().orElseThrow(() -> skipOutsideCi("JAVA17_HOME is not set"));
  }

  static Path program(String name) {
    return Programs.find(name).orElseThrow(() -> skipOutsideCi(name + " is not installed"));
  }

  static Sandbox sandbox(Doris doris) {
    return doris.sandbox().orElseThrow(() -> skip("faults cannot be scripted on a real cluster"));
  }

  private static TestAbortedException skipOutsideCi(String reason) {
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      throw new AssertionError(reason + ", and with CI=true this test may not be skipped");
    }
    return skip(reason);
  }

  private static TestAbortedException skip(String reason) {
    // Maven prints only how many tests were skipped.
    if (REPORTED.add(reason)) {
      System.err.println("SKIPPING some end-to-end tests: " + reason);
    }
    return new TestAbortedException(reason);
  }
}
