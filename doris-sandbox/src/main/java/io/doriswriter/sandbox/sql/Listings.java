package io.doriswriter.sandbox.sql;

import static java.util.stream.Collectors.joining;

import io.doriswriter.sandbox.catalog.Column;
import io.doriswriter.sandbox.catalog.Partitioning;
import io.doriswriter.sandbox.catalog.Table;
import io.doriswriter.sandbox.cluster.AlterJobs;
import io.doriswriter.sandbox.type.Cells;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of SHOW TABLE STATUS, PARTITIONS and ALTER. Sizes, versions and the like are NULL. */
final class Listings {
  static final String STATUS =
      "Name,Engine,Version,Row_format,Rows,Avg_row_length,Data_length,Max_data_length,Index_length,Data_free,Auto_increment,Create_time,Update_time,Check_time,Collation,Checksum,Create_options,Comment";
  static final String PARTITIONS =
      "PartitionId,PartitionName,VisibleVersion,VisibleVersionTime,State,PartitionKey,Range,DistributionKey,Buckets,ReplicationNum,StorageMedium,CooldownTime,RemoteStoragePolicy,LastConsistencyCheckTime,DataSize,IsInMemory,ReplicaAllocation,IsMutable,SyncWithBaseTables,UnsyncTables,CommittedVersion,RowCount";
  static final String ALTER_JOBS =
      "JobId,TableName,CreateTime,FinishTime,IndexName,IndexId,OriginIndexId,SchemaVersion,TransactionId,State,Msg,Progress,Timeout";

  private Listings() {}

  static @Nullable Object[] alterJob(AlterJobs.Job job) {
    return row(
        ALTER_JOBS,
        Map.of(
            "JobId",
            Long.toString(job.id()),
            "TableName",
            job.table().name(),
            "IndexName",
            job.table().name(),
            "State",
            job.state().name(),
            "Msg",
            job.message()));
  }

  static @Nullable Object[] status(Table table, ZoneId zone) {
    return row(
        STATUS,
        Map.of(
            "Name",
            table.name(),
            "Engine",
            "Doris",
            "Create_time",
            Cells.print(
                table.created().truncatedTo(ChronoUnit.SECONDS).atZone(zone).toLocalDateTime()),
            "Collation",
            "utf-8",
            "Comment",
            table.schema().comment()));
  }

  static List<@Nullable Object[]> partitions(Table table) {
    Partitioning partitioning = table.schema().partitioning();
    List<Column> columns =
        partitioning.columns().stream().map(table.schema().columns()::get).toList();
    if (columns.isEmpty()) {
      return List.<@Nullable Object[]>of(partition(table.name(), columns, ""));
    }
    return partitioning.partitions().stream()
        .map(partition -> partition(partition.name(), columns, range(partition, columns)))
        .toList();
  }

  private static @Nullable Object[] partition(String name, List<Column> columns, String range) {
    return row(
        PARTITIONS,
        Map.of(
            "PartitionName",
            name,
            "State",
            "NORMAL",
            "PartitionKey",
            columns.stream().map(Column::name).collect(joining(", ")),
            "Range",
            range));
  }

  private static String range(Partitioning.Partition partition, List<Column> columns) {
    return partition instanceof Partitioning.Range range
        ? "[" + key(range.low(), columns) + ".." + key(range.high(), columns) + ")"
        : ((Partitioning.Values) partition)
            .keys().stream().map(key -> key(key, columns)).collect(joining(", ", "[", "]"));
  }

  private static String key(List<Object> key, List<Column> columns) {
    return "types: [%s]; keys: [%s]; "
        .formatted(
            columns.stream().map(column -> column.type().internalName()).collect(joining(", ")),
            IntStream.range(0, columns.size())
                .mapToObj(i ->
                    i >= key.size()
                        ? "MIN_VALUE"
                        : key.get(i) == null ? "NULL" : Cells.print(key.get(i)))
                .collect(joining(", ")));
  }

  private static @Nullable Object[] row(String names, Map<String, String> cells) {
    return Arrays.stream(names.split(",", -1)).map(cells::get).toArray();
  }
}
