package io.doriswriter.cli.generate;

import static org.apache.seatunnel.shade.com.typesafe.config.ConfigUtil.quoteString;

import io.doriswriter.internal.create.CreateStatement;
import io.doriswriter.internal.sql.SqlRoutes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** SeaTunnel jobs that create their table, and the same DDL as a script for an administrator. */
final class SeaTunnelFormat implements JobFormat {
  private static final String SCRIPT = "create-tables.sql";
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^}]*}");

  private final GenerateOptions options;

  SeaTunnelFormat(GenerateOptions options) {
    this.options = options;
  }

  @Override
  public String extension() {
    return ".conf";
  }

  /** SeaTunnel leaves a placeholder alone unless it has a value, a default or a system property. */
  @Override
  public Optional<String> obstacle(TableCopy copy) {
    for (Matcher placeholder = PLACEHOLDER.matcher(copy.names()); placeholder.find(); ) {
      String found = placeholder.group();
      if (found.contains(":")
          || found.contains(".")
          || Arrays.stream(JobVariable.values()).anyMatch(v -> v.reference().equals(found))) {
        return Optional.of("SeaTunnel would read " + found + " in a name as a variable");
      }
    }
    return Optional.empty();
  }

  @Override
  public String job(TableCopy copy) {
    // The source splits by a column of the query's result, where it has its name in Doris.
    Optional<String> split =
        copy.splitColumn()
            .map(key -> copy.definition().columnNames().get(copy.sourceColumns().indexOf(key)));
    // SeaTunnel and the sink would fill in what looks like a placeholder in a comment.
    String ddl = copy.createStatement().text(options.replicas()).replace("${", "$ {");
    return String.join(
        "\n",
        describeRerun(copy),
        "",
        "env {",
        "  job.mode = \"BATCH\"",
        "  parallelism = " + (split.isPresent() ? options.channels : 1),
        "}",
        "",
        "source {",
        "  Jdbc {",
        entry("url", options.sourceUrl()),
        entry(
            "driver", options.isPostgres() ? "org.postgresql.Driver" : "com.mysql.cj.jdbc.Driver"),
        entry("user", options.sourceUser),
        entry("password", options.sourcePasswordInJobs()),
        // Otherwise SeaTunnel reads a TINYINT(1) as a boolean, whatever the URL says.
        (options.isPostgres() ? "" : "    int_type_narrowing = false\n")
            + entry("query", copy.query())
            + split.map(column -> "\n" + entry("partition_column", column)).orElse(""),
        "  }",
        "}",
        "",
        "sink {",
        "  Doris {",
        entry("fenodes", String.join(",", options.frontends)),
        "    query-port = " + options.queryPort,
        entry("username", options.dorisUser),
        entry("password", options.dorisPasswordInJobs()),
        entry("database", copy.target().database()),
        entry("table", copy.target().table()) + formatLoadMode(copy),
        "    # For a missing table. The query alone tells neither its key nor its types.",
        entry("save_mode_create_template", ddl),
        "  }",
        "}",
        "");
  }

  private static String describeRerun(TableCopy copy) {
    if (!copy.where().isPresent()) {
      return "# Each run replaces the table's rows in one step, on Zeta or Spark.";
    }
    return copy.createStatement().isUnique()
        ? "# A rerun replaces rows by their key. Rows deleted from the source stay."
        : "# The table has no unique key, so the run id makes a rerun of one window add nothing.";
  }

  /** Returns the entries that make a rerun idempotent, each after a line break. */
  private String formatLoadMode(TableCopy copy) {
    if (!copy.where().isPresent()) {
      return "\n"
          + entry("sink.load-mode", "overwrite")
          + "\n    sink.allow-empty-overwrite = "
          + options.allowEmpty;
    }
    if (copy.createStatement().isUnique()) {
      return "";
    }
    String runId = JobVariable.START_TIME.reference() + "_" + JobVariable.END_TIME.reference();
    return "\n" + entry("sink.load-mode", "atomic") + "\n" + entry("sink.run-id", runId);
  }

  private static String entry(String key, String value) {
    return "    " + key + " = " + quoteString(value);
  }

  @Override
  public List<String> notes(TableCopy copy) {
    return copy.where().isPresent() && !copy.createStatement().isUnique()
        ? Arrays.asList("no unique key: a row that changes is added again")
        : Collections.emptyList();
  }

  @Override
  public Map<String, String> companions(List<TableCopy> copies) {
    Stream<String> opening =
        Stream.of(
            SqlRoutes.ALLOW_UNICODE, CreateStatement.ofDatabase(copies.get(0).target().database()));
    Stream<String> tables =
        copies.stream().map(copy -> copy.createStatement().text(options.replicas()));
    return Collections.singletonMap(
        SCRIPT, Stream.concat(opening, tables).collect(Collectors.joining(";\n\n", "", ";\n")));
  }

  @Override
  public String usage(List<JobVariable> variables) {
    return String.format(
        "Each job creates its table, unless you run %s first. Run it with: seatunnel.sh -c JOB%s",
        SCRIPT,
        variables.stream()
            .map(variable -> " -i " + variable.key() + "=...")
            .collect(Collectors.joining()));
  }
}
