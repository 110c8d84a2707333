package io.doriswriter.internal.payload;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link ReadTimeout} to any stream. A blocked read may ignore interrupts, so each read
 * runs on a daemon thread that can be abandoned. It never reads ahead.
 */
final class TimeoutInputStream extends InputStream {
  private static final long POLL_MILLIS = 200;
  private static final int BUFFER_BYTES = 1 << 18;

  private final InputStream in;
  private final ReadTimeout timeout;

  /** Private, because an abandoned read can still write to it. */
  private final byte[] buffer = new byte[BUFFER_BYTES];

  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "doris-writer-payload-reader");
        thread.setDaemon(true);
        return thread;
      });
  private @Nullable Future<Integer> lastRead;

  TimeoutInputStream(InputStream in, ReadTimeout timeout) {
    this.in = in;
    this.timeout = timeout;
  }

  @Override
  public int read() throws IOException {
    byte[] single = new byte[1];
    return read(single, 0, 1) < 0 ? -1 : single[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      timeout.checkTotal();
      lastRead = executor.submit(() -> in.read(buffer, 0, Math.min(length, buffer.length)));
      count = awaitRead(lastRead);
    }
    System.arraycopy(buffer, 0, bytes, offset, Math.max(0, count));
    return count;
  }

  private int awaitRead(Future<Integer> read) throws IOException {
    long startNanos = System.nanoTime();
    while (true) {
      try {
        return read.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        timeout.checkBlockedRead(startNanos);
      } catch (ExecutionException e) {
        throw new IOException(e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for data");
      }
    }
  }

  /** Does not block: the stream is closed on the reading thread, after any abandoned read. */
  @Override
  public void close() {
    if (executor.isShutdown()) {
      return;
    }
    if (lastRead != null) {
      lastRead.cancel(true);
    }
    Future<?> unused =
        executor.submit(() -> {
          in.close();
          return null;
        });
    executor.shutdown();
  }
}
