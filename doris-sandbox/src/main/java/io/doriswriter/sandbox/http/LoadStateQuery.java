package io.doriswriter.sandbox.http;

import static java.util.Objects.requireNonNullElse;

import io.doriswriter.sandbox.DorisException;
import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.Settings;
import io.doriswriter.sandbox.cluster.Transaction.State;

/** The frontend's {@code get_load_state}. */
final class LoadStateQuery {
  private LoadStateQuery() {}

  /** Returns the state's name, or throws what the frontend reports with code 1. */
  static String getState(Cluster cluster, Exchange exchange, Route route) {
    Settings settings = cluster.settings();
    String database = route.database();
    String label = exchange.parameter("label");
    if (settings.followerFrontend() && settings.version() == DorisVersion.V4) {
      // The follower percent-encodes the URL again as it forwards it to the master.
      database = exchange.uri().getRawPath().split("/", -1)[2];
      label = requireNonNullElse(exchange.uri().getRawQuery(), "").replaceFirst("^label=", "");
    }
    if (!cluster.catalog().hasDatabase(database)) {
      throw DorisException.notFound("NOT_FOUND", "unknown databases, dbName=" + database);
    }
    State state = cluster.transactions().state(database, label);
    if (state == State.UNKNOWN && settings.cloudMode()) {
      throw DorisException.analysis(
          "getLabelState failed, errMsg:Label [" + label + "] has not found");
    }
    return state.name();
  }
}
