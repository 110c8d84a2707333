package io.doriswriter.cli;

import io.doriswriter.DorisException;
import io.doriswriter.cli.check.CheckCommand;
import io.doriswriter.cli.generate.GenerateCommand;
import io.doriswriter.cli.install.InstallCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Unmatched;

/** What {@code bin/doris-writer} runs. */
@Command(
    name = "doris-writer",
    description = "Tools for loading Apache Doris from DataX and SeaTunnel.",
    mixinStandardHelpOptions = true,
    versionProvider = DorisWriterCommand.Version.class,
    scope = CommandLine.ScopeType.INHERIT,
    subcommands = {InstallCommand.class, GenerateCommand.class, CheckCommand.class})
public final class DorisWriterCommand {
  private DorisWriterCommand() {}

  public static void main(String[] args) throws ClassNotFoundException {
    System.exit(
        new CommandLine(new DorisWriterCommand())
            .addSubcommand("sandbox", sandbox())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler(DorisWriterCommand::onMisuse)
            .setExecutionExceptionHandler(DorisWriterCommand::onFailure)
            .execute(args));
  }

  /** By name, so that the other commands run on a Java that is too old for this one. */
  private static Class<?> sandbox() throws ClassNotFoundException {
    try {
      return Class.forName("io.doriswriter.sandbox.SandboxCommand");
    } catch (UnsupportedClassVersionError e) {
      return NeedsNewerJava.class;
    }
  }

  private static int onMisuse(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    command.getErr().println("error: " + redactArguments(String.valueOf(e.getMessage()), args));
    command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help");
    return ExitCode.USAGE;
  }

  /** A misplaced URL, address or name=value may hold a password. */
  static String redactArguments(String message, String... args) {
    String redacted = message;
    for (String argument : args) {
      if (argument.contains("@") || argument.contains("://")) {
        redacted = redacted.replace(argument, "...");
      }
    }
    return redacted.replaceAll("(?<=\\w=)[^<'][^']*", "...");
  }

  private static int onFailure(Exception e, CommandLine command, ParseResult parsed) {
    boolean expected = e instanceof DorisException || e instanceof BadInputException;
    command.getErr().println("error: " + (expected ? e.getMessage() : e));
    return e instanceof BadInputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  @Command(description = "Needs Java 25 or later.")
  static final class NeedsNewerJava implements Callable<Integer> {
    @Unmatched List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() {
      throw new BadInputException(
          "This command needs Java 25 or later, not "
              + System.getProperty("java.version")
              + ". Point JAVA_HOME at one.");
    }
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"doris-writer " + Version.class.getPackage().getImplementationVersion()};
    }
  }
}
