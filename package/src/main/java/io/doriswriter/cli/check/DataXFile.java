package io.doriswriter.cli.check;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONException;
import com.alibaba.fastjson2.JSONObject;
import io.doriswriter.cli.BadInputException;
import io.doriswriter.datax.JobCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a job as the newest DataX does: it substitutes variables, then parses with Fastjson. */
final class DataXFile {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w++(?:\\.\\w++)*+)}?");
  private static final Pattern POSITION = Pattern.compile("line (\\d+), column \\d+");
  private static final String DORIS_WRITER = "doriswriter";

  private DataXFile() {}

  /** Returns the {@code parameter} block of each Doris writer in {@code job.content}. */
  static List<JSONObject> dorisWriters(String text, Variables variables, Consumer<String> report) {
    variables.getWarnings().forEach(warning -> report.accept("warning: " + warning));
    Object job = parseJob(substituteVariables(text, variables), variables);
    Object content = getMember(getMember(job, "job"), "content");
    if (!(content instanceof List) || ((List<?>) content).isEmpty()) {
      throw new BadInputException("The DataX job has no job.content[0].writer.");
    }
    List<?> pairs = (List<?>) content;
    List<JSONObject> writers = new ArrayList<>();
    List<String> otherWriters = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      String path = "job.content[" + i + "]";
      Object writer = getMember(pairs.get(i), "writer");
      Object name = requireMember(writer, "name", path + ".writer");
      requireMember(getMember(pairs.get(i), "reader"), "name", path + ".reader");
      Object parameter = getMember(writer, "parameter");
      if (!name.equals(DORIS_WRITER)) {
        otherWriters.add(path + ".writer is " + name + ", not " + DORIS_WRITER);
      } else if (parameter instanceof JSONObject) {
        writers.add((JSONObject) parameter);
      } else {
        throw new BadInputException("The DataX job has no " + path + ".writer.parameter block.");
      }
    }
    if (writers.isEmpty()) {
      throw new BadInputException(String.join("; ", otherWriters) + '.');
    }
    otherWriters.forEach(other -> report.accept("warning: " + other + ", so it is not checked"));
    JobCheck.checkContentPairs(writers);
    return writers;
  }

  private static @Nullable Object getMember(@Nullable Object object, String key) {
    return object instanceof JSONObject ? ((JSONObject) object).get(key) : null;
  }

  private static Object requireMember(@Nullable Object object, String key, String path) {
    Object member = getMember(object, key);
    if (member == null) {
      throw new BadInputException("The DataX job has no " + path + '.' + key + '.');
    }
    return member;
  }

  /** Variables are system properties to DataX, which leaves one standing if its value is blank. */
  private static String substituteVariables(String text, Variables variables) {
    return Matches.replace(
        VARIABLE,
        text,
        variable -> {
          String name = variable.group(1);
          String value = variables.values().getOrDefault(name, System.getProperty(name, ""));
          return value.trim().isEmpty() ? variable.group() : value;
        });
  }

  private static @Nullable Object parseJob(String text, Variables variables) {
    try {
      // DataX copies a job through its text too, which fails on a $ref to an enclosing object.
      return JSON.parse(JSON.toJSONString(JSON.parse(text)));
    } catch (StackOverflowError e) {
      throw new BadInputException(
          "The DataX job is not valid JSON: a $ref points to an object that encloses it.");
    } catch (JSONException | IndexOutOfBoundsException e) {
      // A variable inside quotes cannot be what broke the syntax.
      String unquoted = text.replaceAll("\"(?:[^\"\\\\]++|\\\\.)*+\"", "");
      // Only the position: the parser's message quotes the whole job, with its passwords.
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      throw new BadInputException(
          "The DataX job is not valid JSON"
              + (position.find() ? " near line " + position.group(1) : "")
              + variables
                  .missingFrom(unquoted)
                  .flatMap(any -> variables.missingFrom(text))
                  .map(missing -> ", and " + missing)
                  .orElse("")
              + '.');
    }
  }
}
