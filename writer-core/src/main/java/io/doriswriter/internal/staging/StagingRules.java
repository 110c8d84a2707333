package io.doriswriter.internal.staging;

import io.doriswriter.DorisException;
import io.doriswriter.LoadMode;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.sql.Sql;
import io.doriswriter.internal.sql.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a copy through a staging table could not do faithfully. */
public final class StagingRules {
  /** A DECIMAL of more than 38 digits, also as an element type. */
  private static final Pattern DECIMAL256 = Pattern.compile("(?i)decimal\\w*\\((?:39|[4-7]\\d)\\b");

  private StagingRules() {}

  /** Throws if the job cannot use its load mode. Changes nothing. */
  public static void check(LoadPlan plan, @Nullable Sql jdbc) {
    try {
      open(plan, jdbc);
    } catch (SqlFailure e) {
      throw refusal(plan, e.describe());
    }
  }

  /** Checks the job, and returns the session to run it in. */
  static Session open(LoadPlan plan, @Nullable Sql jdbc) throws SqlFailure {
    Settings settings = plan.settings();
    if (jdbc == null || settings.get(Options.FRONTENDS).isEmpty()) {
      throw refusal(
          plan, "It needs an FE's HTTP address, and " + settings.keyOf(Options.JDBC_URL) + ".");
    }
    Session session = new Session(jdbc, plan.table().database());
    // In Doris 2.1 this also forbids spaces in names, so it is not simply left on.
    boolean ascii = String.join("", plan.tableColumns()).matches("\\p{ASCII}*");
    session.set("enable_unicode_name_support", String.valueOf(!ascii));
    if (plan.schema().columns().stream()
        .anyMatch(column -> DECIMAL256.matcher(column.type().toString()).find())) {
      session.set("enable_decimal256", "true");
    }
    checkPartitions(plan, session);
    List<String> obstacles = new ArrayList<>(plan.obstaclesToStaging());
    if (plan.schema().hasHiddenSequenceColumn()) {
      obstacles.add("the table's sequence values are hidden, so they cannot be copied");
    }
    if (settings.get(Options.LOAD_MODE) == LoadMode.OVERWRITE && plan.partitions().isEmpty()) {
      // The old planner would overwrite the table by swapping it.
      session.set("enable_nereids_planner", "true");
      session.set("enable_nereids_dml", "true");
      session.set("enable_fallback_to_original_planner", "false");
      if (plan.schema().getServerVersion().isBefore(2, 1, 0)) {
        obstacles.add(
            "Doris 2.0 overwrites a whole table by swapping it; name its partitions in the partitions header");
      } else if (StagingDdl.isAutoPartitioned(session.readDdl(plan.table()))
          && !session.set("enable_auto_create_when_overwrite", "true")) {
        obstacles.add("this version of Doris cannot add partitions while it overwrites");
      }
    }
    if (!obstacles.isEmpty()) {
      throw refusal(
          plan,
          "It copies rows through a staging table, but " + String.join("; and ", obstacles) + ".");
    }
    return session;
  }

  private static void checkPartitions(LoadPlan plan, Session session) throws SqlFailure {
    Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    missing.addAll(plan.partitions());
    if (!missing.isEmpty()) {
      session
          .query("SHOW PARTITIONS FROM " + plan.table().quoted())
          .forEach(row -> missing.remove(row.getOrDefault("PartitionName", "")));
    }
    if (!missing.isEmpty()) {
      throw refusal(
          plan,
          "It has no partition "
              + String.join(" or ", missing)
              + "; add it first, for example in preSql.");
    }
  }

  public static DorisException refusal(LoadPlan plan, String why) {
    return new DorisException(
        String.format(
            "Cannot load %s with %s %s; nothing was changed. %s",
            plan.table(),
            plan.settings().keyOf(Options.LOAD_MODE),
            plan.settings().get(Options.LOAD_MODE).name().toLowerCase(Locale.ROOT),
            why));
  }
}
