package io.doriswriter;

import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.payload.ByteSource;
import io.doriswriter.internal.payload.Parcel;
import io.doriswriter.internal.payload.PayloadContext;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A file, array or stream of rows, which is streamed to Doris in one load. CSV and JSON are parsed,
 * and their values pass the same checks as rows. Parquet, ORC and Arrow are sent unchanged.
 * Immutable.
 *
 * @see DorisClient#load(String, String, Payload)
 */
public final class Payload {
  /** The compressions that Doris can read. The last three need {@link #unchecked()}. */
  public enum Codec {
    /** gzip. */
    GZ,
    /** bzip2. */
    BZ2,
    /** An LZ4 frame. */
    LZ4,
    /** zlib. */
    DEFLATE,
    /** The {@code lzop} tool's format. */
    LZOP,
    /** Hadoop's LZ4 blocks. */
    LZ4_BLOCK,
    /** Hadoop's Snappy blocks. */
    SNAPPY_BLOCK
  }

  private final ByteSource source;
  private final PayloadFormat format;
  private final String codec;
  private final String label;
  private final boolean checked;

  private Payload(
      ByteSource source, PayloadFormat format, String codec, String label, boolean checked) {
    this.source = source;
    this.format = format;
    this.codec = codec;
    this.label = label;
    this.checked = checked;
  }

  private static Payload detectCodec(ByteSource source, PayloadFormat format, String name) {
    String suffix = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return new Payload(
        source,
        format,
        suffix.matches("gz|bz2|lz4|deflate") && format.isText() ? suffix : "",
        "",
        true);
  }

  /** The array is copied, so the caller may reuse it at once. */
  public static Payload of(byte[] bytes, PayloadFormat format) {
    return new Payload(ByteSource.of(bytes.clone()), format, "", "", true);
  }

  /**
   * A text file whose name ends in {@code .gz}, {@code .bz2}, {@code .lz4} or {@code .deflate} is
   * taken as compressed.
   */
  public static Payload of(Path file, PayloadFormat format) {
    return detectCodec(ByteSource.of(file), format, file.toString());
  }

  /**
   * This JVM fetches it, anew for each attempt. Its path tells its compression, as a file's name
   * does.
   */
  public static Payload of(URL url, PayloadFormat format) {
    return detectCodec(ByteSource.of(url), format, url.getPath());
  }

  /**
   * The stream is read to its end, and left open. It can be sent only once, so a fault after its
   * first byte fails the load instead of being retried. So does a read that blocks for longer than
   * the {@code timeout} header.
   */
  public static Payload of(InputStream stream, PayloadFormat format) {
    return new Payload(ByteSource.of(stream), format, "", "", true);
  }

  /** Declares the compression of CSV or JSON data. */
  public Payload compressed(Codec with) {
    return new Payload(source, format, with.name().toLowerCase(Locale.ROOT), label, checked);
  }

  /**
   * Names the load, so that repeating it adds nothing for as long as Doris remembers the label: 12
   * hours, or 2,000 later transactions in the database.
   *
   * @param name up to 128 ASCII letters, digits, {@code -}, {@code _} and {@code :}; unique in the
   *     database
   */
  public Payload labelled(String name) {
    if (!name.matches("[-_A-Za-z0-9:]{1,128}")) {
      throw new DorisException(
          "A label must be 1 to 128 ASCII letters, digits, '-', '_' and ':', not "
              + Excerpt.ofValue(name)
              + ".");
    }
    return new Payload(source, format, codec, name, checked);
  }

  /**
   * Sends CSV or JSON byte for byte, for Doris to decompress and parse. That saves CPU time, but
   * Doris can round, truncate or misread values, and loads a truncated compressed file as far as it
   * goes. Quotes are data unless {@link PayloadFormat#enclosedBy} is used.
   */
  public Payload unchecked() {
    return new Payload(source, format, codec, label, false);
  }

  Parcel createInput(PayloadContext context) {
    format.checkPathCount(context.getFields());
    return new Parcel(format.createSpec(source, codec), checked, label, context);
  }

  @Override
  public String toString() {
    return source.toString();
  }
}
