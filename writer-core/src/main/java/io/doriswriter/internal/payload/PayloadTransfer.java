package io.doriswriter.internal.payload;

import io.doriswriter.internal.format.Body;
import io.doriswriter.internal.format.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Turns a payload's bytes into a request body, once for each attempt. */
interface PayloadTransfer {
  /** Adds the headers that describe the output of {@link #transferBytes} to {@code content}. */
  Body createBody(Content content, Duration timeout);

  /** Must throw before the body is complete if the payload is invalid. */
  void transferBytes(InputStream in, OutputStream out) throws IOException;

  /** Returns the body's length, or -1 for chunked encoding. */
  default long getContentLength() {
    return -1;
  }

  /** Returns the number of rows in the body, or -1 while it is unknown. */
  default long getRowCount() {
    return -1;
  }

  default long getSkippedRowCount() {
    return 0;
  }
}
