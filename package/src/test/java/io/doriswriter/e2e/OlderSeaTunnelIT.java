package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.FEW_HARD_VALUES;
import static io.doriswriter.e2e.Source.TINYINT1;

import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Smoke test of the same jar on SeaTunnel 2.3.8, under Java 8. SchemaChangeIT runs 2.3.13. */
class OlderSeaTunnelIT extends EndToEnd {
  static Stream<Arguments> getJobs() {
    return Stream.of(
        Arguments.of("mysql2doris.conf", FEW_HARD_VALUES),
        Arguments.of("mysql2doris-parallel.conf", TINYINT1));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("getJobs")
  void runsTheTemplateOn238(String template, Source source) throws Exception {
    doris.create(source.table());

    new SeaTunnel(Plugin.OURS, Needs.java8())
        .withVersion(SeaTunnel.Version.V2_3_8)
        .run(SeaTunnelJob.copying(template, source.name(), source.database(), doris))
        .orThrow();

    assertCopied(source);
  }
}
