package io.doriswriter.internal.format;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** A batch as it goes on the wire, with every header but those of its transaction. */
public final class Body implements Content {
  private final Content rows;
  private final Compression compression;
  private final Map<String, String> headers;
  private final long compressibleBytes;

  public Body(Content rows, Compression compression, Map<String, String> headers, long plainBytes) {
    this.compressibleBytes = compression == Compression.PLAIN ? plainBytes : 0;
    this.rows = rows;
    this.compression = compression;
    this.headers = headers;
  }

  /** About how much of it goes uncompressed, though a header could change that. */
  public long compressibleBytes() {
    return compressibleBytes;
  }

  public Map<String, String> headers() {
    return headers;
  }

  @Override
  public long length() {
    return compression == Compression.PLAIN ? rows.length() : -1;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    LazyCompressor compressor = new LazyCompressor(out);
    rows.writeTo(compressor);
    compressor.close();
  }

  /** Leaves an empty body empty: an LZ4 frame with no data is shorter than Doris accepts. */
  private final class LazyCompressor extends OutputStream {
    private OutputStream target;
    private boolean started;

    LazyCompressor(OutputStream out) {
      this.target = out;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!started && length > 0) {
        started = true;
        target = compression.wrap(target);
      }
      target.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      target.close();
    }
  }
}
