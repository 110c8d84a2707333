package io.doriswriter.sandbox.load;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A path such as {@code $.a."b.c"[0]}. Each step is a member's name or an element's index. */
record JsonPath(List<Object> steps) {
  private static final Pattern STEP =
      Pattern.compile("\\.\"([^\"]*)\"|\\.([^.\\[]+)|\\.?\\[(\\d{1,9})]");

  static JsonPath parse(String path) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    int at = path.equals("$.") ? 2 : 1;
    while (at < path.length() && step.region(at, path.length()).lookingAt()) {
      steps.add(
          step.group(3) != null
              ? Integer.valueOf(step.group(3))
              : requireNonNullElse(step.group(1), step.group(2)));
      at = step.end();
    }
    if (!path.startsWith("$") || at < path.length()) {
      throw LoadOptions.invalid("Invalid json path: " + path);
    }
    return new JsonPath(steps);
  }

  /** Reads the {@code jsonpaths} header. */
  static List<JsonPath> parseAll(String header) {
    try {
      List<RawJson> paths = RawJson.parse(header).elements();
      if (paths.isEmpty()) {
        throw new IOException("not a list of paths");
      }
      return paths.stream().map(path -> parse(path.text())).toList();
    } catch (IOException | JacksonException _) {
      throw DorisException.of("INVALID_JSON_PATH", "Invalid json path: " + header);
    }
  }

  /** Follows the path. The root's members are given, so that many paths can share one parse. */
  @Nullable RawJson find(RawJson root, Map<String, RawJson> rootMembers) {
    RawJson value = root;
    for (int i = 0; i < steps.size() && value != null; i++) {
      if (steps.get(i) instanceof Integer index) {
        List<RawJson> elements = value.elements();
        value = index < elements.size() ? elements.get(index) : null;
      } else {
        value = (i == 0 ? rootMembers : value.members()).get((String) steps.get(i));
      }
    }
    return value;
  }
}
