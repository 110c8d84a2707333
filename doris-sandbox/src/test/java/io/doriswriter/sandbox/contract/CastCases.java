package io.doriswriter.sandbox.contract;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What each type stores for a CSV field in strict mode. */
final class CastCases {
  private final ContractClient doris;
  private final Observations observations;

  CastCases(ContractClient doris, Observations observations) {
    this.doris = doris;
    this.observations = observations;
  }

  void run() throws Exception {
    observeCasts("BOOLEAN", "1", "0", "true", "FALSE", "2", "yes", "", " 1");
    observeCasts(
        "TINYINT", "127", "-128", "128", "3.7", "+5", "007", "1e2", "", " 5 ", "abc", ".5");
    observeCasts("INT", "2147483647", "-2147483648", "2147483648", "1,000", "0x10", "\\N");
    observeCasts("BIGINT", "9223372036854775807", "-9223372036854775808", "9223372036854775808");
    observeCasts(
        "LARGEINT",
        "170141183460469231731687303715884105727",
        "-170141183460469231731687303715884105728",
        "170141183460469231731687303715884105728");
    observeCasts(
        "DECIMAL(10,2)",
        "12345678.99",
        "-0.01",
        "1.005",
        "-1.005",
        "1.004",
        "123456789",
        "1e3",
        "1,234.50",
        "",
        "abc");
    observeCasts("DECIMAL(10,0)", "9999999999", "12345678971", "1e25", "0.5");
    observeCasts(
        "DECIMAL(38,10)", "9999999999999999999999999999.9999999999", "12345678901234567.891");
    observeCasts("FLOAT", "0.5", "-2", "1e39", "NaN", "Infinity", "abc", "");
    observeCasts("DOUBLE", "0.1", "-0", "123456.789", "1e400", "NaN", "Infinity", "abc");
    observeCasts(
        "DATE",
        "2024-02-29",
        "0001-01-01",
        "9999-12-31",
        "2023-02-29",
        "0000-00-00",
        "2024-03-01 13:14:15",
        "20240301",
        "2024/3/1",
        "04/01/27",
        "2024-03-01x",
        "");
    observeCasts(
        "DATETIME",
        "2024-03-01 09:15:00",
        "2024-03-01",
        "2024-03-01T09:15:00",
        "2024-03-01 09:15:00.499",
        "2024-12-31 23:59:59.5",
        "2024-03-01 24:00:00",
        "2024-03-01 01:00:00+02:00",
        "2024-03-01T01:00:00Z",
        "2024-03-01 01:00:00 PM",
        "1709251200");
    observeCasts(
        "DATETIME(6)",
        "2024-03-01 09:15:00.123456",
        "2024-03-01 09:15:00.1234565",
        "9999-12-31 23:59:59.999999");
    observeCasts("CHAR(3)", "abc", "a ", "abcd", "中", "中a", "");
    observeCasts("VARCHAR(4)", "abcd", "abcde", "中a", "中文", "😀", " a ", "", "\\N", "\\n", "NULL");
    observeCasts("STRING", "a\tb", "a\nb", "a\r", "\"a\"", "\\", "\\\\N");
    observeCasts(
        "JSON",
        "{\"a\":[1,true,null,\"x\"]}",
        "1.5",
        "\"x\"",
        "null",
        "none",
        "nan",
        "{\"a\":1}{\"b\":2}",
        "007",
        "{\"zip\":01234}",
        "{\"\":1}",
        "{a:1}",
        "[1,]",
        "9223372036854775808",
        "{\"" + "k".repeat(255) + "\":1}",
        "{\"" + "k".repeat(257) + "\":1}",
        "");
    observeCasts("VARIANT", "{\"a\":1}", "{\"b\":\"x\",\"a\":2}", "{\"a\":3,\"c\":null}");
    observeCasts("IPV4", "10.1.2.3", "0.0.0.0", "256.1.1.1", "1.2.3", "");
    observeCasts("IPV6", "2001:db8::1", "::", "::ffff:1.2.3.4", "2001:DB8:0:0:0:0:0:1", "g::1");
    observeCasts("ARRAY<INT>", "[1,2]", "[]", "[1,null]", "[1,x]", "[1, 2]", "1", "");
    observeCasts(
        "ARRAY<STRING>",
        "[\"a\",\"b\"]",
        "[\"a,b\"]",
        "[\"\"]",
        "[\"null\",null]",
        "['a']",
        "[\"a\\nb\"]");
    observeCasts("MAP<STRING,INT>", "{\"a\":1,\"b\":null}", "{}", "{\"a\":x}", "[1]");
    observeCasts(
        "STRUCT<x:INT,y:STRING>", "{1,\"a\"}", "{\"x\":1,\"y\":\"a\"}", "{null,null}", "{1}");
  }

  private void observeCasts(String type, String... fields) throws Exception {
    try {
      doris.createDuplicateTable("v " + type);
    } catch (SQLException _) {
      observations.put("cast " + type, "no such type");
      return;
    }
    String body =
        IntStream.range(0, fields.length)
            .mapToObj(i -> i + "\1" + fields[i])
            .collect(joining("\2"));
    observations.put(
        "cast " + type,
        doris
            .load(
                body,
                "column_separator:\\x01",
                "line_delimiter:\\x02",
                "strict_mode:true",
                "max_filter_ratio:1",
                "timezone:+00:00")
            .path("Status")
            .asString());
    Map<String, String> storedById = new HashMap<>();
    for (List<String> row : doris.query("SELECT id, v FROM $t")) {
      storedById.put(row.get(0), formatValue(type, row.get(1)));
    }
    for (int i = 0; i < fields.length; i++) {
      observations.put(
          "cast " + type + " <" + abbreviate(fields[i]) + ">",
          storedById.getOrDefault(String.valueOf(i), "filtered"));
    }
  }

  /** Doris prints a space after the commas of a nested value, and the sandbox does not. */
  private static String formatValue(String type, String value) {
    return value == null
        ? "NULL"
        : '<' + abbreviate(type.contains("<") ? value.replace(", ", ",") : value) + '>';
  }

  private static String abbreviate(String text) {
    return text.length() <= 60
        ? text
        : text.substring(0, 10) + "... " + text.length() + " characters";
  }
}
