package dev.bobbin.benchmarks.harness;

import java.util.Map;

/** A load on one pool. JMH calls {@link #run} over and over, and the time per task is its time over its result. */
public interface Workload {
    /** Runs one batch to its end and returns the number of its tasks. Throws unless all of them are accounted for. */
    long run() throws Exception;

    /** Adds what the load itself measured since it was last asked. */
    default void report(Map<Metric, Double> readings) {}

    /** Stops whatever the load started. */
    default void close() throws Exception {}
}
