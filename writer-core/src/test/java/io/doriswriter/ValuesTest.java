package io.doriswriter;

import static io.doriswriter.Rig.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Promise 1 at the edges: conversions between types, and values that Doris would alter. */
class ValuesTest {
  private static final byte[] CAFE = {(byte) 0xCA, (byte) 0xFE};
  private static final BigDecimal ONE_WITH_ZEROS = BigDecimal.ONE.setScale(80_000);

  @RegisterExtension final Rig rig = new Rig();

  private static String nestArrays(int depth) {
    return "[".repeat(depth) + "]".repeat(depth);
  }

  /** January 1 in the Julian calendar, as a JDBC driver would give it. The year 0 is 1 BC. */
  private static Date createLegacyDate(int year, String zone) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    calendar.clear();
    calendar.set(year, Calendar.JANUARY, 1);
    return calendar.getTime();
  }

  static Stream<Arguments> conversions() {
    return Stream.of(
        arguments("INT", "", null),
        arguments("DATE", "", null),
        arguments("JSON", "", null),
        arguments("ARRAY<INT>", "", null),
        arguments("INT", " +12 ", "12"),
        arguments("INT", "3.00", "3"),
        arguments("INT", 3.0, "3"),
        arguments("INT", true, "1"),
        arguments("INT", CAFE, "51966"),
        arguments("LARGEINT", "1e21", "1000000000000000000000"),
        arguments("BIGINT", Long.MIN_VALUE, "-9223372036854775808"),
        arguments("DECIMAL(5,2)", "1.5000", "1.50"),
        arguments("DECIMAL(5,2)", 0.1, "0.10"),
        arguments("DECIMAL(5,2)", -999, "-999.00"),
        arguments("DECIMAL(5,2)", new BigDecimal("-0.05"), "-0.05"),
        arguments("DECIMAL(5,2)", new BigDecimal("0E+9"), "0.00"),
        arguments("DOUBLE", 0.1f, "0.1"),
        arguments("LARGEINT", Double.valueOf("2e23"), "199999999999999983222784"),
        arguments("BIGINT", 0x1p30f, "1073741824"),
        arguments("BIGINT", 0x1p62, "4611686018427387904"),
        arguments("DECIMAL(20,0)", -0x1p62, "-4611686018427387904"),
        arguments("DOUBLE", 0x1p30f, "1073741824"),
        arguments("DECIMAL(5,2)", ONE_WITH_ZEROS, "1.00"),
        arguments("BOOLEAN", ONE_WITH_ZEROS, "1"),
        arguments("DATE", createLegacyDate(1, "Asia/Shanghai"), "0001-01-01"),
        arguments("DATETIME", Timestamp.valueOf("1000-01-01 09:15:00"), "1000-01-01 09:15:00"),
        arguments("TIMESTAMPTZ", "", null),
        arguments("TIMESTAMPTZ", "2024-03-01 10:00:00.9", "2024-03-01 02:00:00+00:00"),
        arguments("TIMESTAMPTZ(3)", new Timestamp(1), "1970-01-01 00:00:00.001+00:00"),
        arguments(
            "ARRAY<TIMESTAMPTZ>", "['2024-03-01T02:00+01']", "[\"2024-03-01 01:00:00+00:00\"]"),
        arguments("IPV4", " 0.0.0.0 ", "0.0.0.0"),
        arguments(
            "JSON",
            "[0.1, 1e-7, 2.50, 0.30000000000000004]",
            "[0.1,1e-07,2.5,0.30000000000000004]"),
        arguments(
            "JSON",
            "[0.10000000000000001, 1.7976931348623157e308]",
            "[0.1,1.7976931348623157e+308]"),
        arguments("JSON", "[18446744073709551616]", "[18446744073709551616]"),
        arguments("JSON", "[\"\\ud83d\\ude00\"]", "[\"😀\"]"),
        arguments("JSON", nestArrays(100), nestArrays(100)),
        arguments(
            "VARIANT", "{\"b\":null,\"a\":[{\"k\":1},{\"k\":2}]}", "{\"a\":[{\"k\":1},{\"k\":2}]}"),
        arguments(
            "VARIANT", "{\"a\":{\"k\":1},\"b\":{\"k\":2}}", "{\"a\":{\"k\":1},\"b\":{\"k\":2}}"),
        arguments("VARIANT", "plain text", "plain text"),
        arguments("STRING", Double.valueOf("2e23"), "2.0E23"),
        arguments("BOOLEAN", new byte[] {1}, "1"),
        arguments("BOOLEAN", "FALSE", "0"),
        arguments("STRING", CAFE, "yv4="),
        arguments("STRING", new BigDecimal("1E+3"), "1000"),
        arguments("STRING", true, "true"),
        arguments("STRING", LocalTime.of(9, 15, 0, 123_456_000), "09:15:00.123456"),
        arguments("STRING", LocalDateTime.of(2024, 3, 1, 0, 0), "2024-03-01 00:00:00"),
        arguments("STRING", new UUID(0, 1), "00000000-0000-0000-0000-000000000001"),
        arguments("STRING", new int[] {1, 2}, "[1,2]"),
        arguments("VARCHAR(6)", "中文", "中文"),
        arguments("VARCHAR(2)", "\n\"", "\n\""),
        arguments("DATETIME", "9999-12-31 23:59:59.999", "9999-12-31 23:59:59"),
        arguments(
            "DATETIME(6)",
            Timestamp.valueOf("2024-03-01 09:15:00.123456"),
            "2024-03-01 09:15:00.123456"),
        arguments("DATETIME", Instant.parse("2024-03-01T02:00:00Z"), "2024-03-01 10:00:00"),
        arguments("DATETIME", "2024-03-01T02:00Z", "2024-03-01 10:00:00"),
        arguments("DATETIME", "2024/3/1 9:05", "2024-03-01 09:05:00"),
        arguments("DATETIME", LocalDate.of(1, 1, 1), "0001-01-01 00:00:00"),
        arguments("DATE", LocalDateTime.of(2024, 3, 1, 0, 0), "2024-03-01"),
        arguments("DATE", 20240301, "2024-03-01"),
        arguments("DATETIME", "20241231235959.9", "2024-12-31 23:59:59"),
        arguments("IPV4", InetAddress.getLoopbackAddress(), "127.0.0.1"),
        arguments("ARRAY<IPV6>", List.of("::ffff:1.2.3.4"), "[\"::ffff:1.2.3.4\"]"),
        arguments("ARRAY<STRING>", "[\"\\u4e2d\\n\", \"null\", null]", "[\"中\\n\",\"null\",null]"),
        arguments(
            "ARRAY<STRING>",
            List.of("it's \"so\"", "'q'", "\"q\""),
            "[\"it's \\\"so\\\"\",\"'q'\",\"\\\"q\\\"\"]"),
        arguments(
            "ARRAY<DATETIME>",
            List.of(LocalDateTime.of(2024, 3, 1, 9, 15)),
            "[\"2024-03-01 09:15:00\"]"),
        arguments(
            "MAP<INT,DECIMAL(30,20)>",
            "{1:0.12345678901234567891}",
            "{\"1\":0.12345678901234567891}"),
        arguments(
            "ARRAY<STRING>",
            "[{\"a\":1.10},[1,true],2e1]",
            "[\"{\\\"a\\\":1.10}\",\"[1,true]\",\"2e1\"]"),
        arguments("MAP<STRING,STRING>", "{\"$ref\":\"$\"}", "{\"$ref\":\"$\"}"),
        arguments("STRUCT<a:INT,b:STRING>", Map.of("B", "x"), "{\"a\":null,\"b\":\"x\"}"),
        arguments("STRUCT<a:INT,b:STRING>", List.of(1, "x:y"), "{\"a\":1,\"b\":\"x:y\"}"));
  }

  @ParameterizedTest(name = "{0}: {2}")
  @MethodSource("conversions")
  void converts(String type, Object value, String expected) {
    rig.duplicateTable("v " + type);

    rig.load(rig.settings("csv").header("timezone", "GMT+8"), "", row(1, value));
    rig.load(rig.settings("json").header("timezone", "Asia/Shanghai"), "", row(2, value));

    assertThat(rig.column("v")).containsExactly(expected, expected);
  }

  @SuppressWarnings("JavaUtilDate") // A legacy type is under test.
  static Stream<Arguments> badValues() {
    return Stream.of(
        arguments("INT", "3.12", "\"3.12\" is not a whole number"),
        arguments("INT", "abc", "\"abc\" is not a number"),
        arguments("INT", 1L << 31, "2147483648 is out of range"),
        arguments("TINYINT", "128", "out of range"),
        arguments("BIGINT", BigInteger.ONE.shiftLeft(63), "out of range"),
        arguments("LARGEINT", "1e999999999", "out of range"),
        arguments("INT", LocalDate.EPOCH, "is not a number"),
        arguments("INT NOT NULL", null, "NULL is not allowed"),
        arguments("INT NOT NULL", "", "means NULL here"),
        arguments("DECIMAL(5,2)", "1.234", "more than 2 decimals"),
        arguments("DECIMAL(5,2)", 1000, "out of range"),
        arguments("DECIMAL(5,2)", "NaN", "is not a number"),
        arguments("FLOAT", 1e39, "out of range"),
        arguments("FLOAT", "1e-60", "out of range"),
        arguments("DOUBLE", "1e400", "out of range"),
        arguments("BOOLEAN", 2, "is not true, false"),
        arguments("VARCHAR(5)", "中文", "takes 6 bytes"),
        arguments("VARCHAR(2)", 123, "takes 3 bytes"),
        arguments("ARRAY<VARCHAR(2)>", List.of("a\\", "abc"), "holds \"abc\", which takes 3 bytes"),
        arguments("CHAR(5)", "a\0b", "NUL"),
        arguments("STRING", "half \uD83D", "surrogate"),
        arguments("STRING", new Object(), "java.lang.Object"),
        arguments("DATE", "2023-02-29", "is not a date"),
        arguments("DATE", "0000-00-00", "is not a date"),
        arguments("DATE", "10:11:12", "is not a date"),
        arguments("MAP<INT,STRING>", "{'1':'a','01':'b'}", "twice"),
        arguments("MAP<DATE,INT>", "{'2024-03-01':1,'2024/3/1':2}", "twice"),
        arguments("DATE", LocalDate.of(10_000, 1, 1), "is not a date"),
        arguments("DATETIME", "2024-03-01 24:00:00", "is not a date"),
        arguments("ARRAY<INT>", "[1,\"x\"]", "holds \"x\", which is not a number"),
        arguments("ARRAY<DATE>", List.of("soon"), "holds \"soon\""),
        arguments("ARRAY<INT>", "[1,2", "is not a list"),
        arguments("ARRAY<INT>", "[1 2]", "is not a list"),
        arguments("ARRAY<DOUBLE>", "[1e400]", "out of range"),
        arguments("MAP<STRING,INT>", "{'a':1,'a':2}", "twice"),
        arguments("MAP<FLOAT,INT>", "{'16777216':1,'16777217':2}", "twice"),
        arguments("MAP<DOUBLE,INT>", Map.of(1L << 53, 1, (1L << 53) + 1, 2), "twice"),
        arguments("MAP<DOUBLE,INT>", "{'0':1,'-0.0':2}", "twice"),
        arguments("ARRAY<INT>", "[".repeat(100_000), "is not a list"),
        arguments("ARRAY<STRING>", List.of("it's 5\" long"), "mixes single and double quotes"),
        arguments("STRUCT<a:INT>", Map.of("z", 1), "field \"z\""),
        arguments("DOUBLE", "1.5".getBytes(UTF_8), "is not a number"),
        arguments("DECIMAL(9,1)", "1.5".getBytes(UTF_8), "is not a number"),
        arguments("DECIMAL(9,1)", new BigDecimal("1e-999999999"), "more than 1 decimals"),
        arguments("DATE", "2027-01-01 13:14:15", "allowTimeTruncation"),
        arguments("ARRAY<DATE>", List.of("2027-01-01 00:00:00.001"), "allowTimeTruncation"),
        arguments(
            "DATE", new java.sql.Date(createLegacyDate(-249, "UTC").getTime()), "is not a date"),
        arguments("IPV4", "10.0.0.256", "is not an ipv4 address"),
        arguments("IPV4", "10.0..1", "is not an ipv4 address"),
        arguments("IPV6", "fe80::1%eth0", "is not an ipv6 address"),
        arguments("JSON", "n/a", "is not valid JSON"),
        arguments("JSON", " ", "is not valid JSON"),
        arguments("JSON", "{\"a\":nan}", "is not valid JSON"),
        arguments("JSON", "{\"a\":1}{\"b\":2}", "is not valid JSON"),
        arguments("JSON", "{\"zip\":01234}", "is not valid JSON"),
        arguments("JSON", nestArrays(101), "more than 100 deep"),
        arguments("JSON", Map.of("中".repeat(86), 1), "a key of 258 bytes"),
        arguments("JSON", "[" + "1".repeat(43) + "]", "128 bits"),
        arguments("JSON", "[" + "1".repeat(5000) + "]", "5000 characters"),
        arguments("JSON", "[1e400]", "the double Infinity"),
        arguments("JSON", "[1e-400]", "the double 0.0"),
        arguments("JSON", "[1e-99999999999]", "the double 0.0"),
        arguments("JSON", "[12345678901234567.891]", "the double 1.2345678901234568E16"),
        arguments("JSON", List.of(new BigDecimal("9007199254740993.0")), "the double"),
        arguments("JSON", "[\"\\ud83d\"]", "surrogate"),
        arguments("VARIANT", "{\"n\":9223372036854775808}", "64 bits"),
        arguments("VARIANT", Map.of("n", BigInteger.ONE.shiftLeft(70)), "64 bits"),
        arguments("VARIANT", "{\"n\":1e400}", "the double Infinity"),
        arguments("VARIANT", "{\"a\":1,\"a\":2}", "\"a\" twice"),
        arguments("VARIANT", "{\"a.b\":1,\"a\":{\"b\":2}}", "\"b\" twice"),
        arguments("VARIANT", nestArrays(2000), "more than 100 deep"),
        arguments("JSON", List.of(Double.NaN), "JSON cannot express"));
  }

  @ParameterizedTest(name = "{0}: {2}")
  @MethodSource("badValues")
  void namesTheColumnValueAndReason(String type, Object value, String reason) {
    rig.duplicateTable("v " + type);

    assertThatThrownBy(() -> rig.load(rig.settings(), "", row(1, value)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("shop.t", "`v`", reason);
    assertThat(rig.count()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"HEX,CAFE", "BASE64,yv4="})
  void encodesBytesAsChosen(BinaryEncoding encoding, String expected) {
    rig.duplicateTable("v STRING");

    rig.load(rig.settings().set(Options.BINARY_ENCODING, encoding), "", row(1, CAFE));

    assertThat(rig.column("v")).containsExactly(expected);
  }

  @Test
  void takesBytesAsTextOnlyIfTheyAreUtf8() {
    rig.duplicateTable("v STRING");
    Settings.Builder utf8 = rig.settings().set(Options.BINARY_ENCODING, BinaryEncoding.UTF8);

    rig.load(utf8, "", row(1, "中\n".getBytes(UTF_8)));

    assertThat(rig.column("v")).containsExactly("中\n");
    assertThatThrownBy(() -> rig.load(utf8, "", row(2, CAFE))).hasMessageContaining("UTF-8");
  }

  @Test
  void storesTheNearestFloatAlthoughDorisRoundsTwice() {
    rig.start(Sandbox.builder().version(DorisVersion.V2_1));
    rig.duplicateTable("v FLOAT");
    String text = "7.038531E-26";

    rig.load(
        rig.settings(),
        "",
        row(1, Float.valueOf(text)),
        row(2, text),
        row(3, new BigDecimal(text).toPlainString()));

    assertThat(rig.column("v")).hasSize(3).map(Float::valueOf).containsOnly(Float.valueOf(text));
  }

  @Test
  void keepsBothInstantsOfARepeatedHourInATimestampTz() {
    rig.duplicateTable("v TIMESTAMPTZ");
    Settings.Builder settings = rig.settings().header("timezone", "America/New_York");

    rig.load(
        settings,
        "",
        row(1, Instant.parse("2026-11-01T05:30:00Z")),
        row(2, Instant.parse("2026-11-01T06:30:00Z")));

    assertThat(rig.column("v"))
        .containsExactly("2026-11-01 05:30:00+00:00", "2026-11-01 06:30:00+00:00");
    assertThatThrownBy(() -> rig.load(settings, "", row(3, "2026-11-01 01:30:00")))
        .hasMessageContaining("occurs twice in the time zone America/New_York");
    assertThatThrownBy(() -> rig.load(settings, "", row(3, "2026-03-08 02:30:00")))
        .hasMessageContaining("does not exist");
  }

  @Test
  void countsTruncatedValuesOfAcceptedRowsByColumn() {
    rig.duplicateTable("ts DATETIME(3), times ARRAY<DATETIME>, doc VARIANT, day DATE, n INT");
    String time = "2024-03-01 09:15:00.1234";
    Settings.Builder settings =
        rig.settings().set(Options.BAD_ROWS, BadRows.SKIP).set(Options.ALLOW_TIME_TRUNCATION, true);

    LoadSummary summary =
        rig.load(
            settings,
            "",
            row(1, time, List.of(time, time), "{\"a\":1,\"tags\":[]}", time, 1),
            row(2, time, List.of(time), "{}", time, "bad"),
            row(3, "2024-03-01 09:15:00.123", null, "{\"a\":null}", "2024-03-01", 1),
            row(4, time, null, null, null, 1));

    assertThat(rig.column("day")).containsExactly("2024-03-01", "2024-03-01", null);
    assertThat(summary.getTruncatedValueCounts())
        .isEqualTo(Map.of("ts", 2L, "times", 1L, "doc", 1L, "day", 1L));
    assertThat(summary.toString()).contains("truncated", "ts=2");
  }

  @Test
  void leavesGeneratedColumnsOutOfTheWildcard() {
    rig.duplicateTable("twice INT AS (n * 2), n INT");

    rig.load(rig.settings(), "", row(1, 21));

    assertThat(rig.rows("*")).containsExactly("1|42|21");
  }

  @Test
  void leavesValuesToDorisWhenStrictModeIsTurnedOff() {
    rig.duplicateTable("n INT, d DECIMAL(5,2), day DATE");

    rig.load(
        rig.settings().header("strict_mode", "false"), "", row(1, "abc", "1.239", "0000-00-00"));

    assertThat(rig.rows("*")).containsExactly("1|null|1.24|null");
  }

  @Test
  void writesPrimitivesAndGoesOnAfterABadRow() {
    rig.duplicateTable("d DOUBLE, c STRING, day DATE, moment DATETIME(3)");
    TableWriter writer = rig.writer(rig.settings());
    RowWriter rows = writer.newRowWriter();

    rows.put(1).put(0.5).put('x').putDate(2024, 2, 30).putNull();
    assertThatThrownBy(rows::add).hasMessageContaining("2024-02-30");
    rows.put(2);
    assertThatThrownBy(rows::add).hasMessageContainingAll("has 1 values", "5 columns");
    rows.put(3)
        .put(0.5)
        .put('x')
        .putDate(2024, 2, 29)
        .putDateTime(2024, 2, 29, 1_999_999_999)
        .add();
    writer.flush();

    assertThat(rig.rows("*")).containsExactly("3|0.5|x|2024-02-29|2024-02-29 00:00:01.999");
  }
}
