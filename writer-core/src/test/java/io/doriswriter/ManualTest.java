package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sandbox.Privilege;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles the Java in the manual, and runs it against the sandbox. */
class ManualTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\n(.*?)```");

  @RegisterExtension final Rig rig = new Rig();
  @TempDir Path folder;

  private static List<String> examples(String page) throws IOException {
    return EXAMPLE
        .matcher(Files.readString(Path.of("..", page)))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  /** Each example is a block of its own, in which the first one's names are known. */
  private void run(String first, List<String> others) throws Exception {
    String body =
        (first.substring(0, first.lastIndexOf('}'))
                + others.stream().map(text -> "{" + text + "}").collect(Collectors.joining())
                + "}")
            .replace("\"fe1:8030\"", '"' + rig.doris().httpAddress() + '"')
            .replace("\"fe2:8030\"", '"' + rig.doris().httpAddress() + '"')
            .replace("jdbc:mysql://fe1:9030/", rig.doris().jdbcUrl())
            .replace("/data/", folder.toString().replace('\\', '/') + '/');
    Path source =
        Files.writeString(
            folder.resolve("Example.java"),
            """
            import io.doriswriter.*;
            import io.doriswriter.sandbox.*;
            import java.math.*;
            import java.nio.charset.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;

            public class Example {
              public static void run(String password) throws Exception {%s}
            }\
            """
                .formatted(body));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-encoding", "UTF-8", source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      loader.loadClass("Example").getMethod("run", String.class).invoke(null, "secret");
    }
  }

  private void createOrders() throws IOException {
    rig.doris().addUser("etl", "secret", Privilege.ADMIN);
    rig.doris()
        .sql(
            Files.readString(Path.of("../docs/java.md"))
                .replaceFirst("(?s).*?```sql\n(.*?);?\n```.*", "$1"));
  }

  private List<String> orders() {
    return rig
        .doris()
        .query("SELECT CONCAT(order_id, ':', total) FROM orders ORDER BY order_id")
        .stream()
        .map(row -> row.get(0))
        .toList();
  }

  @Test
  void theJavaPagesExamplesLoadTheirRows() throws Exception {
    createOrders();
    Files.writeString(folder.resolve("monday.csv"), "total,order_id\n10,10\n");
    Files.writeString(folder.resolve("a.json"), "{\"order_id\":11,\"total\":11}\n");
    Files.writeString(folder.resolve("b.json"), "{\"order_id\":12,\"total\":12}\n");
    List<String> examples = examples("docs/java.md");

    run(examples.get(0), examples.subList(1, examples.size()));

    assertThat(orders())
        .containsExactly(
            "2:2.00",
            "3:3.00",
            "4:4.00",
            "5:5.00",
            "6:6.00",
            "7:70.00",
            "10:10.00",
            "11:11.00",
            "12:12.00",
            "20:20.00",
            "21:21.00");
  }

  @Test
  void theSandboxPagesExampleLoadsItsRowOnce() throws Exception {
    run(
        examples("docs/sandbox.md").get(0),
        List.of("org.assertj.core.api.Assertions.assertThat(rows).hasToString(\"[[1, Ada]]\");"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "README.zh-CN.md"})
  void theReadmesExampleLoadsItsRow(String page) throws Exception {
    createOrders();

    run(examples(page).get(0), List.of());

    assertThat(orders()).containsExactly("1:9.50");
  }
}
