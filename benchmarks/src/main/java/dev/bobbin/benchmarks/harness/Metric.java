package dev.bobbin.benchmarks.harness;

import java.util.List;

/** A figure that a cell can yield. Where two are compared, the lower is better. */
public enum Metric {
    TIME("ns per task"),
    CPU("CPU ns per task"),
    POOL_CPU("the workers' CPU ns per task"),
    FIRST_TASK("ms to the end of the first task"),
    BYTES("bytes allocated per task"),
    P50("p50 wait, µs"),
    P99("p99 wait, µs"),
    P999("p99.9 wait, µs"),
    IDLE_CPU("CPU µs per second"),
    HELD("bytes held per waiting task"),
    KEPT("KB kept afterwards"),
    STALL("longest `execute`, µs"),
    SWAP_TIME("ns per task moved"),
    SWAP_STALL("longest `execute`, ns per waiting task"),
    POOL_TIME("µs to publish each"),
    POOL_REMOVAL("µs to delete each"),
    POOL_BYTES("bytes held by each"),
    ADDED_THREADS("threads started for them"),
    THREADS("threads at the end"),
    SETTLING("seconds to settle"),
    REVERSALS("changes of direction"),
    SWING("threads of swing at the end");

    private final String label;

    Metric(String label) {
        this.label = label;
    }

    /** Returns the metric as the table names it, with its unit. */
    public String label() {
        return label;
    }

    /** Returns whether the figure only describes Bobbin's own behaviour, so that a ratio would mean nothing. */
    public boolean standsAlone() {
        return List.of(ADDED_THREADS, THREADS, SETTLING, REVERSALS, SWING).contains(this);
    }
}
