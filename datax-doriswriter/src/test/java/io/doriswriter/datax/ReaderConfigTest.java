package io.doriswriter.datax;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReaderConfigTest {
  private static final String READER =
      """
      {"username": "etl", "password": "a", "column": ["id"], "where": "tenant = 1",
       "connection": [{"jdbcUrl": ["jdbc:mysql://db1/shop?useSSL=false"], "table": ["t0", "t1"]}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysqlreader  | db1          | db2                     | false
          mysqlreader  | shop         | shop2                   | false
          mysqlreader  | t1           | t2                      | false
          mysqlreader  | tenant = 1   | tenant = 2              | false
          mysqlreader  | useSSL=false | currentSchema=east      | false
          mysqlreader  | "column"     | "unknownShard"          | false
          oraclereader | etl          | east                    | false
          mysqlreader  | etl          | rotated                 | true
          mysqlreader  | "a"          | "rotated"               | true
          mysqlreader  | useSSL=false | socketTimeout=9         | true
          mysqlreader  | "t0", "t1"   | "t1", "t0"              | true
          mysqlreader  | ["id"]       | ["*"], "splitPk": "id"  | true
          """)
  void theSourceIdChangesOnlyWithTheRowsThatAreRead(
      String name, String original, String replacement, boolean sameSource) {
    String before = new ReaderConfig(name, JSON.parseObject(READER)).getSourceId();
    String after =
        new ReaderConfig(name, JSON.parseObject(READER.replace(original, replacement)))
            .getSourceId();

    assertThat(after.equals(before)).isEqualTo(sameSource);
  }

  /** A release that changed the id would load every run of its predecessor again. */
  @Test
  void theSourceIdIsStableAcrossReleases() {
    assertThat(new ReaderConfig("mysqlreader", JSON.parseObject(READER)).getSourceId())
        .isEqualTo("13c8487e-98f3-38a1-bdb2-daf82b04ce00");
  }

  @Test
  void onlyAFileReaderWithoutNullFormatUsesTheDefaultMarker() {
    assertThat(new ReaderConfig("txtfilereader", Map.of()).usesDefaultNullMarker()).isTrue();
    assertThat(new ReaderConfig("hdfsreader", Map.of("nullFormat", "")).usesDefaultNullMarker())
        .isFalse();
    assertThat(new ReaderConfig("mysqlreader", Map.of()).usesDefaultNullMarker()).isFalse();
  }

  @Test
  void expandsTableRangesAsDataXDoes() {
    assertThat(ReaderSchemaResolver.expandTables(List.of("a, db.t_[08-10]_x", "u[2-1]")))
        .containsExactly("a", "db.t_08_x", "db.t_09_x", "db.t_10_x", "u1", "u2");
  }

  @Test
  void translatesAMariaDbUrlWithoutWeakeningTls() {
    assertThat(ReaderSchemaResolver.toDriverUrl("jdbc:mariadb://db1/shop?sslMode=verify-full"))
        .isEqualTo("jdbc:mysql://db1/shop?sslMode=VERIFY_IDENTITY&tinyInt1isBit=false");
  }

  @Test
  void aSessionVariableIsPartOfTheSourceButACharacterSetIsNot() {
    assertThat(getSessionSourceId("SET @shard = 1"))
        .isNotEqualTo(getSessionSourceId("SET @shard = 2"));
    assertThat(getSessionSourceId("SET character_set_results = utf8mb4"))
        .isEqualTo(new ReaderConfig("mysqlreader", Map.of()).getSourceId());
  }

  private static String getSessionSourceId(String statement) {
    return new ReaderConfig("mysqlreader", Map.of("session", List.of(statement))).getSourceId();
  }
}
