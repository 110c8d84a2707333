package io.doriswriter.sandbox.load;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.type.Utf8;
import io.doriswriter.sandbox.version.Quirk;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;

/**
 * How a body is compressed and cut into rows and fields.
 *
 * @param byLine whether the line delimiter separates documents; always so for CSV
 * @param enclose the quoting byte, or 0
 * @param escape the escaping byte, or 0
 */
record BodyFormat(
    boolean json,
    boolean columnar,
    String compression,
    boolean byLine,
    boolean outerArray,
    Delimiter lineDelimiter,
    Delimiter columnSeparator,
    byte enclose,
    byte escape,
    long skipLines) {
  private static final long MAX_JSON_BYTES = 100L << 20;

  static BodyFormat of(LoadOptions options) {
    String format = options.lowerCase("format", "csv");
    long skipLines =
        switch (format) {
          case "csv" -> options.integer("skip_lines", 0);
          case "csv_with_names" -> 1;
          case "csv_with_names_and_types" -> 2;
          case "json", "parquet", "orc", "arrow" -> 0;
          case "hive_text" -> throw DorisException.unsupported("the format " + format);
          default -> throw unknownFormat(format);
        };
    if (skipLines < 0) {
      throw LoadOptions.invalid("Invalid 'skip_lines': " + skipLines);
    }
    boolean json = format.equals("json");
    boolean outerArray = json && options.isTrue("strip_outer_array");
    boolean byLineUnasked =
        !Quirk.JSON_IS_ONE_DOCUMENT.in(options.version())
            && !options.has("read_json_by_line")
            && !options.has("strip_outer_array");
    boolean byLine = !json || options.isTrue("read_json_by_line") || byLineUnasked;
    String compression = options.lowerCase("compress_type", "");
    if (json && !compression.isEmpty() && Quirk.REFUSES_COMPRESSED_JSON.in(options.version())) {
      throw DorisException.of(
          "NOT_IMPLEMENTED_ERROR", "compress data of JSON format is not supported.");
    }
    if (compression.equals("lz4frame") && Quirk.LACKS_LZ4FRAME_ALIAS.in(options.version())) {
      throw unknownFormat(format);
    }
    switch (compression) {
      case "", "gz", "deflate", "lz4", "lz4frame" -> {}
      case "bz2", "lzo", "lzop", "lz4_block", "snappy_block" ->
          throw DorisException.unsupported("the compress_type " + compression);
      default -> throw unknownFormat(format);
    }
    // The cap looks only at the headers, so a chunked body escapes it.
    long length = options.contentLength();
    if (json && length > MAX_JSON_BYTES && !options.isTrue("read_json_by_line")) {
      throw LoadOptions.tooLarge("json body", length, "streaming_load_json_max_mb", MAX_JSON_BYTES);
    }
    return new BodyFormat(
        json,
        format.matches("parquet|orc|arrow"),
        compression,
        byLine,
        outerArray,
        Delimiter.parse(requireNonNullElse(options.get("line_delimiter"), "\n")),
        Delimiter.parse(requireNonNullElse(options.get("column_separator"), "\t")),
        singleByte(options, "enclose"),
        singleByte(options, "escape"),
        skipLines);
  }

  /** Like Doris, treats the end of truncated data as the end of the text. */
  InputStream decompress(InputStream body) throws IOException {
    try {
      return new FilterInputStream(createDecompressor(body)) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          try {
            return in.read(bytes, offset, length);
          } catch (IOException e) {
            if (compression.isEmpty() || !isTruncation(e)) {
              throw e;
            }
            return -1;
          }
        }
      };
    } catch (EOFException _) {
      return InputStream.nullInputStream();
    }
  }

  private static boolean isTruncation(IOException e) {
    return e instanceof EOFException || "Stream ended prematurely".equals(e.getMessage());
  }

  /** Only the line reader decompresses: a whole JSON document is parsed as it came. */
  private InputStream createDecompressor(InputStream body) throws IOException {
    return switch (byLine ? compression : "") {
      case "gz" -> new GZIPInputStream(body, 1 << 16);
      case "deflate" -> new InflaterInputStream(body);
      case "lz4", "lz4frame" ->
          new LZ4FrameInputStream(
              body,
              LZ4Factory.safeInstance().safeDecompressor(),
              XXHashFactory.safeInstance().hash32());
      default -> body;
    };
  }

  private static byte singleByte(LoadOptions options, String name) {
    byte[] value = Utf8.encode(requireNonNullElse(options.get(name), "\0"));
    if (value.length != 1) {
      throw LoadOptions.invalid(name + " must be single-char, actually is " + options.get(name));
    }
    return value[0];
  }

  private static DorisException unknownFormat(String format) {
    return DorisException.of("E-1101", "unknown data format, format=" + format);
  }
}
