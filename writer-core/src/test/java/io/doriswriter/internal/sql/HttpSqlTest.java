package io.doriswriter.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.doriswriter.Settings;
import io.doriswriter.internal.Workers;
import io.doriswriter.internal.http.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpSqlTest {
  /** What a Doris 2.1.10 FE answers, with status 200, while both its threads are taken. */
  private static final String BUSY =
      """
      {"msg":"Internal Error","code":500,"data":"Task java.util.concurrent.FutureTask@7ca6f5cd \
      rejected from SQL submitter java.util.concurrent.ThreadPoolExecutor@4919cd[Running, pool \
      size = 2, active threads = 2, queued tasks = 0, completed tasks = 3254]","count":0}
      """;

  private final AtomicInteger requests = new AtomicInteger();
  private final HttpServer frontend;
  private final Workers workers = new Workers(1);
  private final Transport transport;
  private volatile int busyFor;
  private volatile String row = "[\"id\", \"int\"]";

  HttpSqlTest() throws IOException {
    frontend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    frontend.createContext("/", this::answer);
    frontend.start();
    transport =
        new Transport(
            Settings.builder().frontends("127.0.0.1:" + frontend.getAddress().getPort()).build(),
            workers);
  }

  @AfterEach
  void stop() {
    transport.close();
    workers.close();
    frontend.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String result =
        """
        {"code": 0, "data": {"meta": [{"name": "Field"}, {"name": "Type"}], "data": [%s]}}
        """
            .formatted(row);
    byte[] reply = (requests.incrementAndGet() <= busyFor ? BUSY : result).getBytes(UTF_8);
    exchange.sendResponseHeaders(200, reply.length);
    exchange.getResponseBody().write(reply);
    exchange.close();
  }

  /** Asks an FE that answers with two columns and this row. */
  private List<Map<String, String>> query(String answer) throws SqlFailure {
    row = answer;
    return new HttpSql(transport, true).query("shop", "DESC t");
  }

  @Test
  void waitsItsTurnAtABusyFrontendAndRunsTheStatementOnce() throws SqlFailure {
    busyFor = 3;

    new HttpSql(transport, true).execute("shop", List.of("TRUNCATE TABLE t"));

    assertThat(requests).hasValue(4);
  }

  @Test
  void leavesAFrontendThatStaysBusyToAnotherRouteAndDoesNotWaitAgain() {
    busyFor = Integer.MAX_VALUE;
    HttpSql sql = new HttpSql(transport, true, Duration.ofSeconds(1));

    assertThatThrownBy(() -> sql.query("shop", "DESC t"))
        .isInstanceOfSatisfying(
            SqlFailure.class, e -> assertThat(e.kind()).isEqualTo(SqlFailure.Kind.UNAVAILABLE))
        .matches(e -> !((SqlFailure) e).isPermanent())
        .hasMessageContaining("http_sql_submitter_max_worker_threads");
    requests.set(0);
    assertThatThrownBy(() -> sql.query("shop", "DESC u")).hasMessageContaining("DESC u");
    assertThat(requests).hasValue(1);
  }

  @Test
  void leavesOutACellThatIsNull() throws SqlFailure {
    assertThat(query("[\"id\", null]")).containsExactly(Map.of("Field", "id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"[\"id\"]", "[\"id\", \"int\", \"No\"]", "null"})
  void refusesARowThatDoesNotFitTheColumns(String row) {
    assertThatThrownBy(() -> query(row))
        .isInstanceOfSatisfying(
            SqlFailure.class, e -> assertThat(e.kind()).isEqualTo(SqlFailure.Kind.UNAVAILABLE))
        .hasMessageContainingAll("DESC t", "names 2 columns");
  }
}
