package io.doriswriter.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.harness.host.DataX;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class BenchmarkCommandTest {
  @TempDir private Path folder;

  private static String refusal(String... args) {
    StringWriter error = new StringWriter();
    int exit = new CommandLine(new BenchmarkCommand()).setErr(new PrintWriter(error)).execute(args);
    assertThat(exit).isEqualTo(2);
    return error.toString().strip();
  }

  @Test
  void refusesAPlaceThatCannotTakeTheResultsBeforeItMeasures() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));

    assertThat(refusal("wide-sdk", "--out", folder.toString())).contains("is a folder");
    assertThat(refusal("wide-sdk", "--out", file + "/a/b.json"))
        .endsWith("because of " + file + ".");
  }

  @Test
  void namesAFileThatHoldsNoResultsInOneLine() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.md"), "# Notes\nMore\n");
    Path binary = Files.write(folder.resolve("chart.png"), new byte[] {-1, -2});

    for (Path file : new Path[] {text, binary}) {
      assertThat(refusal("--merge", file.toString()))
          .isEqualTo(file + " does not hold a benchmark's results.");
    }
  }

  @Test
  void refusesTwoSizes() {
    assertThat(refusal("wide-sdk", "--rows", "100", "--scale", "2")).contains("not both");
  }

  @Test
  void neverTakesOurWriterForTheStockOne() throws IOException {
    String stock = "com.alibaba.datax.plugin.writer.doriswriter.DorisWriter";
    Path installed = plugin(folder, stock);
    assertThat(DataX.stockWriter(folder)).isEqualTo(installed);

    plugin(folder, "io.doriswriter.datax.DorisWriter");
    assertThatThrownBy(() -> DataX.stockWriter(folder)).hasMessageContaining("no stock writer");

    Path backup = plugin(folder.resolve("doris-writer-backup"), stock);
    assertThat(DataX.stockWriter(folder)).isEqualTo(backup);
  }

  private static Path plugin(Path root, String className) throws IOException {
    Path plugin = Files.createDirectories(root.resolve("plugin/writer/doriswriter"));
    Files.writeString(plugin.resolve("plugin.json"), "{\"class\": \"" + className + "\"}");
    return plugin;
  }
}
