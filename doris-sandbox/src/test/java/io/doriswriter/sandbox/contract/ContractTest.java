package io.doriswriter.sandbox.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectMapper;

/**
 * Compares a cluster's responses with those recorded from real Doris, by version. It runs on the
 * sandbox; or, with {@code -Dcontract.version}, on the cluster at {@code DORIS_HTTP} and {@code
 * DORIS_JDBC}, where {@code -Dcontract.record} rewrites that version's results.
 */
@Timeout(900)
class ContractTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, DorisVersion> RECORDED_VERSIONS =
      new TreeMap<>(Map.of("2.1", DorisVersion.V2_1, "4.1", DorisVersion.V4));

  /** What the sandbox gives where docs/sandbox.md says that it differs from Doris. */
  private static final Map<String, String> SANDBOX_DIFFERENCES =
      Map.of(
          "cast DOUBLE <-0>",
          "<0>",
          "load_to_single_tablet on hash buckets",
          "Success total=1 loaded=1 filtered=0 unselected=0 [1|a]");

  @TestFactory
  List<DynamicNode> respondsAsRealDorisDid() throws Exception {
    String realVersion = System.getProperty("contract.version");
    if (realVersion != null) {
      return List.of(compare(realVersion, observeRealCluster(realVersion), Map.of()));
    }
    List<DynamicNode> tests = new ArrayList<>();
    for (Map.Entry<String, DorisVersion> version : RECORDED_VERSIONS.entrySet()) {
      try (Sandbox doris = Sandbox.builder().version(version.getValue()).start()) {
        tests.add(
            compare(
                version.getKey(),
                observe(doris.httpAddress(), doris.jdbcUrl(), "root", ""),
                SANDBOX_DIFFERENCES));
      }
    }
    return List.copyOf(tests);
  }

  private static Map<String, String> observeRealCluster(String version) throws Exception {
    Map<String, String> environment = System.getenv();
    assertThat(environment.keySet()).contains("DORIS_HTTP", "DORIS_JDBC");
    Map<String, String> results =
        observe(
            environment.get("DORIS_HTTP"),
            environment.get("DORIS_JDBC"),
            environment.getOrDefault("DORIS_USER", "root"),
            environment.getOrDefault("DORIS_PASSWORD", ""));
    if (System.getProperty("contract.record") != null) {
      JSON.writerWithDefaultPrettyPrinter().writeValue(getResultsFile(version), results);
    }
    return results;
  }

  private static Map<String, String> observe(
      String frontend, String jdbcUrl, String user, String password) throws Exception {
    Observations observations = new Observations();
    try (ContractClient doris = new ContractClient(frontend, jdbcUrl, user, password)) {
      new CastCases(doris, observations).run();
      new FramingCases(doris, observations).run();
      new TableCases(doris, observations).run();
      new TransactionCases(doris, observations).run();
    }
    return observations.getResults();
  }

  private static DynamicNode compare(
      String version, Map<String, String> actual, Map<String, String> differences) {
    Map<String, String> expected =
        JSON.readValue(getResultsFile(version), new TypeReference<>() {});
    expected.putAll(differences);
    TreeSet<String> names = new TreeSet<>(expected.keySet());
    names.addAll(actual.keySet());
    return dynamicContainer(
        "Doris " + version,
        names.stream()
            .map(name ->
                dynamicTest(
                    name,
                    () ->
                        assertThat(actual.get(name))
                            .as("Doris %s, %s", version, name)
                            .isEqualTo(expected.get(name)))));
  }

  private static Path getResultsFile(String version) {
    return Path.of("src/test/resources/contract/doris-" + version + ".json");
  }
}
