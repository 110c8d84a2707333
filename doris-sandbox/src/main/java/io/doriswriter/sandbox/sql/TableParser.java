package io.doriswriter.sandbox.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.catalog.Aggregation;
import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Partitioning;
import io.doriswriter.sandbox.catalog.TableSchema;
import io.doriswriter.sandbox.catalog.TableSchema.Model;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Scope;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.expr.Tokens;
import io.doriswriter.sandbox.expr.TypeParser;
import io.doriswriter.sandbox.type.DateText;
import io.doriswriter.sandbox.type.DorisType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads CREATE TABLE from its column list on, and fills in what Doris infers. */
final class TableParser {
  private static final int MAX_INFERRED_KEYS = 3;
  private static final String SEQUENCE_TYPE = "function_column.sequence_type";

  private final Tokens in;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, String> properties = new LinkedHashMap<>();
  private List<String> hashColumns = List.of();

  TableParser(Tokens in) {
    this.in = in;
  }

  TableSchema parse() {
    in.expect("(");
    do {
      if (in.accept("INDEX")) {
        skipIndex();
      } else if (!in.at(")") || columns.isEmpty()) {
        Definition definition = definition();
        if (definition.key()) {
          throw DorisException.unsupported("KEY on a column of CREATE TABLE");
        }
        columns.add(definition.column());
      }
    } while (in.accept(","));
    in.expect(")");
    if (in.accept("ENGINE")) {
      in.expect("=", "OLAP");
    }
    String declared = in.acceptAny("DUPLICATE", "UNIQUE", "AGGREGATE");
    List<String> keys = List.of();
    if (declared != null) {
      in.expect("KEY");
      keys = in.parenthesized(in::identifier);
      TableRules.checkKeyOrder(columns, keys);
    }
    String comment = comment();
    Partitioning partitioning = new PartitionParser(in, columns).parse();
    String distribution = distribution();
    if (in.accept("PROPERTIES")) {
      readProperties(properties);
    }

    boolean aggregates =
        columns.stream().anyMatch(column -> column.aggregation() != Aggregation.NONE);
    Model model =
        declared != null ? Model.valueOf(declared) : aggregates ? Model.AGGREGATE : Model.DUPLICATE;
    int keyCount = declared != null ? keys.size() : inferredKeyCount(model);
    if (model == Model.UNIQUE) {
      properties.putIfAbsent(TableSchema.MERGE_ON_WRITE, "true");
    }
    String replicas = properties.remove("replication_num");
    properties.putIfAbsent(
        TableRules.REPLICATION, "tag.location.default: " + requireNonNullElse(replicas, "3"));
    DorisType sequenceType = sequenceType();
    if (sequenceType != null) {
      properties.replace(SEQUENCE_TYPE, sequenceType.versionedName());
    }
    TableSchema schema =
        new TableSchema(
            List.copyOf(columns),
            model,
            keyCount,
            sequenceType,
            partitioning,
            distribution,
            properties,
            comment);
    TableRules.checkDistribution(schema, hashColumns);
    return schema;
  }

  /** A column, and whether it was marked KEY. */
  record Definition(Column column, boolean key) {}

  Definition definition() {
    String name = in.identifier();
    DorisType type = TypeParser.parse(in);
    String generatedAs =
        in.accept("GENERATED", "ALWAYS", "AS") || in.accept("AS") ? readExpression() : null;
    boolean key = in.accept("KEY");
    Aggregation aggregation =
        Arrays.stream(Aggregation.values())
            .filter(candidate -> in.at(candidate.name()))
            .findFirst()
            .orElse(Aggregation.NONE);
    in.accept(aggregation.name());
    boolean nullable = !in.accept("NOT", "NULL");
    boolean saidNull = nullable && in.accept("NULL");
    Long start = null;
    if (in.accept("AUTO_INCREMENT")) {
      start = in.at("(") ? in.parenthesized(in::integer).get(0) : 1L;
      nullable = saidNull;
    }
    String defaultValue = in.accept("DEFAULT") ? defaultValue() : null;
    return new Definition(
        new Column(
            name,
            type,
            nullable && !type.isSketch(),
            defaultValue,
            aggregation,
            start,
            generatedAs,
            comment()),
        key);
  }

  /** Returns the text of a parenthesized expression, with its parentheses. */
  private String readExpression() {
    int start = in.position();
    in.expect("(");
    new ExpressionTranslator(
            in, Scope.of(Instant.EPOCH.atZone(DateText.DEFAULT_ZONE), path -> Sql.NULL))
        .expression();
    in.expect(")");
    return in.sourceSince(start);
  }

  private @Nullable String defaultValue() {
    String clock = in.acceptAny("CURRENT_TIMESTAMP", "CURRENT_DATE");
    if (clock == null) {
      return in.accept("NULL") ? null : in.literal();
    }
    int digits = in.at("(") ? in.parenthesized(in::integer).stream().findFirst().orElse(0) : 0;
    if (digits > 6) {
      throw DorisException.analysis("Scale of Datetime/Time must between 0 and 6");
    }
    return digits == 0 ? clock : clock + "(" + digits + ")";
  }

  private String comment() {
    return in.accept("COMMENT") ? in.string() : "";
  }

  /** An index changes no result. */
  private void skipIndex() {
    in.identifier();
    in.parenthesized(in::identifier);
    if (in.accept("USING")) {
      in.take(Tokens.Kind.WORD);
    }
    if (in.accept("PROPERTIES")) {
      readProperties(new HashMap<>());
    }
    comment();
  }

  private String distribution() {
    if (!in.accept("DISTRIBUTED", "BY")) {
      return "DISTRIBUTED BY RANDOM BUCKETS AUTO";
    }
    String method = "RANDOM";
    if (!in.accept("RANDOM")) {
      in.expect("HASH");
      hashColumns = in.parenthesized(in::identifier);
      method = hashColumns.stream().collect(joining("`, `", "HASH(`", "`)"));
    }
    String buckets =
        !in.accept("BUCKETS") ? "10" : in.accept("AUTO") ? "AUTO" : Integer.toString(in.integer());
    if (buckets.equals("0")) {
      throw DorisException.analysis(
          "Number of buckets of distribution should be greater than zero.");
    }
    return "DISTRIBUTED BY " + method + " BUCKETS " + buckets;
  }

  private void readProperties(Map<String, String> target) {
    in.expect("(");
    do {
      String key = in.string();
      in.expect("=");
      target.put(key, in.literal());
    } while (in.accept(","));
    in.expect(")");
  }

  private int inferredKeyCount(Model model) {
    if (model == Model.AGGREGATE) {
      return (int)
          columns.stream().takeWhile(column -> column.aggregation() == Aggregation.NONE).count();
    }
    if (Boolean.parseBoolean(properties.get("enable_duplicate_without_keys_by_default"))) {
      return 0;
    }
    int count = 0;
    while (count < Math.min(MAX_INFERRED_KEYS, columns.size())
        && TableRules.canBeKey(columns.get(count).type())) {
      if (columns.get(count++).type().kind() == DorisType.Kind.VARCHAR) {
        break;
      }
    }
    if (count == 0) {
      throw DorisException.analysis(
          "The olap table first column could not be float, double, string or array, struct, map, please use decimal or varchar instead.");
    }
    return count;
  }

  private @Nullable DorisType sequenceType() {
    String column = properties.get(TableSchema.SEQUENCE_COLUMN);
    String type = properties.get(SEQUENCE_TYPE);
    if (column == null) {
      return type == null ? null : TypeParser.parse(new Tokens(type));
    }
    int index = TableSchema.indexOf(columns, column);
    if (type != null || index < 0) {
      throw DorisException.analysis(
          type != null
              ? "The sequence_col and sequence_type cannot be set at the same time"
              : "The specified sequence column[" + column + "] not exists");
    }
    return columns.get(index).type();
  }
}
