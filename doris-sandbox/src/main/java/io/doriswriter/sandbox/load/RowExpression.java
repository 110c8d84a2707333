package io.doriswriter.sandbox.load;

import io.doriswriter.sandbox.catalog.Store;
import io.doriswriter.sandbox.expr.Sql;
import io.doriswriter.sandbox.type.DorisType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An expression from a header, evaluated by H2 against the cells of one row. */
final class RowExpression {
  private static final Pattern QUOTED_OR_CELL = Pattern.compile("'[^']*'|\\?(\\d+)");

  private final List<Integer> cells = new ArrayList<>();
  private final PreparedStatement query;

  /** The statement lives as long as the connection. */
  RowExpression(Connection connection, Sql expression) {
    // H2 wants its parameters numbered without gaps.
    String text =
        QUOTED_OR_CELL
            .matcher(expression.text())
            .replaceAll(match -> {
              if (match.group(1) == null) {
                return Matcher.quoteReplacement(match.group());
              }
              cells.add(Integer.valueOf(match.group(1)));
              return "?";
            });
    try {
      query = connection.prepareStatement("SELECT " + text);
    } catch (SQLException e) {
      throw Store.failure(e);
    }
  }

  /** Stands for a cell of the row in an expression that is being translated. */
  static Sql cell(int index, DorisType type) {
    return new Sql(
        "CAST(?" + index + " AS " + type.storageType() + ")",
        type.isString() ? Sql.Yields.TEXT : Sql.Yields.UNKNOWN);
  }

  @Nullable Object evaluate(@Nullable Object[] row) {
    try {
      for (int i = 0; i < cells.size(); i++) {
        query.setObject(i + 1, row[cells.get(i)]);
      }
      try (ResultSet result = query.executeQuery()) {
        result.next();
        DorisType type = Store.typeOf(result.getMetaData(), 1);
        return result.getObject(1, type.valueClass());
      }
    } catch (SQLException e) {
      throw Store.failure(e);
    }
  }
}
