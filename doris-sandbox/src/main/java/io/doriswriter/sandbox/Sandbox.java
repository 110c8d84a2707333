package io.doriswriter.sandbox;

import io.doriswriter.sandbox.cluster.Cluster;
import io.doriswriter.sandbox.cluster.Listener;
import io.doriswriter.sandbox.cluster.Settings;
import io.doriswriter.sandbox.cluster.Threads;
import io.doriswriter.sandbox.cluster.User;
import io.doriswriter.sandbox.http.Backend;
import io.doriswriter.sandbox.http.BackendRoster;
import io.doriswriter.sandbox.http.Frontend;
import io.doriswriter.sandbox.http.Traffic;
import io.doriswriter.sandbox.mysql.QueryPort;
import io.doriswriter.sandbox.sql.CollectedRows;
import io.doriswriter.sandbox.sql.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a Doris cluster on loopback: a frontend with an HTTP and a query port, and some
 * backends. It starts with the user {@code root}, whose password is empty. Thread-safe.
 */
public final class Sandbox implements AutoCloseable {
  private final Threads threads = new Threads();
  private final Traffic traffic = new Traffic();
  private final Listener http;
  private final Listener query;
  private final List<Listener> backends;
  private final List<Backend> backendProtocols;
  private final BackendRoster roster;
  private final Frontend frontendProtocol;
  private final QueryPort queryProtocol;
  private final Cluster cluster;
  private final Session root;
  private boolean closed;

  private Sandbox(Settings settings, Listener http, Listener query, List<Listener> backends) {
    this.http = http;
    this.query = query;
    this.backends = backends;
    this.cluster = Cluster.create(settings, threads);
    this.root = new Session(cluster, User.ROOT);
    this.backendProtocols =
        backends.stream().map(port -> new Backend(cluster, traffic, port, http)).toList();
    this.roster =
        new BackendRoster(
            settings.advertisedHost(), backends.stream().map(Listener::port).toList());
    this.frontendProtocol = new Frontend(cluster, roster);
    this.queryProtocol = new QueryPort(cluster);
    for (int i = 0; i < backends.size(); i++) {
      backends.get(i).start(threads, backendProtocols.get(i));
    }
    http.start(threads, frontendProtocol);
    query.start(threads, queryProtocol);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The frontend's {@code host:port}. */
  public String httpAddress() {
    return http.address();
  }

  public int queryPort() {
    return query.port();
  }

  /** A URL that ends in a slash, ready for a database's name. */
  public String jdbcUrl() {
    return "jdbc:mysql://" + query.address() + "/";
  }

  /**
   * The {@code host:port} on which each backend listens, in the order in which the frontend
   * redirects. A backend's index is its place here.
   */
  public List<String> backendAddresses() {
    return backends.stream().map(Listener::address).toList();
  }

  /** Adds a user, or replaces the one of that name. */
  public void addUser(String name, String password, Privilege... privileges) {
    cluster.users().put(name, new User(name, password, Set.copyOf(List.of(privileges))));
  }

  /**
   * Runs a statement as root. All calls share one session, so USE and SET last.
   *
   * @throws DorisException if the statement is refused
   */
  public void sql(String statement) {
    query(statement);
  }

  /** Runs a statement as {@link #sql} does, and returns its cells as a client would see them. */
  public List<List<@Nullable String>> query(String statement) {
    CollectedRows result = new CollectedRows();
    try {
      root.execute(statement, result);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while running " + statement, e);
    }
    return result.rows();
  }

  /** Every load that has reached a backend, in order of arrival. */
  public List<LoadRecord> loads() {
    return traffic.loads();
  }

  /** The most loads that were at the backends at one time. */
  public int peakConcurrentLoads() {
    return traffic.peakConcurrentLoads();
  }

  /** Queues a fault. Each load that reaches a backend takes one. */
  public void onNextLoad(Fault fault) {
    traffic.onNextLoad(fault);
  }

  /** Queues a fault. Each request to commit a precommitted transaction takes one. */
  public void onNextCommit(Fault fault) {
    traffic.onNextCommit(fault);
  }

  /**
   * Queues a fault for the next statement on the query port in which {@code regex} is found,
   * whatever the case.
   *
   * <ul>
   *   <li>{@link Fault#fail}: an error; the statement is not run.
   *   <li>{@link Fault#delay}: waits, then runs, even if the client has gone. An INSERT holds its
   *       label meanwhile.
   *   <li>{@link Fault#COMMIT_THEN_DISCONNECT}: runs; no reply.
   *   <li>{@link Fault#DISCONNECT_MID_BODY}: not run; no reply.
   *   <li>{@link Fault#http}: applies to SQL over HTTP instead, which takes no other fault; not
   *       run.
   *   <li>{@link Fault#HANG}: not run; the connection stays open and silent.
   *   <li>{@link Fault#PUBLISH_TIMEOUT}: an INSERT replies OK, and is visible after the publish
   *       delay.
   * </ul>
   *
   * @throws IllegalArgumentException for any other fault but {@link Fault#NONE}
   */
  public void onNextStatement(String regex, Fault fault) {
    cluster.statements().onNext(regex, fault);
  }

  /** Every statement received on the query port or by HTTP, in order of arrival, run or not. */
  public List<String> statements() {
    return cluster.statements().received();
  }

  /** Moves {@code now()}, {@code unix_timestamp()} and the like. Timeouts keep to real time. */
  public void advanceClock(Duration time) {
    cluster.clock().advance(time);
  }

  /**
   * A number that a table keeps for life, and that no other table ever has.
   *
   * @throws DorisException if there is no such table
   */
  public long tableId(String database, String table) {
    return cluster.catalog().table(database, table).id();
  }

  /** Evicts every visible or aborted transaction: its id is unknown and its label free again. */
  public void forgetLabels() {
    cluster.transactions().forgetFinished();
  }

  /**
   * Doris's {@code disable_load}: the frontend redirects no more loads to this backend, but lists
   * it as alive, and the backend still takes the loads sent straight to it.
   */
  public void disableLoads(int backendIndex) {
    roster.disableLoads(backendIndex);
  }

  /**
   * Closes a backend's port and cuts its connections. The frontend does not notice: it goes on
   * redirecting there, and the loads that were cut keep their labels until {@link #startBackend}.
   */
  public synchronized void stopBackend(int backendIndex) {
    backends.get(backendIndex).close();
  }

  /**
   * Reopens a stopped backend's port, and aborts the loads that it had not yet precommitted. Does
   * nothing to a running backend.
   */
  public synchronized void startBackend(int backendIndex) {
    Listener port = backends.get(backendIndex);
    if (!port.isOpen()) {
      requireNotClosed();
      cluster.transactions().backendRestarted(port.address());
      port.start(threads, backendProtocols.get(backendIndex));
    }
  }

  /**
   * Closes the HTTP and query ports and cuts their connections. Backends then cannot begin, commit
   * or abort. {@link #sql} and {@link #query} still work.
   */
  public synchronized void stopFrontend() {
    http.close();
    query.close();
  }

  /**
   * Reopens a stopped frontend's ports. It has forgotten the loads that were not yet precommitted.
   * Does nothing to a running frontend.
   */
  public synchronized void startFrontend() {
    if (!http.isOpen()) {
      requireNotClosed();
      cluster.transactions().frontendRestarted();
      query.start(threads, queryProtocol);
      http.start(threads, frontendProtocol);
    }
  }

  private void requireNotClosed() {
    if (closed) {
      throw new IllegalStateException("The sandbox is closed");
    }
  }

  /**
   * The client connections on the HTTP ports. One that its client closed counts until the server
   * next reads from it: a moment later, or when a fault's delay or stall ends. So poll for zero.
   */
  public int openConnections() {
    return http.connections() + backends.stream().mapToInt(Listener::connections).sum();
  }

  /** Drops every connection, ends every thread and frees the rows. */
  @Override
  public synchronized void close() {
    closed = true;
    stopFrontend();
    backends.forEach(Listener::close);
    threads.close();
    cluster.store().close();
  }

  /** The settings of a sandbox. Not thread-safe. */
  public static final class Builder {
    private DorisVersion version = DorisVersion.V4;
    private int backends = 3;
    private int httpPort;
    private int queryPort;
    private boolean drain;
    private Duration commitDelay = Duration.ZERO;
    private Duration publishDelay = Duration.ZERO;
    private Duration schemaChangeDelay = Duration.ZERO;
    private long bandwidth;
    private boolean cloudMode;
    private boolean httpSql = true;
    private boolean forcedGroupCommit;
    private boolean followerFrontend;
    private int labelLimit = 2000;
    private long maxLoadBytes = 100L << 30;
    private String advertisedHost = Listener.HOST;

    private Builder() {}

    /** The release to imitate; by default {@link DorisVersion#V4}. */
    public Builder version(DorisVersion release) {
      version = Objects.requireNonNull(release);
      return this;
    }

    /** Three by default. With fewer, tables must set {@code replication_num}, as in Doris. */
    public Builder backends(int count) {
      require(count > 0, "There must be at least one backend");
      backends = count;
      return this;
    }

    /** The frontend's HTTP port; by default, or for 0, a free one. */
    public Builder httpPort(int port) {
      httpPort = checkPort(port);
      return this;
    }

    /** The MySQL port; by default, or for 0, a free one. */
    public Builder queryPort(int port) {
      queryPort = checkPort(port);
      return this;
    }

    /** Counts rows and discards them. Of all queries on a table only COUNT(*) then works. */
    public Builder drain() {
      drain = true;
      return this;
    }

    /** How long each commit takes. Commits wait side by side, not in turn. */
    public Builder commitDelay(Duration delay) {
      require(!delay.isNegative(), "The commit delay must not be negative");
      commitDelay = delay;
      return this;
    }

    /**
     * How long rows stay committed but unseen after a two-phase commit, an asynchronous group
     * commit or {@link Fault#PUBLISH_TIMEOUT}.
     */
    public Builder publishDelay(Duration delay) {
      require(!delay.isNegative(), "The publish delay must not be negative");
      publishDelay = delay;
      return this;
    }

    /** How long a schema change that rewrites the rows stays RUNNING. */
    public Builder schemaChangeDelay(Duration delay) {
      require(!delay.isNegative(), "The schema change delay must not be negative");
      schemaChangeDelay = delay;
      return this;
    }

    /** How fast each backend receives bodies, over all of its loads; 0 is unlimited. */
    public Builder bandwidth(long bytesPerSecondPerBackend) {
      require(bytesPerSecondPerBackend >= 0, "The bandwidth must not be negative");
      bandwidth = bytesPerSecondPerBackend;
      return this;
    }

    /**
     * Refuses two-phase commit on merge-on-write tables, and reports an unknown label as an error.
     */
    public Builder cloudMode() {
      cloudMode = true;
      return this;
    }

    /** Refuses SQL over HTTP for every user, as {@code enable_all_http_auth} does for most. */
    public Builder withoutHttpSql() {
      httpSql = false;
      return this;
    }

    /**
     * Sets the backends' {@code wait_internal_group_commit_finish}, which overrides {@code
     * off_mode}.
     */
    public Builder forcedGroupCommit() {
      forcedGroupCommit = true;
      return this;
    }

    /** Makes the frontend a follower, which in Doris 4 encodes the URL of a state query twice. */
    public Builder followerFrontend() {
      followerFrontend = true;
      return this;
    }

    /** How many finished transactions each database remembers; by default the newest 2000. */
    public Builder labelLimit(int count) {
      require(count >= 0, "The label limit must not be negative");
      labelLimit = count;
      return this;
    }

    /** Doris's {@code streaming_load_max_mb}, in bytes as sent; by default 100 GiB. */
    public Builder maxLoadBytes(long bytes) {
      require(bytes > 0, "The largest load must be at least one byte");
      maxLoadBytes = bytes;
      return this;
    }

    /**
     * The backends' host in redirects, {@code /api/backends} and {@code ErrorURL}. They still
     * listen on 127.0.0.1 only.
     */
    public Builder advertisedHost(String host) {
      require(
          host.matches("[\\w.-]+"),
          "The advertised host must be a name or an IPv4 address, not '" + host + "'");
      advertisedHost = host;
      return this;
    }

    /**
     * Starts serving.
     *
     * @throws UncheckedIOException if a port is taken
     */
    public Sandbox start() {
      List<Listener> ports = new ArrayList<>();
      try {
        ports.add(new Listener(httpPort));
        ports.add(new Listener(queryPort));
        for (int i = 0; i < backends; i++) {
          ports.add(new Listener(0));
        }
        Settings settings =
            new Settings(
                version,
                backends,
                drain,
                commitDelay,
                publishDelay,
                schemaChangeDelay,
                bandwidth,
                cloudMode,
                httpSql,
                forcedGroupCommit,
                followerFrontend,
                labelLimit,
                maxLoadBytes,
                advertisedHost);
        return new Sandbox(settings, ports.get(0), ports.get(1), ports.subList(2, ports.size()));
      } catch (RuntimeException e) {
        ports.forEach(Listener::close);
        throw e;
      }
    }

    private static int checkPort(int port) {
      require(port >= 0 && port <= 0xFFFF, "A port must be from 0 to 65535, not " + port);
      return port;
    }

    private static void require(boolean condition, String message) {
      if (!condition) {
        throw new IllegalArgumentException(message);
      }
    }
  }
}
