package io.doriswriter.e2e;

import static io.doriswriter.e2e.Source.FEW_HARD_VALUES;
import static io.doriswriter.e2e.Source.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.harness.database.Database;
import io.doriswriter.harness.host.Plugin;
import io.doriswriter.harness.host.SeaTunnel;
import io.doriswriter.harness.host.SeaTunnelJob;
import org.junit.jupiter.api.Test;

/** Tables that the SeaTunnel sink prepares, on the real engine. */
class SaveModeIT extends EndToEnd {
  private static final SeaTunnel ZETA = new SeaTunnel(Plugin.OURS);

  private String queryPort() {
    return "query-port = " + doris.database().port() + "\n";
  }

  private String ddl(Source source) throws Exception {
    return doris.database().query("SHOW CREATE TABLE " + source.name()).get(0).get(1);
  }

  @Test
  void aTableCreatedFromAQueryHoldsEveryValue() throws Exception {
    Source source = FEW_HARD_VALUES;
    ZETA.run(SeaTunnelJob.copying(source.name(), source.database(), doris).sink(queryPort()))
        .orThrow();

    assertCopied(source);
  }

  @Test
  void aTemplateReplacesTheTable() throws Exception {
    doris.create(ORDERS.name(), "old INT", "old");
    Database mysql = ORDERS.database();
    String source =
        """
        Jdbc {
          url = "%s", driver = com.mysql.cj.jdbc.Driver, user = "%s", password = "%s"
          table_path = "%s.%s"
        }\
        """
            .formatted(
                mysql.jdbcUrl(), mysql.user(), mysql.password(), mysql.name(), ORDERS.name());
    String options =
        """
        schema_save_mode = RECREATE_SCHEMA
        save_mode_create_template = \"""
          CREATE TABLE `${database}`.`${table_name}` (${rowtype_primary_key}, ${rowtype_fields})
          UNIQUE KEY (${rowtype_primary_key}) DISTRIBUTED BY HASH (${rowtype_primary_key}) BUCKETS 7
          PROPERTIES ("replication_num" = "1")
        \"""
        """;
    ZETA.run(SeaTunnelJob.loading(ORDERS.name(), source, doris).sink(queryPort() + options))
        .orThrow();

    assertThat(ddl(ORDERS)).contains("UNIQUE KEY", "BUCKETS 7").doesNotContain("`old`");
    assertCopied(ORDERS);
  }
}
