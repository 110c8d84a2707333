package io.doriswriter.benchmarks.run;

import io.doriswriter.Options;
import io.doriswriter.Settings;
import io.doriswriter.benchmarks.plugins.Field;
import io.doriswriter.benchmarks.plugins.Sample;
import io.doriswriter.benchmarks.plugins.SeaTunnelRows;
import io.doriswriter.internal.encode.RowEncoder;
import io.doriswriter.internal.plan.LoadPlan;
import io.doriswriter.internal.schema.SchemaReader;
import io.doriswriter.internal.schema.TableName;
import io.doriswriter.internal.sql.JdbcSql;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.connectors.doris.serialize.SeaTunnelRowSerializer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One row of boxed values into bytes: our encoder, and the stock SeaTunnel sink's serializer. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls the setup methods.
@Fork(
    jvmArgsAppend = {
      "--add-opens=java.base/java.math=ALL-UNNAMED",
      "--sun-misc-unsafe-memory-access=allow"
    })
public class EncoderBenchmark {
  /** A BigDecimal remembers its text, which a real source's would not know. */
  private static final VarHandle DECIMAL_TEXT = decimalText();

  private static VarHandle decimalText() {
    try {
      return MethodHandles.privateLookupIn(BigDecimal.class, MethodHandles.lookup())
          .findVarHandle(BigDecimal.class, "stringCache", String.class);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The sample's rows, in turn. */
  @State(Scope.Thread)
  public static class Input {
    @Param("")
    public String sample;

    @Param("csv")
    public String format;

    @Param("false")
    public boolean deletes;

    /** Where our writer reads the table's schema. */
    @Param("")
    public String jdbcUrl;

    @Param("")
    public String database;

    private Sample rows;
    private int[] decimals;
    private int position;

    @Setup
    public void read() {
      rows = Sample.read(sample);
      decimals =
          IntStream.range(0, rows.fields.size())
              .filter(i -> rows.fields.get(i).kind == Field.Kind.DECIMAL)
              .toArray();
    }

    int next() {
      position = position + 1 == rows.rows.size() ? 0 : position + 1;
      for (int column : decimals) {
        if (rows.rows.get(position)[column] instanceof BigDecimal decimal) {
          DECIMAL_TEXT.set(decimal, (String) null);
        }
      }
      return position;
    }
  }

  /** Bound to the table's columns, so it also checks each value. */
  @State(Scope.Thread)
  public static class Ours {
    private RowEncoder encoder;

    @Setup
    public void open(Input input) {
      Settings settings =
          Settings.builder()
              .credentials("root", "")
              .set(Options.JDBC_URL, input.jdbcUrl)
              .set(Options.DELETES, input.deletes)
              .header("format", input.format)
              .build();
      TableName table = new TableName(input.database, Sample.tableName(0));
      SchemaReader schemas = new SchemaReader(new JdbcSql(settings), null, settings);
      encoder =
          new LoadPlan(table, schemas.read(table), input.rows.names(), settings)
              .newEncoder(1 << 24);
    }
  }

  /** As the stock sink sets it up. */
  @State(Scope.Thread)
  public static class Stock {
    private SeaTunnelRowSerializer serializer;
    private SeaTunnelRow[] rows;

    @Setup
    public void open(Input input) {
      serializer =
          new SeaTunnelRowSerializer(
              input.format, SeaTunnelRows.type(input.rows), "|", input.deletes);
      rows = SeaTunnelRows.rows(input.rows);
    }
  }

  @Benchmark
  public int ours(Input input, Ours state) {
    RowEncoder encoder = state.encoder;
    int index = input.next();
    for (@Nullable Object value : input.rows.rows.get(index)) {
      encoder.putObject(value);
    }
    boolean delete = input.rows.changes.get(index) == Sample.Change.DELETE;
    String problem = encoder.finish(delete ? RowEncoder.Change.DELETE : RowEncoder.Change.UPSERT);
    int size = problem == null ? encoder.frame().size() : problem.length();
    encoder.reset();
    return size;
  }

  @Benchmark
  public byte[] stock(Input input, Stock state) throws IOException {
    return state.serializer.serialize(state.rows[input.next()]);
  }
}
