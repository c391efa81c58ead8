package dev.bobbin.benchmarks.harness;

import java.util.concurrent.Callable;

/**
 * One column of a row.
 *
 * @param name how the table and {@code --peers} call it
 * @param workload starts the pool and the load on it, inside the cell's JVM
 * @param usual whether it runs without being asked for
 * @param once whether one run is the whole measurement, with no warm-up from JMH
 */
public record Contender(String name, Callable<Workload> workload, boolean usual, boolean once) {
    /** The contender that all ratios are about. */
    public static final String BOBBIN = "bobbin";

    /** The JDK's pool on the queue that most people would give it. */
    public static final String JDK = "jdk";

    /** Reported apart from the peers, as it has no bound, order, choice of queue or policy. */
    public static final String FORK_JOIN = "forkjoin";

    /** ForkJoinPool in its first-in, first-out mode. */
    public static final String FORK_JOIN_ASYNC = "forkjoin-async";

    /** The contender {@link #BOBBIN} on the build that {@code --baseline} names. */
    public static final String BEFORE = "before";

    /** No pool at all: the caller runs each task, which shows what the load itself costs. */
    public static final String NO_POOL = "no-pool";

    /** Returns a contender that JMH warms up and times. */
    public static Contender timed(String name, Callable<Workload> workload) {
        return new Contender(name, workload, true, false);
    }

    /** Returns a contender whose load runs a single time. */
    public static Contender once(String name, Callable<Workload> workload) {
        return new Contender(name, workload, true, true);
    }

    /** Returns this contender, to be run only when asked for. */
    public Contender onRequest() {
        return new Contender(name, workload, false, once);
    }
}
