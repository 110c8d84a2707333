package io.doriswriter.sandbox.expr;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.type.DorisType;
import io.doriswriter.sandbox.type.DorisType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a type as DDL and CAST spell it. */
public final class TypeParser {
  private static final int MAX_VARCHAR = 65533;
  private static final int MAX_CHAR = 255;
  private static final int MAX_PRECISION = 76;
  private static final int DEFAULT_PRECISION = 38;

  private TypeParser() {}

  public static DorisType parse(Tokens in) {
    String name = in.take(Tokens.Kind.WORD).toUpperCase(Locale.ROOT);
    return switch (name) {
      case "BOOLEAN", "FLOAT", "DOUBLE", "JSON", "VARIANT", "IPV4", "IPV6", "BITMAP", "HLL" ->
          DorisType.of(Kind.valueOf(name));
      case "TINYINT", "SMALLINT", "INT", "INTEGER", "BIGINT", "LARGEINT" -> {
        size(in, 0); // A display width, which means nothing.
        yield DorisType.of(name.equals("INTEGER") ? Kind.INT : Kind.valueOf(name));
      }
      case "JSONB" -> DorisType.of(Kind.JSON);
      case "STRING", "TEXT" -> DorisType.STRING;
      case "DATE", "DATEV2" -> DorisType.of(Kind.DATE);
      case "DATETIME", "DATETIMEV2" -> dateTime(Kind.DATETIME, size(in, 0));
      case "TIMESTAMPTZ" -> dateTime(Kind.TIMESTAMPTZ, size(in, 0));
      case "DECIMAL", "DECIMALV3" -> decimal(in);
      case "CHAR" -> string(Kind.CHAR, size(in, 1), MAX_CHAR);
      case "VARCHAR" ->
          string(
              Kind.VARCHAR,
              in.accept("(", "*", ")") ? MAX_VARCHAR : size(in, MAX_VARCHAR),
              MAX_VARCHAR);
      case "TIME" -> throw DorisException.analysis("Time type is not supported for olap table");
      case "ARRAY", "MAP", "STRUCT" -> nested(in, Kind.valueOf(name));
      default -> throw DorisException.analysis("Unsupported data type: " + name);
    };
  }

  private static int size(Tokens in, int otherwise) {
    if (!in.accept("(")) {
      return otherwise;
    }
    int size = in.integer();
    in.expect(")");
    return size;
  }

  private static DorisType dateTime(Kind kind, int scale) {
    if (scale > 6) {
      throw DorisException.analysis(
          "Scale of Datetime/Time must between 0 and 6. Scale was set to: " + scale + ".");
    }
    return DorisType.of(kind, 0, scale);
  }

  private static DorisType string(Kind kind, int size, int limit) {
    if (size < 1 || size > limit) {
      throw DorisException.analysis(
          kind + " size must be " + (size < 1 ? "> 0" : "<= " + limit) + ": " + size);
    }
    return DorisType.of(kind, size, 0);
  }

  private static DorisType decimal(Tokens in) {
    int precision = DEFAULT_PRECISION;
    int scale = 9;
    if (in.accept("(")) {
      precision = in.integer();
      scale = in.accept(",") ? in.integer() : 0;
      in.expect(")");
    }
    if (precision < 1 || precision > MAX_PRECISION) {
      throw DorisException.analysis(
          "Precision of decimal must between 1 and 76. Precision was set to: " + precision + ".");
    }
    if (scale > precision) {
      throw DorisException.analysis(
          "Scale of decimal must be smaller than precision. Scale is "
              + scale
              + " and precision is "
              + precision);
    }
    return DorisType.of(Kind.DECIMAL, precision, scale);
  }

  private static DorisType nested(Tokens in, Kind kind) {
    List<String> names = new ArrayList<>();
    in.expect("<");
    List<DorisType> children =
        in.list(() -> {
          if (kind == Kind.STRUCT) {
            names.add(in.identifier().toLowerCase(Locale.ROOT));
            in.expect(":");
          }
          DorisType child = parse(in);
          if (child.isSketch() || child.kind() == Kind.JSON || child.kind() == Kind.VARIANT) {
            throw DorisException.analysis(kind + " unsupported sub-type: " + child);
          }
          return child;
        });
    if (kind != Kind.STRUCT && children.size() != (kind == Kind.MAP ? 2 : 1)) {
      throw in.syntaxError();
    }
    in.expect(">");
    return new DorisType(kind, 0, 0, children, names);
  }
}
