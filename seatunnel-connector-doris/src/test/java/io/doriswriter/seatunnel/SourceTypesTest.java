package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.seatunnel.api.table.catalog.PhysicalColumn;
import org.apache.seatunnel.api.table.catalog.SeaTunnelDataTypeConvertorUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceTypesTest {
  private static PhysicalColumn column(String type, String declared, Long length, Integer scale) {
    return PhysicalColumn.builder()
        .name("c")
        .dataType(SeaTunnelDataTypeConvertorUtil.deserializeSeaTunnelDataType("c", type))
        .sourceType(declared)
        .columnLength(length)
        .scale(scale)
        .build();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          string | | | | STRING
          string | | 10 | | VARCHAR(40)
          string | varchar(10) | 10 | | VARCHAR(40)
          string | varchar(10) | 40 | | VARCHAR(40)
          string | character varying(10) | 40 | | VARCHAR(40)
          string | text | 65535 | | STRING
          string | ENUM(1) | 1 | | STRING
          string | json | | | JSON
          string | VARIANT | 2147483643 | | VARIANT
          string | IPv4 | 15 | | IPV4
          string | ipv6 | 39 | | IPV6
          string | bpchar | 4 | | STRING
          string | bpchar(2) | 8 | | VARCHAR(8)
          bytes | bit(1) | 1 | | BOOLEAN
          decimal(38,10) | numeric(38,10) | | | STRING
          decimal(38,10) | numeric(38, 10) | | | DECIMAL(38,10)
          decimal(38,18) | numeric | | | STRING
          decimal(38,18) | NUMBER | | | STRING
          decimal(38,18) | decimal(65,30) | | | STRING
          decimal(38,18) | decimal(38,18) | | | DECIMAL(38,18)
          decimal(10,2) | numeric | | | DECIMAL(10,2)
          timestamp | timestamp | | 0 | DATETIME(6)
          timestamp | timestamptz | | 0 | DATETIME(6)
          timestamp | timestamp(0) | | 0 | DATETIME(0)
          timestamp | timestamp(3) | | 3 | DATETIME(3)
          bytes | varbinary(8) | 8 | | VARCHAR(16)
          decimal(20,0) | LARGEINT | | | LARGEINT
          decimal(38,18) | | | | DECIMAL(38,18)
          decimal(39,2) | | | | STRING
          time | | | | VARCHAR(18)
          timestamp | datetime | | 0 | DATETIME(0)
          timestamp | DATETIME | | 0 | DATETIME(6)
          timestamp | datetime2(7) | | 7 | DATETIME(6)
          map<string, array<int>> | | | | MAP<STRING,ARRAY<INT>>
          {x = int} | | | | JSON
          float_vector | | | | ARRAY<FLOAT>
          """)
  void holdsEveryValue(String type, String declared, Long length, Integer scale, String expected) {
    assertThat(new SourceTypes("source", false).of(column(type, declared, length, scale)))
        .isEqualTo(expected);
  }

  @Test
  void aPlainTimestampHasNoFractionOnlyInMySql() {
    PhysicalColumn column = column("timestamp", "timestamp", null, 0);

    assertThat(new SourceTypes("MySQL", false).of(column)).isEqualTo("DATETIME(0)");
    assertThat(new SourceTypes("Postgres", false).ofDeclared(column)).isEqualTo("DATETIME(6)");
  }

  @Test
  void aWideDecimalIsADoubleIfAskedFor() {
    assertThat(new SourceTypes("source", true).of(column("decimal(39,2)", null, null, null)))
        .isEqualTo("DOUBLE");
  }
}
