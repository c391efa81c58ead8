package dev.bobbin.executor.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.Timing;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ShortLock;
import org.jspecify.annotations.Nullable;

/**
 * Durations over the pool's whole life, and over its last minute. Threads record into stripes, so as not to wait for each
 * other. A stripe holds one ten-second period, and is emptied into the totals when the next begins or someone reads.
 */
public final class Histogram {
    private static final long PERIOD = 10 * Clock.SECOND;

    /** Six whole periods, and the one that has begun. */
    private static final int PERIODS = 7;

    private static final int MOST_STRIPES = 16;
    private static final int STRIPES = Math.min(
            MOST_STRIPES, Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors() - 1));

    /** Each is made on first use, under the monitor. Its fields are final or guarded, so a plain read will do. */
    private final @Nullable Stripe[] stripes = new Stripe[STRIPES];

    @GuardedBy("this")
    private final @Nullable Distribution[] recent = new Distribution[PERIODS];

    @GuardedBy("this")
    private final long[] recentPeriods = new long[PERIODS];

    @GuardedBy("this")
    private @Nullable Distribution whole;

    /** Both spans at one moment. */
    public record Timings(Timing whole, Timing lastMinute) {}

    private static final class Stripe extends ShortLock {
        @GuardedBy("this")
        final Distribution durations = new Distribution();

        @GuardedBy("this")
        long period;
    }

    /**
     * Adds a measurement that stands for {@code weight} tasks.
     *
     * @param recorder any number that differs from thread to thread
     */
    public void record(int recorder, long now, long nanos, long weight) {
        Stripe stripe = stripes[recorder & (STRIPES - 1)];
        if (stripe == null) {
            stripe = makeStripe(recorder & (STRIPES - 1));
        }
        long period = now / PERIOD;
        stripe.lock();
        try {
            if (period > stripe.period) {
                flush(stripe.durations, stripe.period);
                stripe.period = period;
            }
            stripe.durations.add(nanos < 0 ? 0 : nanos, weight);
        } finally {
            stripe.unlock();
        }
    }

    private synchronized Stripe makeStripe(int index) {
        Stripe stripe = stripes[index];
        if (stripe == null) {
            stripe = new Stripe();
            stripes[index] = stripe;
        }
        return stripe;
    }

    private synchronized void flush(Distribution durations, long period) {
        if (durations.isEmpty()) {
            return;
        }
        int index = (int) (period % PERIODS);
        Distribution slice = recent[index];
        if (slice == null) {
            slice = new Distribution();
            recent[index] = slice;
        }
        if (whole == null) {
            whole = new Distribution();
        }
        if (period > recentPeriods[index]) {
            slice.clear();
            recentPeriods[index] = period;
        }
        if (period == recentPeriods[index]) {
            slice.addAll(durations);
        }
        whole.addAll(durations);
        durations.clear();
    }

    public Timings read(long now) {
        for (Stripe stripe : stripes) {
            if (stripe != null) {
                stripe.lock();
                try {
                    flush(stripe.durations, stripe.period);
                } finally {
                    stripe.unlock();
                }
            }
        }
        return sum(now / PERIOD);
    }

    private synchronized Timings sum(long period) {
        Distribution minute = new Distribution();
        for (int i = 0; i < PERIODS; i++) {
            Distribution slice = recent[i];
            if (slice != null && period - recentPeriods[i] < PERIODS) {
                minute.addAll(slice);
            }
        }
        Timing lastMinute = minute.toTiming();
        return new Timings(whole == null ? lastMinute : whole.toTiming(), lastMinute);
    }
}
