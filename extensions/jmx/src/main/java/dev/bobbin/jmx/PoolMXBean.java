package dev.bobbin.jmx;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import java.util.List;
import java.util.Map;

/**
 * A running pool, registered as {@code dev.bobbin:type=Pool,name=NAME}. Clients see open types only. The counters are
 * those of {@link dev.bobbin.api.PoolStats}; a setter is {@link #set} for one key.
 */
public interface PoolMXBean {
    String getName();

    String getStatus();

    String getCause();

    String getRefusedEdit();

    Map<String, String> getSettings();

    List<PartInfo> getParts();

    int getCore();

    void setCore(int core);

    int getMax();

    void setMax(int max);

    String getKeepAlive();

    void setKeepAlive(String keepAlive);

    String getQueue();

    void setQueue(String queue);

    int getQueueCapacity();

    void setQueueCapacity(int capacity);

    String getPolicy();

    void setPolicy(String policy);

    String getFactory();

    void setFactory(String factory);

    int getPoolSize();

    int getActiveCount();

    int getLargestPoolSize();

    int getLargestActiveCount();

    int getQueueSize();

    int getLargestQueueSize();

    int getTimerCount();

    long getTaskCount();

    long getCompletedCount();

    long getFailedCount();

    long getRejectedCount();

    Map<String, Long> getRejections();

    long getEvictedCount();

    long getExpiredCount();

    long getOverrunCount();

    double getThroughput();

    double getOldestWaitMillis();

    Rows.Times getWaitTime();

    Rows.Times getRunTime();

    /** Of the last minute. */
    Rows.Times getRecentWaitTime();

    /** Of the last minute. */
    Rows.Times getRecentRunTime();

    List<OwnerLoad> getOwners();

    List<Rows.Running> getRunningTasks();

    List<Rows.Stuck> getStuckTasks();

    List<ConsumerCounts> getConsumers();

    List<Rows.Failure> getFailures();

    List<String> getAlerts();

    List<String> getAdvice();

    /** Changes one setting, or with an empty value resets it, and says what came of that. */
    String set(String key, String value);

    /** Changes several settings at once, written as {@code core=8; max=16}, and says what came of that. */
    String update(String settings);

    /** Limits one owner, written as {@code maxThreads=4; maxQueued=100}, and says what came of that. */
    String limit(String owner, String limits);

    /** Interrupts the running task with this id, and says what came of that. */
    String interrupt(long taskId);

    /** Interrupts an owner's running tasks, and says what came of that. */
    String interruptOwner(String owner);

    /** Cancels an owner's waiting futures, and says what came of that. */
    String cancelWaiting(String owner);

    /** Returns the stack of the running task with this id, innermost frame first. */
    List<String> stack(long taskId);
}
