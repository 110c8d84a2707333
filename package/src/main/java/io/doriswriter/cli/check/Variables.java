package io.doriswriter.cli.check;

import io.doriswriter.cli.BadInputException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The values that a command line gives to a job's variables. */
final class Variables {
  /** SeaTunnel fills these in from the source's table, after the user's variables. */
  private static final List<String> FROM_SOURCE =
      Arrays.asList(
          "database_name",
          "schema_name",
          "schema_full_name",
          "table_name",
          "table_full_name",
          "primary_key",
          "unique_key",
          "field_names",
          "partition_keys");

  /** A value of DataX's {@code -p} runs up to the next blank, hyphen and letter. */
  private static final Pattern PARAMETER_BOUNDARY = Pattern.compile("(?<=\\s)(?=-[A-Za-z])");

  private static final Pattern LIST_ENTRY = Pattern.compile("(?:\"[^\"]*\"|\\[[^\\]]*]|[^,])+");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.-]+)}");

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  Variables(List<String> dataXStyle, List<String> seaTunnelStyle) {
    dataXStyle.stream()
        .flatMap(PARAMETER_BOUNDARY::splitAsStream)
        .map(String::trim)
        .filter(parameter -> !parameter.isEmpty())
        .forEach(this::defineDataXParameter);
    seaTunnelStyle.stream()
        .flatMap(line -> Matches.all(LIST_ENTRY, line))
        .map(entry -> entry.group().trim()) // SeaTunnel keeps any quotes.
        .forEach(entry ->
            define(
                entry, "-i takes name=value; a value that holds commas belongs in the job file."));
  }

  private void defineDataXParameter(String parameter) {
    if (!parameter.startsWith("-D")) { // It is not printed, since it may be part of a password.
      warnings.add(
          "DataX ignores a part of -p that does not start with -D. A value ends at a blank"
              + " followed by a hyphen and a letter");
      return;
    }
    String[] parts = parameter.substring(2).split("=", 2);
    String value = parts.length < 2 ? "" : parts[1];
    if (value.matches("(?s)'.*'|\".*\"")) {
      warnings.add("DataX keeps the quotes around the value of " + parts[0] + " in -p");
    }
    values.put(parts[0], value);
  }

  Set<String> getWarnings() {
    return warnings;
  }

  private void define(String assignment, String usage) {
    String[] parts = assignment.split("=", 2);
    if (parts.length < 2) {
      throw new BadInputException(usage);
    }
    values.put(parts[0], parts[1]);
  }

  Map<String, String> values() {
    return values;
  }

  /** Says which of the variables in the text have no value. */
  Optional<String> missingFrom(String text) {
    String names =
        Matches.all(REFERENCE, text)
            .map(reference -> reference.group(1))
            .filter(name ->
                values.getOrDefault(name, "").trim().isEmpty() && !FROM_SOURCE.contains(name))
            .distinct()
            .collect(Collectors.joining(", "));
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "no value is given for " + names + "; pass -p \"-Dname=value\" or -i name=value");
  }
}
