package dev.bobbin.jmx;

import static java.util.stream.Collectors.toMap;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.ConsumerCounts;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStats;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers each call from {@link PoolAdmin}, and keeps nothing. */
final class PoolBean implements PoolMXBean {
    private final PoolAdmin admin;
    private final String name;

    PoolBean(PoolAdmin admin, String name) {
        this.admin = admin;
        this.name = name;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getStatus() {
        return info().status().name();
    }

    @Override
    public String getCause() {
        return info().cause();
    }

    @Override
    public String getRefusedEdit() {
        return info().refusedEdit();
    }

    @Override
    public Map<String, String> getSettings() {
        return info().settings();
    }

    @Override
    public List<PartInfo> getParts() {
        return info().parts();
    }

    @Override
    public int getCore() {
        return config().core();
    }

    @Override
    public void setCore(int core) {
        setAttribute("core", Integer.toString(core));
    }

    @Override
    public int getMax() {
        return config().max();
    }

    @Override
    public void setMax(int max) {
        setAttribute("max", bound(max));
    }

    @Override
    public String getKeepAlive() {
        return getSettings().getOrDefault("keepAlive", "");
    }

    @Override
    public void setKeepAlive(String keepAlive) {
        setAttribute("keepAlive", keepAlive);
    }

    @Override
    public String getQueue() {
        return config().queue();
    }

    @Override
    public void setQueue(String queue) {
        setAttribute("queue", queue);
    }

    @Override
    public int getQueueCapacity() {
        return config().queueCapacity();
    }

    @Override
    public void setQueueCapacity(int capacity) {
        setAttribute("queue.capacity", bound(capacity));
    }

    @Override
    public String getPolicy() {
        return config().policy();
    }

    @Override
    public void setPolicy(String policy) {
        setAttribute("policy", policy);
    }

    @Override
    public String getFactory() {
        return config().factory();
    }

    @Override
    public void setFactory(String factory) {
        setAttribute("factory", factory);
    }

    @Override
    public int getPoolSize() {
        return stats().poolSize();
    }

    @Override
    public int getActiveCount() {
        return stats().activeCount();
    }

    @Override
    public int getLargestPoolSize() {
        return stats().largestPoolSize();
    }

    @Override
    public int getLargestActiveCount() {
        return stats().largestActiveCount();
    }

    @Override
    public int getQueueSize() {
        return stats().queueSize();
    }

    @Override
    public int getLargestQueueSize() {
        return stats().largestQueueSize();
    }

    @Override
    public int getTimerCount() {
        return stats().timerCount();
    }

    @Override
    public long getTaskCount() {
        return stats().taskCount();
    }

    @Override
    public long getCompletedCount() {
        return stats().completedCount();
    }

    @Override
    public long getFailedCount() {
        return stats().failedCount();
    }

    @Override
    public long getRejectedCount() {
        return stats().rejectedCount();
    }

    @Override
    public long getEvictedCount() {
        return stats().evictedCount();
    }

    @Override
    public long getExpiredCount() {
        return stats().expiredCount();
    }

    @Override
    public long getOverrunCount() {
        return stats().overrunCount();
    }

    @Override
    public Map<String, Long> getRejections() {
        return Stream.of(Outcome.values()).collect(toMap(Outcome::name, stats()::rejectedCount));
    }

    @Override
    public double getThroughput() {
        return report().throughput();
    }

    @Override
    public double getOldestWaitMillis() {
        return Rows.millis(activity().oldestWait());
    }

    @Override
    public Rows.Times getWaitTime() {
        return Rows.Times.of(stats().waitTime());
    }

    @Override
    public Rows.Times getRunTime() {
        return Rows.Times.of(stats().runTime());
    }

    @Override
    public Rows.Times getRecentWaitTime() {
        return Rows.Times.of(stats().recentWaitTime());
    }

    @Override
    public Rows.Times getRecentRunTime() {
        return Rows.Times.of(stats().recentRunTime());
    }

    @Override
    public List<OwnerLoad> getOwners() {
        return activity().owners();
    }

    @Override
    public List<Rows.Running> getRunningTasks() {
        return map(report().activity().running(), Rows.Running::of);
    }

    @Override
    public List<Rows.Stuck> getStuckTasks() {
        return map(report().stuck(), Rows.Stuck::of);
    }

    @Override
    public List<ConsumerCounts> getConsumers() {
        return activity().consumers();
    }

    @Override
    public List<Rows.Failure> getFailures() {
        return map(activity().failures(), Rows.Failure::of);
    }

    @Override
    public List<String> getAlerts() {
        return map(report().alerts(), alert -> alert.kind() + ": " + alert.message());
    }

    @Override
    public List<String> getAdvice() {
        return map(report().advice(), PoolReport.Advice::message);
    }

    @Override
    public String set(String key, String value) {
        return Edits.attempt(() -> admin.update(name, Map.of(key, value))).message();
    }

    @Override
    public String update(String settings) {
        return Edits.attempt(() -> admin.update(name, Edits.parse(settings))).message();
    }

    @Override
    public String limit(String owner, String limits) {
        return Edits.attempt(() -> admin.limit(name, owner, Edits.parse(limits)))
                .message();
    }

    @Override
    public String interrupt(long taskId) {
        return admin.interrupt(name, taskId).message();
    }

    @Override
    public String interruptOwner(String owner) {
        return admin.interruptOwner(name, owner).message();
    }

    @Override
    public String cancelWaiting(String owner) {
        return admin.cancelWaiting(name, owner).message();
    }

    @Override
    public List<String> stack(long taskId) {
        return admin.stack(name, taskId)
                .orElseThrow(() -> new IllegalArgumentException("no task " + taskId + " is running in " + name))
                .frames();
    }

    /** A setter has no answer in which to say that the change was stored but is not in force. */
    private void setAttribute(String key, String value) {
        PoolAdmin.Change change = Edits.attempt(() -> admin.update(name, Map.of(key, value)));
        if (!change.applied()) {
            throw new IllegalStateException(change.message());
        }
    }

    private static String bound(int limit) {
        return limit == PoolConfig.UNBOUNDED ? "unbounded" : Integer.toString(limit);
    }

    private static <T, R> List<R> map(List<T> items, Function<T, R> toRow) {
        return items.stream().map(toRow).toList();
    }

    private PoolInfo info() {
        return admin.pool(name).orElseThrow(this::gone);
    }

    private PoolConfig config() {
        return PoolConfig.parse(info().settings());
    }

    private PoolStats stats() {
        return admin.stats(name).orElseThrow(this::gone);
    }

    private PoolActivity activity() {
        return admin.activity(name).orElseThrow(this::gone);
    }

    private PoolReport report() {
        return admin.report(name).orElseThrow(this::gone);
    }

    private IllegalStateException gone() {
        return new IllegalStateException("pool " + name + " no longer runs");
    }
}
