package dev.bobbin.admin.internal;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolStats;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/**
 * Splits the time that a pool's workers spend in tasks into computing and waiting. The first is the threads' CPU time,
 * and the second is the rest of the tasks' run time. One thread adds the readings.
 */
final class CpuMeter {
    /** What is kept of the earlier readings at each new one, so that the last ten or so count most. */
    private static final double MEMORY = 0.9;

    /** Weighted sums over the recent readings, in nanoseconds. Only their ratios mean anything. */
    record Usage(double cpu, double inTasks, double completed, double readings, boolean measurable) {}

    private final LongUnaryOperator cpuTimeOfThread;
    private Map<Long, Long> cpuByThread = Map.of();
    private long completed;
    private double nanosInTasks;
    private volatile Usage usage = new Usage(0, 0, 0, 0, true);

    CpuMeter() {
        this(CpuMeter::readCpuTime);
    }

    CpuMeter(LongUnaryOperator cpuTimeOfThread) {
        this.cpuTimeOfThread = cpuTimeOfThread;
    }

    Usage usage() {
        return usage;
    }

    void add(PoolStats stats, PoolActivity activity) {
        Map<Long, Long> cpuNow = new HashMap<>();
        long cpu = 0;
        for (Thread worker : activity.workers()) {
            long id = idOf(worker);
            long total = cpuTimeOfThread.applyAsLong(id);
            if (total >= 0) {
                cpuNow.put(id, total);
                cpu += total - cpuByThread.getOrDefault(id, 0L);
            }
        }
        cpuByThread = cpuNow;
        long finished = stats.completedCount() - completed;
        double inTasks = nanosInTasks(stats, activity) - nanosInTasks;
        nanosInTasks += inTasks;
        completed = stats.completedCount();
        // Workers that have left took their CPU time with them, and all their work would count as waiting.
        if (!activity.workers().isEmpty()) {
            Usage old = usage;
            usage = new Usage(
                    old.cpu() * MEMORY + cpu,
                    old.inTasks() * MEMORY + inTasks,
                    old.completed() * MEMORY + finished,
                    old.readings() * MEMORY + 1,
                    !cpuNow.isEmpty());
        }
    }

    /** Returns the run time of all tasks so far, finished or not. What one reading misses, the next makes up. */
    private static double nanosInTasks(PoolStats stats, PoolActivity activity) {
        Duration finished = stats.runTime().total();
        return finished.toSeconds() * 1e9
                + finished.toNanosPart()
                + activity.running().stream()
                        .mapToDouble(task -> (double) task.age().toNanos())
                        .sum();
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    static long idOf(Thread thread) {
        return thread.getId();
    }

    /** Returns -1 for a virtual thread, and in a JVM that cannot tell or has no management module. */
    private static long readCpuTime(long threadId) {
        try {
            return ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId);
        } catch (UnsupportedOperationException | LinkageError unavailable) {
            return -1;
        }
    }
}
