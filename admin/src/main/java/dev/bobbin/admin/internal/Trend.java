package dev.bobbin.admin.internal;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolStats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A pool's counters over the last few seconds. Not thread-safe. */
final class Trend {
    static final Duration WINDOW = Duration.ofSeconds(5);

    /** Oldest first. Only the first may be older than the window. */
    private final List<Sample> samples = new ArrayList<>();

    private record Sample(long at, long arrived, long completed, Rejections rejections, int queued) {}

    /** What happened in the window. Rates are in tasks per second, and {@code queueGrowth} is 0 unless it was steady. */
    record Recent(
            double arrivalRate, double throughput, double rejectionRate, Rejections rejections, double queueGrowth) {}

    /** Starts from the moment when the pool had done nothing. */
    Trend(long start, Rejections none) {
        samples.add(new Sample(start, 0, 0, none, 0));
    }

    /** Adds a reading, and returns whether a task has completed since the last. */
    boolean add(long now, PoolStats stats, Rejections rejections) {
        boolean moved = samples.get(samples.size() - 1).completed() != stats.completedCount();
        samples.add(new Sample(now, arrived(stats), stats.completedCount(), rejections, stats.queueSize()));
        while (now - samples.get(1).at() >= WINDOW.toNanos()) {
            samples.remove(0);
        }
        return moved;
    }

    Recent upTo(long now, PoolStats stats, Rejections rejections) {
        Sample first = samples.get(0);
        // A pool's first milliseconds would give a rate that means nothing.
        double seconds = Math.max(1, (now - first.at()) / 1e9);
        Rejections rejected = rejections.since(first.rejections());
        return new Recent(
                Math.max(0, arrived(stats) - first.arrived()) / seconds,
                Math.max(0, stats.completedCount() - first.completed()) / seconds,
                rejected.total() / seconds,
                rejected,
                isQueueGrowing() ? Math.max(0, stats.queueSize() - first.queued()) / seconds : 0);
    }

    /** Returns how many tasks have been offered, each counted once. */
    private static long arrived(PoolStats stats) {
        long neverAccepted = stats.rejectedCount() - stats.rejectedCount(Outcome.QUEUED);
        return stats.taskCount() + neverAccepted + stats.evictedCount() + stats.expiredCount();
    }

    /** Each reading is held against the last but one, so that a single dip does not hide the trend. */
    private boolean isQueueGrowing() {
        for (int i = 2; i < samples.size(); i++) {
            if (samples.get(i).queued() <= samples.get(i - 2).queued()) {
                return false;
            }
        }
        return samples.size() >= 5;
    }
}
