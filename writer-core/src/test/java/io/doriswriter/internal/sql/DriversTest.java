package io.doriswriter.internal.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.DorisException;
import io.doriswriter.JdbcSource;
import io.doriswriter.Options;
import io.doriswriter.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DriversTest {
  /** MySQL's first packet, with the capability that offers TLS. */
  private static final String GREETING =
      "\n5.7.20\0\1\0\0\0"
          + "12345678\0\377\377\41\2\0\77\0\25"
          + "\0".repeat(10)
          + "123456789012\0mysql_native_password\0";

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private static void connect(ServerSocket to) {
    JdbcSource.connect("jdbc:mysql://127.0.0.1:" + to.getLocalPort() + "/d", "u", "s3cret");
  }

  @Test
  void namesARefusedPort() throws IOException {
    ServerSocket closed = listen();
    closed.close();

    assertThatThrownBy(() -> connect(closed)).hasMessageContaining("Connection refused");
  }

  @Test
  void namesAFailedHandshake() throws Exception {
    try (ServerSocket server = listen()) {
      FutureTask<byte[]> answerInPlainText =
          new FutureTask<>(() -> {
            try (Socket client = server.accept()) {
              String packets = (char) GREETING.length() + "\0\0\0" + GREETING;
              client.getOutputStream().write(packets.getBytes(ISO_8859_1));
              client
                  .getInputStream()
                  .readNBytes(40); // The request for TLS, and a bit of its hello.
              client.getOutputStream().write("Bad handshake".getBytes(ISO_8859_1));
              return client.getInputStream().readNBytes(1);
            }
          });
      Thread.startVirtualThread(answerInPlainText);

      assertThatThrownBy(() -> connect(server))
          .hasMessageContaining("TLS failed")
          .hasMessageNotContaining("s3cret");
    }
  }

  /** Every host that the driver can take from these URLs is the loopback address. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:mysql://(host=127.0.0.1,port=%d,password=s3cr3t)/",
        "jdbc:mysql://address=(host=127.0.0.1)(port=%d)(password=s3cr3t)/d",
        "jdbc:mysql://u:s3cr3t@127.0.0.1:%d/d",
        "jdbc:mysql://127.0.0.1:%d/d;password=s3cr3t",
        "jdbc:mysql://127.0.0.1:%d/d?password=s3c&r3t",
        "jdbc:mysql://127.0.0.1:%d/d?password=s3c r3t&=",
        "jdbc:mysql://127.0.0.1:%d/d?password=s3c%%r3t",
        "jdbc:postgresql://u:s3c/r3t@127.0.0.1:%d/d",
        "mysql://u:s3c/r3t@127.0.0.1:%d/d"
      })
  void omitsAPasswordInTheUrl(String format) throws IOException {
    ServerSocket closed = listen();
    closed.close();
    String url = format.formatted(closed.getLocalPort());
    Sql doris =
        new JdbcSql(
            Settings.builder().set(Options.JDBC_URL, "jdbc:" + url.replace("jdbc:", "")).build());

    assertThatThrownBy(() -> JdbcSource.connect(url, "u", "p"))
        .isInstanceOf(DorisException.class)
        .hasNoCause()
        .hasMessageNotContainingAny("s3c", "r3");
    assertThatThrownBy(() -> doris.query("d", "SHOW TABLES"))
        .isInstanceOf(SqlFailure.class)
        .hasNoCause()
        .hasMessageNotContainingAny("s3c", "r3");
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "/", "@", "?", "#", ";", ",", "?a="})
  void showsNothingOfAUrlWithALogin(String separator) {
    assertThat(new JdbcUrl("jdbc:mysql://root:123" + separator + "456@fe1:9030/shop"))
        .hasToString("(URL not shown, as it may hold a password)");
  }

  @Test
  void showsTheHostsAndDatabaseOfAPlainUrl() {
    assertThat(new JdbcUrl("jdbc:mysql:loadbalance://fe1:9030,[::1]:9030/销售?password=p@ss&a=1"))
        .hasToString("fe1:9030,[::1]:9030/销售");
  }
}
