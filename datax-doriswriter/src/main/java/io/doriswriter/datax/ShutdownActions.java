package io.doriswriter.datax;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs actions when the JVM gets SIGTERM or SIGINT, on which DataX calls no plugin method. */
final class ShutdownActions {
  private static final Logger LOG = LoggerFactory.getLogger(ShutdownActions.class);
  private static final Set<Runnable> ACTIONS = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ShutdownActions::runActions, "doris-shutdown"));
    // The launcher of December 2026 handles both signals with Runtime.halt, which skips hooks.
    if (System.getProperty("sun.java.command", "").startsWith("com.alibaba.datax.core.boot.")) {
      prependSignalHandler("TERM");
      prependSignalHandler("INT");
    }
  }

  private ShutdownActions() {}

  static void addAction(Runnable action) {
    ACTIONS.add(action);
  }

  static void removeAction(Runnable action) {
    ACTIONS.remove(action);
  }

  private static void runActions() {
    ACTIONS.forEach(Runnable::run);
  }

  /** Uses reflection, because {@code sun.misc.Signal} is not in the API that javac offers. */
  private static void prependSignalHandler(String signalName) {
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      CompletableFuture<Object> previousHandler = new CompletableFuture<>();
      InvocationHandler handler =
          (proxy, method, arguments) -> {
            try {
              if (method.getName().equals("handle")) {
                runActions();
              }
            } catch (RuntimeException e) {
              LOG.warn("Cannot clean up after SIG{}.", signalName, e);
            }
            return method.invoke(previousHandler.join(), arguments);
          };
      Object signal = signalType.getConstructor(String.class).newInstance(signalName);
      ClassLoader loader = ShutdownActions.class.getClassLoader();
      Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {handlerType}, handler);
      Method install = signalType.getMethod("handle", signalType, handlerType);
      previousHandler.complete(install.invoke(null, signal, proxy));
    } catch (ReflectiveOperationException e) {
      LOG.warn("Cannot handle SIG{}, so it would leave a staging table behind.", signalName, e);
    }
  }
}
