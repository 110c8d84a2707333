package io.doriswriter.sandbox.contract;

import static io.doriswriter.sandbox.contract.Observations.formatResponse;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;

/** How a CSV or JSON body is split into rows and fields, and mapped to columns. */
final class FramingCases {
  private static final String COMMA = "column_separator:,";
  private static final String JSON = "format:json";
  private static final String LINES = "read_json_by_line:true";
  private static final String TOLERANT = "max_filter_ratio:1";

  private final ContractClient doris;
  private final Observations observations;

  FramingCases(ContractClient doris, Observations observations) {
    this.doris = doris;
    this.observations = observations;
  }

  void run() throws Exception {
    observeCsv();
    observeJson();
    observeCompression();
    observeLoad("columns: an unknown name", "1,a", COMMA, "columns:id,nope");
    observeLoad("columns: another case", "1,a", COMMA, "columns:ID,V");
    observeLoad("columns: a name twice", "1,a", COMMA, "columns:id,ID");
    observeLoad("columns: a leading dummy", ",1,a", COMMA, "columns:`__pad__`,`id`,`v`");
    observeLoad("columns: an expression", "1,61", COMMA, "columns:id,h,v=unhex(h)");
    observeLoad("columns: one is omitted", "1", "columns:id");
    observeLoad("where", "1,a\n2,b", COMMA, "where:id > 1");
    observeLoad("an unknown partition", "1,a", COMMA, "partitions:nope");
    observeLoad("an unknown format", "1,a", "format:xml");
    observeLoad("one bad row, no tolerance", "1,a\nx,b", COMMA, "strict_mode:true");
    observeLoad("one bad row, not strict", "x,b", COMMA);
    observeLoad(
        "load_to_single_tablet on hash buckets", "1,a", COMMA, "load_to_single_tablet:true");
  }

  private void observeCsv() throws Exception {
    observeLoad("csv: default separators", "1\ta\n2\tb\n");
    observeLoad("csv: CR before LF", "1,a\r\n2,b\r\n", COMMA);
    observeLoad("csv: CR before another delimiter", "1,a\r\2", COMMA, "line_delimiter:\\x02");
    observeLoad("csv: blank lines", "1,a\n\n2,b\n\n", COMMA);
    observeLoad("csv: a byte order mark", "\uFEFF1,a", COMMA, "strict_mode:true");
    observeLoad(
        "csv: separators of several bytes",
        "1\1\2\3a\1b\4\5\0062\1\2\3c",
        "column_separator:\\x01\\x02\\x03",
        "line_delimiter:\\x04\\x05\\x06");
    observeLoad("csv: too few and too many fields", "1\n2,b\n3,c,d", COMMA, TOLERANT);
    observeLoad("csv: escape", "1,\\\\N\n2,\\N\n3,a\\\\b\n4,a\\nb", COMMA, "escape:\\");
    observeLoad("csv: enclose", "1,\"a,b\"", COMMA, "enclose:\"");
    observeLoad(
        "csv: enclose and trim", "1,\"a,b\"", COMMA, "enclose:\"", "trim_double_quotes:true");
    observeLoad("csv: with names", "id,v\n1,a", COMMA, "format:csv_with_names");
    observeLoad("csv: invalid UTF-8", new byte[] {'1', ',', (byte) 0xFF}, COMMA, TOLERANT);
  }

  private void observeJson() throws Exception {
    observeLoad(
        "json: lines",
        "{\"id\":\"1\",\"v\":\"a\\n\\u4e2d\"}\n{\"id\":2,\"v\":null}\n",
        JSON,
        LINES);
    observeLoad("json: the text of NULL", "{\"id\":1,\"v\":\"\\\\N\"}", JSON, LINES);
    observeLoad("json: lines without the header", "{\"id\":1}\n{\"id\":2}", JSON, TOLERANT);
    observeLoad("json: an array", "[{\"id\":1},{\"id\":2}]", JSON, "strip_outer_array:true");
    observeLoad("json: an empty array", "[]", JSON, "strip_outer_array:true", TOLERANT);
    observeLoad("json: a blank line", "{\"id\":1}\n\n{\"id\":2}", JSON, LINES, TOLERANT);
    observeLoad("json: two documents in a line", "{\"id\":1}{\"id\":2}", JSON, LINES, TOLERANT);
    observeLoad("json: a key in another case", "{\"id\":1,\"V\":\"a\"}", JSON, LINES);
    observeLoad("json: a key twice", "{\"id\":1,\"v\":\"a\",\"v\":\"b\"}", JSON, LINES);
    observeLoad("json: no known key", "{\"x\":1}", JSON, LINES, TOLERANT);
    observeLoad("json: a long number", "{\"id\":1,\"v\":123456789012345678901234}", JSON, LINES);
    observeLoad("json: a boolean as text", "{\"id\":1,\"v\":true}", JSON, LINES);
    observeLoad(
        "json: jsonpaths",
        "{\"a\":1,\"b\":{\"c\":\"x\"}}",
        JSON,
        LINES,
        "jsonpaths:[\"$.a\",\"$.b.c\"]");
  }

  private void observeCompression() throws Exception {
    for (String codec : new String[] {"gz", "deflate", "lz4"}) {
      observeLoad(
          "compression: " + codec, compress("1,a\n2,b\n", codec), COMMA, "compress_type:" + codec);
    }
    byte[] whole = compress("1,a\n2,b\n", "gz");
    observeLoad(
        "compression: gz without its trailer",
        Arrays.copyOf(whole, whole.length - 8),
        COMMA,
        "compress_type:gz");
    observeLoad(
        "compression: json", compress("{\"id\":1}\n", "gz"), JSON, LINES, "compress_type:gz");
  }

  private static byte[] compress(String text, String codec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (codec) {
          case "gz" -> new GZIPOutputStream(bytes);
          case "deflate" -> new DeflaterOutputStream(bytes);
          default -> new LZ4FrameOutputStream(bytes, LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB);
        }) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private void observeLoad(String name, String body, String... headers) throws Exception {
    observeLoad(name, body.getBytes(UTF_8), headers);
  }

  private void observeLoad(String name, byte[] body, String... headers) throws Exception {
    doris.createDuplicateTable("v VARCHAR(50) DEFAULT 'default'");
    observations.put(name, formatResponse(doris.load(body, headers)) + ' ' + doris.formatRows());
  }
}
