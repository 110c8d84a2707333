package io.doriswriter.internal.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An item of a select list that gives the values of one of the table's columns. */
final class SelectItem {
  private static final Pattern TOKEN =
      Pattern.compile(
          "'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`|[\\w$\\P{ASCII}]++|\\S");

  final SourceColumn column;
  final boolean hasAlias;

  /** Whether the column is selected as it is, without a cast. */
  final boolean isPlain;

  private SelectItem(SourceColumn column, boolean hasAlias, boolean isPlain) {
    this.column = column;
    this.hasAlias = hasAlias;
    this.isPlain = isPlain;
  }

  /** Knows a column as it is, cast to text, or in its exact form; null for any other SQL. */
  static @Nullable SelectItem parse(String sql, SourceTable table) {
    Dialect dialect = table.dialect;
    List<String> item = tokens(sql, dialect);
    while (item.size() > 2 && item.get(1).equals(".")) {
      item = item.subList(2, item.size());
    }
    for (SourceColumn column : table.columns) {
      String plain = dialect.quote(column.name);
      List<String> forms = new ArrayList<>();
      forms.add(plain);
      forms.add(column.mapping.exact(plain));
      if (!column.mapping.has(Mapping.Trait.TEXT_DIFFERS)) {
        forms.addAll(dialect.textCasts(plain));
      }
      for (String form : forms) {
        List<String> expected = tokens(form, dialect);
        int extra = item.size() - expected.size();
        if (extra >= 0
            && item.subList(0, expected.size()).equals(expected)
            && (extra <= 1 || (extra == 2 && item.get(expected.size()).equals("as")))) {
          return new SelectItem(column, extra > 0, form.equals(plain));
        }
      }
    }
    return null;
  }

  /** Whether the expression {@code sql} reads the column {@code name}. */
  static boolean usesColumn(String sql, String name, Dialect dialect) {
    return tokens(sql, dialect).contains(dialect.canonical(dialect.quote(name)));
  }

  /** Whether the SQL is a table's name, rather than a join or a subquery. */
  static boolean isName(String sql, Dialect dialect) {
    List<String> tokens = tokens(sql, dialect);
    for (int i = 1; i < tokens.size(); i += 2) {
      if (!tokens.get(i).equals(".")) {
        return false;
      }
    }
    return true;
  }

  private static List<String> tokens(String sql, Dialect dialect) {
    List<String> tokens = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      tokens.add(dialect.canonical(token.group()));
    }
    return tokens;
  }
}
