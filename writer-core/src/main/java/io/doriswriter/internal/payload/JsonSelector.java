package io.doriswriter.internal.payload;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A prefix tree of JSON paths. A step is a key (String) or an array index (Integer). */
final class JsonSelector {
  private static final Pattern STEP =
      Pattern.compile("\\.\"([^\"]*)\"|\\.([^.\\[*]+)|\\.?\\[(\\d{1,9})]");

  /** The indexes of the paths that end at this node. */
  final List<Integer> fieldIndexes = new ArrayList<>();

  final Map<Object, JsonSelector> children = new HashMap<>();

  /** Takes paths such as {@code $.a."b.c"[0]}. */
  static JsonSelector compilePaths(List<String> paths) {
    JsonSelector root = new JsonSelector();
    for (int i = 0; i < paths.size(); i++) {
      root.addPath(paths.get(i)).fieldIndexes.add(i);
    }
    return root;
  }

  private JsonSelector addPath(String path) {
    JsonSelector node = this;
    Matcher step = STEP.matcher(path);
    int index = path.equals("$.") ? 2 : 1;
    while (index < path.length() && step.region(index, path.length()).lookingAt()) {
      Object key =
          step.group(3) != null
              ? Integer.valueOf(step.group(3))
              : step.group(step.group(1) != null ? 1 : 2);
      node = node.children.computeIfAbsent(key, unused -> new JsonSelector());
      index = step.end();
    }
    if (!path.startsWith("$") || index < path.length()) {
      throw new DorisException(
          "The JSON path "
              + Excerpt.ofValue(path)
              + " must consist of keys and indexes, such as $.items[0].id. To let Doris evaluate"
              + " it, use Payload.unchecked().");
    }
    return node;
  }
}
