package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Metric;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** The distribution of the times from submission to start. */
final class Waits {
    private final Histogram nanos = new Histogram(3);

    void add(long waitNanos) {
        nanos.recordValue(waitNanos);
    }

    void drainTo(Map<Metric, Double> readings) {
        readings.put(Metric.P50, nanos.getValueAtPercentile(50) / 1e3);
        readings.put(Metric.P99, nanos.getValueAtPercentile(99) / 1e3);
        readings.put(Metric.P999, nanos.getValueAtPercentile(99.9) / 1e3);
        nanos.reset();
    }
}
