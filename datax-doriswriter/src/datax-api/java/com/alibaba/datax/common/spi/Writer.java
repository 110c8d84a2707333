package com.alibaba.datax.common.spi;

import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.plugin.TaskPluginCollector;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

/** What a writer plugin extends. DataX declares most of these methods in supertypes. */
public abstract class Writer {
  /** One for each job. */
  public abstract static class Job {
    public native Configuration getPluginJobConf();

    public abstract void init();

    /** The reader's {@code parameter} block. */
    public native Configuration getPeerPluginJobConf();

    /** The reader's {@code name}. */
    public native String getPeerPluginName();

    public native void preCheck();

    public native void prepare();

    public abstract List<Configuration> split(int taskCount);

    public native void post();

    public abstract void destroy();
  }

  /** One for each of the reader's tasks. */
  public abstract static class Task {
    public native Configuration getPluginJobConf();

    public native TaskPluginCollector getTaskPluginCollector();

    public abstract void init();

    public abstract void startWrite(RecordReceiver receiver);

    public native void post();

    public abstract void destroy();
  }
}
