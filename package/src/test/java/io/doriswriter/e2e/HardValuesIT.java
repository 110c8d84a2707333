package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.HARD_VALUES;

import io.doriswriter.harness.host.DataX;
import io.doriswriter.harness.host.DataXJob;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.process.Jdk;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A value arrives exactly: from MariaDB, through each real host, with nothing tuned. */
class HardValuesIT extends EndToEnd {

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void surviveSeaTunnel(String format) throws Exception {
    new SeaTunnel(Plugin.OURS)
        .withFullJit()
        .run(seaTunnelJob(HARD_VALUES).sink("doris.config { format = " + format + " }"))
        .orThrow();

    assertCopied(HARD_VALUES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void surviveDataX(String format) throws Exception {
    copyThroughDataX(Jdk.current(), format);

    assertCopied(HARD_VALUES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void surviveDataXOnJava8(String format) throws Exception {
    Needs.dataX();
    copyThroughDataX(Needs.java8(), format);

    assertCopied(HARD_VALUES);
  }

  private void copyThroughDataX(Jdk jdk, String format) throws Exception {
    // mysqlreader keeps only the milliseconds of a DATETIME, so microseconds must be read as text.
    List<String> columns =
        HARD_VALUES.table().columnNames().stream()
            .map(name -> name.equals("at_micros") ? "CAST(at_micros AS CHAR)" : name)
            .toList();
    DataXJob job =
        dataXJob(HARD_VALUES)
            .reader("column", columns)
            .writer("loadProps", Map.of("format", format));
    new DataX(Plugin.OURS, jdk).run(job).orThrow();
  }
}
