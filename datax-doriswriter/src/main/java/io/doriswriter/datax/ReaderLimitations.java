package io.doriswriter.datax;

import io.doriswriter.ReaderLimitation;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds how the running DataX's JDBC readers alter values. Every DataX release has the same version
 * number, so this inspects its classes; what cannot be inspected is assumed to be the old behavior.
 */
final class ReaderLimitations {
  private static final Logger LOG = LoggerFactory.getLogger(ReaderLimitations.class);

  private ReaderLimitations() {}

  static Set<ReaderLimitation> detectFor(String readerName) {
    Set<ReaderLimitation> limitations = EnumSet.allOf(ReaderLimitation.class);
    if (readerName.equals("mariadbreader")) { // Its driver reports YEAR as a number.
      limitations.remove(ReaderLimitation.NULL_YEAR_AS_ZERO);
    }
    try {
      if (keepsNanoseconds()) {
        limitations.remove(ReaderLimitation.MILLISECOND_TIMESTAMPS);
      }
      if (keepsNullBooleans(readerName)) {
        limitations.remove(ReaderLimitation.NULL_BOOLEAN_AS_FALSE);
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      LOG.debug("Cannot inspect {}, so it is taken to have {}.", readerName, limitations, e);
    }
    return limitations;
  }

  private static boolean keepsNanoseconds() throws ReflectiveOperationException {
    Class<?> dateColumn = Class.forName("com.alibaba.datax.common.element.DateColumn");
    Object column =
        dateColumn
            .getConstructor(Timestamp.class)
            .newInstance(Timestamp.valueOf("2000-01-01 00:00:00.000001"));
    return ((Number) dateColumn.getMethod("getNanos").invoke(column)).longValue() != 0;
  }

  /** The fix added {@code readBooleanColumn} to a class in the reader's own class loader. */
  private static boolean keepsNullBooleans(String readerName) throws ReflectiveOperationException {
    Class<?> pluginType = Class.forName("com.alibaba.datax.common.constant.PluginType");
    ClassLoader readerLoader =
        (ClassLoader)
            Class.forName("com.alibaba.datax.core.util.container.LoadUtil")
                .getMethod("getJarLoader", pluginType, String.class)
                .invoke(null, pluginType.getField("READER").get(null), readerName);
    Class<?> task =
        readerLoader.loadClass("com.alibaba.datax.plugin.rdbms.reader.CommonRdbmsReader$Task");
    return Arrays.stream(task.getDeclaredMethods())
        .anyMatch(method -> method.getName().equals("readBooleanColumn"));
  }
}
