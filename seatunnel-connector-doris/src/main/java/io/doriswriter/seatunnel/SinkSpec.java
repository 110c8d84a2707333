package io.doriswriter.seatunnel;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.seatunnel.api.table.catalog.CatalogTable;

/** A {@code Doris} block and the one source table that it is for: all that the engine ships. */
final class SinkSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<String, Object> config;
  private final CatalogTable source;

  SinkSpec(Map<String, Object> config, CatalogTable source) {
    this.config = new LinkedHashMap<>(config);
    this.source = source;
  }

  /** Throws one {@link DorisException} that lists every problem. */
  SinkOptions options() {
    return new SinkOptions(
        config, source.getTableId().getDatabaseName(), source.getTableId().getTableName());
  }

  /** Returns the source table's qualified name, such as {@code shop.orders}. */
  String getSourceName() {
    return source.getTableId().toTablePath().toString();
  }

  Map<String, Object> getConfig() {
    return Collections.unmodifiableMap(config);
  }

  CatalogTable source() {
    return source;
  }
}
