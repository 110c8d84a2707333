package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest extends SandboxFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          t (a STRING) DUPLICATE KEY(a)                              | String Type should not be used in key column[a].
          t (a INT, b INT) DUPLICATE KEY(b)                          | Key columns should be a ordered prefix
          t (a DOUBLE)                                               | The olap table first column could not be float
          t (a INT) UNIQUE KEY(a)                                    | should not contain random distribution desc
          t (a INT, b INT) UNIQUE KEY(a) DISTRIBUTED BY HASH(b)      | is not key column
          t (a INT, b INT) AGGREGATE KEY(a)                          | should specify aggregate type
          t (a INT) PROPERTIES ('replication_num'='4')               | replication num is 4, available backend num is 3
          t (a INT) PROPERTIES ('nope'='1')                          | Unknown properties
          t (a INT, A INT)                                           | Duplicate column name
          t (a INT DEFAULT 'x')                                      | Invalid default value
          t (a INT, b TIMESTAMP)                                     | Unsupported data type
          t (a INT UNSIGNED)                                         | Syntax error
          t (a INT, PRIMARY KEY (a))                                 | Syntax error
          t (a DECIMAL(77,2))                                        | Precision of decimal
          t (a DATETIME(7))                                          | between 0 and 6
          t (a VARCHAR(65534))                                       | VARCHAR size must be <= 65533
          _t (a INT)                                                 | Incorrect table name
          """)
  void refusesTablesThatDorisRefuses(String definition, String reason) {
    assertThatThrownBy(() -> doris.sql("CREATE TABLE " + definition))
        .isInstanceOf(DorisException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT FILE_READ('pom.xml')",
        "SELECT `FILE_READ`('pom.xml')",
        "SELECT * FROM CSVREAD('pom.xml')",
        "SELECT * FROM information_schema.settings",
        "SELECT 1; SELECT 2",
        "CREATE ALIAS f FOR 'java.lang.Math.abs'",
        "SCRIPT",
        "SET MODE = Oracle",
        "SELECT `a\" FROM (SELECT 1 a) --`",
        "SELECT 'open"
      })
  void refusesSqlThatItDoesNotKnow(String statement) {
    assertThatThrownBy(() -> doris.sql(statement)).isInstanceOf(DorisException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7 / 2                                    | 3.5
          7 DIV 2                                  | 3
          1 / 0                                    | NULL
          2147483647 + 1                           | 2147483648
          '2' * 3                                  | 6
          - -1                                     | 1
          concat('a', NULL)                        | NULL
          concat_ws('-', 'a', NULL, 1)             | a-1
          CAST('x' AS INT)                         | NULL
          CAST(1.5 AS DECIMAL(5,2))                | 1.50
          if(1 > 2, 'a', "b")                      | b
          CASE 2 WHEN 1 THEN 'a' ELSE 'b' END      | b
          2 NOT IN (1, 3) AND 'ab' LIKE 'a%'       | 1
          NULL <=> NULL                            | 1
          date_format('2024-03-04', '%Y/%m %H:%i') | 2024/03 00:00
          str_to_date('4.3.2024', '%d.%m.%Y')      | 2024-03-04 00:00:00
          str_to_date('20240230', '%Y%m%d')        | NULL
          unix_timestamp('1970-01-02 08:00:00')    | 86400
          crc32('MySQL')                           | 3259397556
          from_unixtime(0)                         | 1970-01-01 08:00:00
          bitmap_to_string(bitmap_hash('hello'))   | 1321743225
          bitmap_count(bitmap_from_string('1, 2')) | 2
          """)
  void evaluates(String expression, String expected) {
    assertThat(rows("SELECT " + expression)).containsExactly(expected);
  }

  @Test
  void describesATableInEachOfDorissSpellings() {
    uniqueTable(
        "n BIGINT NOT NULL AUTO_INCREMENT, dc DECIMAL(10,2) DEFAULT '1' COMMENT 'c', m MAP<STRING,INT>",
        "");
    assertThat(rows("DESC t"))
        .containsExactly(
            "id|int|Yes|true|NULL|",
            "n|bigint|No|false|NULL|NONE,AUTO_INCREMENT",
            "dc|decimal(10,2)|Yes|false|1|NONE",
            "m|map<text,int>|Yes|false|NULL|NONE");
    assertThat(rows("DESC d.t ALL").get(0)).startsWith("t|UNIQUE_KEYS|id|");
    assertThat(rows("SHOW FULL COLUMNS FROM t FROM d LIKE 'd_'"))
        .containsExactly("dc|decimalv3(10,2)||YES|NO|1|NONE||c");
    assertThat(
            rows(
                "SELECT column_type, COLUMN_KEY FROM `information_schema`.`COLUMNS` WHERE TABLE_NAME = 't' ORDER BY ORDINAL_POSITION LIMIT 3"))
        .containsExactly("int(11)|UNI", "bigint(20)|", "decimalv3(10, 2)|");
  }

  @Test
  void showCreateTableRecreatesTheTable() {
    doris.sql(
        "CREATE TABLE t (id INT, at DATETIME(3) DEFAULT CURRENT_TIMESTAMP(3) COMMENT 'a\"b') UNIQUE KEY(id) COMMENT 'c' PARTITION BY LIST(id) (PARTITION p VALUES IN (1)) DISTRIBUTED BY HASH(id) BUCKETS AUTO");
    String ddl = doris.query("SHOW CREATE TABLE t").get(0).get(1);
    doris.sql("DROP TABLE t");
    assertThat(rows("SELECT TABLE_NAME FROM information_schema.tables WHERE TABLE_SCHEMA = 'd'"))
        .isEmpty();
    doris.sql(ddl);
    assertThat(doris.query("SHOW CREATE TABLE t").get(0).get(1))
        .isEqualTo(ddl)
        .contains("\"enable_unique_key_merge_on_write\" = \"true\"");
  }

  @Test
  void insertsCopiesAndDeletes() {
    uniqueTable("v ARRAY<STRING>", "");
    doris.sql("INSERT INTO t VALUES (1, ['a\"b', 'c\nd']), (2, NULL), (3, [])");
    doris.sql("CREATE TABLE copy LIKE t");
    doris.sql("INSERT INTO copy WITH LABEL once SELECT * FROM t");
    doris.sql("DELETE FROM copy WHERE id > 1");
    doris.sql("INSERT INTO copy (id) VALUES (3)");
    assertThat(rows("SELECT * FROM copy ORDER BY 1"))
        .containsExactly("1|[\"a\\\"b\",\"c\\nd\"]", "3|NULL");
    assertThat(rows("SELECT a.id FROM t a LEFT JOIN copy b ON a.id = b.id WHERE b.id IS NULL"))
        .containsExactly("2");
    assertThatThrownBy(() -> doris.sql("INSERT INTO copy WITH LABEL once SELECT * FROM t"))
        .hasMessageContaining("already been used");
    assertThatThrownBy(() -> doris.sql("INSERT INTO t (id) VALUES ('x')"))
        .hasMessageContaining("Insert has filtered data");
  }

  @Test
  void groupsAndSums() throws IOException {
    table("price DECIMAL(15,2), f DOUBLE, ok BOOLEAN, at DATETIME(3)");
    loaded("1,1.50,0.5,true,2024-01-01\n1,2.50,1,false,2024-01-02\n2,9,0,true,2024-01-03");
    assertThat(
            rows(
                "SELECT id, SUM(price), SUM(f), AVG(f), COUNT(DISTINCT ok), MAX(at) FROM t GROUP BY id HAVING COUNT(*) > 1"))
        .containsExactly("1|4.00|1.5|0.75|2|2024-01-02 00:00:00.000");
    assertThat(rows("SELECT id FROM t WHERE ok AND at >= '2024-01-02'")).containsExactly("2");
  }
}
