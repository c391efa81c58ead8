package dev.bobbin.console;

import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import java.time.Duration;
import java.time.Instant;

/**
 * One point of a pool's plots.
 *
 * @param time when, in milliseconds since the epoch
 * @param queued the tasks waiting then
 * @param threads the workers then
 * @param active those that were running a task
 * @param completed tasks per second since the point before
 * @param rejected rejections per second over that time
 * @param waited the mean wait, in seconds, of the tasks timed in that time; NaN if there were none
 * @param ran their mean run time
 */
public record Sample(
        long time, int queued, int threads, int active, double completed, double rejected, double waited, double ran) {

    static Sample between(PoolStats before, PoolStats now, Duration elapsed, Instant time) {
        double seconds = elapsed.toNanos() / 1e9;
        return new Sample(
                time.toEpochMilli(),
                now.queueSize(),
                now.poolSize(),
                now.activeCount(),
                Math.max(0, now.completedCount() - before.completedCount()) / seconds,
                Math.max(0, now.rejectedCount() - before.rejectedCount()) / seconds,
                meanBetween(before.waitTime(), now.waitTime()),
                meanBetween(before.runTime(), now.runTime()));
    }

    private static double meanBetween(Timing before, Timing now) {
        long tasks = now.count() - before.count();
        Duration total = now.total().minus(before.total());
        return tasks <= 0 ? Double.NaN : Math.max(0, total.getSeconds() + total.getNano() / 1e9) / tasks;
    }
}
