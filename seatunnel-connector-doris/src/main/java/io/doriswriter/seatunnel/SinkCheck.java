package io.doriswriter.seatunnel;

import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.SqlEffects;
import io.doriswriter.Tables.Presence;
import io.doriswriter.seatunnel.TableOptions.DataMode;
import io.doriswriter.seatunnel.TableOptions.SchemaMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks a job's {@code Doris} block without SeaTunnel. */
public final class SinkCheck {
  /** Stands for a name that the engine takes from the source. */
  private static final String FROM_SOURCE = "${source}";

  private static final String CATALOG = "information_schema";

  private SinkCheck() {}

  /**
   * Checks the block against its cluster, and changes nothing. Only the engine knows the source's
   * fields, so they are not checked.
   *
   * @param report gets a line for each check, starting with {@code ok:} or {@code warning:}
   * @throws DorisException if the job could not load now
   */
  public static void run(
      Map<String, Object> dorisBlock, boolean streaming, Consumer<String> report) {
    boolean hasExternalLogin =
        dorisBlock.containsKey(SinkOptions.DATASOURCE_ID)
            && !dorisBlock.keySet().containsAll(Arrays.asList("fenodes", "username", "password"));
    SinkOptions options =
        new SinkOptions(
            hasExternalLogin ? SinkOptions.withPlaceholderLogin(dorisBlock) : dorisBlock,
            FROM_SOURCE,
            FROM_SOURCE);
    if (streaming) {
      options.checkForStreaming();
    }
    options.warnings().forEach(warning -> report.accept("warning: " + warning));
    report.accept("ok: the sink's options are valid");
    if (hasExternalLogin) {
      report.accept(
          "warning: SeaTunnel takes the address or login from "
              + SinkOptions.DATASOURCE_ID
              + ", so the cluster is not checked");
    } else if (options.database().contains("${") || options.table().contains("${")) {
      checkLogin(options, report);
    } else {
      checkTable(options, null, report);
    }
  }

  private static DorisClient createClient(SinkOptions options) {
    return new DorisClient(
        options.settings().toBuilder()
            .set(Options.MAX_RETRIES, 0)
            .set(Options.DELETES, options.namesDeleteSign())
            .build());
  }

  private static void checkLogin(SinkOptions options, Consumer<String> report) {
    try (DorisClient client = createClient(options)) {
      // This goes the way of the job's own look at its table.
      boolean runsSql = client.tables().presence(CATALOG, "tables") != Presence.UNKNOWN;
      if (!runsSql && !options.settings().get(Options.ALLOW_UNKNOWN_SCHEMA)) {
        throw new DorisException(
            "Neither fenodes nor query-port runs SQL, so the job cannot read its table's schema."
                + " Correct query-port; or, to load without value checks, set "
                + options.settings().keyOf(Options.ALLOW_UNKNOWN_SCHEMA)
                + " = true.");
      }
      if (options.isStaged()) {
        client.execute(CATALOG, Collections.singletonList("SHOW DATABASES"));
      }
      report.accept(
          (runsSql
                  ? "warning: the login works, but"
                  : "warning: fenodes answers but runs no SQL, and")
              + " the table is named after the source, so nothing more is checked");
    }
  }

  /** Checks the named table, and also the fields and types of {@code source} unless it is null. */
  static void checkTable(
      SinkOptions options, @Nullable SourceDefinition source, Consumer<String> report) {
    TableOptions target = options.target();
    String table = target.database() + '.' + target.table();
    try (DorisClient client = createClient(options)) {
      boolean missing =
          target.schemaMode().creates()
              && client.tables().presence(target.database(), target.table()) == Presence.MISSING;
      if (missing || target.schemaMode() == SchemaMode.RECREATE_SCHEMA) {
        if (source != null && !target.template().isEmpty()) {
          String unused =
              source.template().fill(target.database(), target.table(), source.definition());
        }
        report.accept(
            missing
                ? "warning: the login works, but "
                    + table
                    + " does not exist. The job will create it, which takes the CREATE privilege"
                : "warning: the login works, and the job will drop "
                    + table
                    + " and create it anew");
        return;
      }
      SqlEffects script = target.customSqlEffects();
      if (source == null || script.dropsTable() || script.definesTable()) {
        client.check(target.database(), target.table(), Collections.emptyList(), report);
        report.accept(
            source == null
                ? "warning: the source's fields are known only to SeaTunnel, and are not checked"
                : "warning: custom_sql may change the table, so the source's fields are not checked");
      } else {
        source.requireNoDataLoss(client.tables(), options.settings());
        client.check(target.database(), target.table(), source.getFieldNames(), report);
      }
      checkDataMode(client, target, report);
    }
  }

  private static void checkDataMode(
      DorisClient client, TableOptions target, Consumer<String> report) {
    String table = target.database() + '.' + target.table();
    if (target.dataMode() == DataMode.DROP_DATA) {
      report.accept(
          "warning: the job will first empty "
              + (target.partitions().isEmpty() ? "" : "partitions " + target.partitions() + " of ")
              + table);
    } else if (target.dataMode() == DataMode.ERROR_WHEN_DATA_EXISTS) {
      target.requireEmptyTable(client.tables());
      report.accept("ok: " + table + " is empty");
    }
  }
}
