package io.doriswriter.internal.schema;

import java.util.HashMap;
import java.util.Map;

/** One row of {@code DESC}. */
public final class TableColumn {
  private final String name;
  private final ColumnType type;
  private final boolean key;
  private final boolean nullable;
  private final boolean autoIncrement;
  private final boolean generated;
  private final String defaultText;

  TableColumn(Map<String, String> described) {
    this.name = described.getOrDefault("Field", "");
    this.type = new ColumnType(described.getOrDefault("Type", ""));
    this.key = "true".equalsIgnoreCase(described.get("Key"));
    this.nullable = !"No".equalsIgnoreCase(described.get("Null"));
    this.autoIncrement = described.getOrDefault("Extra", "").contains("AUTO_INCREMENT");
    this.defaultText = described.getOrDefault("Default", "NULL");
    this.generated = described.getOrDefault("Extra", "").contains("GENERATED");
  }

  static TableColumn createHidden(String name, String type) {
    Map<String, String> described = new HashMap<>();
    described.put("Field", name);
    described.put("Type", type);
    return new TableColumn(described);
  }

  public String name() {
    return name;
  }

  public ColumnType type() {
    return type;
  }

  public boolean isKey() {
    return key;
  }

  public boolean isNullable() {
    return nullable;
  }

  /** Computed by Doris from other columns. */
  public boolean isGenerated() {
    return generated;
  }

  public boolean isAutoIncrement() {
    return autoIncrement;
  }

  public boolean hasDefault() {
    return !defaultText.matches("NULL|\\\\N");
  }

  /** The default as {@code DESC} prints it. */
  public String getDefaultText() {
    return defaultText;
  }
}
