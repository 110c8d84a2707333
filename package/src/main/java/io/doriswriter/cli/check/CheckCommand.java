package io.doriswriter.cli.check;

import io.doriswriter.DorisException;
import io.doriswriter.cli.BadInputException;
import io.doriswriter.datax.JobCheck;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.seatunnel.SinkCheck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code doris-writer check}: a dry run of a job's Doris side, with no host installed. */
@Command(
    name = "check",
    description = "Checks a DataX or SeaTunnel job against its Doris cluster, and changes nothing.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:The job can load.", "1:A check failed.", "2:The job cannot be read."})
public final class CheckCommand implements Callable<Integer> {
  private static final Pattern DATAX_CONTENT =
      Pattern.compile("[\"']job[\"']\\s*:|\\bwriter[\"']?\\s*:");
  private static final Pattern SEATUNNEL_SINK = Pattern.compile("\\bsink\"?\\s*[:=]?\\s*[{\\[]");
  private static final String TEMPLATE_KEY = "save_mode_create_template";
  private static final Pattern SQL_KEY =
      Pattern.compile("preSql|postSql|custom_sql|" + TEMPLATE_KEY);
  private static final Pattern COMMENT_CLAUSE =
      Pattern.compile("(?i)\\bCOMMENT\\s*+(?:'[^']*+'|\"[^\"]*+\")++");
  private static final Pattern TEMPLATE_PLACEHOLDER =
      Pattern.compile(
          "\\$\\{(?:database|table|comment|rowtype_(?:fields|(?:primary|unique|duplicate)_key))}");

  @Parameters(paramLabel = "JOB", description = "The job file.")
  Path file = Paths.get("");

  @Option(
      names = {"-p", "--params"},
      paramLabel = "\"-DNAME=VALUE ...\"",
      description = "Variables, as datax.py takes them.")
  List<String> dataXVariables = new ArrayList<>();

  @Option(
      names = {"-i", "--variable"},
      paramLabel = "NAME=VALUE",
      description = "Variables, as seatunnel.sh takes them.")
  List<String> seaTunnelVariables = new ArrayList<>();

  private final Consumer<String> report = System.out::println;

  @Override
  public Integer call() {
    Variables variables = new Variables(dataXVariables, seaTunnelVariables);
    String text = read();
    if (SEATUNNEL_SINK.matcher(text).find() || !DATAX_CONTENT.matcher(text).find()) {
      SeaTunnelFile job = new SeaTunnelFile(file, text, variables);
      return checkEach(job.sinks, (sink, to) -> SinkCheck.run(sink, job.streaming, to), variables);
    }
    List<? extends Map<String, ?>> writers = DataXFile.dorisWriters(text, variables, report);
    return checkEach(
        writers,
        (writer, to) -> JobCheck.run(writer, writers.subList(0, writers.indexOf(writer)), to),
        variables);
  }

  /** As both hosts read it: UTF-8, whatever else it may be. */
  private String read() {
    try {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      if (text.trim().isEmpty()) {
        throw new BadInputException(file + " is empty.");
      }
      if (text.indexOf('\0') >= 0) {
        throw new BadInputException(file + " is UTF-16 or not text. Save the job as UTF-8.");
      }
      if (text.indexOf('\uFFFD') >= 0) {
        report.accept("warning: the file is not UTF-8, so its host garbles all but ASCII in it");
      }
      return text;
    } catch (IOException e) {
      throw new BadInputException(
          file + (Files.exists(file) ? " is not a file that can be read." : " does not exist."));
    }
  }

  /**
   * Returns the text of {@code value}, the option {@code key} or a block of options, that decides
   * what a job does. That excludes SQL comments and the placeholders that the writer fills in.
   */
  private static String formatEffectiveText(String key, @Nullable Object value) {
    if (value instanceof Map) {
      return ((Map<?, ?>) value)
          .entrySet().stream()
              .map(e -> e.getKey() + "=" + formatEffectiveText(e.getKey().toString(), e.getValue()))
              .collect(Collectors.joining("\n"));
    }
    if (value instanceof List) {
      return ((List<?>) value)
          .stream().map(item -> formatEffectiveText(key, item)).collect(Collectors.joining("\n"));
    }
    String text = String.valueOf(value);
    if (SQL_KEY.matcher(key).matches()) {
      text = COMMENT_CLAUSE.matcher(SqlText.withoutComments(text)).replaceAll("");
    }
    return key.equals(TEMPLATE_KEY) ? TEMPLATE_PLACEHOLDER.matcher(text).replaceAll("") : text;
  }

  private <T> int checkEach(
      List<T> blocks, BiConsumer<T, Consumer<String>> check, Variables variables) {
    int exitCode = ExitCode.OK;
    for (int i = 0; i < blocks.size(); i++) {
      if (blocks.size() > 1) {
        report.accept("Doris sink " + (i + 1) + " of " + blocks.size() + ":");
      }
      String options = formatEffectiveText("", blocks.get(i));
      variables.missingFrom(options).ifPresent(m -> report.accept("warning: " + m));
      if (options.indexOf('\uFFFD') >= 0) {
        throw new BadInputException(
            "Some of the Doris options are garbled. Save " + file + " as UTF-8.");
      }
      if (Boolean.getBoolean("doriswriter.asciiLocale")
          && !StandardCharsets.US_ASCII.newEncoder().canEncode(options)) {
        report.accept(
            "warning: in this locale a host may garble text outside ASCII; run it with LC_ALL=C.UTF-8");
      }
      try {
        check.accept(blocks.get(i), report);
      } catch (DorisException e) {
        System.err.println("error: " + e.getMessage());
        exitCode = ExitCode.SOFTWARE;
      }
    }
    return exitCode;
  }
}
