package io.doriswriter.seatunnel;

import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.SqlEffects;
import io.doriswriter.Tables;
import io.doriswriter.Tables.Presence;
import io.doriswriter.seatunnel.TableOptions.DataMode;
import io.doriswriter.seatunnel.TableOptions.SchemaMode;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.seatunnel.api.sink.DataSaveMode;
import org.apache.seatunnel.api.sink.SaveModeHandler;
import org.apache.seatunnel.api.sink.SchemaSaveMode;
import org.apache.seatunnel.api.table.catalog.Catalog;
import org.apache.seatunnel.api.table.catalog.TablePath;

/**
 * Carries out the save modes of one table. Zeta does so before any of a job's tasks start, and not
 * again when it restarts them, restores a savepoint or changes its master.
 */
final class SaveModes implements SaveModeHandler {
  private final Settings settings;
  private final TableOptions options;
  private final SourceDefinition source;
  private final String database;
  private final String table;
  private final TableInitializer initializer;
  private final boolean mayBeRestore;
  private boolean created;

  /**
   * If {@code mayBeRestore}, the table is not compared with the source, whose schema changes may be
   * yet to replay.
   */
  SaveModes(SinkSpec spec, TableInitializer initializer, boolean mayBeRestore) {
    this.initializer = initializer;
    this.mayBeRestore = mayBeRestore;
    SinkOptions all = spec.options();
    this.settings = all.settings().toBuilder().set(Options.DELETES, all.namesDeleteSign()).build();
    this.options = all.target();
    this.source = new SourceDefinition(spec.source(), options);
    this.database = options.database();
    this.table = options.table();
  }

  @Override
  public void handleSchemaSaveMode() {
    prepareSchema(
        options.schemaMode() == SchemaMode.RECREATE_SCHEMA || initializer.needsRecreation());
  }

  /** Takes the place of both modes for a restored job, in later versions of the interface. */
  public void handleSchemaSaveModeWithRestore() {
    prepareSchema(false);
  }

  private void prepareSchema(boolean anew) {
    if (options.schemaMode() == SchemaMode.IGNORE) {
      return;
    }
    try (DorisClient client = new DorisClient(settings)) {
      Tables tables = client.tables();
      // Where Doris will not say, the first load finds out.
      if (!anew && tables.presence(database, table) != Presence.MISSING) {
        return;
      }
      if (!options.schemaMode().creates()) {
        throw new DorisException(
            String.format(
                "Table %s.%s does not exist, and schema_save_mode is %s.",
                database, table, options.schemaMode()));
      }
      initializer.createTable(tables, anew);
      created = true;
    }
  }

  @Override
  public void handleDataSaveMode() {
    if (options.schemaMode() == SchemaMode.IGNORE && options.dataMode() == DataMode.APPEND_DATA) {
      return; // The submitting host need not reach Doris. The writers compare the table.
    }
    try (DorisClient client = new DorisClient(settings)) {
      // A script may change the table's definition, so then the comparison follows it.
      SqlEffects script = options.customSqlEffects();
      boolean comparesLast = script.dropsTable() || script.definesTable();
      if (!comparesLast) {
        compareWithSource(client);
      }
      if (options.dataMode() != DataMode.APPEND_DATA) {
        prepareData(client);
      }
      if (script.dropsTable()) {
        prepareSchema(false);
      }
      if (comparesLast) {
        compareWithSource(client);
      }
    }
  }

  private void compareWithSource(DorisClient client) {
    boolean matchesSource = created && options.template().isEmpty();
    if (!mayBeRestore && !matchesSource) {
      source.requireNoDataLoss(client.tables(), settings);
    }
  }

  /** Validates before it removes: a field that has no column must not cost the table its rows. */
  private void prepareData(DorisClient client) {
    Tables tables = client.tables();
    List<String> fields = source.getFieldNames();
    if (options.dataMode() == DataMode.CUSTOM_PROCESSING) {
      SqlEffects script = options.customSqlEffects();
      if (script.removesRows() && !script.dropsTable() && !script.definesTable()) {
        client.validate(database, table, fields);
      }
      tables.run(options.defaultDatabase(), options.customSql());
    } else if (!created && tables.presence(database, table) != Presence.MISSING) {
      if (options.dataMode() == DataMode.DROP_DATA) {
        client.validate(database, table, fields);
        tables.truncate(database, table, options.partitions());
      } else {
        options.requireEmptyTable(tables);
      }
    }
  }

  @Override
  public SchemaSaveMode getSchemaSaveMode() {
    return SchemaSaveMode.valueOf(options.schemaMode().name());
  }

  @Override
  public DataSaveMode getDataSaveMode() {
    return DataSaveMode.valueOf(options.dataMode().name());
  }

  @Override
  public TablePath getHandleTablePath() {
    return TablePath.of(database, table);
  }

  /** The engine only logs its name. */
  @Override
  public Catalog getHandleCatalog() {
    return (Catalog)
        Proxy.newProxyInstance(
            Catalog.class.getClassLoader(),
            new Class<?>[] {Catalog.class},
            (catalog, method, arguments) -> {
              if (method.getName().matches("name|toString")) {
                return DorisSinkFactory.IDENTIFIER;
              }
              throw new UnsupportedOperationException(method.getName());
            });
  }

  @Override
  public void open() {}

  @Override
  public void close() {}
}
