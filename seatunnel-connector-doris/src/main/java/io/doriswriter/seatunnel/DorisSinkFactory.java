package io.doriswriter.seatunnel;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.seatunnel.api.configuration.Options;
import org.apache.seatunnel.api.configuration.ReadonlyConfig;
import org.apache.seatunnel.api.configuration.util.OptionRule;
import org.apache.seatunnel.api.table.connector.TableSink;
import org.apache.seatunnel.api.table.factory.SupportSinkDryRunValidation;
import org.apache.seatunnel.api.table.factory.TableSinkFactory;
import org.apache.seatunnel.api.table.factory.TableSinkFactoryContext;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the sink that jobs call {@code Doris}. */
public final class DorisSinkFactory
    implements TableSinkFactory<SeaTunnelRow, WriterState, CommitInfo, CommitInfo>,
        SupportSinkDryRunValidation {
  private static final Logger LOG = LoggerFactory.getLogger(DorisSinkFactory.class);

  static final String IDENTIFIER = "Doris";

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  /**
   * Declares every key, since SeaTunnel 3's {@code --check} rejects any other. All are optional and
   * have no type check, so that {@link SinkOptions} can report all of a job's problems together.
   */
  @Override
  public OptionRule optionRule() {
    OptionRule.Builder rule = OptionRule.builder();
    for (String key : SinkOptions.getDeclaredKeys()) {
      rule.optional(
          SinkOptions.BLOCK_KEYS.contains(key)
              ? Options.key(key).mapType().noDefaultValue()
              : Options.key(key).stringType().noDefaultValue());
    }
    return rule.build();
  }

  @Override
  public void validateConnectionForDryRun(TableSinkFactoryContext context) {
    SinkSpec spec = new SinkSpec(block(context.getOptions()), context.getCatalogTable());
    SinkOptions options = spec.options();
    SinkCheck.checkTable(options, new SourceDefinition(spec.source(), options.target()), LOG::info);
  }

  @Override
  @SuppressWarnings("deprecation") // Nothing has replaced it.
  public List<String> excludeTablePlaceholderReplaceKeys() {
    return Collections.singletonList(TableOptions.TEMPLATE);
  }

  @Override
  public TableSink<SeaTunnelRow, WriterState, CommitInfo, CommitInfo> createSink(
      TableSinkFactoryContext context) {
    DorisSink sink = sink(new SinkSpec(block(context.getOptions()), context.getCatalogTable()));
    return () -> sink;
  }

  static DorisSink sink(SinkSpec spec) {
    try {
      Class.forName("org.apache.seatunnel.api.sink.SupportSchemaEvolutionSink");
    } catch (ClassNotFoundException e) {
      return OlderSink.of(spec);
    }
    return NewerSink.of(spec);
  }

  @SuppressWarnings("deprecation")
  private static Map<String, Object> block(ReadonlyConfig options) {
    try {
      return options.getSourceMap();
    } catch (NoSuchMethodError e) { // 2.3.4, whose Flink and Spark starters the tests run.
      return options.toConfig().root().unwrapped();
    }
  }
}
