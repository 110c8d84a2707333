package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableCreatorTest {
  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @ValueSource(strings = {"http", "jdbc"})
  void createsTheDatabaseAndATableWithItsKeyFirstAndReplicasThatFit(String route) {
    Sandbox.Builder cluster = Sandbox.builder().backends(2);
    rig.start(route.equals("jdbc") ? cluster.withoutHttpSql() : cluster);

    create(
        route,
        TableDefinition.builder()
            .column("note", "STRING", "")
            .notNullColumn("key", "STRING", "")
            .notNullColumn("shop id", "INT", "")
            .primaryKey(List.of("shop id", "key")));

    assertThat(columns()).containsExactly("shop id int", "key varchar(65533)", "note text");
    assertThat(ddl()).contains("UNIQUE KEY(`shop id`, `key`)", "tag.location.default: 2");
  }

  @Test
  void aKeyThatDorisCannotIndexGivesADuplicateTable() {
    create(
        "http",
        TableDefinition.builder()
            .notNullColumn("x", "DOUBLE", "")
            .notNullColumn("id", "INT", "")
            .primaryKey(List.of("x", "id")));

    assertThat(ddl()).contains("DUPLICATE KEY(`id`)", "tag.location.default: 3");
  }

  @Test
  void aTableNeedsNoColumnThatCouldBeAKey() {
    create("http", TableDefinition.builder().column("a", "STRING", "").column("b", "JSON", ""));

    assertThat(columns()).containsExactly("a text", "b json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "jdbc"})
  void commentsStayText(String route) {
    String comment = "it's \"5\\\" \\n \\% 备注\n', x INT) {d} ? --\\";

    create(route, TableDefinition.builder().column("id", "INT", comment).comment(comment));

    assertThat(rig.doris().query("SHOW FULL COLUMNS FROM fresh.t"))
        .singleElement()
        .satisfies(column -> assertThat(column).contains(comment));
    assertThat(rig.doris().query("SHOW TABLE STATUS FROM fresh").get(0))
        .contains(comment.replace('\'', '’').replace('\\', '＼'));
  }

  @Test
  void unicodeNamesNeedJdbcAndTheErrorSaysSo() {
    TableDefinition.Builder definition = TableDefinition.builder().column("编号", "INT", "");

    assertThatThrownBy(() -> create("http", definition)).hasMessageContaining("set jdbcUrl");
    create("jdbc", definition);

    assertThat(columns()).containsExactly("编号 int");
  }

  @Test
  void aNameThatDorisRefusesIsNamed() {
    assertThatThrownBy(() -> create("jdbc", TableDefinition.builder().column("a`b", "INT", "")))
        .hasMessageContainingAll("Incorrect column name 'a`b'", "another one in the job");
  }

  @Test
  void aTableThatExistsIsLeftAloneAndNeedsNoPrivilege() {
    create("http", TableDefinition.builder().column("id", "INT", ""));
    rig.doris().addUser("loader", "pw", Privilege.LOAD);

    rig.own(new DorisClient(rig.settings().credentials("loader", "pw").build()))
        .createTable("fresh", "t", TableDefinition.builder().column("other", "DATE", "").build());

    assertThat(columns()).containsExactly("id int");
  }

  @Test
  void renamingGoesByPositionAndTakesTheKeyAlong() {
    TableDefinition definition =
        TableDefinition.builder()
            .column("a", "INT", "")
            .column("b", "INT", "")
            .primaryKey(List.of("b"))
            .build();

    assertThat(definition.renamed(List.of("b", "`c`")).primaryKey()).containsExactly("c");
    assertThatThrownBy(() -> definition.renamed(List.of("x"))).hasMessageContaining("2 columns");
  }

  @Test
  void aTypeCannotCarrySql() {
    assertThatThrownBy(() -> TableDefinition.builder().column("a", "INT, b INT", ""))
        .hasMessageContaining("not a Doris type");
  }

  @Test
  void bareNamesAreLookedUpWhereTheCallerSaysWhateverTheUrlNames() {
    rig.duplicateTable("v STRING");
    rig.doris().sql("INSERT INTO t VALUES (1, 'kept')");
    Tables tables =
        rig.client(
                rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl() + "shop?useSSL=false"))
            .tables();

    assertThatThrownBy(() -> tables.run("fresh", "TRUNCATE TABLE t"))
        .isInstanceOf(DorisException.class);
    tables.create("fresh", "t", "CREATE TABLE t (n INT)", "fresh");
    tables.run("fresh", "TRUNCATE TABLE t; INSERT INTO t VALUES (7)");

    assertThat(rig.column("v")).containsExactly("kept");
    assertThat(rig.doris().query("SELECT n FROM fresh.t")).containsExactly(List.of("7"));
  }

  private void create(String route, TableDefinition.Builder definition) {
    Settings.Builder settings =
        rig.settings().set(Options.JDBC_URL, route.equals("jdbc") ? rig.doris().jdbcUrl() : "");
    rig.own(new DorisClient(settings.build())).createTable("fresh", "t", definition.build());
  }

  private List<String> columns() {
    return rig.doris().query("DESC fresh.t").stream().map(c -> c.get(0) + " " + c.get(1)).toList();
  }

  private String ddl() {
    return rig.doris().query("SHOW CREATE TABLE fresh.t").get(0).get(1);
  }

  /** Makes the next CREATE TABLE fail as on a Doris 2.1 whose BEs are on these hosts. */
  private void rejectReplicaPlacement(String... hosts) {
    String backends =
        Stream.of(hosts)
            .map(host -> "[backendId=1, host=" + host + ", hdd disks count={ok=1,}]")
            .toList()
            .toString();
    rig.doris()
        .onNextStatement(
            "^CREATE TABLE",
            Fault.fail(
                "Failed to find enough backend, please check the replication num,replication tag and storage medium and avail capacity of backends or maybe all be on same host. Backends details: backends with tag {\"location\" : \"default\"} is "
                    + backends));
  }

  @Test
  void reducesReplicasToTheNumberOfDistinctHosts() {
    rig.start(Sandbox.builder().withoutHttpSql()).sql("CREATE DATABASE fresh");
    TableDefinition.Builder definition = TableDefinition.builder().column("id", "INT", "");
    rejectReplicaPlacement("a", "b", "c");
    assertThatThrownBy(() -> create("jdbc", definition)).hasMessageContaining("enough backend");

    rejectReplicaPlacement("a", "a", "a");
    rejectReplicaPlacement("a", "a", "a");
    create("jdbc", definition);

    assertThat(ddl()).contains("tag.location.default: 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "; -- PROPERTIES (",
        " COMMENT 'PROPERTIES (' DISTRIBUTED BY HASH(id) properties ('light_schema_change' = 'true');"
      })
  void fitsReplicasInAStatementThatSetsNone(String suffix) {
    rig.start(Sandbox.builder().backends(1));

    rig.client(rig.settings())
        .tables()
        .create("fresh", "t", "CREATE TABLE fresh.t (id INT)" + suffix, "shop");

    assertThat(ddl()).contains("tag.location.default: 1");
  }

  @Test
  void keepsTheReplicasThatAStatementSets() {
    rig.start(Sandbox.builder().backends(1));
    String statement = "CREATE TABLE t (id INT) PROPERTIES ('replication_num' = '2')";

    assertThatThrownBy(
            () -> rig.client(rig.settings()).tables().create("shop", "t", statement, "shop"))
        .hasMessageContaining("replication num is 2");
  }
}
