package io.doriswriter.datax;

import io.doriswriter.DorisClient;
import io.doriswriter.DorisException;
import io.doriswriter.NoSuchTableException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.SqlEffects;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The checks of a dry run, for use without DataX. */
public final class JobCheck {
  private JobCheck() {}

  /**
   * Checks that none of the {@code parameter} blocks of one job's writers removes the rows of an
   * earlier one. Invalid blocks are left for {@link #run} to report.
   */
  public static void checkContentPairs(List<? extends Map<String, ?>> writers) {
    parseValidWriters(writers).forEach(new ContentPairs()::addWriter);
  }

  private static List<JobSpec> parseValidWriters(List<? extends Map<String, ?>> writers) {
    List<JobSpec> specs = new ArrayList<>();
    for (Map<String, ?> writerOptions : writers) {
      try {
        specs.add(new JobSpec(writerOptions));
      } catch (DorisException e) {
        // Reported when that writer is checked.
      }
    }
    return specs;
  }

  private static boolean createsTable(JobSpec creator, JobSpec target) {
    List<String> statements = new ArrayList<>(creator.preSql());
    statements.addAll(creator.postSql());
    return (creator.createsTable()
            && creator.database().equals(target.database())
            && creator.table().equals(target.table()))
        || new SqlEffects(statements, target.database(), target.table()).definesTable();
  }

  /**
   * Checks a writer's {@code parameter} block against its cluster, and changes nothing.
   *
   * @param report gets a line for each check, starting with {@code ok:} or {@code warning:}
   * @throws DorisException if the job could not load now
   */
  public static void run(Map<String, ?> writerOptions, Consumer<String> report) {
    run(writerOptions, Collections.emptyList(), report);
  }

  /** The same for a pair of {@code job.content}, whose table {@code earlierWriters} may create. */
  public static void run(
      Map<String, ?> writerOptions,
      List<? extends Map<String, ?>> earlierWriters,
      Consumer<String> report) {
    JobSpec spec = new JobSpec(writerOptions);
    spec.warnings().forEach(warning -> report.accept("warning: " + warning));
    report.accept("ok: the writer's options are valid");
    Settings impatient = spec.settings().toBuilder().set(Options.MAX_RETRIES, 0).build();
    try (DorisClient client = new DorisClient(impatient)) {
      if (spec.runsSql() && !impatient.get(Options.JDBC_URL).isEmpty()) {
        client.execute("information_schema", Collections.singletonList("SHOW DATABASES"));
        report.accept("ok: jdbcUrl takes the login");
      }
      client.check(spec.database(), spec.table(), spec.columns(), report);
    } catch (NoSuchTableException e) {
      if (!spec.createsTable()
          && !spec.preSqlDefinesTables()
          && parseValidWriters(earlierWriters).stream()
              .noneMatch(earlier -> createsTable(earlier, spec))) {
        throw e;
      }
      report.accept(
          "warning: the login works, but the table is yet to be created by the job, so nothing more is checked");
    }
  }
}
