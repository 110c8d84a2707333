package io.doriswriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.doriswriter.sandbox.Fault;
import io.doriswriter.sandbox.LoadRecord;
import io.doriswriter.sandbox.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sources, labels, retries and timeouts of payloads. */
class PayloadsTest {
  private static final PayloadFormat CSV = PayloadFormat.csv(",");

  @RegisterExtension final Rig rig = new Rig();
  @TempDir Path directory;

  private static Payload text(String text, PayloadFormat format) {
    return Payload.of(text.getBytes(UTF_8), format);
  }

  private LoadResult load(Payload payload) {
    return rig.client(rig.settings()).load("shop", "t", payload);
  }

  private Path gzip(String text) throws IOException {
    Path file = directory.resolve("rows.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }

  /** Declares {@code missing} more bytes than it sends. */
  private URL serve(int code, String body, int missing) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(code, body.length() + missing);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.getResponseBody().flush();
          exchange.close();
        });
    server.start();
    rig.own(() -> server.stop(0));
    return URI.create(
            "http://127.0.0.1:" + server.getAddress().getPort() + "/rows.csv?token=secret")
        .toURL();
  }

  @Test
  void loadsBytesFilesAndUrls() throws IOException {
    rig.duplicateTable("v STRING");

    load(text("{\"id\":1,\n\"v\":\"a\"}", PayloadFormat.jsonObject()));
    load(Payload.of(gzip("v,id\nb,2\n"), PayloadFormat.csvWithNames(",")));
    load(Payload.of(serve(200, "3,c\n", 0), CSV));
    assertThat(load(text("", PayloadFormat.csvWithNames(","))).loadedRows()).isZero();

    assertThat(rig.column("v")).containsExactly("a", "b", "c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "arrow"})
  void sendsColumnarFilesUntouched(String name) {
    rig.start(Sandbox.builder().drain());
    rig.duplicateTable("v STRING");
    PayloadFormat format =
        Map.of(
                "parquet",
                PayloadFormat.parquet(),
                "orc",
                PayloadFormat.orc(),
                "arrow",
                PayloadFormat.arrow())
            .get(name);
    byte[] bytes = new byte[200_000];
    new Random(1).nextBytes(bytes);

    rig.client(rig.settings().header("compress_type", "gz"))
        .load("shop", "t", Payload.of(bytes, format));

    assertThat(rig.lastHeaders()).containsEntry("format", name).doesNotContainKey("compress_type");
    assertThat(rig.doris().loads().get(0).bytes()).isEqualTo(bytes.length);
  }

  @Test
  void aRepeatUnderTheSameLabelAddsNothing() {
    rig.duplicateTable("v STRING");
    Payload payload = text("1,a\n", CSV).labelled("monday");

    assertThat(load(payload).wasAlreadyLoaded()).isFalse();
    assertThat(load(payload).wasAlreadyLoaded()).isTrue();

    assertThat(rig.count()).isEqualTo(1);
  }

  @Test
  void faultsAreRetriedAndCountsStayExact() throws IOException {
    rig.duplicateTable("v STRING");
    Stream.of(Fault.DISCONNECT_MID_BODY, Fault.COMMIT_THEN_DISCONNECT)
        .forEach(rig.doris()::onNextLoad);
    rig.doris().onNextCommit(Fault.COMMIT_THEN_DISCONNECT);

    assertThat(load(Payload.of(gzip("1,a\n2,b\n"), CSV).labelled("x")).loadedRows()).isEqualTo(2);

    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void aStreamIsRetriedOnlyUntilItsFirstByte() {
    rig.duplicateTable("v STRING");
    Supplier<Payload> stream =
        () -> Payload.of(new ByteArrayInputStream("1,a\n".getBytes(UTF_8)), CSV);

    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    assertThatThrownBy(() -> load(stream.get()))
        .hasMessageContainingAll("cannot be sent again", "0 rows committed");
    rig.doris().onNextLoad(Fault.refuse("[INTERNAL_ERROR]not ready"));
    load(stream.get());

    assertThat(rig.count()).isEqualTo(1);
  }

  @Test
  void aSourceThatFailsLoadsNothing() throws IOException {
    rig.duplicateTable("v STRING");
    URL cut = serve(200, "1,a\n", 9);
    URL absent = serve(404, "1,page\n", 0);
    List<Payload> oneMissing =
        List.of(text("1,a\n", CSV), Payload.of(directory.resolve("none.csv"), CSV));

    assertThatThrownBy(() -> load(Payload.of(cut, CSV)))
        .hasMessageContaining("Cannot load")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> load(Payload.of(absent, CSV))).hasMessageContaining("HTTP 404");
    assertThatThrownBy(
            () -> rig.client(rig.settings()).load("shop", "t", oneMissing, rig.settings().build()))
        .hasMessageContaining("no such file");

    assertThat(rig.count()).isZero();
  }

  @Test
  void badValuesAndNamesAreNamed() {
    rig.duplicateTable("v INT");
    Payload oneBad = text("1,1\n2,two\n", CSV);

    assertThatThrownBy(() -> load(oneBad)).hasMessageContaining("two");
    assertThatThrownBy(() -> load(text("id,w\n1,1\n", PayloadFormat.csvWithNames(","))))
        .hasMessageContaining("no column `w`");
    Settings.Builder skipping = rig.settings().set(Options.BAD_ROWS, BadRows.SKIP);
    assertThatThrownBy(
            () -> rig.client(skipping.set(Options.MAX_BAD_ROWS, 0L)).load("shop", "t", oneBad))
        .hasMessageContaining("maxBadRows");
    assertThat(rig.count()).isZero();

    assertThat(
            rig.client(skipping.set(Options.MAX_BAD_ROWS, 1L))
                .load("shop", "t", oneBad)
                .filteredRows())
        .isEqualTo(1);
    assertThat(rig.count()).isEqualTo(1);
  }

  @Test
  void severalGoSideBySideAndTheLastWins() {
    rig.uniqueTable("v STRING");
    IntStream.of(600, 300)
        .forEach(millis -> rig.doris().onNextLoad(Fault.delay(Duration.ofMillis(millis))));
    List<Payload> payloads =
        Stream.of("a", "b", "c").map(v -> text("7," + v, CSV).labelled(v)).toList();

    List<LoadResult> results =
        rig.client(rig.settings()).load("shop", "t", payloads, rig.settings().build());

    assertThat(results).extracting(LoadResult::label).containsExactly("a", "b", "c");
    assertThat(rig.column("v")).containsExactly("c");
    assertThat(rig.doris().peakConcurrentLoads()).isGreaterThan(1);
  }

  @Test
  void anAtomicLoadOfSeveralIsAllOrNothing() {
    rig.duplicateTable("v INT");
    Settings.Builder atomic =
        rig.settings()
            .set(Options.JDBC_URL, rig.doris().jdbcUrl())
            .set(Options.LOAD_MODE, LoadMode.ATOMIC)
            .set(Options.RUN_ID, "r");
    DorisClient doris = rig.client(atomic);
    List<Payload> good = List.of(text("1,1", CSV), text("2,2", CSV));

    assertThatThrownBy(
            () -> doris.load("shop", "t", List.of(good.get(0), text("2,x", CSV)), atomic.build()))
        .hasMessageContaining("unchanged");
    assertThatThrownBy(() -> doris.load("shop", "t", good.get(0).labelled("x")))
        .hasMessageContaining("run id");
    doris.load("shop", "t", good, atomic.build());

    assertThat(doris.load("shop", "t", good, atomic.build()))
        .allMatch(LoadResult::wasAlreadyLoaded);
    assertThat(rig.count()).isEqualTo(2);
  }

  @Test
  void aPayloadFarLargerThanTheBudgetStreamsThrough() {
    rig.start(Sandbox.builder().drain());
    rig.duplicateTable("v STRING");
    byte[] block = ("1," + "x".repeat(1021) + "\n").repeat(1024).getBytes(UTF_8);
    InputStream stream =
        new SequenceInputStream(
            Collections.enumeration(
                Stream.generate(() -> new ByteArrayInputStream(block)).limit(20).toList()));

    LoadResult result =
        rig.client(rig.settings().set(Options.MEMORY_BUDGET, 1L << 20))
            .load("shop", "t", Payload.of(stream, CSV));

    assertThat(result.loadedRows()).isEqualTo(20_480);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "lz4"})
  void loadsZeroRowsFromEmptyPayloads(String compression) throws IOException {
    rig.duplicateTable("v STRING");
    Settings.Builder settings = rig.settings();
    if (!compression.isEmpty()) {
      settings.header("compress_type", compression);
    }
    List<Payload> payloads =
        List.of(
            text("", CSV),
            text("", CSV).unchecked(),
            text("", CSV).compressed(Payload.Codec.GZ),
            text("id,v\n", PayloadFormat.csvWithNames(",")),
            text("[]", PayloadFormat.jsonArray()),
            text("\n", PayloadFormat.jsonLines()),
            Payload.of(Files.createFile(directory.resolve("empty.csv")), CSV));

    assertThat(rig.client(settings).load("shop", "t", payloads, settings.build()))
        .allMatch(result -> result.isCounted() && result.loadedRows() == 0);
  }

  @Test
  void refusesToOverwriteWithAHeaderOnlyPayloadAfterALostReply() {
    rig.start(Sandbox.builder().cloudMode());
    rig.uniqueTable("v STRING");
    rig.doris().sql("INSERT INTO t VALUES (1, 'kept')");
    DorisClient doris =
        rig.client(
            rig.settings()
                .set(Options.JDBC_URL, rig.doris().jdbcUrl())
                .set(Options.BAD_ROWS, BadRows.SKIP)
                .set(Options.LOAD_MODE, LoadMode.OVERWRITE));
    // Requests before the one that commits, such as the refused two-phase one, also use faults.
    Collections.nCopies(3, Fault.COMMIT_THEN_DISCONNECT).forEach(rig.doris()::onNextLoad);

    assertThatThrownBy(
            () -> doris.load("shop", "t", text("id,v\n", PayloadFormat.csvWithNames(","))))
        .hasMessageContaining("allowEmptyOverwrite");
    assertThat(rig.doris().loads())
        .extracting(LoadRecord::status)
        .doesNotContain("Success")
        .contains("Disconnected");
    assertThat(rig.column("v")).containsExactly("kept");
  }

  @Test
  void reportsEachBadRowOnceAcrossRetries() throws IOException {
    rig.duplicateTable("v INT");
    Path rejectFile = directory.resolve("rejected.json");
    List<Map<String, Object>> badRows = new CopyOnWriteArrayList<>();
    List<LoadResult> results = new CopyOnWriteArrayList<>();
    TableWriter writer =
        rig.writer(
                rig.settings()
                    .header("max_filter_ratio", "0.5")
                    .set(Options.REJECT_FILE, rejectFile.toString()))
            .listen(
                new LoadListener() {
                  @Override
                  public void onBadRow(String reason, Map<String, Object> values) {
                    badRows.add(values);
                  }

                  @Override
                  public void onCommit(LoadResult result) {
                    results.add(result);
                  }
                });
    Stream.of(Fault.DISCONNECT_MID_BODY, Fault.COMMIT_THEN_DISCONNECT)
        .forEach(rig.doris()::onNextLoad);

    writer.add(text("v,id\none,1\n2,2,2\n3,3\n4,4\n", PayloadFormat.csvWithNames(",")));
    LoadSummary summary = writer.flush();

    assertThat(List.of(summary.loadedRows(), summary.filteredRows())).containsExactly(2L, 2L);
    assertThat(summary.retries()).isGreaterThanOrEqualTo(2);
    assertThat(results).extracting(LoadResult::filteredRows).containsExactly(2L);
    assertThat(badRows)
        .containsExactly(Map.of("v", "one", "id", "1"), Map.of("_1", "2", "_2", "2", "_3", "2"));
    assertThat(Files.readAllLines(rejectFile))
        .satisfiesExactly(
            line -> assertThat(line).contains("line 2", "\"v\":\"one\""),
            line -> assertThat(line).contains("line 3", "3 fields"));
    assertThat(rig.column("v")).containsExactly("3", "4");
  }

  @Test
  void countsTruncatedFractionsOnceAcrossRetries() {
    rig.duplicateTable("v STRING, seen DATETIME");
    rig.doris().onNextLoad(Fault.COMMIT_THEN_DISCONNECT);
    TableWriter writer = rig.writer(rig.settings());

    writer.add(text("seen,id\n2027-01-01 10:00:00.9,1\n", PayloadFormat.csvWithNames(",")));

    assertThat(writer.flush().getTruncatedValueCounts()).isEqualTo(Map.of("seen", 1L));
    assertThat(rig.column("seen")).containsExactly("2027-01-01 10:00:00");
  }

  @Test
  void loadsNothingFromAPayloadThatExceedsTheFilterRatio() {
    rig.duplicateTable("v INT");
    DorisClient doris = rig.client(rig.settings().header("max_filter_ratio", "0.4"));

    assertThatThrownBy(() -> doris.load("shop", "t", text("1,1\n2,x\n", CSV)))
        .hasMessageContaining("1 of the 2 rows");
    assertThat(rig.count()).isZero();
  }

  /**
   * Returns a stream that blocks after {@code prefix}, ignoring interrupts, until the test ends.
   */
  private InputStream createStalledStream(String prefix, CountDownLatch stalled) {
    Semaphore released = new Semaphore(0);
    rig.own(released::release);
    return new SequenceInputStream(
        new ByteArrayInputStream(prefix.getBytes(UTF_8)),
        new InputStream() {
          @Override
          public int read() {
            return read(new byte[1], 0, 1);
          }

          @Override
          public int read(byte[] bytes, int offset, int length) {
            stalled.countDown();
            released.acquireUninterruptibly();
            return -1;
          }
        });
  }

  @Test
  @Timeout(60)
  void failsAStalledStreamAtTheTimeout() {
    rig.duplicateTable("v STRING");
    DorisClient doris = rig.client(rig.settings().header("timeout", "1"));
    CountDownLatch stalled = new CountDownLatch(1);
    Payload inHeader =
        Payload.of(createStalledStream("id,", stalled), PayloadFormat.csvWithNames(","));

    assertThatThrownBy(() -> doris.load("shop", "t", inHeader))
        .hasMessageContaining("timeout header");
    assertThatThrownBy(() -> doris.load("shop", "t", inHeader)).hasMessageContaining("read before");
    doris.writer("shop", "t").add(Payload.of(createStalledStream("1,a\n", stalled), CSV));
    doris
        .writer("shop", "t")
        .add(Payload.of(createStalledStream("1,a\n", stalled), CSV).unchecked());

    assertThatThrownBy(doris::close).hasMessageContaining("timeout header");
    assertThat(rig.count()).isZero();
  }

  @Test
  @Timeout(60)
  void stalledStreamsBlockNeitherOtherWritersNorAbort() throws InterruptedException {
    rig.duplicateTable("v STRING");
    DorisClient doris = rig.client(rig.settings().set(Options.MAX_IN_FLIGHT, 2));
    CountDownLatch stalled = new CountDownLatch(2);
    List<TableWriter> writers = List.of(doris.writer("shop", "t"), doris.writer("shop", "t"));
    writers.forEach(writer -> writer.add(Payload.of(createStalledStream("1,a\n", stalled), CSV)));
    stalled.await();

    doris.load("shop", "t", text("2,b\n", CSV));
    writers.forEach(TableWriter::abort);

    assertThat(rig.column("v")).containsExactly("b");
  }

  @Test
  void omitsAUrlWithAPasswordFromErrors() throws IOException {
    rig.duplicateTable("v STRING");
    String authority = serve(404, "x", 0).getAuthority();
    URL url = URI.create("http://" + authority + "/secret@host/rows.csv").toURL();

    assertThatThrownBy(() -> load(Payload.of(url, CSV)))
        .hasMessageContaining("HTTP 404")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aPartialUpdateFromJsonNeedsItsColumnsListed() {
    rig.uniqueTable("v STRING, kept STRING");
    rig.doris().sql("INSERT INTO t VALUES (1, 'a', 'kept')");
    Settings.Builder partial = rig.settings().headers(new Headers().partialUpdate());
    Payload payload = text("{\"id\":1,\"v\":\"b\"}", PayloadFormat.jsonLines());

    assertThatThrownBy(() -> rig.client(partial).load("shop", "t", payload))
        .hasMessageContaining("List those");
    DorisClient doris = rig.client(partial.header("columns", "id,v"));
    doris.load("shop", "t", payload);
    assertThatThrownBy(() -> doris.load("shop", "t", text("{\"id\":1}", PayloadFormat.jsonLines())))
        .hasMessageContaining("no key for `v`");

    assertThat(rig.rows("*")).containsExactly("1|b|kept");
  }

  @Test
  void refusesOneLabelForTwoPayloadsAndAnotherClusterForAWriter() {
    rig.duplicateTable("v STRING");
    DorisClient doris = rig.client(rig.settings());
    Payload payload = text("1,a", CSV).labelled("x");

    assertThatThrownBy(
            () -> doris.load("shop", "t", List.of(payload, payload), rig.settings().build()))
        .hasMessageContaining("Two payloads");
    assertThatThrownBy(() ->
            doris.load(
                "shop", "t", List.of(payload), rig.settings().frontends("127.0.0.1:1").build()))
        .hasMessageContaining("second client");
    assertThat(rig.count()).isZero();
  }
}
