package io.doriswriter.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends SandboxFixture {
  @Test
  void aForgottenLabelLoadsAgain() throws IOException {
    table("v INT");
    String id = loaded("1,1", "label:done").get("TxnId");
    client.load("bad", "label:held");
    loaded("2,2", "label:held", "two_phase_commit:true");
    doris.forgetLabels();

    assertThat(client.state("done")).isEqualTo("UNKNOWN");
    assertThat(client.state("held")).isEqualTo("PRECOMMITTED");
    assertThat(client.secondPhase("commit", "txn_id:" + id).get("msg")).endsWith("not found");
    loaded("1,1", "label:done");
    assertThat(rows()).containsExactly("1|1", "1|1");
  }

  @Test
  void abortedLoadsPushOutOlderLabelsOfTheirDatabase() throws IOException {
    restart(Sandbox.builder().labelLimit(2));
    table("v INT");
    doris.sql("CREATE DATABASE other");
    doris.sql("CREATE TABLE other.t LIKE t");
    loaded("1,1", "label:old");
    doris.sql("INSERT INTO other.t VALUES (1, 1)");
    client.load("bad");
    assertThat(client.state("old")).isEqualTo("VISIBLE");
    client.load("bad");
    assertThat(client.state("old")).isEqualTo("UNKNOWN");
  }

  @Test
  void refusesAnAnnouncedLengthOverTheLimitBeforeTheBody() throws IOException {
    restart(Sandbox.builder().maxLoadBytes(4));
    table("v INT");
    loaded("1,22");
    LoadClient.Reply reply = client.load("1,333", "label:big");
    assertThat(reply.continued()).isFalse();
    assertThat(reply.get("Message"))
        .startsWith(
            "[E-217]body size 5 bytes (0.00 MiB) exceeds the limit of 4 bytes (0 MiB) set by BE's conf streaming_load_max_mb.");
    assertThat(client.state("big")).isEqualTo("UNKNOWN");
  }

  @Test
  void cutsOffAChunkedBodyOverTheLimit() throws IOException {
    restart(Sandbox.builder().maxLoadBytes(4));
    table("v INT");
    assertThat(client.loadChunked("1\t22").get("Status")).isEqualTo("Success");
    LoadClient.Reply reply = client.loadChunked("1\t333", "label:big", "group_commit:off_mode");
    assertThat(reply.code()).isEqualTo(413);
    assertThat(reply.headers()).containsEntry("Connection", "close");
    assertThat(client.state("big")).isEqualTo("ABORTED");
    assertThat(rows()).containsExactly("1|22");
  }

  @Test
  void sqlOverHttpCutsResultsAtItsLimit() throws IOException {
    table("v INT");
    loaded(IntStream.range(0, 10_002).mapToObj(i -> i + ",1").collect(joining("\n")));
    assertThat(rowsOverHttp("{\"stmt\":\"select * from t\"}")).isEqualTo(1000);
    assertThat(rowsOverHttp("{\"stmt\":\"select * from t\",\"limit\":10001}")).isEqualTo(10_001);
    assertThat(rowsOverHttp("{\"stmt\":\"desc t\",\"limit\":1}")).isEqualTo(1);
  }

  private int rowsOverHttp(String request) throws IOException {
    return client.frontend("POST /api/query/internal/d", request).json().at("/data/data").size();
  }
}
