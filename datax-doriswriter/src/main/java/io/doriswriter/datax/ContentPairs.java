package io.doriswriter.datax;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.SqlEffects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The writers of one job's {@code content}, none of which may remove an earlier one's rows. */
final class ContentPairs {
  private static final ContentPairs OF_PROCESS = new ContentPairs();

  private final List<JobSpec> earlierWriters = new ArrayList<>();

  /**
   * DataX shows a writer only its own pair. A JVM that DataX's launcher started runs one job, so
   * all its writers belong together; a program that embeds DataX may run unrelated jobs.
   */
  static ContentPairs getForRunningJob() {
    return System.getProperty("sun.java.command", "").startsWith("com.alibaba.datax.core.")
        ? OF_PROCESS
        : new ContentPairs();
  }

  /** Adds the next pair's writer, or throws if it would remove rows that an earlier one loads. */
  synchronized void addWriter(JobSpec writer) {
    for (JobSpec earlier : earlierWriters) {
      if (!hasSameTable(earlier, writer)) {
        continue;
      }
      if (writer.settings().get(Options.LOAD_MODE) == LoadMode.OVERWRITE
          && haveCommonPartitions(earlier, writer)) {
        throw createConflictError(writer, "loadMode overwrite");
      }
      // With postSql, the earlier pair may have moved its rows out of a shared work table.
      if (!earlier.postSql().isEmpty()) {
        continue;
      }
      SqlEffects effects = new SqlEffects(writer.preSql(), writer.database(), writer.table());
      if (effects.removesAllRows()
          || (effects.removesRows() && writer.preSql().equals(earlier.preSql()))) {
        throw createConflictError(writer, "preSql");
      }
      if (earlier.createsTable()
          && writer.createsTable()
          && !writer.settings().get(Options.ALLOW_SCHEMA_MISMATCH)) {
        throw new DorisException(
            String.format(
                "Two pairs of job.content have createTable for %s.%s. It would get the first source's key, and rows of the second could replace the first's, so this pair is not run. List all the sources in one reader's connection; or, if their keys cannot clash, set allowSchemaMismatch to true.",
                writer.database(), writer.table()));
      }
    }
    earlierWriters.add(writer);
  }

  private static DorisException createConflictError(JobSpec writer, String cause) {
    return new DorisException(
        String.format(
            "An earlier pair of job.content loads %s.%s, and this pair's %s would remove those rows,"
                + " so it is not run. List all the sources in one reader's connection, or remove the"
                + " old rows in the first pair only.",
            writer.database(), writer.table(), cause));
  }

  private static boolean hasSameTable(JobSpec first, JobSpec second) {
    return first.database().equals(second.database())
        && first.table().equals(second.table())
        && !Collections.disjoint(getAddresses(first), getAddresses(second));
  }

  private static List<String> getAddresses(JobSpec writer) {
    List<String> addresses = new ArrayList<>(writer.settings().get(Options.FRONTENDS));
    addresses.addAll(writer.settings().get(Options.BACKENDS));
    return addresses;
  }

  private static boolean haveCommonPartitions(JobSpec first, JobSpec second) {
    Set<String> firstPartitions = getPartitions(first);
    Set<String> secondPartitions = getPartitions(second);
    return firstPartitions.isEmpty()
        || secondPartitions.isEmpty()
        || !Collections.disjoint(firstPartitions, secondPartitions);
  }

  /** Returns an empty set for the whole table. */
  private static Set<String> getPartitions(JobSpec writer) {
    String header = writer.settings().get(Options.HEADERS).getOrDefault("partitions", "");
    return Arrays.stream(header.toLowerCase(Locale.ROOT).split("[,`\\s]+"))
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }
}
