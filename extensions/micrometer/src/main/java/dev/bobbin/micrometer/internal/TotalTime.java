package dev.bobbin.micrometer.internal;

import dev.bobbin.api.Timing;

/**
 * The time of all of a pool's runs, worked out from those that it timed. It never falls.
 *
 * <p>The overall mean times the count would not do: a quiet pool times every task and a busy one few, so that mean leans
 * towards the quiet hours. Instead, each untimed run counts as the mean of the runs timed since the last update.
 */
final class TotalTime {
    private long timedRuns;
    private double timedNanos;
    private long untimedRuns;
    private double untimedNanos;
    private double recentMean;

    synchronized void update(long runs, Timing timing) {
        if (timing.samples() > timedRuns) {
            // The mean is rounded, so the product can dip.
            double sum = Math.max(timedNanos, (double) timing.mean().toNanos() * timing.samples());
            recentMean = (sum - timedNanos) / (timing.samples() - timedRuns);
            timedNanos = sum;
            timedRuns = timing.samples();
        }
        long newlyUntimed = Math.max(0, runs - timedRuns - untimedRuns);
        untimedRuns += newlyUntimed;
        untimedNanos += newlyUntimed * recentMean;
    }

    synchronized double nanos() {
        return timedNanos + untimedNanos;
    }
}
