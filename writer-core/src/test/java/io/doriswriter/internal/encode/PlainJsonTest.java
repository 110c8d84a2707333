package io.doriswriter.internal.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.doriswriter.internal.format.Escapes;
import io.doriswriter.internal.format.FieldBuffer;
import io.doriswriter.internal.json.JsonValues;
import io.doriswriter.internal.schema.ColumnType;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever the shortcut takes, the full parser takes too, and writes the same. */
class PlainJsonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          array<tinyint>                       | [1, -128,0,null,"7"]
          array<largeint>                      | [123456789012345678,-0,1.0]
          array<decimal(5,2)>                  | [1.5,-0.25,100]
          array<double>                        | [0.1,3]
          array<boolean>                       | [1,0]
          array<date>                          | ["2024-02-29",""]
          array<char(4)>                       | ["a中","",12,"null"]
          array<array<int>>                    | [[],[1,2],null]
          map<string,int>                      | {"a": 1, "b": 2, "ab": null}
          map<varchar(2),map<string,string>>   | {"a":{"a":"x,y","b":"]"},"b":{}}
          struct<a:int,b:string>               | {"a":1,"b":"x"}
          array<struct<a:array<int>,b:string>> | [{"a":[1],"b":null}]
          """)
  void agreesWithTheFullParser(String type, String usual) throws IOException {
    ValueRules rules = ColumnWriterTest.createRules(ValueRules.OverLimit.REJECTS);
    NestedWriter column = new NestedWriter(rules, new ColumnType(type));
    TextMutator mutator = new TextMutator();
    assertThat(new PlainJson().copy(usual, column, buffer())).isTrue();

    for (int i = 0; i < 20_000; i++) {
      String text = mutator.mutateText(usual, i % 3);
      if (new PlainJson().copy(text, column, buffer())) {
        FieldBuffer quick = buffer();
        FieldBuffer full = buffer();
        column.putString(quick, text);
        column.putNested(
            full, JsonValues.parse(text, key -> fail("PlainJson took a repeated key: " + text)));
        assertThat(text(quick)).as("seed %d: %s", TextMutator.SEED, text).isEqualTo(text(full));
      }
    }
  }

  private static FieldBuffer buffer() {
    return new FieldBuffer(Escapes.ELEMENT, 1 << 20);
  }

  private static String text(FieldBuffer buffer) {
    return new String(buffer.bytes(), 0, buffer.size(), UTF_8);
  }
}
