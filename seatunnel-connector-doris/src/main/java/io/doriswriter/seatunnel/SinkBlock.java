package io.doriswriter.seatunnel;

import io.doriswriter.Option;
import io.doriswriter.Settings;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The keys of a {@code Doris} block, which notes those that are read and every problem found. */
final class SinkBlock {
  private final Map<String, Object> config = new LinkedHashMap<>();
  private final Set<String> keysRead = new HashSet<>();
  private final Settings.Builder settings = Settings.builder();

  SinkBlock(Map<String, Object> block) {
    flatten("", block);
  }

  /** {@code sink { max-retries = 3 }} and {@code sink.max-retries = 3} are the same to HOCON. */
  private void flatten(String prefix, Map<?, ?> block) {
    block.forEach((key, value) -> {
      if (value instanceof Map) {
        flatten(prefix + key + '.', (Map<?, ?>) value);
      } else if (value != null) {
        config.put(prefix + key, value);
      }
    });
  }

  Settings.Builder settings() {
    return settings;
  }

  void problem(String description) {
    settings.problem(description);
  }

  /** Sets one of the core's options from a key. */
  void option(Option<?> option, String key) {
    settings.parse(option, key, get(key));
  }

  @Nullable Object get(String key) {
    keysRead.add(key);
    return config.get(key);
  }

  String text(String key, String otherwise) {
    String text = Objects.toString(get(key), "").trim();
    return text.isEmpty() ? otherwise : text;
  }

  boolean flag(String key, boolean otherwise) {
    return get(key) == null ? otherwise : settings.flag(key, get(key));
  }

  Map<String, Object> block(String key) {
    if (get(key) != null) {
      problem(key + " must be a block in braces");
    }
    Map<String, Object> block = new LinkedHashMap<>();
    config.forEach((name, value) -> {
      if (name.startsWith(key + '.')) {
        keysRead.add(name);
        block.put(name.substring(key.length() + 1), value);
      }
    });
    return block;
  }

  Set<String> getKeysRead() {
    return new TreeSet<>(keysRead);
  }

  /** Call after the last read. Returns a warning for each key that nothing has read. */
  List<String> checkKeys() {
    return settings.checkKeys(config.keySet(), keysRead);
  }
}
