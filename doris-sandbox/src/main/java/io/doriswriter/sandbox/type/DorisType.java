package io.doriswriter.sandbox.type;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * A column type.
 *
 * @param size the byte limit of a string type, or the precision of a decimal
 * @param scale the fraction digits of a decimal or datetime
 * @param children the element type, the key and value types, or the field types
 * @param fieldNames the names of a struct's fields
 */
public record DorisType(
    Kind kind, int size, int scale, List<DorisType> children, List<String> fieldNames) {
  /** The families of types. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    LARGEINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    DATE,
    DATETIME,
    /** Of Doris 4. Values are their text in UTC, whatever the session's zone. */
    TIMESTAMPTZ,
    CHAR,
    VARCHAR,
    STRING,
    JSON,
    VARIANT,
    IPV4,
    IPV6,
    ARRAY,
    MAP,
    STRUCT,
    BITMAP,
    HLL
  }

  public static final DorisType STRING = of(Kind.STRING, 10 << 20, 0);

  public static DorisType of(Kind kind) {
    return of(kind, 0, 0);
  }

  public static DorisType of(Kind kind, int size, int scale) {
    return new DorisType(kind, size, scale, List.of(), List.of());
  }

  public boolean isString() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR || kind == Kind.STRING;
  }

  public boolean isNested() {
    return !children.isEmpty();
  }

  public boolean isSketch() {
    return kind == Kind.BITMAP || kind == Kind.HLL;
  }

  public boolean isNumber() {
    return Number.class.isAssignableFrom(valueClass());
  }

  /** The class of this type's values. Those of nested, JSON and IP types are their printed text. */
  public Class<?> valueClass() {
    return switch (kind) {
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> Long.class;
      case LARGEINT, DECIMAL -> BigDecimal.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DATE -> LocalDate.class;
      case DATETIME -> LocalDateTime.class;
      case BITMAP, HLL -> byte[].class;
      default -> String.class;
    };
  }

  /** The type in H2. Every small integer is a BIGINT there, as Doris widens them in arithmetic. */
  public String storageType() {
    return switch (kind) {
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> "BIGINT";
      case LARGEINT -> "NUMERIC(39,0)";
      case DECIMAL -> "NUMERIC(" + size + "," + scale + ")";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case DATE -> "DATE";
      case DATETIME -> "TIMESTAMP(" + scale + ")";
      case BITMAP, HLL -> "VARBINARY";
      default -> "VARCHAR";
    };
  }

  /** The spelling in DESC and SHOW CREATE TABLE. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "decimal(" + size + "," + scale + ")";
      case DATETIME -> scale == 0 ? "datetime" : "datetime(" + scale + ")";
      case TIMESTAMPTZ -> "timestamptz(" + scale + ")";
      case CHAR, VARCHAR -> lowerCaseName() + "(" + size + ")";
      case STRING -> "text";
      case ARRAY, MAP, STRUCT -> nestedName(DorisType::toString);
      default -> lowerCaseName();
    };
  }

  /** The spelling in SHOW COLUMNS. */
  public String versionedName() {
    return switch (kind) {
      case DECIMAL -> "decimalv3(" + size + "," + scale + ")";
      case DATE -> "datev2";
      case DATETIME -> "datetimev2(" + scale + ")";
      case ARRAY, MAP, STRUCT -> nestedName(DorisType::versionedName);
      default -> toString();
    };
  }

  /** The spelling in the {@code _schema} reply. */
  public String internalName() {
    return switch (kind) {
      case DECIMAL -> size <= 9 ? "DECIMAL32" : size <= 18 ? "DECIMAL64" : "DECIMAL128";
      case DATE -> "DATEV2";
      case DATETIME -> "DATETIMEV2";
      default -> kind.name();
    };
  }

  public String lowerCaseName() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private String nestedName(Function<DorisType, String> spelling) {
    StringJoiner name = new StringJoiner(",", lowerCaseName() + "<", ">");
    for (int i = 0; i < children.size(); i++) {
      name.add(
          (kind == Kind.STRUCT ? fieldNames.get(i) + ":" : "") + spelling.apply(children.get(i)));
    }
    return name.toString();
  }
}
