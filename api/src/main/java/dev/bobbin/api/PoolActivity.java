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
 * @param owners the 16 owners that hold the most threads, or else have the most tasks waiting
 */
public record PoolActivity(
        List<RunningTask> running,
        List<Thread> workers,
        Duration oldestWait,
        List<ConsumerCounts> consumers,
        List<Failure> failures,
        String sizing,
        List<OwnerLoad> owners) {

    /**
     * A task on a worker.
     *
     * @param id stands for this run, and for no other in the pool
     * @param task the name of the task's class
     * @param thread the worker
     * @param age how long it has been running
     * @param owner its owner; empty if it has none
     * @param awaitsQueuedTask whether it is blocked on the future of a task that waits in this same pool
     */
    public record RunningTask(
            long id, String task, Thread thread, Duration age, String owner, boolean awaitsQueuedTask) {}

    /**
     * What one owner holds.
     *
     * @param owner a lease's holder, or the name given to {@link PoolView#withOwner}
     * @param running its tasks on workers
     * @param waiting its tasks among the first 100,000 that wait
     */
    public record OwnerLoad(String owner, int running, int waiting) {}

    /**
     * The tasks of one lease holder, summed over its leases.
     *
     * @param owner the holder; in OSGi, a bundle's symbolic name
     * @param submitted the tasks it has handed over, rejected ones included
     * @param pending those that are scheduled, waiting or running
     * @param running those that are running
     * @param rejected those that reached the policy
     * @param failed the runs that threw
     * @param shutDown whether it has shut a lease down that it still holds, which then refuses every task
     */
    public record ConsumerCounts(
            String owner, long submitted, long pending, int running, long rejected, long failed, boolean shutDown) {}

    /**
     * A run that threw.
     *
     * @param time when
     * @param task the name of the task's class
     * @param owner its owner; empty if it has none
     * @param cause the exception's class and message
     */
    public record Failure(Instant time, String task, String owner, String cause) {}
}
