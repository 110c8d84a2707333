package io.doriswriter.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PlanningTest extends SandboxFixture {
  @Test
  void dropsUnknownNamesAndIgnoresCase() throws IOException {
    table("v STRING, w INT DEFAULT '7'");
    loaded("x,1,a", "columns:dummy,`ID`,vv");
    assertThat(rows()).containsExactly("1|NULL|7");
  }

  @Test
  void takesNamesAsRawUtf8() throws IOException {
    assertThatThrownBy(() -> table("`名字` STRING")).hasMessageContaining("Incorrect column name");
    doris.sql("SET enable_unicode_name_support = true");
    table("`名字` STRING");
    loaded("1,a", "columns:id,名字");
    assertThat(rows()).containsExactly("1|a");
  }

  @Test
  void refusesWhatCannotBePlanned() throws IOException {
    table("`key` INT NOT NULL");
    assertThat(refused("columns:id,key")).contains("Syntax error in line 1");
    assertThat(refused("columns:id,`key`,`KEY`")).contains("Duplicate column: KEY");
    assertThat(refused("columns:id")).contains("Column has no default value. column: key");
    assertThat(refused("columns:id,`key`=nope")).contains("unknown reference column");
    assertThat(refused("columns:id,`key`=file_read('x')")).contains("Can not found function");
    assertThat(refused("partial_columns:true")).contains("Only unique key merge on write");
    assertThat(refused("merge_type:DELETE")).contains("only supported in unique tables");
    assertThat(refused("format:xml")).contains("unknown data format");
  }

  @Test
  void derivesColumnsAndSelectsRows() throws IOException {
    table("n INT, s STRING, at DATETIME");
    LoadClient.Reply reply =
        loaded(
            "1,20\n2,5",
            "columns:id,half=x/2,x,n=half+1,s=concat(x,'?1',id),at=now()",
            "where:n > 10");
    assertThat(reply.get("NumberUnselectedRows")).isEqualTo("1");
    assertThat(rows("SELECT id, n, s, year(at) > 2000 FROM t")).containsExactly("1|11|20?11|1");
  }

  @Test
  void anExpressionOnlyHeaderKeepsTheImplicitListLessItsConstants() throws IOException {
    table("v STRING, w INT");
    loaded("1,a,5", "columns:v=upper(v)");
    loaded("2,5", "columns:v='constant'");
    assertThat(rows()).containsExactly("1|A|5", "2|constant|5");
  }

  @Test
  void filtersRowsThatHaveNoPartition() throws IOException {
    doris.sql(
        "CREATE TABLE t (id INT) PARTITION BY RANGE(id) (PARTITION a VALUES LESS THAN ('10'), PARTITION b VALUES [('20'), (MAXVALUE)))");
    assertThat(client.errorLog(loaded("9\n10\n20", "max_filter_ratio:1")))
        .contains("no partition for this tuple");
    loaded("1\n21", "max_filter_ratio:1", "partitions:b");
    assertThat(rows()).containsExactly("9", "20", "21");
    assertThat(refused("partitions:`b`")).contains("Unknown partition");
  }

  @Test
  void listPartitionsHoldOnlyTheirValues() throws IOException {
    doris.sql(
        "CREATE TABLE t (id INT NOT NULL) PARTITION BY LIST(id) (PARTITION a VALUES IN (1, 3))");
    loaded("1\n2\n3", "max_filter_ratio:1");
    assertThat(rows()).containsExactly("1", "3");
  }

  @Test
  void generatesAutoIncrementValuesForNulls() throws IOException {
    table("n BIGINT NOT NULL AUTO_INCREMENT(100)");
    loaded("1,\\N\n2,7");
    loaded("3", "columns:id");
    assertThat(rows()).containsExactly("1|100", "2|7", "3|101");
  }

  @Test
  void deletesBySignOrCondition() throws IOException {
    uniqueTable("v INT", "");
    loaded("1,1\n2,2\n3,3\n4,4");
    loaded("1,0,1", "hidden_columns:__DORIS_DELETE_SIGN__");
    loaded("2,0,1\n5,5,0", "columns:id,v,gone", "merge_type:MERGE", "delete:gone=1");
    loaded("3,0", "merge_type:DELETE");
    loaded("4,44", "columns:id,v", "hidden_columns:__DORIS_DELETE_SIGN__");
    assertThat(rows()).containsExactly("4|44", "5|5");
  }

  @Test
  void theHighestSequenceValueWinsEvenAsADelete() throws IOException {
    uniqueTable("ts INT, v STRING", "'function_column.sequence_col'='ts'");
    loaded("1,5,new\n1,4,old\n2,5,a");
    loaded("2,6,x", "merge_type:DELETE");
    loaded("1,3,older\n2,5,again");
    loaded("1,partial", "columns:id,v", "partial_columns:true");
    assertThat(rows()).containsExactly("1|5|partial");
    assertThat(refused("columns:id,v")).contains("Table t has sequence column, need to specify");
  }

  @Test
  void aSequenceTypeNeedsItsHeader() throws IOException {
    uniqueTable("v STRING", "'function_column.sequence_type'='int'");
    loaded("1,new,2", "columns:id,v,s", "function_column.sequence_col:s");
    loaded("1,old,1", "columns:id,v,s", "function_column.sequence_col:s");
    assertThat(rows()).containsExactly("1|new");
    assertThat(refused()).contains("need to specify the sequence column");
  }

  @Test
  void aPartialUpdateMindsCase() throws IOException {
    restart(Sandbox.builder().version(DorisVersion.V2_1));
    uniqueTable("v INT, w INT NOT NULL", "");
    loaded("1,1,1");
    loaded("1,2,2", "columns:id,V,w", "partial_columns:true");
    assertThat(rows()).containsExactly("1|1|2");
    assertThat(refused("columns:ID,v", "partial_columns:true"))
        .contains("should include all key columns, missing: id");
    assertThat(client.load("2\t2", "columns:id,v", "partial_columns:true").get("Message"))
        .contains("`w` should have default value or be nullable");
  }

  @Test
  void aggregates() throws IOException {
    doris.sql(
        "CREATE TABLE t (id INT, s DECIMAL(5,1) SUM, lo INT MIN, hi INT MAX, r INT REPLACE, k INT REPLACE_IF_NOT_NULL, b BITMAP BITMAP_UNION, h HLL HLL_UNION) AGGREGATE KEY(id) DISTRIBUTED BY HASH(id)");
    String columns = "columns:id,x,s=x,lo=x,hi=x,r=x,k=x,b=to_bitmap(x),h=hll_hash(x)";
    loaded("1,5\n1,2", columns);
    loaded("1,2\n1,\\N", columns);
    assertThat(rows("SELECT *, bitmap_to_string(b), hll_cardinality(h) FROM t"))
        .containsExactly("1|9.0|2|5|NULL|2|NULL|NULL|2,5|2");
    assertThat(rows("SELECT bitmap_union_count(b), hll_union_agg(h) FROM t"))
        .containsExactly("2|2");
    assertThat(refused("columns:id,b=bitmap_empty()"))
        .contains("can not cast from origin type varchar(65533) to target type=hll");
  }
}
