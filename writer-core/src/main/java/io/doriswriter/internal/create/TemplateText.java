package io.doriswriter.internal.create;

import io.doriswriter.DorisException;
import io.doriswriter.TableDefinition;
import io.doriswriter.TableDefinition.Column;
import io.doriswriter.internal.schema.SqlText;
import io.doriswriter.internal.schema.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills in a user's CREATE TABLE. What is filled in stays text, whatever it holds. */
public final class TemplateText {
  private static final String FIELDS = "${rowtype_fields}";
  private static final String PLACEHOLDER = "\\$\\{(\\w+)}";
  private static final Pattern ONE_PLACEHOLDER = Pattern.compile(PLACEHOLDER);
  private static final Pattern TOKEN =
      Pattern.compile(
          SqlText.QUOTED + "|(?:" + PLACEHOLDER + "|[\\w$\\P{ASCII}])++|.", Pattern.DOTALL);
  private static final Pattern KEY_CLAUSE =
      Pattern.compile(
          "(?is)\\b(?:UNIQUE|DUPLICATE|AGGREGATE)\\s+KEY\\s*\\(((?:"
              + SqlText.QUOTED
              + "|[^)])*+)\\)");

  private final TableName table;
  private final TableDefinition definition;
  private final Map<String, List<String>> keys;

  /** {@code keys} has the columns that each key placeholder stands for, by its name. */
  public TemplateText(TableName table, TableDefinition definition, Map<String, List<String>> keys) {
    this.table = table;
    this.definition = definition;
    this.keys = keys;
  }

  public String fill(String template) {
    String text =
        replace(TOKEN, SqlText.withoutComments(template), token -> fillToken(token.group()));
    text = text.trim().replaceFirst("\\s*;$", "");
    int depth = 0;
    int start = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group().equals("(") && depth++ == 0) {
        start = token.end();
      } else if (token.group().equals(")") && --depth == 0) {
        String rest = text.substring(token.start());
        return text.substring(0, start)
            + columns(text.substring(start, token.start()), rest)
            + rest;
      }
    }
    return text; // CREATE TABLE ... LIKE.
  }

  private String fillToken(String token) {
    Matcher whole = ONE_PLACEHOLDER.matcher(token);
    if (token.equals(FIELDS) || !whole.find()) {
      return token;
    }
    if (whole.matches() && keys.containsKey(whole.group(1))) {
      return keyNames(whole.group(1));
    }
    String quote = token.substring(0, 1);
    boolean literal = quote.equals("'") || quote.equals("\"");
    if (literal) {
      return replace(ONE_PLACEHOLDER, token, found -> SqlText.escaped(value(found, true), quote));
    }
    return TableName.quote(
        replace(ONE_PLACEHOLDER, TableName.unquote(token), found -> value(found, false)));
  }

  private String value(Matcher placeholder, boolean inLiteral) {
    String name = placeholder.group(1);
    if (name.equals("database")) {
      return table.database();
    }
    if (name.equals("table") || name.equals("table_name")) {
      return table.table();
    }
    if (!inLiteral) {
      throw problem(
          "has "
              + placeholder.group()
              + " where it cannot be filled in. It may use ${database}, ${table}, '${comment}', "
              + FIELDS
              + keys.keySet().stream()
                  .map(key -> ", ${" + key + "}")
                  .collect(Collectors.joining()));
    }
    if (keys.containsKey(name)) { // As in "bloom_filter_columns" = "${rowtype_unique_key}".
      return String.join(",", key(name));
    }
    return name.equals("comment") ? CreateStatement.tableComment(definition) : placeholder.group();
  }

  private String keyNames(String placeholder) {
    return key(placeholder).stream().map(TableName::quote).collect(Collectors.joining(", "));
  }

  private List<String> key(String placeholder) {
    List<String> names = keys.getOrDefault(placeholder, Collections.emptyList());
    if (names.isEmpty()) {
      throw problem("uses ${" + placeholder + "}, but the source has no such key");
    }
    return names;
  }

  /** Declares the bare names, and the columns that the list leaves to {@link #FIELDS}. */
  private String columns(String list, String rest) {
    Matcher clause = KEY_CLAUSE.matcher(rest);
    Set<String> key = SqlText.names(clause.find() ? clause.group(1) : "");
    Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> items = new ArrayList<>();
    for (String item : SqlText.split(list, ',', "(<", ")>")) {
      Matcher first = TOKEN.matcher(item);
      if (!first.find()) {
        continue;
      }
      String name = TableName.unquote(first.group());
      boolean isNew = first.group().equalsIgnoreCase("INDEX") || named.add(name);
      if (item.equals(FIELDS) || first.end() < item.length()) {
        items.add(item);
      } else if (isNew) { // Keys may overlap.
        items.add(declare(column(name), key));
      }
    }
    int fields = items.indexOf(FIELDS);
    if (fields >= 0) {
      items.remove(fields);
      items.addAll(
          fields,
          definition.columns().stream()
              .filter(column -> !named.contains(column.name()))
              .map(column -> declare(column, key))
              .collect(Collectors.toList()));
    }
    return "\n  " + String.join(",\n  ", items) + "\n";
  }

  private Column column(String name) {
    return definition.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() ->
            problem(
                "gives column "
                    + name
                    + " no type, and the source has only "
                    + definition.columnNames()));
  }

  private static String declare(Column column, Set<String> key) {
    return CreateStatement.declare(
        column,
        key.contains(column.name()) ? DorisTypes.inPrimaryKey(column.type()) : column.type());
  }

  private static String replace(Pattern pattern, String text, Function<Matcher, String> by) {
    StringBuilder result = new StringBuilder();
    int end = 0;
    for (Matcher found = pattern.matcher(text); found.find(); end = found.end()) {
      result.append(text, end, found.start()).append(by.apply(found));
    }
    return result.append(text, end, text.length()).toString();
  }

  private DorisException problem(String what) {
    return new DorisException("The template for table " + table + " " + what + ".");
  }
}
