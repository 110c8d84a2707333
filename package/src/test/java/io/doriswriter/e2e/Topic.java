package io.doriswriter.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSONObject;
import io.doriswriter.harness.database.Doris;
import io.doriswriter.harness.host.SeaTunnelJob;
import io.doriswriter.harness.kafka.Kafka;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.RecordMetadata;

/** A new topic on the broker that all tests share. That starts on first use, and stops on exit. */
final class Topic {
  private static final String TEMPLATE = "kafka2doris.conf";
  private static final String TABLE = "messages";
  private static Kafka broker;

  private final String name = "topic_" + UUID.randomUUID().toString().substring(0, 8);
  private final List<Future<RecordMetadata>> receipts = new ArrayList<>();

  Topic() throws Exception {
    broker().createTopic(name, 4);
  }

  private static Kafka broker() throws Exception {
    if (broker == null) {
      broker = new Kafka();
    }
    return broker;
  }

  void send(String message) {
    receipts.add(broker.send(name, message));
  }

  /** Waits until the broker has every message, and returns how many there are. */
  int flush() throws Exception {
    for (Future<RecordMetadata> receipt : receipts) {
      receipt.get();
    }
    return receipts.size();
  }

  /** The template, as it is. */
  SeaTunnelJob jobInto(Doris doris, String table) throws Exception {
    return SeaTunnelJob.into(TEMPLATE, table, doris)
        .with("kafka_address", broker.address())
        .with("kafka_topic", name);
  }

  /** Creates a duplicate-key table, and returns the template job that fills it. */
  SeaTunnelJob createSequenceJob(Doris doris) throws Exception {
    doris.create(
        TABLE, "id BIGINT, customer STRING, total DECIMAL(12,2), placed_at DATETIME", "id");
    return jobInto(doris, TABLE);
  }

  /** Sends {@code count} JSON messages whose ids continue from those sent before. */
  void sendSequence(int count) {
    for (int i = 0; i < count; i++) {
      int id = receipts.size();
      send(JSONObject.of("id", id, "customer", getCustomer(id)).toString());
    }
  }

  private static String getCustomer(int id) {
    return "顾客\t" + id;
  }

  /** Asserts that the table of {@link #createSequenceJob} holds each message exactly once. */
  void assertSequenceLoaded(Doris doris) throws Exception {
    int messageCount = flush();
    // AssertJ's own comparison of the two lists would take quadratic time.
    List<List<String>> rows = doris.database().query("SELECT id, customer FROM " + TABLE);
    Set<List<String>> distinctRows = new HashSet<>(rows);
    List<Integer> missingIds =
        IntStream.range(0, messageCount)
            .filter(id -> !distinctRows.contains(List.of(Integer.toString(id), getCustomer(id))))
            .boxed()
            .toList();
    assertThat(rows.size())
        .as(
            "row count, with %d duplicated and %d missing, seed %d",
            rows.size() - distinctRows.size(), missingIds.size(), Source.SEED)
        .isEqualTo(messageCount)
        .isPositive();
    assertThat(missingIds).as("missing ids").isEmpty();
  }
}
