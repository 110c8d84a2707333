package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InsertTest extends SandboxFixture {
  private void partitioned() {
    doris.sql(
        "CREATE TABLE t (id INT, v INT) UNIQUE KEY(id) PARTITION BY RANGE(id) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20)) DISTRIBUTED BY HASH(id)");
    doris.sql("INSERT INTO t VALUES (1, 0), (2, 0), (11, 0)");
  }

  @ParameterizedTest
  @EnumSource(DorisVersion.class)
  void copiesEveryTypeExactly(DorisVersion version) {
    restart(Sandbox.builder().version(version));
    table(
        "ok BOOLEAN, big LARGEINT, dc DECIMAL(38,10), f FLOAT, g DOUBLE, day DATE, at DATETIME(6), c CHAR(4), s STRING, j JSON, va VARIANT, ip IPV6, a ARRAY<STRING>, m MAP<STRING,ARRAY<INT>>, st STRUCT<x:INT,y:STRING>, bm BITMAP, h HLL");
    doris.sql(
        """
        INSERT INTO t VALUES (1, true, '170141183460469231731687303715884105727', '1234567890123456789012345678.0123456789',
          '3.4028235e38', '4.9e-324', '0001-01-01', '9999-12-31 23:59:59.999999', 'a ', unhex('FF005C4E'), '{"k":[1.5,null,"\\\\n"]}', 'word', '::1',
          ['a"b', 'null', NULL, ' ,]'], {'k':[1,NULL]}, '{"x":1,"y":"z"}', bitmap_from_string('1,18446744073709551615'), hll_hash('x'))\
        """);
    doris.sql("CREATE TABLE copy LIKE t");
    doris.sql("INSERT INTO copy SELECT * FROM t");
    doris.sql("INSERT OVERWRITE TABLE copy SELECT * FROM copy");
    String all = "SELECT *, hex(s), bitmap_to_string(bm), hll_cardinality(h) FROM ";
    assertThat(rows(all + "copy")).isEqualTo(rows(all + "t"));
    assertThat(rows(all + "copy").get(0)).endsWith("|FF005C4E|1,18446744073709551615|1");

    doris.sql("CREATE TABLE unloaded LIKE t");
    doris.sql(
        "INSERT OVERWRITE TABLE copy SELECT * FROM unloaded UNION ALL SELECT * FROM t UNION ALL SELECT * FROM copy");
    assertThat(rows(all + "copy")).hasSize(2).containsOnly(rows(all + "t").get(0));
  }

  @Test
  void drainedTablesHandOnTheirCounts() throws IOException {
    restart(Sandbox.builder().drain());
    table("v INT");
    loaded("1,1\n2,2");
    doris.sql("CREATE TABLE copy LIKE t");
    doris.sql("INSERT INTO copy (id, v) SELECT id, v FROM t UNION ALL SELECT id, v FROM t");
    assertThat(rows("SELECT COUNT(*) FROM copy")).containsExactly("4");
  }

  @Test
  void truncatesOnlyTheNamedPartitions() {
    partitioned();
    assertRefused("TRUNCATE TABLE t PARTITION (a, c)", "partition c is not found");
    doris.sql("TRUNCATE TABLE t PARTITION (`A`)");
    assertThat(rows()).containsExactly("11|0");
  }

  @Test
  void overwritesOnlyTheNamedPartitionsUnderALabel() throws IOException {
    partitioned();
    long id = doris.tableId("d", "t");
    String overwrite = "INSERT OVERWRITE TABLE t PARTITION (A) WITH LABEL l (v, id) SELECT 7, 2";
    doris.sql(overwrite);
    assertThat(client.state("l")).isEqualTo("VISIBLE");
    assertRefused(overwrite, "Label [l] has already been used");
    assertThat(rows()).containsExactly("2|7", "11|0");
    assertThat(doris.tableId("d", "t")).isEqualTo(id);
    doris.sql("DROP TABLE t FORCE");
    partitioned();
    assertThat(doris.tableId("d", "t")).isNotEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({
    "INTO t PARTITION (a), 12",
    "OVERWRITE TABLE t PARTITION (a), 12",
    "INTO t, 20",
    "OVERWRITE TABLE t, 20"
  })
  void aRowWithNoPlaceFailsTheStatement(String target, int id) throws IOException {
    partitioned();
    assertRefused(
        "INSERT " + target + " WITH LABEL l VALUES (3, 1), (" + id + ", 1)",
        "no partition for this tuple");
    assertThat(client.state("l")).isEqualTo("ABORTED");
    assertThat(rows()).containsExactly("1|0", "2|0", "11|0");
  }

  @Test
  void withoutStrictnessSuchARowIsLost() {
    partitioned();
    doris.sql("SET enable_insert_strict = false");
    doris.sql("INSERT OVERWRITE TABLE t VALUES (3, 1), (20, 1)");
    assertThat(rows()).containsExactly("3|1");
  }

  @Test
  void anOverwriteAddsPartitionsOnlyWhenAllowed() {
    doris.sql(
        "CREATE TABLE t (id DATE NOT NULL) AUTO PARTITION BY RANGE (date_trunc(id, 'month')) ()");
    doris.sql("INSERT INTO t VALUES ('2024-01-31')");
    assertRefused("INSERT OVERWRITE TABLE t VALUES ('2024-02-01')", "no partition");
    doris.sql("SET enable_auto_create_when_overwrite = true");
    assertRefused(
        "INSERT OVERWRITE TABLE t PARTITION (p20240101000000) VALUES ('2024-02-01')",
        "no partition");
    doris.sql("INSERT OVERWRITE TABLE t VALUES ('2024-02-01')");
    assertThat(rows()).containsExactly("2024-02-01");
    assertThat(doris.query("SHOW PARTITIONS FROM t"))
        .extracting(row -> row.get(1))
        .containsExactly("p20240101000000", "p20240201000000");
  }

  @Test
  void aLoadOpenDuringAnOverwriteLosesItsRowsInTheReplacedPartitions() throws IOException {
    partitioned();
    loaded("3,1\n12,1", "label:open", "two_phase_commit:true");
    doris.sql("INSERT OVERWRITE TABLE t PARTITION (a) VALUES (4, 2)");
    client.secondPhase("commit", "label:open");
    assertThat(client.state("open")).isEqualTo("VISIBLE");
    assertThat(rows()).containsExactly("4|2", "11|0", "12|1");
  }

  @Test
  void aSourceNeverLoadedEmptiesTheTargetAndTakesNoLabel() throws IOException {
    partitioned();
    doris.sql("CREATE TABLE s LIKE t");
    doris.sql("INSERT OVERWRITE TABLE t WITH LABEL l SELECT * FROM s");
    assertThat(rows()).isEmpty();
    assertThat(client.state("l")).isEqualTo("UNKNOWN");
  }

  @Test
  void theSequenceColumnDecidesAnInsertButNotAnOverwrite() {
    uniqueTable(
        "at DATETIME(3), v INT DEFAULT '9', n BIGINT AUTO_INCREMENT(5)",
        "'function_column.sequence_col'='at'");
    doris.sql("INSERT INTO t (id, at) SELECT 1, CAST('2024-01-01 00:00:00.002' AS DATETIME(3))");
    String older = " t SELECT 1, CAST('2024-01-01 00:00:00.001' AS DATETIME(3)), 0, 0";
    doris.sql("INSERT INTO" + older);
    assertThat(rows()).containsExactly("1|2024-01-01 00:00:00.002|9|5");
    doris.sql("INSERT OVERWRITE TABLE" + older);
    assertThat(rows()).containsExactly("1|2024-01-01 00:00:00.001|0|0");
  }

  @Test
  void aSequenceTypeNeedsTheHiddenColumn() {
    uniqueTable("v INT", "'function_column.sequence_type'='INT'");
    assertRefused("INSERT INTO t SELECT 1, 1", "need to specify the sequence column");
    doris.sql("INSERT INTO t (id, v, __DORIS_SEQUENCE_COL__) VALUES (1, 1, 5), (1, 2, 4)");
    assertThat(rows()).containsExactly("1|1");
    assertThat(rows("SHOW CREATE TABLE t").get(0))
        .contains("\"function_column.sequence_type\" = \"int\"");
  }

  @Test
  void anAggregateTableAddsOnInsertAndStartsAgainOnOverwrite() {
    doris.sql("CREATE TABLE t (id INT, n INT SUM) AGGREGATE KEY(id)");
    doris.sql("INSERT INTO t VALUES (1, 2)");
    doris.sql("INSERT INTO t SELECT * FROM t");
    assertThat(rows()).containsExactly("1|4");
    doris.sql("INSERT OVERWRITE TABLE t VALUES (1, 1), (1, 2)");
    assertThat(rows()).containsExactly("1|3");
  }

  @Test
  void aPartialUpdateKeepsUnlistedColumnsExceptInAnOverwrite() {
    uniqueTable("a INT, b INT", "");
    doris.sql("INSERT INTO t VALUES (1, 1, 1)");
    doris.sql("SET enable_unique_key_partial_update = true");
    doris.sql("INSERT INTO t (ID, A) SELECT 1, 2");
    assertThat(rows()).containsExactly("1|2|1");
    doris.sql("INSERT OVERWRITE TABLE t (id, a) SELECT 1, 3");
    assertThat(rows()).containsExactly("1|3|NULL");
  }

  @Test
  void onlyDoris21CutsStringsInAStrictInsert() {
    table("v VARCHAR(2)");
    assertRefused("INSERT INTO t SELECT 1, 'abc'", "too long");
    restart(Sandbox.builder().version(DorisVersion.V2_1));
    table("v VARCHAR(2)");
    doris.sql("INSERT INTO t SELECT 1, 'abc'");
    assertThat(rows()).containsExactly("1|ab");
  }
}
