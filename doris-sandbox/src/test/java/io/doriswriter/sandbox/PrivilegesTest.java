package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivilegesTest extends SandboxFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT | SELECT * FROM t                          | Select_priv
          SELECT | CREATE TABLE s LIKE t                    | (SELECT)
          SELECT | INSERT INTO t SELECT * FROM t            | Select_priv
          CREATE | CREATE TABLE s LIKE t                    | (CREATE)
          CREATE | CREATE DATABASE e                        | to database 'e'
          LOAD   | INSERT OVERWRITE TABLE t SELECT * FROM t | LOAD command denied to user 'u'
          LOAD   | DELETE FROM t WHERE id = 1               | LOAD command denied
          LOAD   | TRUNCATE TABLE t                         | (LOAD)
          ALTER  | ALTER TABLE t MODIFY COMMENT 'c'         | ALTER TABLE command denied
          DROP   | DROP TABLE IF EXISTS absent              | (DROP)
          """)
  void aStatementNeedsItsPrivilege(Privilege needed, String statement, String refusal)
      throws SQLException {
    table("v INT");
    EnumSet<Privilege> granted = EnumSet.complementOf(EnumSet.of(Privilege.ADMIN, needed));
    doris.addUser("u", "", granted.toArray(Privilege[]::new));
    assertThatThrownBy(() -> overJdbc("u", statement, "")).hasMessageContaining(refusal);
    granted.add(needed);
    doris.addUser("u", "", granted.toArray(Privilege[]::new));
    overJdbc("u", statement, "");
  }

  @Test
  void bothEndsRefuseALoadWithoutLoad() throws IOException {
    table("v INT");
    doris.addUser("u", "", Privilege.SELECT);
    LoadClient reader = new LoadClient(doris, "u:");
    assertThat(reader.frontend("PUT /api/d/t/_stream_load", "1\t1").get("msg"))
        .contains("Load_priv");
    assertThat(reader.load("1\t1").get("Message")).contains("Load_priv");
    assertThat(reader.frontend("GET /api/d/t/_schema", "").get("msg")).isEqualTo("success");
    assertThat(rows()).isEmpty();
  }

  @Test
  void aUserWithNoPrivilegeCannotUseADatabase() {
    doris.addUser("u", "");
    assertThatThrownBy(() -> overJdbc("u", "SELECT 1", "")).hasMessageContaining("to database 'd'");
  }
}
