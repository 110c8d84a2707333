package io.doriswriter.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FaultsTest extends SandboxFixture {
  @BeforeEach
  void createTable() {
    table("v STRING");
  }

  /** What the client saw, and then the label's state. */
  private String load(Fault fault) throws IOException {
    String label = UUID.randomUUID().toString();
    doris.onNextLoad(fault);
    return outcome(() -> client.load("1\ta", "label:" + label), "Status")
        + ", "
        + client.state(label);
  }

  private String commit(Fault fault) throws IOException {
    String label = loaded("1,a", "two_phase_commit:true").get("Label");
    doris.onNextCommit(fault);
    return outcome(() -> client.secondPhase("commit", "label:" + label), "status")
        + ", "
        + client.state(label);
  }

  private static String outcome(Callable<LoadClient.Reply> request, String field) {
    try {
      LoadClient.Reply reply = request.call();
      return reply.code() == 200 ? reply.get(field) : reply.code() + " " + reply.body();
    } catch (Exception e) {
      return e instanceof IOException ? "no reply" : e.toString();
    }
  }

  @Test
  void loadFaultsLeaveTheStateTheyPromise() throws IOException {
    assertThat(load(Fault.NONE)).isEqualTo("Success, VISIBLE");
    assertThat(load(Fault.COMMIT_THEN_DISCONNECT)).isEqualTo("no reply, VISIBLE");
    assertThat(load(Fault.COMMIT_THEN_FAIL)).isEqualTo("Fail, VISIBLE");
    assertThat(load(Fault.DISCONNECT_MID_BODY)).isEqualTo("no reply, ABORTED");
    assertThat(load(Fault.fail("busy"))).isEqualTo("Fail, ABORTED");
    assertThat(load(Fault.refuse("busy"))).isEqualTo("Fail, UNKNOWN");
    assertThat(load(Fault.http(502, "<html>"))).isEqualTo("502 <html>, UNKNOWN");
    assertThat(load(Fault.status("Maybe"))).isEqualTo("Maybe, ABORTED");
    assertThat(rows()).hasSize(3);
    assertThat(doris.loads())
        .extracting(LoadRecord::status)
        .containsExactly(
            "Success", "Disconnected", "Fail", "Disconnected", "Fail", "Fail", "HTTP 502", "Maybe");
  }

  @Test
  void commitFaultsLeaveTheStateTheyPromise() throws IOException {
    assertThat(commit(Fault.COMMIT_THEN_DISCONNECT)).isEqualTo("no reply, VISIBLE");
    assertThat(commit(Fault.COMMIT_THEN_FAIL)).isEqualTo("THRIFT_RPC_ERROR, VISIBLE");
    assertThat(commit(Fault.DISCONNECT_MID_BODY)).isEqualTo("no reply, PRECOMMITTED");
    assertThat(commit(Fault.refuse("busy"))).isEqualTo("ANALYSIS_ERROR, PRECOMMITTED");
    assertThat(commit(Fault.fail("busy"))).isEqualTo("ANALYSIS_ERROR, ABORTED");
    assertThat(rows()).hasSize(2);
  }

  @Test
  void closingEndsHungLoads() throws Exception {
    doris.onNextLoad(Fault.HANG);
    doris.onNextLoad(Fault.STOP_READING);
    try (Socket hung = client.begin("label:x");
        Socket stalled = client.begin()) {
      hung.getOutputStream().write("1\tabcdefg\n".repeat(100).getBytes(UTF_8));
      stalled.getOutputStream().write(new byte[600]);
      assertThat(client.state("x")).isEqualTo("PREPARE");
      assertThat(doris.peakConcurrentLoads()).isEqualTo(2);
      doris.close();
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().startsWith("doris-sandbox-")) {
          thread.join(2000);
          assertThat(thread.isAlive()).as(thread.getName()).isFalse();
        }
      }
      assertThat(doris.loads())
          .extracting(LoadRecord::status)
          .containsExactly("Disconnected", "Disconnected");
    }
  }

  @Test
  void delaysAndBandwidthSlowALoad() throws IOException {
    restart(Sandbox.builder().commitDelay(Duration.ofMillis(100)).bandwidth(1_000_000));
    createTable();
    doris.onNextLoad(Fault.delay(Duration.ofMillis(50)));
    JsonNode reply = loaded("1," + "a".repeat(300_000)).json();
    assertThat(reply.get("ReceiveDataTimeMs").asLong()).isGreaterThan(250);
    assertThat(reply.get("CommitAndPublishTimeMs").asLong()).isGreaterThanOrEqualTo(150);
    assertThat(doris.loads().get(0).bytes()).isEqualTo(300_002);
  }
}
