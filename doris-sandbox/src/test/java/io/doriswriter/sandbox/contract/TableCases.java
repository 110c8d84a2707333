package io.doriswriter.sandbox.contract;

import static io.doriswriter.sandbox.contract.Observations.formatResponse;
import static java.util.stream.Collectors.joining;

/** Unique keys, and the SQL that the writer sends. */
final class TableCases {
  private static final String COMMA = "column_separator:,";
  private static final String PARTIAL = "partial_columns:true";

  private final ContractClient doris;
  private final Observations observations;

  TableCases(ContractClient doris, Observations observations) {
    this.doris = doris;
    this.observations = observations;
  }

  void run() throws Exception {
    observeUpdate("the last row wins", "1,2,2\n1,3,3");
    observeUpdate("delete sign", "1,1", "columns:id,__DORIS_DELETE_SIGN__");
    observeUpdate("partial update", "1,2\n2,2", "columns:id,a", PARTIAL);
    observeUpdate(
        "partial update, strict",
        "1,2\n2,2",
        "columns:id,a",
        PARTIAL,
        "strict_mode:true",
        "max_filter_ratio:1");
    observeUpdate("partial update, a name in another case", "1,2", "columns:id,A", PARTIAL);
    observeUpdate("partial update without the key", "2", "columns:a", PARTIAL);
    observeUpdate(
        "partial update, delete and insert",
        "1,2,1\n1,3,0",
        "columns:id,a,__DORIS_DELETE_SIGN__",
        PARTIAL);
    observeUpdate(
        "update mode alone", "1,2", "columns:id,a", "unique_key_update_mode:UPDATE_FIXED_COLUMNS");
    observeUpdate(
        "update mode and partial_columns",
        "1,2",
        "columns:id,a",
        "unique_key_update_mode:UPDATE_FIXED_COLUMNS",
        PARTIAL);
    observeKeys();
    observeSql();
  }

  private void observeUpdate(String name, String body, String... headers) throws Exception {
    doris.createUniqueTable("a INT, b INT");
    doris.load("1\t1\t1");
    observations.put(
        "unique: " + name,
        formatResponse(doris.load(body.replace(',', '\t'), headers)) + ' ' + doris.formatRows());
  }

  private void observeKeys() throws Exception {
    doris.createUniqueTable("version INT, v STRING", "'function_column.sequence_col' = 'version'");
    doris.load("1,5,new", COMMA);
    doris.load("1,4,old", COMMA);
    observations.put("unique: sequence column", doris.formatRows());
    observations.put(
        "unique: sequence column omitted",
        formatResponse(doris.load("1,x", COMMA, "columns:id,v")));

    doris.createTable("id INT, k1 VARCHAR(9), k2 VARCHAR(9), v INT", "UNIQUE KEY(id, k1, k2)");
    doris.load("1,a\2b,c,1", COMMA);
    doris.load("1,a,b\2c,2", COMMA);
    observations.put(
        "unique: 0x02 in adjacent text keys", doris.formatResult("SELECT v FROM $t ORDER BY v"));

    doris.createTable("id INT, total INT SUM, latest INT REPLACE", "AGGREGATE KEY(id)");
    doris.load("1,1,1\n1,2,2", COMMA);
    observations.put("aggregate: sum and replace", doris.formatRows());
  }

  private void observeSql() throws Exception {
    doris.createUniqueTable(
        "a DECIMAL(9,2) NOT NULL, b DATETIME(3), c DATE, d VARCHAR(20) DEFAULT 'x', e STRING, f BOOLEAN, g LARGEINT, h JSON, i ARRAY<INT>, j MAP<STRING,INT>, k STRUCT<x:INT>");
    doris
        .query("DESC $t")
        .forEach(row ->
            observations.put(
                "sql: DESC " + row.getFirst(),
                row.stream().map(String::valueOf).collect(joining("|"))));
    observations.put("sql: DESC ALL", doris.query("DESC $t ALL").getFirst().get(1));

    doris.createTable(
        "id INT, v VARCHAR(3)",
        "DUPLICATE KEY(id) PARTITION BY RANGE(id) (PARTITION low VALUES LESS THAN ('10'), PARTITION high VALUES LESS THAN ('20'))");
    observations.put(
        "sql: a row without a partition",
        formatResponse(doris.load("1,a\n11,b\n21,c", COMMA, "max_filter_ratio:1")));
    doris.query("CREATE TABLE $t_staging LIKE $t");
    doris.query("INSERT INTO $t_staging VALUES (2, 'new')");
    observeStatement("INSERT INTO $t WITH LABEL run1 (`id`,`v`) SELECT `id`,`v` FROM $t_staging");
    observations.put("sql: the label of an INSERT", doris.getLabelState("run1"));
    observeStatement("INSERT INTO $t WITH LABEL run1 (`id`) SELECT `id` FROM $t_staging");
    observeStatement(
        "INSERT OVERWRITE TABLE $t PARTITION (`low`) WITH LABEL run2 (`id`,`v`) SELECT `id`,`v` FROM $t_staging");
    observeStatement(
        "INSERT OVERWRITE TABLE $t PARTITION (`high`) WITH LABEL run3 (`id`,`v`) SELECT `id`,`v` FROM $t_staging");
    observeStatement(
        "INSERT OVERWRITE TABLE $t WITH LABEL run4 (`id`,`v`) SELECT `id`,`v` FROM $t_staging");
    observeStatement("ALTER TABLE $t ADD COLUMN `w` INT NULL DEFAULT '7'");
    observeStatement("ALTER TABLE $t MODIFY COLUMN `v` VARCHAR(2) NULL");
    observeStatement("ALTER TABLE $t RENAME COLUMN `w` `x`");
    observeStatement("ALTER TABLE $t DROP COLUMN `x`");
    observeStatement("TRUNCATE TABLE $t PARTITION (`low`)");
    observeStatement(
        "CREATE TABLE $t_key (k STRING) UNIQUE KEY(k) DISTRIBUTED BY HASH(k) PROPERTIES ('replication_num' = '1')");
    observeStatement(
        "CREATE TABLE $t_time (k INT, v TIME) DISTRIBUTED BY HASH(k) PROPERTIES ('replication_num' = '1')");
  }

  private void observeStatement(String statement) throws Exception {
    observations.observe(
        "sql: " + statement,
        () -> {
          doris.query(statement);
          return doris.formatRows();
        });
  }
}
