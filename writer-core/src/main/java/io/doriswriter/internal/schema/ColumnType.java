package io.doriswriter.internal.schema;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Doris type as {@code DESC} prints it, such as {@code decimal(10,2)} or {@code array<int>}. */
public final class ColumnType {
  private static final Pattern SHAPE =
      Pattern.compile(
          "(\\w+)\\s*(?:\\(\\s*(\\d+)\\s*(?:,\\s*(\\d+)\\s*)?\\))?(?:<(.*)>)?.*", Pattern.DOTALL);

  private final String text;
  private final String name;
  private final int size;
  private final int scale;
  private final List<String> parts;

  public ColumnType(String text) {
    this.text = text.trim();
    Matcher shape = SHAPE.matcher(this.text);
    boolean known = shape.matches();
    // Doris 2.0 still prints the storage generation: DATEV2, DATETIMEV2, DECIMALV3.
    this.name =
        known
            ? shape
                .group(1)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(date|datetime|decimal)v\\d$", "$1")
            : "";
    this.size = known && shape.group(2) != null ? Integer.parseInt(shape.group(2)) : -1;
    this.scale = known && shape.group(3) != null ? Integer.parseInt(shape.group(3)) : 0;
    this.parts =
        known && shape.group(4) != null
            ? SqlText.split(shape.group(4), ',', "(<", ")>")
            : Collections.emptyList();
  }

  /** In lower case, without its arguments. */
  public String name() {
    return name;
  }

  /**
   * The length, precision or digits of a second in brackets; {@code otherwise} if there is none.
   */
  public int size(int otherwise) {
    return size < 0 ? otherwise : size;
  }

  public int scale() {
    return scale;
  }

  /** What stands in angle brackets: types, or {@code name:type} for a struct. */
  public List<String> parts() {
    return parts;
  }

  public boolean isText() {
    return name.matches("(var)?char|string|text");
  }

  public boolean isNested() {
    return name.matches("array|map|struct");
  }

  @Override
  public String toString() {
    return text;
  }
}
