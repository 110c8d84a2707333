package io.doriswriter.sandbox.sql;

import static java.util.Objects.requireNonNull;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.type.DateText;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The system variables. Most are here only because drivers read and set them. */
final class Variables {
  static final String UNICODE_NAMES = "enable_unicode_name_support";

  // The cluster sets version_comment among its global variables.
  private static final Map<String, String> DEFAULTS =
      """
      auto_increment_increment=1
      autocommit=true
      character_set_client=utf8mb4
      character_set_connection=utf8mb4
      character_set_results=utf8mb4
      character_set_server=utf8mb4
      collation_connection=utf8mb4_0900_bin
      collation_database=utf8mb4_0900_bin
      collation_server=utf8mb4_0900_bin
      enable_auto_create_when_overwrite=false
      enable_decimal256=false
      enable_insert_strict=true
      enable_strong_consistency_read=false
      enable_unicode_name_support=false
      enable_unique_key_partial_update=false
      group_commit=off_mode
      init_connect=
      insert_timeout=14400
      interactive_timeout=3600
      language=/palo/share/english/
      license=Apache License, Version 2.0
      lower_case_table_names=0
      max_allowed_packet=16777216
      net_buffer_length=16384
      net_read_timeout=600
      net_write_timeout=600
      performance_schema=OFF
      query_cache_size=1048576
      query_cache_type=0
      query_timeout=900
      sql_mode=
      sql_select_limit=9223372036854775807
      system_time_zone=Asia/Shanghai
      time_zone=Asia/Shanghai
      transaction_isolation=REPEATABLE-READ
      transaction_read_only=false
      tx_isolation=REPEATABLE-READ
      tx_read_only=false
      version=5.7.99
      version_comment=
      wait_timeout=28800
      """
          .lines()
          .map(line -> line.split("=", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));

  private final Map<String, String> global;
  private final Map<String, String> session = new ConcurrentHashMap<>();

  Variables(Map<String, String> global) {
    this.global = global;
  }

  String get(String name) {
    String key = key(name);
    return requireNonNull(session.getOrDefault(key, global.getOrDefault(key, DEFAULTS.get(key))));
  }

  boolean isOn(String name) {
    return Boolean.parseBoolean(get(name));
  }

  ZoneId zone() {
    return DateText.zone(get("time_zone"));
  }

  /** The value in an expression, where flags are numbers. */
  Sql asSql(String name) {
    String value = get(name);
    String number = value.equals("true") ? "1" : value.equals("false") ? "0" : value;
    return number.matches("\\d+") ? new Sql(number, Sql.Yields.NUMBER) : Sql.string(value);
  }

  List<@Nullable Object[]> all() {
    return DEFAULTS.keySet().stream()
        .sorted()
        .map(name ->
            new Object[] {
              name, get(name), DEFAULTS.get(name), get(name).equals(DEFAULTS.get(name)) ? "0" : "1"
            })
        .toList();
  }

  /** Runs what follows SET. */
  void set(Tokens in) {
    Map<String, String> forSession = new HashMap<>();
    Map<String, String> forAll = new HashMap<>();
    do {
      boolean everywhere = "GLOBAL".equals(in.acceptAny("GLOBAL", "SESSION", "LOCAL"));
      if (in.accept("NAMES")) {
        value(in); // The sandbox speaks only UTF-8, as Doris does.
        if (in.accept("COLLATE")) {
          value(in);
        }
      } else if (in.accept("TRANSACTION")) {
        while (in.at(Tokens.Kind.WORD)) {
          in.take(Tokens.Kind.WORD);
        }
      } else {
        String name = in.at(Tokens.Kind.VARIABLE) ? in.take(Tokens.Kind.VARIABLE) : in.identifier();
        String key = key(name);
        in.expect("=");
        String value =
            in.accept("DEFAULT") ? requireNonNull(DEFAULTS.get(key)) : normalize(key, value(in));
        forSession.put(key, value);
        if (everywhere || name.toLowerCase(Locale.ROOT).startsWith("global.")) {
          forAll.put(key, value);
        }
      }
    } while (in.accept(","));
    in.expectEnd();
    session.putAll(forSession);
    global.putAll(forAll);
  }

  private static String value(Tokens in) {
    return in.accept("NULL")
        ? ""
        : in.at(Tokens.Kind.WORD) ? in.take(Tokens.Kind.WORD) : in.literal();
  }

  private static String normalize(String key, String value) {
    if (key.equals("time_zone")) {
      DateText.zone(value);
    }
    boolean flag = Set.of("true", "false").contains(DEFAULTS.get(key));
    if ((flag && !value.matches("(?i)[01]|on|off|true|false"))
        || (key.endsWith("_timeout") && !value.matches("\\d{1,9}"))) {
      throw DorisException.analysis(
          1231, "Variable '" + key + "' can't be set to the value of '" + value + "'");
    }
    return flag ? Boolean.toString(value.matches("(?i)1|on|true")) : value;
  }

  private static String key(String name) {
    String key = name.toLowerCase(Locale.ROOT).replaceFirst("^(session|global|local)\\.", "");
    if (!DEFAULTS.containsKey(key)) {
      throw DorisException.analysis(1193, "Unknown system variable '" + key + "'");
    }
    return key;
  }
}
