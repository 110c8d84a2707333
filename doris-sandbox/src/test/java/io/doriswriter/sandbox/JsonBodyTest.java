package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** JSON bodies on a Doris 2 backend that was built without AVX2. */
class JsonBodyTest extends SandboxFixture {
  private static final String JSON = "format:json";
  private static final String BY_LINE = "read_json_by_line:true";

  @BeforeEach
  void createTable() throws IOException {
    restart(Sandbox.builder().version(DorisVersion.V2_0));
    table("v STRING");
  }

  @Test
  void convertsNumbersToDoublesUnlessNumAsStringIsSet() throws IOException {
    loaded("{\"id\":1,\"v\":123456789012345678901234}\n{\"id\":2,\"v\":1.50}", JSON, BY_LINE);
    loaded("{\"id\":3,\"v\":123456789012345678901234}", JSON, "num_as_string:true");

    assertThat(rows())
        .containsExactly("1|1.2345678901234569e+23", "2|1.5", "3|123456789012345678901234");
  }

  @Test
  void filtersEmptyArraysBlankLinesAndOverflowingNumbers() throws IOException {
    assertThat(client.errorLog(client.load("[]", JSON, "strip_outer_array:true")))
        .contains("Empty json line");
    assertThat(
            client
                .load("{\"id\":1}\n\n{\"id\":2,\"v\":1e400}\n", JSON, BY_LINE)
                .get("NumberFilteredRows"))
        .isEqualTo("2");
  }
}
