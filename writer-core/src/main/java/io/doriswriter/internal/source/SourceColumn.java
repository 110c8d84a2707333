package io.doriswriter.internal.source;

import org.jspecify.annotations.Nullable;

/** A column as the source's catalog describes it. */
final class SourceColumn {
  final String name;
  final Mapping mapping;
  final boolean declaredNullable;
  final boolean nullable;
  final String comment;

  SourceColumn(String name, Mapping mapping, boolean nullable, @Nullable String comment) {
    this.name = name;
    this.mapping = mapping;
    this.declaredNullable = nullable;
    this.nullable = nullable || mapping.has(Mapping.Trait.ZERO_IS_NULL);
    this.comment = comment == null ? "" : comment;
  }
}
