package io.doriswriter.datax;

import static io.doriswriter.datax.JobSpec.list;
import static io.doriswriter.datax.JobSpec.object;

import io.doriswriter.DorisException;
import io.doriswriter.JdbcSelection;
import io.doriswriter.JdbcSource;
import io.doriswriter.Options;
import io.doriswriter.ReaderLimitation;
import io.doriswriter.TableDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the definition of each table or query of the job's reader, for {@code createTable}. */
final class ReaderSchemaResolver {
  private static final Logger LOG = LoggerFactory.getLogger(ReaderSchemaResolver.class);

  /** As in {@code orders_[0-3]}, which DataX reads as four tables. */
  private static final Pattern SHARDS =
      Pattern.compile("((?:\\w+\\.)?\\w+)\\[(\\d{1,9})-(\\d{1,9})](.*)");

  private static final Pattern SELECT_STAR = Pattern.compile("(?i)(select|,|\\.)\\s*\\*");

  private final Map<String, ?> reader;
  private final JobSpec spec;
  private final Set<ReaderLimitation> limitations;

  /** By {@link #getSignature}, so that equal shards are compared with the table once. */
  private final Map<String, TableDefinition> definitions = new LinkedHashMap<>();

  private final Set<String> problems = new LinkedHashSet<>();
  private List<String> targetColumns;
  private int sourceCount;

  private ReaderSchemaResolver(ReaderConfig reader, JobSpec spec) {
    this.reader = reader.getParameters();
    this.spec = spec;
    this.limitations = ReaderLimitations.detectFor(reader.getName());
    this.targetColumns = spec.columns();
  }

  /**
   * Returns the distinct definitions, under the writer's column names. The first creates the table.
   *
   * @throws DorisException if the reader would alter a column, or deliver it in another's position
   */
  static List<TableDefinition> resolveDefinitions(ReaderConfig reader, JobSpec spec) {
    ReaderSchemaResolver resolver = new ReaderSchemaResolver(reader, spec);
    List<?> connections = list(reader.getParameters().get("connection"));
    if (connections.isEmpty()) {
      throw createUnsupportedReaderError();
    }
    connections.forEach(connection -> resolver.readConnection(object(connection)));
    resolver.reportProblems();

    List<TableDefinition> definitions = new ArrayList<>(resolver.definitions.values());
    TableDefinition first = definitions.get(0);
    if (resolver.sourceCount > 1 && !first.primaryKey().isEmpty()) {
      LOG.warn(
          "The reader has several tables, whose keys may clash, so a missing table is created as a duplicate table. Use a unique table only if {} is unique across them; otherwise rows replace each other.",
          first.primaryKey());
      definitions.set(0, first.withoutPrimaryKey());
    }
    return definitions;
  }

  private static DorisException createUnsupportedReaderError() {
    return new DorisException(
        "createTable needs mysqlreader, mariadbreader, postgresqlreader or another reader of those"
            + " databases, with a jdbcUrl and a table or querySql in each connection. For any other"
            + " reader, remove createTable, and create the table yourself or in preSql.");
  }

  private void readConnection(Map<String, ?> connection) {
    List<String> urls = getTexts(connection.get("jdbcUrl"));
    List<String> queries = getTexts(connection.get("querySql"));
    List<String> tables = expandTables(getTexts(connection.get("table")));
    if (urls.isEmpty() || (queries.isEmpty() && tables.isEmpty())) {
      throw createUnsupportedReaderError();
    }
    List<String> listed = getTexts(reader.get("column"));
    List<String> selected = listed.isEmpty() ? Collections.singletonList("*") : listed;
    try (Connection source = openConnection(urls, connection)) {
      for (String table : tables) {
        addSource(
            "table " + table,
            JdbcSelection.ofTable(source, table, selected, limitations),
            selected.contains("*"));
      }
      for (String query : tables.isEmpty() ? queries : Collections.<String>emptyList()) {
        addSource(
            "querySql",
            JdbcSelection.ofQuery(source, query, limitations),
            SELECT_STAR.matcher(query).find());
      }
    } catch (SQLException e) {
      throw new DorisException("Cannot close the connection to the reader's database.", e);
    }
  }

  private void addSource(String subject, JdbcSelection selection, boolean selectsStar) {
    TableDefinition source = selection.getDefinition();
    if (targetColumns.isEmpty()) {
      targetColumns = source.columnNames();
    }
    TableDefinition renamed = source.renamed(targetColumns);
    sourceCount++;
    definitions.putIfAbsent(getSignature(renamed), renamed);
    selection
        .getAlteredColumns()
        .forEach((column, exactForm) ->
            problems.add(
                "The reader would alter the values of column "
                    + column
                    + ". Select it as "
                    + exactForm));
    if (selectsStar && hasMovedColumn(source.columnNames(), renamed.columnNames())) {
      problems.add(
          String.format(
              "\"*\" selects %s from %s, but they would be loaded into %s by position. List the"
                  + " reader's columns in that order",
              source.columnNames(), subject, renamed.columnNames()));
    }
  }

  /** Whether a name is in both lists, but at different indexes. */
  private static boolean hasMovedColumn(List<String> sourceNames, List<String> targetNames) {
    for (int i = 0; i < targetNames.size(); i++) {
      String target = targetNames.get(i);
      if (!target.equalsIgnoreCase(sourceNames.get(i))
          && sourceNames.stream().anyMatch(target::equalsIgnoreCase)) {
        return true;
      }
    }
    return false;
  }

  private static String getSignature(TableDefinition definition) {
    return definition.getUniqueKeys()
        + definition.columns().stream()
            .map(TableDefinition.Column::type)
            .collect(Collectors.joining(" "));
  }

  private void reportProblems() {
    if (problems.isEmpty()) {
      return;
    }
    String list = "\n  - " + String.join("\n  - ", problems);
    if (spec.settings().get(Options.ALLOW_SCHEMA_MISMATCH)) {
      LOG.warn("The reader does not deliver the source's values:{}", list);
      return;
    }
    throw new DorisException(
        "The reader would not deliver the source's values; nothing was loaded:"
            + list
            + "\nChange the reader's column or querySql; doris-writer generate writes a whole column"
            + " list. To accept the loss instead, set "
            + spec.settings().keyOf(Options.ALLOW_SCHEMA_MISMATCH)
            + " to true.");
  }

  /** The URLs of one connection are alternatives. */
  private Connection openConnection(List<String> urls, Map<String, ?> connection) {
    Map<String, ?> login = getTexts(connection.get("username")).isEmpty() ? reader : connection;
    List<String> failures = new ArrayList<>();
    for (String url : urls) {
      try {
        return JdbcSource.connect(
            toDriverUrl(url),
            Objects.toString(login.get("username"), ""),
            Objects.toString(login.get("password"), ""));
      } catch (DorisException e) {
        failures.add(e.getMessage());
      }
    }
    throw new DorisException("createTable cannot read the source. " + String.join(" ", failures));
  }

  /** Translates a reader's URL for Connector/J, which serves MariaDB too. */
  static String toDriverUrl(String url) {
    String translated =
        url.replaceFirst("^jdbc:mariadb:(sequential:)?", "jdbc:mysql:")
            .replaceFirst("(?i)(?<=[?&]sslMode=)disable(?=&|$)", "DISABLED")
            .replaceFirst("(?i)(?<=[?&]sslMode=)trust(?=&|$)", "REQUIRED")
            .replaceFirst("(?i)(?<=[?&]sslMode=)verify-ca(?=&|$)", "VERIFY_CA")
            .replaceFirst("(?i)(?<=[?&]sslMode=)verify-full(?=&|$)", "VERIFY_IDENTITY");
    // DataX's readers add the same property, so a result's types are those that they see.
    return translated.startsWith("jdbc:mysql:") && !translated.contains("tinyInt1isBit=")
        ? translated + (translated.contains("?") ? '&' : '?') + "tinyInt1isBit=false"
        : translated;
  }

  /** Splits at commas and expands ranges, as DataX does. */
  static List<String> expandTables(List<String> entries) {
    List<String> tables = new ArrayList<>();
    for (String entry : entries) {
      for (String name : entry.split("\\s*,\\s*", -1)) {
        Matcher shards = SHARDS.matcher(name);
        if (!shards.matches()) {
          tables.add(name);
          continue;
        }
        boolean ascending = Integer.parseInt(shards.group(2)) <= Integer.parseInt(shards.group(3));
        String first = shards.group(ascending ? 2 : 3);
        int last = Integer.parseInt(shards.group(ascending ? 3 : 2));
        String format = "%s%0" + first.length() + "d%s";
        for (int index = Integer.parseInt(first); index <= last; index++) {
          tables.add(
              String.format(Locale.ROOT, format, shards.group(1), index, shards.group(4).trim()));
        }
      }
    }
    tables.removeIf(String::isEmpty);
    return tables;
  }

  private static List<String> getTexts(@Nullable Object value) {
    List<String> texts = new ArrayList<>();
    list(value).forEach(entry -> texts.add(Objects.toString(entry, "").trim()));
    texts.removeIf(String::isEmpty);
    return texts;
  }
}
