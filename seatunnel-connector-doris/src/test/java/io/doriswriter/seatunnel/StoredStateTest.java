package io.doriswriter.seatunnel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.doriswriter.Checkpoint;
import io.doriswriter.sandbox.LoadRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users' checkpoints hold must open in every later release. Add samples; never change one. */
class StoredStateTest extends SinkTest {
  private static final String STAGED =
      """
      {"version":1,"database":"shop","table":"t","run":"r","prefix":"p_","stream":"0123456789abcdef0123","period":0,"count":1,\
      "time":"2027-01-04T16:00:00Z","replay":"ALLOWED","commitInOrder":[],"staged":{"table":"s","columns":["id","v"],"rows":2}}\
      """;

  private static Serializable sample(String name) throws IOException {
    try (InputStream in = StoredStateTest.class.getResourceAsStream(name)) {
      return SerializationUtils.deserialize(Base64.getMimeDecoder().decode(in.readAllBytes()));
    }
  }

  @Test
  void readsAWritersStateOfFormat1() throws IOException {
    WriterState state = (WriterState) sample("writer-state-1.base64");

    assertThat(state.fields()).containsExactly("id", "v");
    assertThat(state.wasReshaped()).isFalse();
    table("DUPLICATE");
    Job.Stored stored =
        new Job.Stored(
            List.of(SerializationUtils.serialize(state)),
            SerializationUtils.serialize(new CommitInfo(List.of())));
    streaming(Map.of()).restore(1, stored).insert(1, "a").checkpoint();
    assertThat(doris.loads())
        .singleElement()
        .extracting(LoadRecord::label)
        .isEqualTo("doris_writer_312495155d2e0292f8c2_0_3");
  }

  @Test
  void commitsTheLoadsOfFormat1InOrder() throws IOException {
    CommitInfo info = (CommitInfo) sample("commit-info-1.base64");
    table("AGGREGATE");
    // A new sandbox gives these loads the transaction ids that the sample holds.
    streaming(Map.of("sink.max-batch-bytes", 1, "sink.max-in-flight", 1))
        .start(1)
        .insert(7, "first")
        .insert(7, "last")
        .prepare();

    new DorisCommitter(streaming(Map.of()).spec()).commit(List.of(info));

    assertThat(info.isFrom(Engine.ZETA)).isTrue();
    assertThat(values()).containsExactly("last");
  }

  @Test
  void readsAStagedCheckpointOfFormat1() {
    assertThat(Checkpoint.fromJson(STAGED).hasPendingRows()).isTrue();
    assertThat(Checkpoint.fromJson(STAGED).toJson()).isEqualTo(STAGED);
  }

  @Test
  void readsACheckpointAsAnEditorSavesIt() {
    String saved = '\uFEFF' + STAGED.replace(",", ",\r\n  ") + "\r\n";

    assertThat(Checkpoint.fromJson(saved).toJson()).isEqualTo(STAGED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"version", "period", "commitInOrder", "columns", "rows"})
  void refusesACheckpointThatLacksAField(String field) {
    assertThatThrownBy(() -> Checkpoint.fromJson(STAGED.replace('"' + field + '"', "\"x\"")))
        .hasMessageContainingAll("no checkpoint", '(' + field + " is no");
  }

  @Test
  void refusesACheckpointWhoseStagingTableIsDamaged() {
    assertThatThrownBy(() -> Checkpoint.fromJson(STAGED.replaceAll("\\{\"table.*2}", "7")))
        .hasMessageContaining("no checkpoint");
  }

  @Test
  void refusesALaterFormatAndDamage() {
    assertThatThrownBy(() -> Checkpoint.fromJson("{\"version\":99}"))
        .hasMessageContaining("later release");
    assertThatThrownBy(() -> Checkpoint.fromJson("{\"version\":1}"))
        .hasMessageContaining("no checkpoint");
  }
}
