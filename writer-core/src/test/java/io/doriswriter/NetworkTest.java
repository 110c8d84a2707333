package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Privilege;
import io.doriswriter.sandbox.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding a node, logging in and reading the schema, as clusters are really deployed. */
@Timeout(60)
class NetworkTest {
  @RegisterExtension final Rig rig = new Rig();

  private static String deadAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  private Settings.Builder rowByRow() {
    return rig.settings().set(Options.MAX_BATCH_ROWS, 1L).set(Options.MAX_RETRIES, 0);
  }

  @Test
  void needsOnlyHttpAndTheLoadPrivilege() {
    rig.duplicateTable("v STRING");
    rig.doris().addUser("etl", "p@ss:w/ %+#密", Privilege.LOAD);

    rig.load(rig.settings().credentials("etl", "p@ss:w/ %+#密"), "", Rig.numbered(2));

    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void sendsTheFrontendNoBody() throws IOException {
    rig.duplicateTable("v STRING");
    Relay frontend = rig.own(Relay.plain(rig.doris().httpAddress()));

    rig.load(rig.settings().frontends(frontend.address()), "", Rig.row(1, "x".repeat(500_000)));

    assertThat(rig.count()).isOne();
    assertThat(frontend.bytesIn()).isLessThan(5000);
  }

  /** HttpClient by itself would wait three seconds. */
  @Test
  void waitsForABackendThatIsSlowToAskForTheBody() throws IOException {
    rig.duplicateTable("v STRING");
    Relay backend =
        rig.own(Relay.plain(rig.doris().backendAddresses().get(0)))
            .lagging(Duration.ofMillis(3500));

    rig.load(rowByRow().set(Options.BACKENDS, List.of(backend.address())), "", Rig.numbered(1));

    assertThat(rig.count()).isOne();
  }

  @Test
  void usesTheOtherFrontendsWhenOneIsDown() throws IOException {
    rig.duplicateTable("v STRING");

    rig.load(
        rowByRow().frontends(deadAddress(), rig.doris().httpAddress(), deadAddress()),
        "",
        Rig.numbered(6));

    assertThat(rig.count()).isEqualTo(6);
  }

  @Test
  void goesStraightToTheListedBackendsThatAreUp() throws IOException {
    rig.duplicateTable("v STRING");
    List<String> live = rig.doris().backendAddresses().subList(0, 2);

    rig.load(
        rowByRow().set(Options.BACKENDS, List.of(live.get(0), deadAddress(), live.get(1))),
        "",
        Rig.numbered(6));

    assertThat(rig.count()).isEqualTo(6);
    assertThat(rig.doris().loads()).extracting(LoadRecord::backend).hasSameElementsAs(live);
  }

  @Test
  void sendsNothingToABackendThatTheFrontendAvoids() {
    rig.duplicateTable("v STRING");
    rig.doris().disableLoads(0);

    rig.load(rowByRow(), "", Rig.numbered(9));

    assertThat(rig.doris().loads())
        .hasSize(9)
        .extracting(LoadRecord::backend)
        .doesNotContain(rig.doris().backendAddresses().get(0));
  }

  @Test
  void getsPastADeadBackendThatTheFrontendStillNames() {
    rig.duplicateTable("v STRING");
    rig.doris().stopBackend(1);

    rig.load(rowByRow().set(Options.MAX_IN_FLIGHT, 1), "", Rig.numbered(9));

    assertThat(rig.count()).isEqualTo(9);
  }

  @Test
  void namesBothHostsAndTheRemedyWhenBackendsHavePrivateAddresses() {
    rig.start(Sandbox.builder().advertisedHost("127.0.0.9"));
    rig.duplicateTable("v JSON NOT NULL");
    Settings.Builder mapped = rowByRow().set(Options.ADDRESS_MAP, Map.of("127.0.0.9", "127.0.0.1"));

    assertThatThrownBy(() -> rig.load(rowByRow(), "", Rig.row(1, "{}")))
        .hasMessageContainingAll(
            "127.0.0.9", rig.doris().httpAddress(), "backends or addressMap", "0 rows committed");
    rig.load(mapped, "", Rig.row(2, "{}"));
    rig.load(
        rowByRow().set(Options.BACKENDS, rig.doris().backendAddresses()), "", Rig.row(3, "{}"));

    assertThat(rig.column("id")).containsExactly("2", "3");
    assertThatThrownBy(
            () -> rig.load(mapped.header("strict_mode", "false"), "", Rig.row(4, "{oops")))
        .hasMessageContaining("The first bad row");
  }

  @Test
  void loadsThroughABackendListedAsAFrontend() {
    rig.duplicateTable("v STRING");

    rig.load(
        rowByRow()
            .set(Options.ALLOW_UNKNOWN_SCHEMA, true)
            .frontends(rig.doris().backendAddresses().get(1)),
        "id,v",
        Rig.numbered(2));

    assertThat(rig.column("v")).containsExactly("v1", "v2");
  }

  @Test
  void readsTheSchemaOverJdbcWhereHttpIsClosedToIt() {
    rig.start(Sandbox.builder().withoutHttpSql());
    rig.duplicateTable("v STRING");

    assertThat(rig.writer(rig.settings().set(Options.JDBC_URL, rig.doris().jdbcUrl())).columns())
        .containsExactly("id", "v");
    assertThatThrownBy(() -> rig.writer(rig.settings()))
        .hasMessageContainingAll("jdbcUrl", "allowUnknownSchema");
  }

  @Test
  void saysWhatIsWrongWithTheLoginTheTableOrTheAddress() throws IOException {
    String dead = deadAddress();

    assertThatThrownBy(() -> rig.writer(rig.settings().credentials("root", "hunter2")))
        .hasMessageContainingAll("Access denied", "username and password")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> rig.writer(rig.settings(), "id"))
        .hasMessageContainingAll("Cannot open table shop.t", "nknown table");
    assertThatThrownBy(() -> rig.client(rig.settings()).writer("no db", "t", List.of("id")))
        .hasMessageContaining("nknown database");
    assertThatThrownBy(() -> rig.writer(rowByRow().frontends(dead)))
        .hasMessageContainingAll(dead, "refused");
    assertThatThrownBy(
            () -> rig.writer(rowByRow().frontends("127.0.0.1:" + rig.doris().queryPort())))
        .hasMessageContaining("its HTTP port");
  }

  @Test
  void doesNotRetryAWrongPassword() {
    rig.duplicateTable("v STRING");
    Settings.Builder direct =
        rig.settings()
            .set(Options.ALLOW_UNKNOWN_SCHEMA, true)
            .frontends()
            .set(Options.BACKENDS, rig.doris().backendAddresses());

    assertThatThrownBy(() -> rig.load(direct.credentials("root", "wrong"), "id,v", Rig.numbered(1)))
        .hasMessageContaining("Check the username and password")
        .isInstanceOfSatisfying(
            LoadFailedException.class, e -> assertThat(e.summary().retries()).isZero());
  }

  @Test
  void keepsANameAsTextInSqlAndUrls() {
    rig.duplicateTable("v STRING");

    assertThatThrownBy(
            () -> rig.client(rig.settings()).writer("shop", "x`; DROP TABLE t; -- /../t"))
        .hasMessageContaining("nknown table");
    assertThat(rig.count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void runsStatementsInOrderAndStopsAtTheFirstFailure(boolean overJdbc) {
    rig.duplicateTable("v STRING");
    DorisClient client =
        rig.client(
            rig.settings()
                .set(Options.JDBC_URL, overJdbc ? rig.doris().jdbcUrl() + "?password=" : ""));

    assertThatThrownBy(() ->
            client.execute(
                "shop",
                List.of(
                    "INSERT INTO t VALUES (1, '中')", "TRUNCATE TABLE nope", "TRUNCATE TABLE t")))
        .hasMessageContaining("[TRUNCATE TABLE nope] failed")
        .hasMessageNotContaining("password");
    assertThat(rig.column("v")).containsExactly("中");
  }

  @Test
  void followsARedirectFromHttpsToHttpOnlyOnRequest(@TempDir Path directory) throws Exception {
    rig.duplicateTable("v STRING");
    Relay frontend = rig.own(Relay.tls(rig.doris().httpAddress(), directory));
    Settings.Builder secure =
        rig.settings()
            .frontends("https://" + frontend.address())
            .set(Options.CA_FILE, directory.resolve("ca.pem").toString());

    assertThatThrownBy(() -> rig.load(secure, "", Rig.numbered(2)))
        .hasMessageContainingAll("unencrypted", "allowInsecureRedirect", "0 rows committed");
    assertThat(rig.doris().loads()).isEmpty();
    rig.load(secure.set(Options.ALLOW_INSECURE_REDIRECT, true), "", Rig.numbered(2));
    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void verifiesTlsAndTrustsAPrivateCa(@TempDir Path folder) throws Exception {
    rig.duplicateTable("v STRING");
    String secure =
        "https://" + rig.own(Relay.tls(rig.doris().backendAddresses().get(0), folder)).address();
    String ca = folder.resolve("ca.pem").toString();

    rig.load(
        rig.settings()
            .set(Options.ALLOW_UNKNOWN_SCHEMA, true)
            .frontends(secure)
            .set(Options.CA_FILE, ca),
        "id,v",
        Rig.numbered(2));

    assertThat(rig.count()).isEqualTo(2);
    assertThatThrownBy(() -> rig.writer(rig.settings().frontends(secure)))
        .hasMessageContaining("private CA");
    assertThatThrownBy(() ->
            rig.writer(
                rig.settings()
                    .frontends(secure.replace("127.0.0.1", "localhost"))
                    .set(Options.CA_FILE, ca)))
        .hasMessageContaining("localhost")
        .hasMessageContaining("must name this host");
    assertThatThrownBy(
            () -> rig.client(rig.settings().set(Options.CA_FILE, folder + "/server.p12")))
        .hasMessageContaining("CA file");
  }
}
