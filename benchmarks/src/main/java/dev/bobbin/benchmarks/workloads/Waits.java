package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Workload;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The distribution of the times from submission to start. */
final class Waits {
    private final Histogram nanos = new Histogram(3);

    void add(long waitNanos) {
        nanos.recordValue(waitNanos);
    }

    /** Returns the load, reporting what it adds here. */
    Workload reporting(Workload load) {
        return new Workload() {
            @Override
            public long run() throws Exception {
                return load.run();
            }

            @Override
            public void report(Map<Metric, Double> readings) {
                drainTo(readings);
            }
        };
    }

    void drainTo(Map<Metric, Double> readings) {
        readings.put(Metric.P50, nanos.getValueAtPercentile(50) / 1e3);
        readings.put(Metric.P99, nanos.getValueAtPercentile(99) / 1e3);
        readings.put(Metric.P999, nanos.getValueAtPercentile(99.9) / 1e3);
        nanos.reset();
    }
}
