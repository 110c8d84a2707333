package io.doriswriter.internal.payload;

import io.doriswriter.DorisException;
import io.doriswriter.internal.Excerpt;
import io.doriswriter.internal.plan.LoadPlan;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** The column names at the start of a CSV payload, which Doris itself would only skip. */
final class CsvHeader {
  private static final int MAX_HEADER_CHARS = 1 << 18;
  private static final CsvHeader NONE = new CsvHeader(Collections.emptyList(), 0);

  /** Empty if the format has no header, the payload is empty, or its codec cannot be read. */
  final List<String> names;

  /** The number of lines up to and including the header. */
  final long lineCount;

  private CsvHeader(List<String> names, long lineCount) {
    this.names = names;
    this.lineCount = lineCount;
  }

  static CsvHeader readHeader(PayloadSpec spec, ReadTimeout timeout) throws IOException {
    if (!spec.hasCsvHeader() || !PayloadText.canDecompress(spec.codec)) {
      return NONE;
    }
    try (PayloadText text = new PayloadText(spec.source.peek(timeout), spec, MAX_HEADER_CHARS)) {
      CsvRecordReader reader = new CsvRecordReader(text, spec);
      return new CsvHeader(reader.readHeader(), reader.getLine());
    }
  }

  /** Returns the plan for records with these names, or with the writer's columns if none. */
  LoadPlan createPlan(LoadPlan writerPlan) throws IOException {
    try {
      return writerPlan.payloads().createPlan(names.isEmpty() ? writerPlan.columns() : names);
    } catch (DorisException e) {
      throw new IOException(
          "the header on line "
              + lineCount
              + " has the names "
              + Excerpt.ofValue(names.toString())
              + ". If those are not its columns, check the separator or use"
              + " PayloadFormat.skippingLines. "
              + Excerpt.of(String.valueOf(e.getMessage())),
          e);
    }
  }
}
