package io.doriswriter.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
  /** A Doris 2.1.10 FE stored each text as given, from these spellings. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          a'b     | 'a\\'b'       | 'a\\'b'
          a''b    | "a''b"        | 'a\\'\\'b'
          a""b    | 'a""b'        | 'a""b'
          a''b"c  | "a''b\\"c"    | 'a\\'\\'b"c'
          a''b""c | 'a''''b""c'  | 'a\\'\\'b""c'
          """)
  void keepsQuotesInBothOfDorisParsers(String text, String inAlter, String inCreate) {
    assertThat(SqlText.comment(text)).isEqualTo(" COMMENT " + inAlter);
    assertThat(SqlText.commentInCreate(text)).isEqualTo(" COMMENT " + inCreate);
  }
}
