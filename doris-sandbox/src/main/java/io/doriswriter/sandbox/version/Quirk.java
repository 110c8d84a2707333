package io.doriswriter.sandbox.version;

import io.doriswriter.sandbox.DorisVersion;

/**
 * Everything that Doris 2 does and 4.x does not. Each is asked for in one place; what differs only
 * in its words is in {@link Wording}.
 */
public enum Quirk {
  /** Allowing letters outside ASCII in column names forbids spaces, quotes and colons in them. */
  UNICODE_NAMES_TAKE_NO_SPACE,

  /** Headers that came later are ignored, like any unknown header. */
  IGNORES_NEWER_HEADERS,
  /** {@code lz4frame} is not yet another name for {@code lz4}. */
  LACKS_LZ4FRAME_ALIAS,
  REFUSES_COMPRESSED_JSON,
  /** A partial update leaves out a value column that is named in another case. */
  PARTIAL_UPDATE_IS_CASE_SENSITIVE,
  /** Unless a header says otherwise, a JSON body is one document, and what follows it is lost. */
  JSON_IS_ONE_DOCUMENT,
  /** With {@code enclose: "} the quotes stay in the value, unless {@code trim_double_quotes}. */
  KEEPS_ENCLOSING_QUOTES,
  /** A doubled quote inside an enclosed field closes it. */
  DOUBLED_QUOTE_IS_NO_ESCAPE,
  /** A column that {@code columns} sets to a constant still takes a field of the body. */
  CONSTANTS_TAKE_A_FIELD,
  /** A string over its limit is never cut. */
  FILTERS_LONG_STRINGS,
  /** STRING holds 1 MiB, not 10. */
  SMALLER_STRING_LIMIT,
  /** No NaN or infinity, and fewer words for BOOLEAN. */
  NARROWER_NUMBERS,
  /** A DECIMAL that overflows becomes the largest that fits, and text after its digits is lost. */
  SALVAGES_DECIMALS,
  /** Text is rounded to a DOUBLE first, and then to a FLOAT. */
  PARSES_FLOAT_AS_DOUBLE,
  /** Letters after a date, or after a time and a space, are ignored; so is a zone named there. */
  IGNORES_WORDS_AFTER_DATES,
  /**
   * A JSON column has the parser of builds without AVX2: C's number syntax, keys of 1 to 64 bytes,
   * and integers of up to 128 bits. In a JSON body, numbers pass through a double, and a blank line
   * and a second document are filtered. Only 2.0 imitates such a build.
   */
  PARSES_JSON_WITHOUT_SIMD,
  /**
   * A JSON column rejects leading zeros and integers beyond 64 bits, and keeps a key's length
   * modulo 256.
   */
  USES_OLDER_SIMD_JSON,
  /** The table property {@code group_commit_mode} is unknown. */
  LACKS_GROUP_COMMIT_PROPERTY,
  /** In a VARIANT a boolean becomes 1 or 0, and an integer from 2^63 to 2^64 - 1 becomes 0. */
  VARIANT_HAS_FEWER_TYPES,
  /** A VARIANT with no path that has a value reads back as NULL. */
  EMPTY_VARIANT_IS_NULL,
  /** ARRAY, MAP and STRUCT each have a splitter of their own. */
  SPLITS_NESTED_BY_KIND,
  KEEPS_EQUAL_MAP_KEYS,
  /** In strict mode a partial update filters the rows whose key is not in the table. */
  STRICT_FILTERS_NEW_KEYS,
  /** Even a strict INSERT cuts long strings, and stores NULL for what it cannot cast. */
  INSERT_CASTS_LENIENTLY,
  LACKS_FIRST_ERROR_MESSAGE,
  /** {@code _schema} does not say which columns are keys or nullable. */
  SHORTER_SCHEMA_REPLY;

  public boolean in(DorisVersion version) {
    return this == PARSES_JSON_WITHOUT_SIMD
        ? version == DorisVersion.V2_0
        : version != DorisVersion.V4;
  }
}
