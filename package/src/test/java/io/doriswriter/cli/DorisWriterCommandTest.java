package io.doriswriter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DorisWriterCommandTest {
  @Test
  void omitsUnmatchedArgumentsThatMayHoldAPassword() {
    String[] args = {"jdbc:mysql://root:s3c", "r3t@db/shop", "password=s3c", "--typo"};

    assertThat(DorisWriterCommand.redactArguments("'" + String.join("', '", args) + "'", args))
        .isEqualTo("'...', '...', 'password=...', '--typo'");
  }
}
