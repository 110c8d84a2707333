package io.doriswriter.seatunnel;

import io.doriswriter.DorisException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.seatunnel.api.sink.SinkWriter;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.common.utils.function.RunnableWithException;
import org.jspecify.annotations.Nullable;

/** Calls the methods that SeaTunnel 3 adds to a writer's context. On 2.3.x they do nothing. */
final class ContextHooks {
  private static final String ERROR_PACKAGE = "org.apache.seatunnel.api.common.error.";

  private ContextHooks() {}

  /** Makes the engine run {@code action} once in each {@code env.sink.flush.interval}. */
  static void registerFlushAction(SinkWriter.Context context, Runnable action) {
    RunnableWithException adapter = action::run;
    findMethod(context, "registerFlushAction", RunnableWithException.class)
        .ifPresent(method -> invoke(method, context, adapter));
  }

  /**
   * Returns the consumer of bad rows that {@code env.sink_error_handler} configures, or null if the
   * job has none. The consumer throws when the handler's own limits are exceeded.
   */
  static @Nullable BiConsumer<SeaTunnelRow, Throwable> findRowErrorHandler(
      SinkWriter.Context context) {
    return findMethod(context, "getRowErrorCollector")
        .flatMap(method -> (Optional<?>) invoke(method, context))
        .<BiConsumer<SeaTunnelRow, Throwable>>map(
            collector -> (row, error) -> collectRowError(collector, row, error))
        .orElse(null);
  }

  private static void collectRowError(Object collector, SeaTunnelRow row, Throwable error) {
    try {
      Class<?> phaseType = Class.forName(ERROR_PACKAGE + "RowErrorPhase");
      Class<?> eventType = Class.forName(ERROR_PACKAGE + "RowErrorEvent");
      Object event =
          eventType
              .getConstructor(phaseType, SeaTunnelRow.class, Throwable.class)
              .newInstance(phaseType.getField("WRITE").get(null), row, error);
      invoke(
          Class.forName(ERROR_PACKAGE + "RowErrorCollector").getMethod("collect", eventType),
          collector,
          event);
    } catch (ReflectiveOperationException e) {
      throw new DorisException("Cannot pass a row to sink_error_handler: " + error.getMessage(), e);
    }
  }

  private static Optional<Method> findMethod(Object target, String name, Class<?>... parameters) {
    try {
      return Optional.of(target.getClass().getMethod(name, parameters));
    } catch (NoSuchMethodException e) {
      return Optional.empty();
    }
  }

  /** Rethrows an unchecked exception of {@code method} as it is: the engine tests its class. */
  private static Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (IllegalAccessException | InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException) {
        throw (RuntimeException) e.getCause();
      }
      throw new DorisException("SeaTunnel's " + method.getName() + " failed.", e);
    }
  }
}
