package io.doriswriter.internal.payload;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.TeeInputStream;

/** The origin of a payload's bytes. */
public abstract class ByteSource {
  private final String name;

  private ByteSource(String name) {
    this.name = name;
  }

  /** Opens the source at its first byte. */
  abstract InputStream open(ReadTimeout timeout) throws IOException;

  /** Opens the source to read a prefix, which a later {@link #open} returns again. */
  InputStream peek(ReadTimeout timeout) throws IOException {
    return open(timeout);
  }

  /** Returns the length in bytes, or -1 if it is unknown before reading. */
  long getLength() throws IOException {
    return -1;
  }

  /** Returns whether {@link #open} has been called and cannot be called again. */
  boolean isConsumed() {
    return false;
  }

  /** Returns whether a read can block on another thread or host. */
  boolean canBlock() {
    return false;
  }

  public static ByteSource of(byte[] bytes) {
    return new ByteSource(bytes.length + " bytes") {
      @Override
      InputStream open(ReadTimeout timeout) {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      long getLength() {
        return bytes.length;
      }
    };
  }

  public static ByteSource of(Path file) {
    return new ByteSource(file.toString()) {
      @Override
      InputStream open(ReadTimeout timeout) throws IOException {
        return Files.newInputStream(file);
      }

      @Override
      long getLength() throws IOException {
        if (!Files.isRegularFile(file)) {
          throw new IOException(
              Files.exists(file) ? "it is not a regular file" : "there is no such file");
        }
        return Files.size(file);
      }
    };
  }

  /** The name omits the user information and the query, which may contain credentials. */
  public static ByteSource of(URL url) {
    // An unescaped delimiter in a password moves parts of it into the host, port or path.
    boolean printable = url.toString().indexOf('@') < 0;
    String name =
        printable
            ? url.getProtocol()
                + "://"
                + url.getHost()
                + (url.getPort() < 0 ? "" : ":" + url.getPort())
                + url.getPath()
            : "the URL";
    return new ByteSource(name) {
      @Override
      InputStream open(ReadTimeout timeout) throws IOException {
        URLConnection connection;
        int status;
        InputStream body;
        try {
          connection = url.openConnection();
          connection.setConnectTimeout(timeout.getSocketTimeoutMillis());
          connection.setReadTimeout(timeout.getSocketTimeoutMillis());
          status =
              connection instanceof HttpURLConnection
                  ? ((HttpURLConnection) connection).getResponseCode()
                  : HttpURLConnection.HTTP_OK;
          body = status == HttpURLConnection.HTTP_OK ? connection.getInputStream() : null;
        } catch (IOException | IllegalArgumentException e) {
          throw new IOException(printable ? e.toString() : e.getClass().getName());
        }
        if (body == null) {
          ((HttpURLConnection) connection).disconnect();
          throw new IOException("HTTP " + status);
        }
        return new TimeoutInputStream(
            new LengthCheckingInputStream(body, connection.getContentLengthLong()), timeout);
      }

      @Override
      boolean canBlock() {
        return true;
      }
    };
  }

  public static ByteSource of(InputStream stream) {
    ByteArrayOutputStream prefix = new ByteArrayOutputStream();
    AtomicBoolean consumed = new AtomicBoolean();
    return new ByteSource("a stream") {
      @Override
      InputStream open(ReadTimeout timeout) throws IOException {
        return replayPrefix(openRemainder(timeout, consumed.getAndSet(true)));
      }

      @Override
      InputStream peek(ReadTimeout timeout) throws IOException {
        return replayPrefix(
            new TeeInputStream(openRemainder(timeout, consumed.get()), prefix) {
              @Override
              protected void handleIOException(IOException e) throws IOException {
                consumed.set(true); // An abandoned read may still take bytes from the stream.
                throw e;
              }
            });
      }

      private InputStream openRemainder(ReadTimeout timeout, boolean wasConsumed)
          throws IOException {
        if (wasConsumed) {
          throw new IOException("it has been read before");
        }
        return new TimeoutInputStream(CloseShieldInputStream.wrap(stream), timeout);
      }

      private InputStream replayPrefix(InputStream remainder) {
        return new SequenceInputStream(new ByteArrayInputStream(prefix.toByteArray()), remainder);
      }

      @Override
      boolean isConsumed() {
        return consumed.get();
      }

      @Override
      boolean canBlock() {
        return true;
      }
    };
  }

  @Override
  public final String toString() {
    return name;
  }

  /** The JDK reports a truncated download as a normal end of stream. */
  private static final class LengthCheckingInputStream extends FilterInputStream {
    private long remainingBytes;

    LengthCheckingInputStream(InputStream in, long contentLength) {
      super(in);
      this.remainingBytes = contentLength;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      if (count < 0 && remainingBytes > 0) {
        throw new EOFException("it ended " + remainingBytes + " bytes before its Content-Length");
      }
      remainingBytes -= Math.max(0, count);
      return count;
    }
  }
}
