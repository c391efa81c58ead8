package dev.bobbin.api;

import java.time.Duration;
import java.util.List;

/**
 * A running pool, measured and diagnosed. It refers to the workers' threads, so read it and let it go.
 *
 * @param info its status, settings and parts
 * @param stats its counters
 * @param activity what it is doing now
 * @param throughput tasks completed per second, over the last few seconds
 * @param rejectionRate tasks that reached the policy per second, over the same time
 * @param stuck the tasks that have been running for longer than {@code stuckAfter}, oldest first
 * @param alerts what is wrong now, at most one of each kind
 * @param advice what to change, and the measurements behind it
 * @param history its last few changes and the latest alert of each kind, oldest first
 */
public record PoolReport(
        PoolInfo info,
        PoolStats stats,
        PoolActivity activity,
        double throughput,
        double rejectionRate,
        List<StuckTask> stuck,
        List<PoolEvent> alerts,
        List<Advice> advice,
        List<PoolEvent> history) {

    /**
     * A task that is still running after {@code stuckAfter}.
     *
     * @param task its class, or the code that it runs if that says more
     * @param thread the name of its worker
     * @param age how long it has been running
     * @param owner its owner; empty if it has none
     * @param stack where it is, innermost frame first
     * @param id the run's id, by which it can be interrupted
     */
    public record StuckTask(String task, String thread, Duration age, String owner, List<String> stack, long id) {}

    /**
     * A suggestion.
     *
     * @param topic what it is about
     * @param message what was measured and what to do about it
     */
    public record Advice(Topic topic, String message) {
        /** What advice can be about. */
        public enum Topic {
            /** The number of threads that suits the measured CPU and waiting time. */
            THREADS,
            /** Settings that cannot have their effect, such as a {@code max} that is never reached. */
            SETTINGS,
            /** An unbounded queue that keeps growing. */
            BACKLOG,
            /** An owner that holds most of the threads while others wait. */
            OWNER,
            /** Timers that start late. */
            TIMERS
        }
    }
}
