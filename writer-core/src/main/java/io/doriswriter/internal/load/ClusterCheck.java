package io.doriswriter.internal.load;

import io.doriswriter.DorisException;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.internal.http.Call;
import io.doriswriter.internal.http.Response;
import io.doriswriter.internal.http.Transport;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tries each FE and BE on its own, where a job would quietly go on to the next. */
public final class ClusterCheck {
  private final Transport transport;
  private final Settings settings;

  public ClusterCheck(Transport transport, Settings settings) {
    this.transport = transport;
    this.settings = settings;
  }

  /** Reports a line for each node. A node that fails is a warning, as long as a load can start. */
  public void run(LoadPlan plan, Consumer<String> report) {
    for (String frontend : settings.get(Options.FRONTENDS)) {
      Response answer = transport.only(frontend).askFrontend(listBackends());
      report.accept(
          answer.isSilence() ? "warning: " + answer.describe() : "ok: FE " + frontend + " answers");
    }
    for (String backend : backends()) {
      report.accept(
          probe(plan, transport.only(backend))
              .map(problem -> "warning: BE " + backend + ": " + problem)
              .orElse("ok: BE " + backend + " takes loads"));
    }
    Optional<String> problem = probe(plan, transport);
    if (problem.isPresent()) {
      throw new DorisException("No load into " + plan.table() + " can start. " + problem.get());
    }
    report.accept("ok: Doris accepts the login, the LOAD privilege and the headers");
  }

  private static Optional<String> probe(LoadPlan plan, Transport route) {
    return new Probe(
            plan, new HttpCluster(route, plan.table(), plan.settings().get(Options.HEADERS)))
        .problem();
  }

  private static Call listBackends() {
    return new Call("GET", "/api/backends", Sql.QUERY_DEADLINE);
  }

  private List<String> backends() {
    return settings.get(Options.BACKENDS).isEmpty()
        ? Replies.toBackends(transport.askFrontend(listBackends())).stream()
            .map(transport::reachable)
            .collect(Collectors.toList())
        : settings.get(Options.BACKENDS);
  }
}
