package dev.bobbin.api;

import java.util.Map;

/**
 * An immutable snapshot of a pool's counters. They carry on through every change of settings.
 *
 * @param poolSize the workers that exist
 * @param activeCount the workers that are running a task
 * @param largestPoolSize the most workers there have been
 * @param largestActiveCount the most workers that have been at work together
 * @param queueSize the tasks that wait for a worker or for their key or owner; timers not yet due are not among them
 * @param queueCapacity how many may wait: 0 on a synchronous queue, {@link Integer#MAX_VALUE} if unbounded
 * @param largestQueueSize the most tasks seen waiting
 * @param timerCount the timers not yet due
 * @param taskCount the tasks completed, running, waiting or scheduled
 * @param completedCount the runs that workers have finished, failed ones included
 * @param failedCount the runs that threw, whether or not anyone read the future
 * @param rejections the tasks that reached the policy, by what became of them
 * @param evictedCount the waiting tasks dropped to make room for a newcomer
 * @param expiredCount the waiting futures cancelled by {@code queueTimeout}
 * @param overrunCount the running tasks interrupted by {@code runTimeout}
 * @param waitTime from submission, or a timer's due time, to the start of the run
 * @param runTime from the start of a run to its end
 * @param recentWaitTime the waits of the last minute
 * @param recentRunTime the runs of the last minute
 * @param recentTimerLateness from a timer's due time to its start, in the last minute
 */
public record PoolStats(
        int poolSize,
        int activeCount,
        int largestPoolSize,
        int largestActiveCount,
        int queueSize,
        int queueCapacity,
        int largestQueueSize,
        int timerCount,
        long taskCount,
        long completedCount,
        long failedCount,
        Map<Outcome, Long> rejections,
        long evictedCount,
        long expiredCount,
        long overrunCount,
        Timing waitTime,
        Timing runTime,
        Timing recentWaitTime,
        Timing recentRunTime,
        Timing recentTimerLateness) {

    /** Copies the map, so that the snapshot cannot change. */
    public PoolStats {
        rejections = Map.copyOf(rejections);
    }

    /** Returns how many tasks reached the policy, whatever became of them. */
    public long rejectedCount() {
        return rejections.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns how many tasks reached the policy and ended in this way. */
    public long rejectedCount(Outcome outcome) {
        return rejections.getOrDefault(outcome, 0L);
    }
}
