package io.doriswriter.internal.payload;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** A payload's decompressed and decoded text, with a limit on the length of one record. */
final class PayloadText extends Reader {
  private static final List<String> READABLE_CODECS =
      Arrays.asList("", "gz", "bz2", "lz4", "deflate");
  private static final int BUFFER_BYTES = 1 << 18;

  /** An upper bound on the text that the parsers buffer beyond the current record. */
  private static final int READ_AHEAD_CHARS = 1 << 15;

  /**
   * Replaces undecodable bytes. No valid text has an unpaired surrogate and the row encoder rejects
   * one, so the error is reported with its line.
   */
  private static final char UNDECODABLE = '\uDFFF';

  private final Reader in;
  private final String codec;
  private final int maxRecordChars;
  private long recordChars;

  /** Takes ownership of {@code source}. A byte order mark overrides the format's charset. */
  PayloadText(InputStream source, PayloadSpec spec, int maxRecordChars) throws IOException {
    this.codec = spec.codec;
    this.maxRecordChars = maxRecordChars;
    try {
      BOMInputStream bytes =
          BOMInputStream.builder()
              .setInputStream(decompress(new BufferedInputStream(source, BUFFER_BYTES), codec))
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
              .get();
      Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : spec.charset;
      this.in =
          new InputStreamReader(
              bytes,
              charset
                  .newDecoder()
                  .onMalformedInput(CodingErrorAction.REPLACE)
                  .onUnmappableCharacter(CodingErrorAction.REPLACE)
                  .replaceWith(String.valueOf(UNDECODABLE)));
    } catch (IOException e) {
      IOUtils.closeQuietly(source);
      throw addCodec(e);
    }
  }

  static boolean canDecompress(String codec) {
    return READABLE_CODECS.contains(codec);
  }

  static boolean hasUndecodableBytes(String text) {
    return text.codePoints().anyMatch(codePoint -> codePoint == UNDECODABLE);
  }

  static String describeUndecodableBytes(PayloadSpec spec) {
    return "The text is not valid "
        + spec.charset
        + ". Set its charset with PayloadFormat.encodedIn, or its codec with Payload.compressed.";
  }

  /** Each decompressor throws if its input is truncated or has trailing bytes. */
  private static InputStream decompress(BufferedInputStream in, String codec) throws IOException {
    in.mark(1);
    boolean empty = in.read() < 0;
    in.reset();
    switch (empty ? "" : codec) {
      case "gz":
        return GzipCompressorInputStream.builder()
            .setInputStream(in)
            .setDecompressConcatenated(true)
            .get();
      case "bz2":
        return new BZip2CompressorInputStream(in, true);
      case "lz4":
        return new FramedLZ4CompressorInputStream(in, true);
      case "deflate":
        return new SingleInflaterInputStream(in);
      default:
        return in;
    }
  }

  /** Restarts the count for the limit on one record. */
  void startRecord() {
    recordChars = 0;
  }

  @Override
  public int read(char[] chars, int offset, int length) throws IOException {
    if (recordChars > (long) maxRecordChars + READ_AHEAD_CHARS) {
      throw new IOException(
          "a record is longer than "
              + maxRecordChars
              + " characters. Check the format's quote and line delimiter");
    }
    try {
      int count = in.read(chars, offset, length);
      recordChars += count;
      return count;
    } catch (IOException e) {
      throw addCodec(e);
    }
  }

  private IOException addCodec(IOException e) {
    return codec.isEmpty()
        ? e
        : new IOException(
            "its "
                + codec
                + " data cannot be read to the end: "
                + (e instanceof EOFException ? "it is truncated" : e.getMessage()),
            e);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** The JDK ignores whatever follows the first zlib stream. */
  private static final class SingleInflaterInputStream extends InflaterInputStream {
    SingleInflaterInputStream(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      if (count < 0 && (!inf.finished() || inf.getRemaining() > 0 || in.read() >= 0)) {
        throw new ZipException("bytes follow the end of the zlib stream");
      }
      return count;
    }
  }
}
