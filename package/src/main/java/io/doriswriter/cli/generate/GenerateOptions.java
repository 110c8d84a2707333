package io.doriswriter.cli.generate;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.cli.BadInputException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line of {@code generate}. */
final class GenerateOptions {
  enum Host {
    DATAX,
    SEATUNNEL
  }

  private static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)[?&;(,]\\w*password\\d?=|//[^?]*@|//[^/]*@");
  private static final Pattern FIRST_HOST = Pattern.compile("(?:\\w+://)?(\\[[^\\]]*]|[^:/]+)");

  @Option(
      names = "--source",
      required = true,
      paramLabel = "URL",
      description = "jdbc:mysql://host:3306/database or jdbc:postgresql://host:5432/database")
  String source = "";

  @Option(
      names = "--source-user",
      required = true,
      paramLabel = "USER",
      description = "The user who reads it.")
  String sourceUser = "";

  @Option(
      names = "--ask-password",
      interactive = true,
      prompt = "Source password: ",
      description = "Asks for the source's password. Otherwise it is taken from SOURCE_PASSWORD.")
  String sourcePassword = Objects.toString(System.getenv("SOURCE_PASSWORD"), "");

  @Option(
      names = "--doris",
      required = true,
      split = ",",
      paramLabel = "HOST:PORT",
      description = "The frontends' HTTP addresses.")
  List<String> frontends = new ArrayList<>();

  @Option(
      names = "--doris-query-port",
      paramLabel = "PORT",
      description = "The first frontend's MySQL port. Default: 9030.")
  int queryPort = 9030;

  @Option(names = "--doris-user", paramLabel = "USER", description = "Default: root.")
  String dorisUser = "root";

  @Option(
      names = "--no-doris-password",
      description = "That user has no password, so the jobs get no variable for it.")
  boolean noDorisPassword;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "The Doris database. Default: as in the source.")
  String database = "";

  @Option(names = "--host", paramLabel = "HOST", description = "datax (default) or seatunnel.")
  Host host = Host.DATAX;

  @Option(
      names = "--include",
      split = ",",
      paramLabel = "PATTERN",
      description = "The tables to copy, with * and ? as wildcards. Default: all.")
  List<String> include = new ArrayList<>();

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "PATTERN",
      description = "Tables to leave out.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--incremental",
      split = ",",
      paramLabel = "COLUMN",
      description = "Copies a window of time, by the first of these columns that a table has.")
  List<String> timeColumns = new ArrayList<>();

  @Option(
      names = "--channels",
      paramLabel = "COUNT",
      description = "Readers for a table with an integer key. Default: 4.")
  int channels = 4;

  @Option(names = "--allow-empty", description = "Lets an empty source table empty its copy.")
  boolean allowEmpty;

  @Option(
      names = "--replicas",
      paramLabel = "COUNT",
      description = "SeaTunnel: replicas in the CREATE TABLE statements. Default: the cluster's.")
  @Nullable Integer replicas;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Default: jobs.")
  Path output = Paths.get("jobs");

  @Option(names = "--force", description = "Replaces files that exist and differ.")
  boolean force;

  void validate() {
    refuseIf(
        SECRET_IN_URL.matcher(source).find(),
        "--source is copied into the jobs, so it must hold no password. Set SOURCE_PASSWORD.");
    try {
      Settings.builder().set(Options.FRONTENDS, frontends).build();
    } catch (DorisException e) {
      throw new BadInputException("--doris is not valid. " + e.getMessage());
    }
    refuseIf(channels < 1, "--channels must be 1 or more.");
    refuseIf(replicas != null && replicas < 1, "--replicas must be 1 or more.");
    refuseIf(
        replicas != null && host == Host.DATAX,
        "--replicas is for --host seatunnel. DataX jobs fit their tables to the cluster.");
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new BadInputException(message);
    }
  }

  boolean isPostgres() {
    return source.startsWith("jdbc:postgresql:");
  }

  /** Both hosts read MariaDB with MySQL's driver. */
  String sourceUrl() {
    // Left to decode latin1 itself, the driver turns five of its bytes into one character.
    return sourceUrl("characterEncoding=UTF-8", "characterSetResults=UTF-8", "tinyInt1isBit=false");
  }

  /** DataX's old driver would take {@code characterSetResults=UTF-8} to mean no emoji. */
  String dataXSourceUrl() {
    return sourceUrl("characterEncoding=UTF-8", "tinyInt1isBit=false");
  }

  private String sourceUrl(String... settings) {
    String url = source.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:");
    if (!url.startsWith("jdbc:mysql:")) {
      return url;
    }
    for (String setting : settings) {
      if (!url.contains(setting.substring(0, setting.indexOf('=') + 1))) {
        url += (url.contains("?") ? "&" : "?") + setting;
      }
    }
    return url;
  }

  /** Names no database, since the job may have to create it. */
  String dorisJdbcUrl() {
    Matcher first = FIRST_HOST.matcher(frontends.get(0).trim());
    refuseIf(!first.lookingAt(), "--doris takes host:port, such as fe1:8030.");
    return "jdbc:mysql://" + first.group(1) + ":" + queryPort + "/";
  }

  /** DataX cannot give a variable an empty value. */
  String sourcePasswordInJobs() {
    return sourcePassword.isEmpty() ? "" : JobVariable.SOURCE_PASSWORD.reference();
  }

  String dorisPasswordInJobs() {
    return noDorisPassword ? "" : JobVariable.DORIS_PASSWORD.reference();
  }

  OptionalInt replicas() {
    return replicas == null ? OptionalInt.empty() : OptionalInt.of(replicas);
  }

  boolean selects(String table) {
    return (include.isEmpty() || include.stream().anyMatch(pattern -> matches(pattern, table)))
        && exclude.stream().noneMatch(pattern -> matches(pattern, table));
  }

  static boolean matches(String pattern, String table) {
    String regex = Pattern.quote(pattern.trim()).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    return table.matches("(?isu)" + regex);
  }
}
