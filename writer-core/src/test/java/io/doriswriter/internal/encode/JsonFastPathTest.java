package io.doriswriter.internal.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.doriswriter.internal.encode.ValueRules.OverLimit;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFastPathTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\": 1, \"b\": -0.25, \"ab\": \"x\\n\\\"中\", \"ba\": null}",
        "{\"a.b\":true,\"a\":{\"a\":false,\"ab\":[1,null]}}",
        "[{\"a\":1,\"b\":[9007]},{\"a\":\"\"}]",
        "900.7"
      })
  void acceptsOnlyWhatTheValidatorAcceptsUnchanged(String usual) {
    JsonValidator json = JsonValidator.forJson(ColumnWriterTest.createRules(OverLimit.STORES_NULL));
    TextMutator mutator = new TextMutator();
    for (JsonValidator validator : List.of(json, JsonValidator.forVariant())) {
      JsonFastPath fastPath = new JsonFastPath(validator.isVariant());
      assertThat(fastPath.acceptsDocument(usual)).isTrue();

      for (int i = 0; i < 20_000; i++) {
        String text = mutator.mutateText(usual, 1 + i % 3);
        if (fastPath.acceptsDocument(text)) {
          assertThatCode(() -> validator.validateDocument(text))
              .as("seed %d: %s", TextMutator.SEED, text)
              .doesNotThrowAnyException();
          assertThat(validator.pollDroppedValue())
              .as("seed %d: %s", TextMutator.SEED, text)
              .isFalse();
        }
      }
    }
  }
}
