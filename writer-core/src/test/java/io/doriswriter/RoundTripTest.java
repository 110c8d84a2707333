package io.doriswriter;

import static org.assertj.core.api.Assertions.assertThat;

import io.doriswriter.sandbox.DorisVersion;
import io.doriswriter.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Promise 1: any row reads back as it was written. */
class RoundTripTest {
  private static final long SEED = Long.getLong("seed", 20270102);
  private static final int TABLES = 20;

  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource({
    "V4,csv,true", "V4,json,true", "V4,csv,false", "V4,json,false",
    "V2_1,csv,true", "V2_1,json,true", "V2_1,csv,false", "V2_1,json,false"
  })
  void anyRowRoundTrips(DorisVersion version, String format, boolean schemaIsReadable) {
    Sandbox.Builder doris = Sandbox.builder().version(version);
    rig.start(schemaIsReadable ? doris : doris.withoutHttpSql());
    for (long seed = SEED; seed < SEED + TABLES; seed++) {
      roundTrip(format, schemaIsReadable, seed);
    }
  }

  private void roundTrip(String format, boolean schemaIsReadable, long seed) {
    Random random = new Random(seed);
    List<RandomValues.Kind> kinds = new ArrayList<>(new RandomValues(random).kinds());
    if (!schemaIsReadable) {
      // The manual's limits: Doris then rounds fractions of a second, and parses nested text
      // itself.
      kinds.removeIf(kind -> kind.type().matches("(DATETIME|ARRAY<S|MAP|STRUCT|JSON|VARIANT).*"));
    }
    Collections.shuffle(kinds, random);
    kinds = kinds.subList(0, seed % 5 == 0 ? kinds.size() : 1 + random.nextInt(4));
    List<String> names = new ArrayList<>();
    StringJoiner definitions = new StringJoiner(", ");
    for (RandomValues.Kind kind : kinds) {
      names.add("c" + names.size());
      definitions.add(names.getLast() + " " + kind.type());
    }
    rig.doris().sql("DROP TABLE IF EXISTS t");
    rig.duplicateTable(definitions.toString());

    List<Object[]> rows = new ArrayList<>();
    List<List<Object>> expected = new ArrayList<>();
    for (int id = 0; id < 200; id++) {
      List<Object> row = new ArrayList<>();
      List<Object> cells = new ArrayList<>();
      for (RandomValues.Kind kind : kinds) {
        RandomValues.Sample sample =
            random.nextInt(8) == 0 ? new RandomValues.Sample(null, null) : kind.next().get();
        row.add(sample.value());
        cells.add(sample.expected());
      }
      // The id goes first or last, so that text meets both ends of a line.
      row.add(seed % 2 == 0 ? 0 : row.size(), id);
      rows.add(row.toArray());
      expected.add(cells);
    }
    String list = String.join(",", names);
    Settings.Builder settings =
        rig.settings(format)
            .set(Options.ALLOW_UNKNOWN_SCHEMA, !schemaIsReadable)
            .header("column_separator", List.of("", "\t", ",", "\\x01\\x02").get(random.nextInt(4)))
            .header("line_delimiter", List.of("", "\n", "\\x01").get(random.nextInt(3)))
            .set(Options.MAX_BATCH_ROWS, List.of(7L, 40L, 1000L).get(random.nextInt(3)));
    rig.load(settings, seed % 2 == 0 ? "id," + list : list + ",id", rows.toArray(Object[][]::new));

    List<List<String>> stored = rig.doris().query("SELECT " + list + " FROM t ORDER BY id");
    assertThat(stored).as("seed %d", seed).hasSameSizeAs(expected);
    for (int r = 0; r < stored.size(); r++) {
      for (int c = 0; c < kinds.size(); c++) {
        String cell = stored.get(r).get(c);
        assertThat(cell == null ? null : kinds.get(c).read().apply(cell))
            .as("seed %d, row %d, %s", seed, r, kinds.get(c).type())
            .isEqualTo(expected.get(r).get(c));
      }
    }
  }
}
