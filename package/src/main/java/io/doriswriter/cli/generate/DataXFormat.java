package io.doriswriter.cli.generate;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;
import com.alibaba.fastjson2.JSONWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** DataX jobs that create their table, and replace or extend it in one step. */
final class DataXFormat implements JobFormat {
  /** By default DataX looks for a job's end only every 10 s. */
  private static final int POLL_MILLIS = 100;

  private final GenerateOptions options;

  DataXFormat(GenerateOptions options) {
    this.options = options;
  }

  @Override
  public String extension() {
    return ".json";
  }

  /** No escape helps, since DataX substitutes again each time it copies a configuration. */
  @Override
  public Optional<String> obstacle(TableCopy copy) {
    return Arrays.stream(JobVariable.values())
        .filter(variable -> copy.names().matches("(?s).*\\$\\{?" + variable.key() + ".*"))
        .findFirst()
        .map(variable -> "DataX would read part of a name as the variable " + variable.key());
  }

  @Override
  public String job(TableCopy copy) {
    boolean split = copy.splitColumn().isPresent() && !needsQuery(copy);
    JSONObject setting =
        JSONObject.of(
            "speed", JSONObject.of("channel", split ? options.channels : 1),
            "errorLimit", JSONObject.of("record", 0));
    JSONObject content =
        JSONObject.of(
            "reader",
                plugin(options.isPostgres() ? "postgresqlreader" : "mysqlreader", reader(copy)),
            "writer", plugin("doriswriter", writer(copy)));
    JSONObject polling = JSONObject.of("job", JSONObject.of("sleepInterval", POLL_MILLIS));
    return JSON.toJSONString(
            JSONObject.of(
                "core", JSONObject.of("container", polling),
                "job", JSONObject.of("setting", setting, "content", Arrays.asList(content))),
            JSONWriter.Feature.PrettyFormatWith2Space)
        + "\n";
  }

  private static JSONObject plugin(String name, JSONObject parameter) {
    return JSONObject.of("name", name, "parameter", parameter);
  }

  /** DataX splits a table's name at commas, quoted or not. */
  private static boolean needsQuery(TableCopy copy) {
    return copy.from().contains(",");
  }

  private JSONObject reader(TableCopy copy) {
    JSONObject reader =
        JSONObject.of("username", options.sourceUser, "password", options.sourcePasswordInJobs());
    if (!options.isPostgres()) {
      // Else the driver damages latin1 text. Its own option for this would lose emoji.
      reader.put("session", Arrays.asList("SET character_set_results = utf8mb4"));
    }
    JSONObject connection = JSONObject.of("jdbcUrl", Arrays.asList(options.dataXSourceUrl()));
    if (needsQuery(copy)) {
      connection.put("querySql", Arrays.asList(copy.query()));
    } else {
      connection.put("table", Arrays.asList(copy.from()));
      reader.put("column", copy.expressions());
      copy.splitColumn().ifPresent(column -> reader.put("splitPk", column));
      copy.where().ifPresent(where -> reader.put("where", where));
    }
    reader.put("connection", Arrays.asList(connection));
    return reader;
  }

  private JSONObject writer(TableCopy copy) {
    JSONObject writer = JSONObject.of("loadUrl", options.frontends);
    writer.put("username", options.dorisUser);
    writer.put("password", options.dorisPasswordInJobs());
    writer.put("createTable", true);
    // errorLimit is for records that DataX itself drops, so it must not defeat badRows: skip.
    writer.put("reportDirtyRecords", false);
    writer.put("loadMode", copy.where().isPresent() ? "atomic" : "overwrite");
    if (!copy.where().isPresent()) {
      writer.put("allowEmptyOverwrite", options.allowEmpty);
    } else if (needsQuery(copy) || !copy.createStatement().isUnique()) {
      // Nothing else keeps a window that is run twice from doubling these rows.
      writer.put(
          "runId", JobVariable.START_TIME.reference() + "_" + JobVariable.END_TIME.reference());
    }
    writer.put("column", copy.definition().columnNames());
    writer.put(
        "connection",
        Arrays.asList(
            JSONObject.of(
                "jdbcUrl", options.dorisJdbcUrl(),
                "selectedDatabase", copy.target().database(),
                "table", Arrays.asList(copy.target().table()))));
    return writer;
  }

  @Override
  public List<String> notes(TableCopy copy) {
    if (needsQuery(copy)) {
      return Arrays.asList(
          "DataX cannot name a table with a comma, so a query reads it: the table that the job"
              + " creates has no unique key, and holds dates as text");
    }
    return copy.where().isPresent() && !copy.createStatement().isUnique()
        ? Arrays.asList("no unique key: a row that changes is added again")
        : Collections.emptyList();
  }

  @Override
  public Map<String, String> companions(List<TableCopy> copies) {
    return Collections.emptyMap();
  }

  @Override
  public String usage(List<JobVariable> variables) {
    return "Run each with: datax.py JOB"
        + (variables.isEmpty()
            ? ""
            : variables.stream()
                .map(variable -> "-D" + variable.key() + "=...")
                .collect(Collectors.joining(" ", " -p \"", "\"")));
  }
}
