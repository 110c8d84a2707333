package io.doriswriter.internal.payload;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives a payload's records in order. A list of values is valid only during the call. */
interface RecordConsumer {
  /** The value of a field that a JSON object does not have. */
  Object MISSING = new Object();

  /** Takes one value for each field: a String, a Boolean, null or {@link #MISSING}. */
  void acceptRecord(long line, List<@Nullable Object> values) throws IOException;

  /** Takes a record that does not match the fields, with the values that could be read. */
  void rejectRecord(long line, String reason, List<@Nullable Object> values) throws IOException;
}
