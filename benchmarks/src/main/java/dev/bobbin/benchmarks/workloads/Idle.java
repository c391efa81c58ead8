package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import java.util.Map;

/** Leaves a pool alone after a flood, and measures the CPU that its threads use. */
public final class Idle implements Workload {
    private static final long SETTLING_MILLIS = 100;
    private static final long IDLE_MILLIS = 500;

    private final Workload flood;
    private long cpuNanos;

    /** Takes the pool to watch. */
    public Idle(Pool pool) {
        flood = Floods.empty(pool, Floods.TASKS);
    }

    @Override
    public long run() throws Exception {
        long tasks = flood.run();
        Thread.sleep(SETTLING_MILLIS);
        Usage usage = Usage.fromNow();
        Thread.sleep(IDLE_MILLIS);
        cpuNanos = usage.othersCpuNanos();
        return tasks;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.put(Metric.IDLE_CPU, (double) cpuNanos / IDLE_MILLIS);
    }
}
