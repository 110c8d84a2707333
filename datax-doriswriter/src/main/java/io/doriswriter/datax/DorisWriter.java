package io.doriswriter.datax;

import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import io.doriswriter.DorisException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/** The plugin. DataX makes one {@link Job}, and a {@link Task} for each of the reader's splits. */
public final class DorisWriter extends Writer {
  private static final String LOAD_ID = "loadId";

  /** A job and its tasks share one class loader, and DataX gives them no other way to meet. */
  private static final Map<String, JobLoad> LOADS = new ConcurrentHashMap<>();

  private static final AtomicLong JOBS = new AtomicLong();

  /** Owns the load that all tasks feed. */
  public static final class Job extends Writer.Job {
    private final String id = Long.toString(JOBS.incrementAndGet());

    @Override
    public void init() {
      LOADS.put(id, JobLoad.of(parameters(), ContentPairs.getForRunningJob()));
    }

    /** As DataX has parsed them: loading our own parser would slow the start of every job. */
    private Map<String, ?> parameters() {
      return JobSpec.object(getPluginJobConf().getInternal());
    }

    /** A dry run calls this alone. */
    @Override
    public void preCheck() {
      JobCheck.run(parameters(), LoggerFactory.getLogger(JobCheck.class)::info);
    }

    @Override
    public void prepare() {
      JobLoad load = load(id);
      Configuration reader = getPeerPluginJobConf(); // Null if the reader has no parameter block.
      Map<String, ?> parameters = JobSpec.object(reader == null ? null : reader.getInternal());
      load.attempt(() -> load.begin(new ReaderConfig(getPeerPluginName(), parameters)));
    }

    @Override
    public List<Configuration> split(int taskCount) {
      load(id).expectTasks(taskCount);
      List<Configuration> tasks = new ArrayList<>();
      for (int i = 0; i < taskCount; i++) {
        Configuration task = Configuration.newDefault();
        task.set(LOAD_ID, id);
        tasks.add(task);
      }
      return tasks;
    }

    @Override
    public void post() {
      JobLoad load = load(id);
      load.attempt(load::finish);
    }

    @Override
    public void destroy() {
      JobLoad load = LOADS.remove(id);
      if (load != null) {
        load.close();
      }
    }
  }

  /** Encodes one reader's records. */
  public static final class Task extends Writer.Task {
    @Override
    public void init() {}

    @Override
    public void startWrite(RecordReceiver receiver) {
      JobLoad load = load();
      load.attempt(() -> RecordWriter.writeAll(receiver, load, getTaskPluginCollector()));
    }

    /** The last task flushes, as DataX judges {@code errorLimit} before {@link Job#post()}. */
    @Override
    public void post() {
      JobLoad load = load();
      load.attempt(load::endTask);
      RecordWriter.countSkippedByDoris(load, getTaskPluginCollector());
    }

    private JobLoad load() {
      return DorisWriter.load(getPluginJobConf().getString(LOAD_ID));
    }

    @Override
    public void destroy() {}
  }

  private static JobLoad load(String id) {
    JobLoad load = LOADS.get(id);
    if (load == null) {
      throw new DorisException("The job has already ended.");
    }
    return load;
  }
}
