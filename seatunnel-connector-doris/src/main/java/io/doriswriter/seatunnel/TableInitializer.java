package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import io.doriswriter.TableDefinition;
import io.doriswriter.Tables;
import io.doriswriter.seatunnel.TableOptions.DataMode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates a sink's table, with a key that keeps the rows of different source tables apart. */
final class TableInitializer {
  private static final Logger LOG = LoggerFactory.getLogger(TableInitializer.class);

  private final TableOptions options;
  private final boolean hasSeveralInputs;
  private final SourceDefinition source;
  private final TargetTable target;
  private final boolean shared;
  private final boolean streaming;

  /** {@code shared} is whether other source tables of the job load the same table. */
  TableInitializer(SinkSpec spec, TargetTable target, boolean shared, boolean streaming) {
    SinkOptions sinkOptions = spec.options();
    this.options = sinkOptions.target();
    this.hasSeveralInputs = sinkOptions.hasSeveralInputs();
    this.source = new SourceDefinition(spec.source(), options);
    this.target = target;
    this.shared = shared;
    this.streaming = streaming;
  }

  /**
   * Returns whether this job has just created the table for one source, and has turned out to have
   * more. No writer has started, so the table is still empty unless {@code custom_sql} filled it.
   */
  boolean needsRecreation() {
    return shared
        && target.createdForOneSource
        && options.dataMode() != DataMode.CUSTOM_PROCESSING
        && !source.definition().primaryKey().isEmpty();
  }

  void createTable(Tables tables, boolean dropExisting) {
    String database = options.database();
    String table = options.table();
    // A template that does not fit the source must not cost the old table.
    TableDefinition definition = chooseDefinition();
    String statement =
        options.template().isEmpty() ? null : source.template().fill(database, table, definition);
    if (dropExisting) {
      tables.drop(database, table);
    }
    if (statement == null) {
      tables.createIfMissing(database, table, definition);
    } else {
      tables.create(database, table, statement, options.defaultDatabase());
    }
    target.createdForOneSource = !shared;
  }

  private TableDefinition chooseDefinition() {
    TableDefinition definition = source.definition();
    if (!shared || definition.primaryKey().isEmpty()) {
      return definition;
    }
    boolean hasTemplate = !options.template().isEmpty();
    if (!hasTemplate && !streaming) { // Only updates and deletes need a key.
      LOG.warn(
          "{}.{} gets no unique key, since those of its source tables may clash.",
          options.database(),
          options.table());
      return definition.withoutPrimaryKey();
    }
    if (!options.addsSourceTableColumn()
        || (hasTemplate && !options.template().contains("${rowtype_primary_key}"))) {
      return definition;
    }
    if (hasSeveralInputs) {
      throw new DorisException(
          String.format(
              "Cannot create %s.%s: rows of the block's several inputs would replace each other"
                  + " where their key %s is equal. Give each input its own Doris block; or, if"
                  + " they never share a key value, set %s = false.",
              options.database(),
              options.table(),
              definition.primaryKey(),
              TableOptions.ADD_SOURCE_TABLE_COLUMN));
    }
    return source.getDefinitionWithSourceTableColumn();
  }
}
