package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest extends SandboxFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BOOLEAN       | TRUE                                     | 1
          BOOLEAN       | 2                                        | NULL
          TINYINT       | -128                                     | -128
          TINYINT       | 128                                      | NULL
          INT           | ` 3.99 `                                 | 3
          INT           | 1e3                                      | NULL
          INT           | ``                                       | NULL
          BIGINT        | -9223372036854775808                     | -9223372036854775808
          LARGEINT      | 170141183460469231731687303715884105727  | 170141183460469231731687303715884105727
          LARGEINT      | 170141183460469231731687303715884105728  | NULL
          DECIMAL(4,2)  | -1.005                                   | -1.01
          DECIMAL(4,2)  | 10                                       | 10.00
          DECIMAL(4,2)  | 99.995                                   | NULL
          DECIMAL(4,2)  | 1e999999999                              | NULL
          DECIMAL(9,9)  | 1E-9                                     | 0.000000001
          FLOAT         | 3.4028235E38                             | 3.4028235e+38
          FLOAT         | 0.1                                      | 0.1
          DOUBLE        | 1e999                                    | Infinity
          DOUBLE        | -.5e+1                                   | -5
          DOUBLE        | .                                        | NULL
          DOUBLE        | 1e                                       | NULL
          DOUBLE        | 1d                                       | NULL
          DATE          | 0000-01-01                               | 0000-01-01
          DATE          | 1582-10-10 23:00:00                      | 1582-10-10
          DATE          | 2023-02-29                               | NULL
          DATE          | 20240229                                 | 2024-02-29
          DATETIME      | 2023-12-31T23:59:59.5                    | 2024-01-01 00:00:00
          DATETIME      | 9999-12-31 23:59:59.5                    | NULL
          DATETIME(6)   | 9999-12-31 23:59:59.999999               | 9999-12-31 23:59:59.999999
          DATETIME(3)   | 2024-01-01 00:00:00Z                     | 2024-01-01 08:00:00.000
          DATETIME      | 2024-01-01 00:00:00-1:30                 | 2024-01-01 09:30:00
          VARCHAR(3)    | abcd                                     | abc
          JSON          | { "a": [1.50, 1.00000000000000000001] }  | {"a":[1.5,1]}
          JSON          | {a:1}                                    | NULL
          JSON          | n/a                                      | null
          JSON          | {"a":nan,"zip":01234}                    | {"a":null,"zip":0}
          JSON          | [1],[2]                                  | [1]
          TIMESTAMPTZ   | 2024-01-01 08:00:00.5                    | 2024-01-01 00:00:01+00:00
          TIMESTAMPTZ   | 2024-01-01 08:00:00-01:00                | 2024-01-01 09:00:00+00:00
          VARIANT       | {"b":[{"c":null}],"n":null,"e":[],"a":1} | {"a":1,"b":[{"c":null}]}
          VARIANT       | { "n": 18446744073709551616 }            | { "n": 18446744073709551616 }
          VARIANT       | plain                                    | plain
          IPV4          | 10.0.0.256                               | NULL
          IPV6          | 2001:0DB8:0:0:1:0:0:0                    | 2001:db8:0:0:1::
          IPV6          | ::ffff:102:304                           | ::ffff:1.2.3.4
          ARRAY<INT>    | [1, x,null,"4"]                          | [1,null,null,4]
          ARRAY<INT>    | 1,2                                      | NULL
          ARRAY<TEXT>   | ["a,b", 'c"d', e ,"null",null]           | ["a,b","c\\"d","e","null",null]
          ARRAY<TEXT>   | ["a\\nb","c\\\\d"]                       | ["anb","c\\\\d"]
          ARRAY<TEXT>   | ["a\\"b","c"]                            | ["a\\"b\\",\\"c"]
          ARRAY<TEXT>   | ["'a'","\\'b'"]                          | ["a","'b'"]
          ARRAY<ARRAY<DATE>>   | [["2024-01-01"],[],null]          | [["2024-01-01"],[],null]
          MAP<INT,TEXT>        | {1:"a:b",2:null,1:c}              | {"2":null,"1":"c"}
          MAP<INT,TEXT>        | {1:a:b}                           | NULL
          STRUCT<x:INT,y:TEXT> | {"x":1,"y":"b"}                   | {"x":1,"y":"b"}
          STRUCT<x:INT,y:TEXT> | {1,b}                             | {"x":1,"y":"b"}
          STRUCT<x:INT,y:TEXT> | {"y":"b","x":1}                   | NULL
          """)
  void castsTextAsDorisDoes(String type, String text, String stored) throws IOException {
    table("v " + type);
    loaded("1\t" + text, "column_separator:\\t");
    assertThat(rows("SELECT v FROM t")).containsExactly(stored);
  }

  @Test
  void limitsStringsInBytesButCutsThemInCharacters() throws IOException {
    table("v VARCHAR(4)");
    LoadClient.Reply reply = loaded("1,中\n2,中文\n3,abcde", "max_filter_ratio:0.5");
    assertThat(rows()).containsExactly("1|中", "3|abcd");
    assertThat(client.errorLog(reply)).contains("column_name[v], the length of input is too long");
  }

  @Test
  void failsTheLoadForARepeatedVariantPath() throws IOException {
    table("v VARIANT");
    LoadClient.Reply reply = client.load("1\t{\"a.b\":1,\"a\":{\"b\":2}}", "max_filter_ratio:1");
    assertThat(reply.get("Message")).contains("INVALID_ARGUMENT", "a.b", "duplicated entry");
  }

  @Test
  void widensAFloatExactly() throws IOException {
    table("v FLOAT");
    loaded("1,0.1");
    assertThat(rows("SELECT CAST(v AS DOUBLE) FROM t")).containsExactly("0.10000000149011612");
  }

  @Test
  void strictModeFiltersBadFieldsButNotBadExpressions() throws IOException {
    table("v INT, w INT");
    LoadClient.Reply reply =
        loaded("1,x,1\n2,2,x", "strict_mode:true", "columns:id,v,tmp,w=tmp", "max_filter_ratio:1");
    assertThat(rows()).containsExactly("2|2|NULL");
    assertThat(client.errorLog(reply))
        .contains("column(v) value is incorrect while strict mode is true, src value is x");
  }

  @Test
  void convertsOffsetsToTheLoadsZone() throws IOException {
    table("v DATETIME");
    loaded("1,2024-01-01 00:00:00+08:00\n2,2024-01-01 00:00:00", "timezone:UTC");
    loaded("3,2024-01-01 00:00:00Z", "timezone:GMT-08:00");
    assertThat(rows())
        .containsExactly("1|2023-12-31 16:00:00", "2|2024-01-01 00:00:00", "3|2023-12-31 16:00:00");
    assertThat(refused("timezone:Z")).contains("Unknown or incorrect time zone");
    assertThat(refused("timezone:GMT+8")).contains("Unknown or incorrect time zone");
  }

  @Test
  void keepsBytesThatAreNotUtf8() throws IOException {
    table("v STRING, w STRING");
    loaded("1,00FFE4B8,gAE=", "columns:id,v,w,v=unhex(v),w=from_base64(w)");
    assertThat(rows("SELECT hex(v), length(v), to_base64(w) FROM t"))
        .containsExactly("00FFE4B8|4|gAE=");
  }
}
