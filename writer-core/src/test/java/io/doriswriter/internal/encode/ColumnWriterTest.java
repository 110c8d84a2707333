package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.DorisException;
import io.doriswriter.Settings;
import io.doriswriter.internal.encode.ValueRules.OverLimit;
import io.doriswriter.internal.format.BadValue;
import io.doriswriter.internal.format.Escapes;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.schema.ColumnType;
import io.doriswriter.internal.schema.TableName;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types and servers that the sandbox does not have, and checks that need no server. */
class ColumnWriterTest {
  static ValueRules createRules(OverLimit overLimit) {
    Settings settings = Settings.builder().frontends("127.0.0.1:1").credentials("root", "").build();
    return new ValueRules(settings, ZoneOffset.UTC, overLimit, true, false);
  }

  private static String encodeValue(String type, String value, OverLimit overLimit) {
    FieldBuffer out = new FieldBuffer(Escapes.JSON_STRING, Integer.MAX_VALUE);
    ColumnWriter writer = ColumnWriter.of(new ColumnType(type), createRules(overLimit));
    writer.putObject(out, value);
    writer.checkLength(out.plainSize());
    return new String(out.bytes(), 0, out.size(), UTF_8).replace("\\\"", "\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uuid         | 123E4567E89B12D3A456426614174000        | 123e4567-e89b-12d3-a456-426614174000
          array<uuid>  | ["123e4567-e89b-12d3-a456-426614174000"] | ["123e4567-e89b-12d3-a456-426614174000"]
          timestamp_ns | 2262-04-11T23:47:16.854775807           | 2262-04-11 23:47:16.854775807
          timestamp_ns | 1677-09-21 00:12:43.145224192           | 1677-09-21 00:12:43.145224192
          variant<PROPERTIES ("a" = "1","b" = "2")> | {"a":1}    | {"a":1}
          """)
  void encodesTheTypesOfNewerReleases(String type, String value, String expected) {
    assertThat(encodeValue(type, value, OverLimit.REJECTS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "uuid,123e4567-e89b-12d3-a456-42661417400g,is not a UUID",
    "uuid,123e4567-e89b-12d3-a4564-26614174000,is not a UUID",
    "array<uuid>,[1],is not a UUID",
    "timestamp_ns,2262-04-11 23:47:16.854775808,outside the range",
    "timestamp_ns,1677-09-21,outside the range"
  })
  void rejectsBadValuesOfNewerTypes(String type, String value, String reason) {
    assertThatThrownBy(() -> encodeValue(type, value, OverLimit.REJECTS))
        .isInstanceOf(BadValue.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          geometry                                | unknown type geometry
          map<int,array<time(3)>>                 | unknown type time(3)
          variant<'a':int,PROPERTIES ("a" = "1")> | VARIANT with typed paths
          """)
  void rejectsAnUncheckedTypeByNameUnlessStrictModeIsOff(String type, String reason) {
    TableName table = new TableName("shop", "t");
    List<FieldBinding> fields =
        List.of(new FieldBinding("v", null, new ColumnType(type), Set.of()));

    assertThatThrownBy(
            () -> new Columns(table, List.of("v"), fields, createRules(OverLimit.REJECTS)))
        .isInstanceOf(DorisException.class)
        .hasMessageContainingAll("`v`", reason, "strict_mode");
    assertThat(encodeValue(type, "{}", OverLimit.IS_ACCEPTED)).isEqualTo("{}");
  }

  /** MySQL and most JSON libraries print the shortest digits; C's {@code %.17g} prints more. */
  @Test
  void acceptsEveryPrintedDoubleInJson() {
    new Random(TextMutator.SEED)
        .longs(2000)
        .mapToDouble(bits -> bits % 2 == 0 ? Double.longBitsToDouble(bits) : bits / 1e15)
        .filter(Double::isFinite)
        .forEach(value -> {
          BigDecimal rounded = new BigDecimal(value).round(new MathContext(17));
          String json =
              String.format(
                  Locale.ROOT, "[%s, %.16e]", Double.toString(value).replace('E', 'e'), rounded);
          assertThat(encodeValue("json", json, OverLimit.REJECTS)).isEqualTo(json);
        });
  }

  @Test
  void limitsAStringOnlyWhereTheServerMayTruncateIt() {
    String value = "x".repeat((10 << 20) + 1);

    assertThat(encodeValue("text", value, OverLimit.STORES_NULL).length())
        .isEqualTo(value.length());
    assertThatThrownBy(() -> encodeValue("text", value, OverLimit.STORES_NULL_OR_TRUNCATES))
        .hasMessageContaining("would truncate");
  }
}
