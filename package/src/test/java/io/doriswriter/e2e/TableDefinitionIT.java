package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.DorisException;
import io.doriswriter.JdbcSelection;
import io.doriswriter.ReaderLimitation;
import io.doriswriter.TableDefinition;
import java.sql.Connection;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Definitions read from real servers. */
class TableDefinitionIT {
  @Test
  void unsignedRangesAndCharacterSetsGetRoom() throws Exception {
    assertThat(types(mariaDb("integers", "*")))
        .isEqualTo(
            "TINYINT SMALLINT TINYINT SMALLINT INT INT INT INT BIGINT BIGINT BIGINT LARGEINT");
    assertThat(types(mariaDb("charsets", "a, l", "g", "u4", "tiny")))
        .isEqualTo("VARCHAR(2) VARCHAR(6) VARCHAR(6) VARCHAR(8) VARCHAR(765)");
    assertThat(types(mariaDb("long_text", "v", "t"))).isEqualTo("STRING STRING");
    assertThat(types(mariaDb("fractions", "widest", "wider")))
        .isEqualTo("DECIMAL(38,38) VARCHAR(68)");
  }

  @Test
  void aNotNullDateStaysNullableForItsZeroDates() throws Exception {
    assertThat(mariaDb("times", "id", "d", "dt").columns())
        .extracting(TableDefinition.Column::isNullable)
        .containsExactly(false, true, true);
  }

  @Test
  void commentsAndTheKeysOrderComeAlong() throws Exception {
    TableDefinition order = mariaDb("shop.`order`", "*");

    assertThat(order.comment()).isEqualTo("a 'table' \\");
    assertThat(order.columns().get(0).comment()).isEqualTo("it's \"so\" \\ 备注\n; --");
    assertThat(mariaDb("order_items", "*").primaryKey()).containsExactly("shop", "line");
  }

  @Test
  void aKeyCountsOnlyIfAllOfItArrivesExactly() throws Exception {
    assertThat(mariaDb("order_items", "shop", "note").primaryKey()).isEmpty();
    assertThat(mariaDb("order_items", "shop", "line % 2 AS line").primaryKey()).isEmpty();
    assertThat(mariaDb("`../2024/log`", "at").primaryKey()).isEmpty();

    TableDefinition cast = mariaDb("`../2024/log`", "cast(AT as char) moment");
    assertThat(cast.primaryKey()).containsExactly("moment");
    assertThat(types(cast)).isEqualTo("DATETIME(6)");
  }

  @Test
  void aKeyColumnThatIsNotSelectedStaysInTheUniqueKeys() throws Exception {
    assertThat(mariaDb("order_items", "shop", "note").getUniqueKeys())
        .containsOnly(List.of("shop", "line (not selected)"));
    assertThat(mariaDb("order_items", "CONCAT(shop, '-', line) AS k").getUniqueKeys())
        .containsOnly(List.of("k", "k"));
  }

  @Test
  void aUniqueIndexOfNotNullColumnsIsAUniqueKey() throws Exception {
    for (Connection source :
        List.of(Awkward.connect(Awkward.mariaDb()), Awkward.postgres().connect())) {
      try (source;
          Statement statement = source.createStatement()) {
        statement.execute(
            "CREATE TEMPORARY TABLE people (id INT PRIMARY KEY, a INT NOT NULL, b INT NOT NULL,"
                + " c INT UNIQUE, UNIQUE (a, b))");

        assertThat(TableDefinition.fromJdbc(source, "people").getUniqueKeys())
            .containsOnly(List.of("id"), List.of("a", "b"));
      }
    }
  }

  @Test
  void theAlteredColumnsDependOnTheReadersLimitations() throws Exception {
    Set<ReaderLimitation> all = EnumSet.allOf(ReaderLimitation.class);
    Set<ReaderLimitation> fewest = EnumSet.of(ReaderLimitation.STANDARD_GETTERS);
    try (Connection source = Awkward.connect(Awkward.mariaDb())) {
      Map.of(
              "times", List.of(Set.of("us", "t", "y"), Set.of("t")),
              "bits", List.of(Set.of("one", "byte", "most"), Set.of("byte", "most")),
              "fractions", List.of(Set.of("f"), Set.of("f")),
              "integers", List.of(Set.<String>of(), Set.<String>of()))
          .forEach((table, expected) -> {
            String query = "SELECT * FROM " + table;
            assertThat(
                    JdbcSelection.ofTable(source, table, List.of("*"), all)
                        .getAlteredColumns()
                        .keySet())
                .isEqualTo(expected.get(0));
            assertThat(JdbcSelection.ofQuery(source, query, all).getAlteredColumns().keySet())
                .isEqualTo(expected.get(0));
            assertThat(JdbcSelection.ofQuery(source, query, fewest).getAlteredColumns().keySet())
                .isEqualTo(expected.get(1));
          });
      assertThat(
              JdbcSelection.ofTable(source, "bits", List.of("byte", "CAST(most AS UNSIGNED)"), all)
                  .getAlteredColumns())
          .containsExactly(Map.entry("byte", "CAST(`byte` AS UNSIGNED)"));
    }
    try (Connection source = Awkward.postgres().connect()) {
      assertThat(
              JdbcSelection.ofTable(source, "\"All Types\"", List.of("*"), all).getAlteredColumns())
          .containsOnlyKeys("ok", "cash", "at", "t", "tz");
    }
  }

  @Test
  void expressionsAndQueriesTakeTheirResultsTypes() throws Exception {
    assertThat(types(mariaDb("charsets", "'id'", "CONCAT(u4, ',', u4)", "id + 1", "NOW()")))
        .isEqualTo("VARCHAR(8) VARCHAR(20) BIGINT DATETIME(6)");
    try (Connection source = Awkward.connect(Awkward.mariaDb())) {
      TableDefinition join =
          TableDefinition.fromJdbcQuery(
              source, "SELECT a.id, b.id, b.d, a.flag FROM integers a JOIN fractions b;\n");

      assertThat(types(join)).isEqualTo("LARGEINT INT DECIMAL(10,2) TINYINT");
      assertThat(join.primaryKey()).isEmpty();
    }
  }

  @Test
  void aMissingColumnIsNamed() throws Exception {
    Needs.mariaDb();
    assertThatThrownBy(() -> mariaDb("times", "nope"))
        .isInstanceOf(DorisException.class)
        .hasMessageContainingAll("table times", "nope");
  }

  @Test
  void postgresTypesKeyAndComments() throws Exception {
    try (Connection source = Awkward.postgres().connect()) {
      TableDefinition all = TableDefinition.fromJdbc(source, "public.\"All Types\"");

      assertThat(types(all))
          .isEqualTo(
              "STRING INT VARCHAR(36) BIGINT BOOLEAN DECIMAL(10,2) STRING STRING DECIMAL(23,4) FLOAT"
                  + " DOUBLE VARCHAR(8) VARCHAR(8) DATE DATETIME(6) DATETIME(3) VARCHAR(24)"
                  + " VARCHAR(24) STRING VARCHAR(5) STRING JSON JSON JSON STRING VARCHAR(49)");
      assertThat(all.primaryKey()).containsExactly("Id");
      assertThat(all.comment()).isEqualTo("it's all");
      assertThat(all.columns().get(0).comment()).isEqualTo("备注");
      assertThat(
              types(
                  TableDefinition.fromJdbc(
                      source, "\"All Types\"", List.of("at::text", "words::text"))))
          .isEqualTo("DATETIME(6) STRING");
    }
  }

  private static TableDefinition mariaDb(String table, String... selected) throws Exception {
    try (Connection source = Awkward.connect(Awkward.mariaDb())) {
      return TableDefinition.fromJdbc(source, table, List.of(selected));
    }
  }

  private static String types(TableDefinition definition) {
    return String.join(
        " ", definition.columns().stream().map(TableDefinition.Column::type).toList());
  }
}
