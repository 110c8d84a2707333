package io.doriswriter.sandbox.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.catalog.Catalog;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.expr.ExpressionTranslator;
import io.doriswriter.sandbox.expr.Scope;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.expr.Tokens;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a SELECT and writes it again for H2, with each table found through the catalog. */
final class QueryTranslator implements Scope {
  private static final int MAX_LABEL = 200;

  private final Session session;
  private final List<Table> tables = new ArrayList<>();

  QueryTranslator(Session session) {
    this.session = session;
  }

  @Override
  public Sql column(List<String> path) {
    return new Sql(
        path.stream().skip(Math.max(0, path.size() - 2)).map(Sql::name).collect(joining(".")),
        Sql.Yields.UNKNOWN);
  }

  @Override
  public ZonedDateTime now() {
    return session.cluster.clock().now().atZone(session.variables.zone());
  }

  /** The tables that the queries translated so far read. */
  List<Table> tables() {
    return tables;
  }

  @Override
  public Sql variable(String name) {
    String database = session.database();
    return switch (name) {
      case "database()" -> database == null ? Sql.NULL : Sql.string(database);
      case "user()" -> Sql.string("'" + session.user.name() + "'@'127.0.0.1'");
      default -> session.variables.asSql(name);
    };
  }

  @Override
  public String subquery(Tokens in) {
    StringBuilder sql = new StringBuilder(select(in));
    for (String operator; (operator = in.acceptAny("UNION", "EXCEPT", "INTERSECT")) != null; ) {
      sql.append(' ').append(operator).append(in.accept("ALL") ? " ALL " : " ").append(select(in));
    }
    if (in.accept("ORDER", "BY")) {
      sql.append(" ORDER BY ").append(String.join(",", in.list(() -> sortKey(in))));
    }
    if (in.accept("LIMIT")) {
      int first = in.integer();
      boolean offsetFirst = in.accept(",");
      int count = offsetFirst ? in.integer() : first;
      int offset = offsetFirst ? first : in.accept("OFFSET") ? in.integer() : 0;
      sql.append(" LIMIT ").append(count).append(" OFFSET ").append(offset);
    }
    return sql.toString();
  }

  /** A whole query. A plain UNION ALL comes apart, since H2 forgets the Doris types of a union. */
  List<String> branches(Tokens in) {
    int start = in.position();
    List<String> branches = new ArrayList<>();
    do {
      branches.add(select(in));
    } while (in.accept("UNION", "ALL"));
    if (in.acceptAny("UNION", "EXCEPT", "INTERSECT", "ORDER", "LIMIT") == null) {
      return List.copyOf(branches);
    }
    in.rewind(start);
    return List.of(subquery(in));
  }

  private String select(Tokens in) {
    in.expect("SELECT");
    StringBuilder sql = new StringBuilder(in.accept("DISTINCT") ? "SELECT DISTINCT " : "SELECT ");
    sql.append(String.join(",", in.list(() -> item(in))));
    if (in.accept("FROM") && !in.accept("DUAL")) {
      sql.append(" FROM ").append(String.join(",", in.list(() -> joined(in))));
    }
    if (in.accept("WHERE")) {
      sql.append(" WHERE ").append(expression(in));
    }
    if (in.accept("GROUP", "BY")) {
      sql.append(" GROUP BY ").append(String.join(",", in.list(() -> expression(in))));
    }
    if (in.accept("HAVING")) {
      sql.append(" HAVING ").append(expression(in));
    }
    return sql.toString();
  }

  private String item(Tokens in) {
    int start = in.position();
    if (in.accept("*")) {
      return "*";
    }
    if (in.atIdentifier()) {
      String table = in.identifier();
      if (in.accept(".", "*")) {
        return Sql.name(table) + ".*";
      }
      in.rewind(start);
    }
    String expression = expression(in);
    String written = in.sourceSince(start);
    String alias = alias(in);
    if (alias == null && expression.startsWith("\"")) {
      return expression;
    }
    return expression
        + " AS "
        + Sql.name(
            alias != null ? alias : written.substring(0, Math.min(written.length(), MAX_LABEL)));
  }

  private static @Nullable String alias(Tokens in) {
    if (!in.accept("AS") && !in.atIdentifier()) {
      return null;
    }
    return in.at(Tokens.Kind.STRING) ? in.string() : in.identifier();
  }

  private String sortKey(Tokens in) {
    String key = expression(in) + " " + requireNonNullElse(in.acceptAny("ASC", "DESC"), "");
    return in.accept("NULLS", "FIRST")
        ? key + " NULLS FIRST"
        : in.accept("NULLS", "LAST") ? key + " NULLS LAST" : key;
  }

  private String joined(Tokens in) {
    StringBuilder sql = new StringBuilder(relation(in));
    for (String kind;
        (kind = in.at("JOIN") ? "INNER" : in.acceptAny("INNER", "LEFT", "RIGHT", "CROSS"))
            != null; ) {
      in.accept("OUTER");
      in.expect("JOIN");
      sql.append(' ').append(kind).append(" JOIN ").append(relation(in));
      if (in.accept("ON")) {
        sql.append(" ON ").append(expression(in));
      }
    }
    return sql.toString();
  }

  private String relation(Tokens in) {
    if (in.accept("(")) {
      String inner = subquery(in);
      in.expect(")");
      in.accept("AS");
      return "(" + inner + ") AS " + Sql.name(in.identifier());
    }
    Session.TableName name = session.tableName(in);
    String source = source(name);
    if (in.at("PARTITION")) {
      Table table = session.table(name);
      source =
          "(SELECT * FROM %s WHERE %s)"
              .formatted(
                  source, PartitionFilter.buildCondition(table, InsertPlan.partitions(table, in)));
    }
    return source + " AS " + Sql.name(requireNonNullElse(alias(in), name.table()));
  }

  private String source(Session.TableName name) {
    Catalog catalog = session.cluster.catalog();
    if (name.database().equalsIgnoreCase(Catalog.INFORMATION_SCHEMA)) {
      return InformationSchema.view(catalog, name.table());
    }
    Table table = catalog.table(name.database(), name.table());
    if (!session.user.has(Privilege.SELECT)) {
      throw DorisException.analysis(
          1224,
          "Access denied; you need (at least one of) the (Admin_priv,Select_priv) privilege(s) on table "
              + table.name()
              + " for this operation");
    }
    tables.add(table);
    return session.cluster.settings().drain()
        ? "SYSTEM_RANGE(1," + table.drainedRows() + ")"
        : table.storageName();
  }

  private String expression(Tokens in) {
    return new ExpressionTranslator(in, this).expression().text();
  }
}
