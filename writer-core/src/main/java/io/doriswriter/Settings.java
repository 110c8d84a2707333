package io.doriswriter;

import io.doriswriter.internal.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checked values for {@link Options}. Immutable. */
public final class Settings {
  private static final List<Option<?>> OF_A_CLIENT =
      Arrays.asList(
          Options.FRONTENDS,
          Options.BACKENDS,
          Options.USERNAME,
          Options.PASSWORD,
          Options.JDBC_URL,
          Options.MEMORY_BUDGET,
          Options.MAX_IN_FLIGHT,
          Options.MAX_RETRIES,
          Options.CONNECT_TIMEOUT,
          Options.ADDRESS_MAP,
          Options.ALLOW_INSECURE_REDIRECT,
          Options.ALLOW_UNKNOWN_SCHEMA,
          Options.ASSUME_LABELS_RETAINED,
          Options.CA_FILE);

  private final Map<Option<?>, Object> values;
  private final Map<Option<?>, String> keys;

  private Settings(Builder builder) {
    this.values = new HashMap<>(builder.values);
    this.keys = new HashMap<>(builder.keys);
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts from these settings. */
  public Builder toBuilder() {
    Builder builder = new Builder();
    builder.values.putAll(values);
    builder.keys.putAll(keys);
    return builder;
  }

  /** The value that was set, or else the option's default. */
  @SuppressWarnings("unchecked") // Only the option's own parser makes its value.
  public <T> T get(Option<T> option) {
    Object value = values.get(option);
    return value == null ? option.defaultValue() : (T) value;
  }

  /** Whether the option was given a value, even one that equals its default. */
  public boolean isSet(Option<?> option) {
    return values.containsKey(option);
  }

  /** Whether one {@link DorisClient} can serve both. */
  public boolean hasSameClient(Settings other) {
    return OF_A_CLIENT.stream().allMatch(option -> get(option).equals(other.get(option)));
  }

  /** Refuses what these settings of a writer's would seem to change, and cannot. */
  void checkAgainst(Settings client) {
    for (Option<?> option : OF_A_CLIENT) {
      if (option != Options.JDBC_URL && isSet(option) && !get(option).equals(client.get(option))) {
        throw new DorisException(
            "A writer cannot have another "
                + keyOf(option)
                + " than its client. Make a second client.");
      }
    }
  }

  /** What the user's job calls an option, for messages that advise setting it. */
  public String keyOf(Option<?> option) {
    return keys.getOrDefault(option, option.name());
  }

  /** Collects values, and every problem with them, so that all are reported together. */
  public static final class Builder {
    private final Map<Option<?>, Object> values = new HashMap<>();
    private final Map<Option<?>, String> keys = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    private Builder() {}

    /** Takes {@code host:port} or a URL for each FE. */
    public Builder frontends(String... addresses) {
      return set(Options.FRONTENDS, Arrays.asList(addresses));
    }

    /** The Doris login. The password may be empty. */
    public Builder credentials(String username, String password) {
      return set(Options.USERNAME, username).set(Options.PASSWORD, password);
    }

    /** Adds Stream Load headers. */
    public Builder headers(Headers headers) {
      headers.values().forEach(this::header);
      return this;
    }

    /** Adds one Stream Load header. */
    public Builder header(String name, String value) {
      Map<String, String> headers = new HashMap<>(get(Options.HEADERS));
      headers.put(name.toLowerCase(Locale.ROOT), value);
      return set(Options.HEADERS, headers);
    }

    /** Sets any option. A value that is not valid is reported by {@link #build()}. */
    public <T> Builder set(Option<T> option, T value) {
      return parse(option, option.name(), value);
    }

    /**
     * Sets an option from a job file.
     *
     * @param key what the file calls the option, for error messages, those about an unset option
     *     too
     * @param value as the file holds it; null leaves the option as it is
     */
    public Builder parse(Option<?> option, String key, @Nullable Object value) {
      keys.put(option, key);
      if (value != null) {
        try {
          values.put(option, option.parse(value));
        } catch (IllegalArgumentException e) {
          problem(key + " " + e.getMessage());
        }
      }
      return this;
    }

    /** The last valid value that was set, or else the option's default. */
    public <T> T get(Option<T> option) {
      return new Settings(this).get(option);
    }

    /** Reads a job's own flag, which is no option of the core. Null is false. */
    public boolean flag(String key, @Nullable Object value) {
      try {
        return value != null && OptionValues.flag(value);
      } catch (IllegalArgumentException e) {
        problem(key + " " + e.getMessage());
        return false;
      }
    }

    /**
     * Looks at a job's keys. A near miss of a known key is a problem.
     *
     * @return a warning for each other key that is unknown
     */
    public List<String> checkKeys(Collection<String> given, Collection<String> known) {
      List<String> warnings = new ArrayList<>();
      for (String key : given) {
        Optional<String> meant = Spelling.nearMiss(key, known);
        if (meant.isPresent()) {
          problem("there is no option '" + key + "'; did you mean '" + meant.get() + "'?");
        } else if (!known.contains(key)) {
          warnings.add("The Doris writer has no option '" + key + "'; it is ignored.");
        }
      }
      return warnings;
    }

    /** Records a problem that the caller found in the job, to be reported with the others. */
    public Builder problem(String description) {
      problems.add(description);
      return this;
    }

    /**
     * Finishes the settings.
     *
     * @throws DorisException listing every problem
     */
    public Settings build() {
      Settings settings = new Settings(this);
      List<String> all = new ArrayList<>(problems);
      if (!settings.get(Options.RUN_ID).isEmpty()
          && settings.get(Options.LOAD_MODE) == LoadMode.APPEND) {
        all.add(
            settings.keyOf(Options.RUN_ID)
                + " needs "
                + settings.keyOf(Options.LOAD_MODE)
                + " atomic");
      }
      if (settings.get(Options.LOAD_MODE) != LoadMode.APPEND
          && settings.get(Options.JDBC_URL).isEmpty()) {
        all.add(
            settings.keyOf(Options.LOAD_MODE)
                + " needs "
                + settings.keyOf(Options.JDBC_URL)
                + ", such as jdbc:mysql://fe1:9030/");
      }
      if (!all.isEmpty()) {
        throw new DorisException(
            "The Doris settings are not valid:\n  - " + String.join("\n  - ", all));
      }
      return settings;
    }
  }
}
