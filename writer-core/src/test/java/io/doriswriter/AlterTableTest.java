package io.doriswriter;

import static io.doriswriter.ColumnChange.add;
import static io.doriswriter.ColumnChange.allowNull;
import static io.doriswriter.ColumnChange.drop;
import static io.doriswriter.ColumnChange.rename;
import static io.doriswriter.ColumnChange.widen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlterTableTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  @RegisterExtension final Rig rig = new Rig();

  private void table(String columns, String row) {
    table("id INT, " + columns, "UNIQUE KEY(id) DISTRIBUTED BY HASH(id)", "1, " + row);
  }

  private void table(String columns, String model, String row) {
    rig.doris().sql("CREATE DATABASE s");
    rig.doris().sql("CREATE TABLE s.t (" + columns + ") " + model);
    rig.doris().sql("INSERT INTO s.t VALUES (" + row + ")");
  }

  private Tables tables() {
    Settings settings = rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl()).build();
    return rig.own(new DorisClient(settings)).tables();
  }

  private void alter(ColumnChange... changes) {
    tables().alter("s", "t", List.of(changes), PATIENT);
  }

  private List<String> described(int field) {
    return rig.doris().query("DESC s.t").stream().map(column -> column.get(field)).toList();
  }

  private List<String> row() {
    return rig.doris().query("SELECT * FROM s.t").get(0);
  }

  private long alters() {
    return rig.doris().statements().stream().filter(sql -> sql.startsWith("ALTER")).count();
  }

  /** {@code made} is how far an earlier attempt got. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void aListOfChangesCanBeRepeatedFromAnyPoint(int made) {
    table("a INT, b INT, c INT", "10, 20, 30");
    List<ColumnChange> changes =
        List.of(
            widen("a", "BIGINT"),
            drop("c"),
            rename("b", "c"),
            rename("a", "b"),
            add("名 字", "VARCHAR(20)", "it's \\ \"x\"", "a 'note'"),
            rename("c", "C"));
    changes.subList(0, made).forEach(this::alter);

    tables().alter("s", "t", changes, PATIENT);

    assertThat(described(0)).containsExactly("id", "b", "c", "名 字");
    assertThat(described(1)).containsExactly("int", "bigint", "int", "varchar(20)");
    assertThat(row()).containsExactly("1", "10", "20", "it's \\ \"x\"");
    assertThat(alters()).isEqualTo(5);
  }

  @Test
  void renamesThatCannotBeToldDoneAreRefused() {
    table("a INT, b INT", "10, 20");

    assertThatThrownBy(() -> alter(rename("a", "x"), rename("b", "a"), rename("x", "b")))
        .hasMessageContaining("no telling");
    assertThatThrownBy(() -> alter(rename("a", "b"))).hasMessageContaining("fits no step");
    assertThat(alters()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INT | 7 | BIGINT | bigint",
        "BIGINT | 7 | INT | bigint",
        "BIGINT | 7 | DECIMAL(20,0) | largeint",
        "INT | 7 | DECIMAL(9,0) | int",
        "INT | 7 | DECIMAL(10,0) | bigint",
        "INT | 7 | FLOAT | double",
        "INT | 7 | VARCHAR(4) | text",
        "BOOLEAN | 1 | TINYINT | boolean",
        "DECIMAL(10,2) | 7.25 | DECIMAL(9,4) | decimal(12,4)",
        "DECIMAL(10,2) | 7.25 | INT | decimal(12,2)",
        "DECIMAL(10,2) | 7.25 | DECIMAL(5,1) | decimal(10,2)",
        "FLOAT | 7.25 | DOUBLE | double",
        "DOUBLE | 7.25 | INT | double",
        "CHAR(4) | ab | VARCHAR(8) | varchar(8)",
        "VARCHAR(8) | ab | VARCHAR(4) | varchar(8)",
        "VARCHAR(8) | ab | STRING | text",
        "VARCHAR(8) | ab | DATETIME(6) | varchar(64)",
        "VARCHAR(8) | ab | JSON | text",
        "STRING | ab | INT | text",
        "DATE | 2020-01-02 | DATETIME(0) | datetime",
        "DATETIME(3) | 2020-01-02 03:04:05.678 | DATETIME(6) | datetime(6)",
        "DATETIME(3) | 2020-01-02 03:04:05.678 | DATE | datetime(3)",
        "JSON | [7] | STRING | json"
      })
  void aColumnIsWidenedAndNeverNarrowed(String type, String value, String wanted, String result) {
    table("v " + type, "'" + value + "'");
    alter(widen("v", wanted));

    assertThat(described(1)).containsExactly("int", result);
    assertThat(row().get(1)).startsWith(value);
  }

  @Test
  void wideningKeepsTheRestOfADefinition() {
    table(
        "k VARCHAR(4) NOT NULL, n INT SUM NOT NULL DEFAULT '0' COMMENT 'it''s', at DATETIME MAX NOT NULL DEFAULT CURRENT_TIMESTAMP",
        "AGGREGATE KEY(k) DISTRIBUTED BY HASH(k)",
        "'a', 1, '2020-01-02'");
    alter(widen("k", "STRING"), allowNull("k"), widen("n", "BIGINT"), allowNull("at"));

    assertThat(rig.doris().query("SHOW FULL COLUMNS FROM s.t").stream().map(Object::toString))
        .containsExactly(
            "[k, varchar(65533), , NO, YES, null, , , ]",
            "[n, bigint, , NO, NO, 0, SUM, , it's]",
            "[at, datetimev2(0), , YES, NO, CURRENT_TIMESTAMP, MAX, , ]");
    assertThatThrownBy(() -> alter(add("m", "INT", null, ""))).hasMessageContaining("aggregated");
  }

  @Test
  void writersThatMakeTheSameChangesAllWaitForThem() {
    rig.start(Sandbox.builder().schemaChangeDelay(Duration.ofMillis(200)));
    table("v INT", "7");
    List<ColumnChange> changes = List.of(widen("v", "BIGINT"), add("w", "INT", "8", ""));

    List<CompletableFuture<List<String>>> seen =
        Stream.generate(this::tables)
            .limit(3)
            .map(tables ->
                CompletableFuture.supplyAsync(
                    () -> {
                      tables.alter("s", "t", changes, PATIENT);
                      return described(1);
                    },
                    task -> new Thread(task).start()))
            .toList();

    assertThat(seen.stream().map(CompletableFuture::join))
        .containsOnly(List.of("int", "bigint", "int"));
  }

  @Test
  void aLostReplyIsNoFailure() {
    rig.start(Sandbox.builder().withoutHttpSql());
    table("v INT", "7");
    rig.doris().onNextStatement("RENAME", Fault.COMMIT_THEN_DISCONNECT);
    alter(rename("v", "w"));

    assertThat(described(0)).containsExactly("id", "w");
  }

  @Test
  void theWaitHasADeadline() {
    rig.start(Sandbox.builder().schemaChangeDelay(Duration.ofHours(1)));
    table("v INT", "7");

    assertThatThrownBy(() -> tables().alter("s", "t", List.of(widen("v", "BIGINT")), Duration.ZERO))
        .hasMessageContaining("still busy with its job to widen column v for BIGINT");
  }

  @Test
  void whatDorisRefusesOrCancelsIsNamed() {
    table("v DECIMAL(38,0)", "'" + "9".repeat(38) + "'");

    assertThatThrownBy(() -> alter(drop("id")))
        .hasMessageContainingAll("s.t", "drop column id", "Can not drop key column");
    assertThatThrownBy(() -> alter(widen("id", "BIGINT")))
        .hasMessageContaining("Can not modify distribution column");
    assertThatThrownBy(() -> alter(widen("v", "DECIMAL(38,2)")))
        .hasMessageContaining("Doris cancelled the job");
  }

  @Test
  void aChangeMadeByHandNeedsNoPrivilege() {
    table("v INT", "7");
    rig.doris().addUser("loader", "pw", Privilege.LOAD);
    Tables tables =
        rig.own(new DorisClient(rig.settings().credentials("loader", "pw").build())).tables();
    List<ColumnChange> changes = List.of(add("w", "INT", null, ""));

    assertThatThrownBy(() -> tables.alter("s", "t", changes, PATIENT))
        .hasMessageContaining("denied");
    rig.doris().sql("ALTER TABLE s.t ADD COLUMN w BIGINT NOT NULL DEFAULT '0'");
    tables.alter("s", "t", changes, PATIENT);
  }
}
