package dev.bobbin.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What a pool is doing at one moment. Tasks and failures appear as text, so that no class loader is kept alive.
 *
 * @param running the tasks on the workers, oldest first
 * @param workers every worker's thread, busy or idle
 * @param oldestWait how long the oldest timed task in the queue has waited; zero if nothing waits
 * @param consumers the counts of each lease holder
 * @param failures the last few tasks that threw, newest first
 * @param sizing why adaptive sizing last moved the thread count; empty if it has not
 */
public record PoolActivity(
        List<RunningTask> running,
        List<Thread> workers,
        Duration oldestWait,
        List<ConsumerCounts> consumers,
        List<Failure> failures,
        String sizing) {

    /**
     * A task on a worker.
     *
     * @param task the name of the task's class
     * @param thread the worker
     * @param age how long it has been running
     * @param owner who holds the lease it came through; empty without a lease
     * @param awaitsQueuedTask whether it is blocked on the future of a task that waits in this same pool
     */
    public record RunningTask(String task, Thread thread, Duration age, String owner, boolean awaitsQueuedTask) {}

    /**
     * The tasks of one lease holder, summed over its leases.
     *
     * @param owner the holder; in OSGi, a bundle's symbolic name
     * @param submitted the tasks it has handed over, rejected ones included
     * @param pending those that are scheduled, waiting or running
     * @param running those that are running
     * @param rejected those that reached the policy
     * @param failed the runs that threw
     */
    public record ConsumerCounts(String owner, long submitted, long pending, int running, long rejected, long failed) {}

    /**
     * A run that threw.
     *
     * @param time when
     * @param task the name of the task's class
     * @param owner who holds the lease it came through; empty without a lease
     * @param cause the exception's class and message
     */
    public record Failure(Instant time, String task, String owner, String cause) {}
}
