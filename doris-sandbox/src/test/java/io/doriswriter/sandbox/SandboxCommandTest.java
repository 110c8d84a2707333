package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

@Timeout(60)
class SandboxCommandTest {
  private final StringWriter output = new StringWriter();

  private int run(String... arguments) {
    return new CommandLine(new SandboxCommand())
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute(arguments);
  }

  @Test
  void saysReadyOnceItServes() throws Exception {
    Thread command =
        new Thread(() ->
            run(
                "--http-port",
                "0",
                "--query-port",
                "0",
                "--doris-version",
                "2.1",
                "--drain",
                "--commit-delay",
                "5ms",
                "--bandwidth",
                "100m"));
    command.start();
    try {
      while (!output.toString().endsWith("\n")) {
        Thread.sleep(10);
      }
      Matcher line = Pattern.compile("ready: http=\\S+ query=(\\S+)").matcher(output.toString());
      assertThat(line.find()).as(output.toString()).isTrue();
      try (Connection connection =
              DriverManager.getConnection("jdbc:mysql://" + line.group(1), "root", "");
          Statement statement = connection.createStatement();
          ResultSet comment = statement.executeQuery("SELECT @@version_comment")) {
        assertThat(comment.next()).isTrue();
        assertThat(comment.getString(1)).contains("doris-2.1.");
        assertThat(connection.getMetaData().getDatabaseProductVersion()).isEqualTo("5.7.99");
      }
    } finally {
      command.interrupt();
      command.join();
    }
  }

  @Test
  void namesTheVersionsItKnows() {
    assertThat(run("--doris-version", "3")).isEqualTo(2);
    assertThat(output.toString()).startsWith("error: --doris-version takes 2.0, 2.1 or 4.1, not 3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--commit-delay=soon", "--bandwidth=-1", "--backends=0", "--http-port=70000"})
  void aWrongValueIsOneLineAndExitCode2(String option) {
    assertThat(run("--query-port=0", option)).isEqualTo(2);
    assertThat(output.toString()).startsWith("error: ").hasLineCount(1);
  }

  @Test
  void namesAPortThatIsTaken() {
    try (Sandbox other = Sandbox.builder().start()) {
      assertThat(run("--http-port", "0", "--query-port", "" + other.queryPort())).isEqualTo(1);
      assertThat(output.toString())
          .startsWith("error: Cannot listen on 127.0.0.1:" + other.queryPort())
          .hasLineCount(1);
    }
  }
}
