package io.doriswriter.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.doriswriter.cli.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.seatunnel.shade.com.typesafe.config.Config;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigException;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigFactory;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigResolveOptions;
import org.apache.seatunnel.shade.com.typesafe.config.ConfigValue;

/**
 * Reads a job with SeaTunnel's fork of Typesafe Config. The original would split keys at their
 * dots, and merge two sinks of one name.
 */
final class SeaTunnelFile {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^:{}]+)(?::([^}]*))?}");

  /** The {@code Doris} blocks. */
  final List<Map<String, Object>> sinks;

  final boolean streaming;

  SeaTunnelFile(Path file, String text, Variables variables) {
    if (text.trim().contains("\r") && !text.contains("\n")) {
      throw new BadInputException(
          file
              + " ends its lines with CR, which SeaTunnel does not read. Save it with LF or CRLF.");
    }
    try {
      ConfigResolveOptions partly = ConfigResolveOptions.defaults().setAllowUnresolved(true);
      Config job =
          ConfigFactory.parseFile(file.toFile())
              .resolve(partly)
              .resolveWith(ConfigFactory.parseMap(variables.values()), partly);
      if (!job.hasPath("sink")) {
        throw new BadInputException(
            file + " has neither a SeaTunnel job's sink nor a DataX job's writer.");
      }
      streaming = getEnvOption(job, "job.mode", variables).equalsIgnoreCase("STREAMING");
      String shade = getEnvOption(job, "shade.identifier", variables);
      sinks =
          job.getConfigList("sink").stream()
              .filter(sink -> sink.getString("plugin_name").equalsIgnoreCase("Doris"))
              .map(sink -> decodeLogin(fillMap(sink.root().unwrapped(), variables), shade))
              .collect(Collectors.toList());
    } catch (ConfigException.NotResolved e) {
      throw new BadInputException(
          "The SeaTunnel job cannot be read: "
              + variables.missingFrom(text).orElse("a variable has no value")
              + ".");
    } catch (ConfigException e) {
      // Only the position: the parser's message may quote a password.
      int line = e.origin() == null ? -1 : e.origin().lineNumber();
      throw new BadInputException(
          file + " is not a valid SeaTunnel job" + (line > 0 ? ": see line " + line : "") + ".");
    }
    if (sinks.isEmpty()) {
      throw new BadInputException("The SeaTunnel job has no Doris sink.");
    }
    for (Map<String, Object> sink : sinks) {
      Optional<String> missing =
          variables.missingFrom(
              sink.get("database") + " " + sink.get("table") + " " + sink.get("table.identifier"));
      if (missing.isPresent()) {
        throw new BadInputException("The sink's table has no name: " + missing.get() + ".");
      }
    }
  }

  /** Returns an empty string if the job does not set {@code key}. */
  private static String getEnvOption(Config job, String key, Variables variables) {
    ConfigValue value = job.hasPath("env") ? job.getConfig("env").root().get(key) : null;
    return value == null ? "" : String.valueOf(fill(value.unwrapped(), variables));
  }

  /** Decodes the username and password as SeaTunnel does for {@code shade.identifier}. */
  private static Map<String, Object> decodeLogin(Map<String, Object> sink, String shade) {
    if (shade.isEmpty() || shade.equals("default")) {
      return sink;
    }
    if (!shade.equals("base64")) {
      throw new BadInputException(
          "The job's login is encrypted with shade.identifier = "
              + shade
              + ", which only SeaTunnel can decrypt. On SeaTunnel 3, use --dry-run connect.");
    }
    for (String key : Arrays.asList("username", "password")) {
      try {
        sink.computeIfPresent(
            key, (unused, text) -> new String(Base64.getDecoder().decode(text.toString()), UTF_8));
      } catch (IllegalArgumentException e) {
        throw new BadInputException("shade.identifier is base64, but " + key + " is not Base64.");
      }
    }
    return sink;
  }

  private static Map<String, Object> fillMap(Map<?, ?> block, Variables variables) {
    Map<String, Object> filled = new LinkedHashMap<>();
    block.forEach((key, value) -> {
      if (value != null) {
        filled.put(key.toString(), fill(value, variables));
      }
    });
    return filled;
  }

  /** HOCON substitutes only outside quotes. Inside them SeaTunnel does, and allows a default. */
  private static Object fill(Object value, Variables variables) {
    if (value instanceof Map) {
      return fillMap((Map<?, ?>) value, variables);
    }
    if (value instanceof List) {
      return ((List<?>) value)
          .stream().map(element -> fill(element, variables)).collect(Collectors.toList());
    }
    if (!(value instanceof String)) {
      return value;
    }
    return Matches.replace(
        PLACEHOLDER,
        (String) value,
        found -> {
          String given = variables.values().getOrDefault(found.group(1), "");
          String otherwise = found.group(2) == null ? found.group() : found.group(2).trim();
          return given.isEmpty() ? otherwise : given;
        });
  }
}
