package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.doriswriter.SchemaDifference.Impact;
import io.doriswriter.SchemaDifference.Kind;
import io.doriswriter.sandbox.Privilege;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SchemaComparisonTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void classifiesEachPairOfTypes() {
    List<String[]> cases =
        """
        DATE | DATETIME(0) | DATA_LOSS
        DATETIME(0) | DATETIME(6) | DATA_LOSS
        DATETIME(6) | DATE | equal
        FLOAT | DOUBLE | DATA_LOSS
        FLOAT | INT | DATA_LOSS
        DOUBLE | BIGINT | DATA_LOSS
        DOUBLE | DECIMAL(20,2) | DATA_LOSS
        DOUBLE | DECIMAL(10,2) | equal
        DOUBLE | FLOAT | equal
        ARRAY<FLOAT> | ARRAY<DOUBLE> | DATA_LOSS
        MAP<INT,DATE> | MAP<INT,DATETIME(0)> | DATA_LOSS
        ARRAY<DOUBLE> | ARRAY<FLOAT> | equal
        INT | BIGINT | BAD_ROWS
        DECIMAL(10,2) | DECIMAL(10,4) | BAD_ROWS
        VARCHAR(10) | STRING | BAD_ROWS
        DATE | VARCHAR(10) | BAD_ROWS
        STRING | DATETIME(6) | equal
        """
            .lines()
            .map(line -> line.split(" \\| "))
            .toList();
    rig.duplicateTable(
        IntStream.range(0, cases.size())
            .mapToObj(i -> "c" + i + " " + cases.get(i)[0])
            .collect(Collectors.joining(", ")));
    TableDefinition.Builder source = createSource();
    IntStream.range(0, cases.size()).forEach(i -> source.column("C" + i, cases.get(i)[1], ""));

    var impacts =
        compare(source).getDifferences().stream()
            .collect(Collectors.toMap(SchemaDifference::getColumnName, d -> d.getImpact().name()));

    for (int i = 0; i < cases.size(); i++) {
      assertThat(impacts.getOrDefault("C" + i, "equal"))
          .as("%s for a source of %s", cases.get(i)[0], cases.get(i)[1])
          .isEqualTo(cases.get(i)[2]);
    }
  }

  @Test
  void runningTheRemediesRemovesTheDifferences() {
    rig.uniqueTable("day DATE COMMENT 'kept', ratio FLOAT, n INT NOT NULL, obsolete INT");
    TableDefinition.Builder source =
        createSource()
            .column("day", "DATETIME(6)", "")
            .column("ratio", "DOUBLE", "")
            .column("n", "INT", "")
            .column("added", "INT", "");
    List<SchemaDifference> differences = compare(source).getDifferences();
    assertThat(differences)
        .extracting(SchemaDifference::getKind, SchemaDifference::getImpact)
        .containsExactly(
            tuple(Kind.TIME_PRECISION, Impact.DATA_LOSS),
            tuple(Kind.TYPE, Impact.DATA_LOSS),
            tuple(Kind.NULLABILITY, Impact.BAD_ROWS),
            tuple(Kind.MISSING_COLUMN, Impact.DATA_LOSS),
            tuple(Kind.EXTRA_COLUMN, Impact.NONE));
    assertThatThrownBy(() -> compare(source).requireNoDataLoss(rig.settings().build()))
        .hasMessageContainingAll(
            "ALTER TABLE `shop`.`t` MODIFY COLUMN `day` DATETIME(6) NULL COMMENT 'kept';",
            "MODIFY COLUMN `ratio` DOUBLE NULL;",
            "ADD COLUMN `added` INT NULL;",
            "allowSchemaMismatch")
        .hasMessageNotContaining("obsolete");

    List<ColumnChange> changes =
        differences.stream().map(d -> d.getColumnChange().orElseThrow()).toList();
    rig.client(rig.settings()).tables().alter("shop", "t", changes, Duration.ofMinutes(1));

    assertThat(compare(source).getDifferences()).isEmpty();
  }

  @Test
  void aUniqueKeyMustIncludeOneOfTheSourcesKeys() {
    rig.uniqueTable("tenant INT");
    TableDefinition.Builder source =
        createSource().column("tenant", "INT", "").primaryKey(List.of("id", "tenant"));

    assertThatThrownBy(() -> compare(source).requireNoDataLoss(rig.settings().build()))
        .hasMessageContainingAll("unique key [id]", "UNIQUE KEY(id, tenant)");
    assertThat(compare(source.addUniqueKey(List.of("ID"))).getDifferences()).isEmpty();
  }

  @Test
  void aKeyThatIsOnlyPartlySelectedMergesRows() {
    rig.uniqueTable("v INT");

    assertThat(
            compare(createSource().column("v", "INT", "").addUniqueKey(List.of("id", "tenant")))
                .getDifferences())
        .extracting(SchemaDifference::getKind, SchemaDifference::getImpact)
        .containsExactly(tuple(Kind.KEY, Impact.DATA_LOSS));
  }

  @Test
  void anAggregateTableMayMergeRows() {
    rig.table("t", "id INT, n BIGINT SUM", "AGGREGATE KEY(id)", "");

    assertThat(
            compare(createSource().column("n", "INT", "").primaryKey(List.of("id", "n")))
                .getDifferences())
        .isEmpty();
  }

  @Test
  void optionsAndHeadersThatRequestTheDifferenceAreAccepted() {
    rig.duplicateTable("day DATE");
    SchemaComparison comparison = compare(createSource().column("day", "DATETIME(0)", ""));

    for (Settings.Builder settings :
        List.of(
            rig.settings().set(Options.ALLOW_SCHEMA_MISMATCH, true),
            rig.settings().set(Options.ALLOW_TIME_TRUNCATION, true),
            rig.settings().header("columns", "id, at, `day` = to_date(at)"))) {
      assertThatCode(() -> comparison.requireNoDataLoss(settings.build()))
          .doesNotThrowAnyException();
    }
    assertThatThrownBy(
            () -> comparison.requireNoDataLoss(rig.settings().header("columns", "id, day").build()))
        .hasMessageContaining("`day` is date");
  }

  @Test
  void anUndeclaredPrecisionIsNoEvidenceOfLoss() {
    rig.duplicateTable("at DATETIME");

    assertThat(
            compare(createSource().column("at", "DATETIME(6)", "").markPrecisionUnknown())
                .getDifferences())
        .extracting(SchemaDifference::getImpact)
        .containsExactly(Impact.NONE);
  }

  @Test
  void needsOnlyTheLoadPrivilege() {
    rig.doris().addUser("etl", "secret", Privilege.LOAD);
    rig.duplicateTable("n INT");

    assertThat(
            rig.client(rig.settings().credentials("etl", "secret"))
                .tables()
                .compare("shop", "t", createSource().column("n", "BIGINT", "").build())
                .getDifferences())
        .extracting(SchemaDifference::getRemedy)
        .containsExactly("ALTER TABLE `shop`.`t` MODIFY COLUMN `n` BIGINT NULL;");
  }

  private static TableDefinition.Builder createSource() {
    return TableDefinition.builder().notNullColumn("id", "INT", "");
  }

  private SchemaComparison compare(TableDefinition.Builder source) {
    return rig.client(rig.settings()).tables().compare("shop", "t", source.build());
  }
}
