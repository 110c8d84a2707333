package io.doriswriter.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.JdbcSql;
import io.doriswriter.internal.sql.SqlFailure;
import io.doriswriter.sandbox.Sandbox;
import io.doriswriter.sim.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StagingTableTest {
  @Test
  void aRenewalThatIsDueDoesNotShortenTheLeaseOfATableHandedOver() throws SqlFailure {
    try (Sandbox doris = Sandbox.builder().start()) {
      doris.sql("CREATE DATABASE shop");
      doris.sql("CREATE TABLE shop.t (id INT)");
      Settings login =
          Settings.builder().credentials("root", "").set(Options.JDBC_URL, doris.jdbcUrl()).build();
      Session session = new Session(new JdbcSql(login), "shop");
      VirtualTime time = new VirtualTime(new Random(1));
      StagingTable staging =
          new StagingTable(
              session, new TableName("shop", "t"), List.of(), Duration.ofMinutes(30), time);

      time.pass(Duration.ofMinutes(5)); // The timer has fired, and the renewal waits for a thread.
      staging.handOver();
      time.runAll();

      String name = staging.name().table();
      String comment =
          session.query("SHOW TABLE STATUS FROM shop LIKE '" + name + "'").get(0).get("Comment");
      assertThat(StagingName.isAbandoned(name, comment, session.now() + 23 * 3600)).isFalse();
      assertThat(StagingName.isAbandoned(name, comment, session.now() + 48 * 3600)).isTrue();
    }
  }
}
