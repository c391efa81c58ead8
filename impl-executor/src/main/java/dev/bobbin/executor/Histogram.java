package dev.bobbin.executor;

import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Counts durations in buckets an eighth of a power of two wide. Threads record into stripes, about one for each
 * processor, that are made on first use.
 */
final class Histogram {
    private static final int STEP_BITS = 3;
    private static final int STEPS = 1 << STEP_BITS;
    private static final int BUCKETS = (Long.SIZE - STEP_BITS) * STEPS;
    private static final int STRIPES =
            Integer.highestOneBit(2 * Runtime.getRuntime().availableProcessors() - 1);
    private static final Timing NO_SAMPLES = new Timing(
            0, Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO);

    private final AtomicReferenceArray<@Nullable Stripe> stripes = new AtomicReferenceArray<>(STRIPES);

    void record(long nanos, int weight) {
        int index = System.identityHashCode(Thread.currentThread()) & (STRIPES - 1);
        if (stripes.get(index) == null) {
            stripes.compareAndSet(index, null, new Stripe());
        }
        Stripe stripe = Objects.requireNonNull(stripes.get(index));
        stripe.lock();
        stripe.add(Math.max(nanos, 0), weight);
        stripe.unlock();
    }

    Timing snapshot() {
        Stripe all = null;
        for (int i = 0; i < STRIPES; i++) {
            Stripe stripe = stripes.get(i);
            if (stripe != null) {
                all = all == null ? new Stripe() : all;
                stripe.lock();
                all.addAll(stripe);
                stripe.unlock();
            }
        }
        if (all == null || all.samples == 0) {
            return NO_SAMPLES;
        }
        return new Timing(
                all.samples,
                Duration.ofNanos(all.min),
                Duration.ofNanos(Math.round(all.sum / (double) all.tasks)),
                Duration.ofNanos(all.max),
                all.percentile(0.5),
                all.percentile(0.9),
                all.percentile(0.99),
                all.percentile(0.999));
    }

    private static int bucketOf(long nanos) {
        int shift = Math.max(0, Long.SIZE - 1 - STEP_BITS - Long.numberOfLeadingZeros(nanos));
        return shift * STEPS + (int) (nanos >> shift);
    }

    private static long middleOf(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return ((long) (bucket - shift * STEPS) << shift) + (1L << shift) / 2;
    }

    private static final class Stripe extends ShortLock {
        final long[] counts = new long[BUCKETS];
        long samples;
        long tasks;
        long min = Long.MAX_VALUE;
        long max;

        /** Waits overlap, so their total can outgrow a long. */
        double sum;

        void add(long nanos, int weight) {
            counts[bucketOf(nanos)] += weight;
            tasks += weight;
            samples++;
            sum += (double) nanos * weight;
            min = Math.min(min, nanos);
            max = Math.max(max, nanos);
        }

        void addAll(Stripe other) {
            for (int i = bucketOf(other.min); i <= bucketOf(other.max); i++) {
                counts[i] += other.counts[i];
            }
            samples += other.samples;
            tasks += other.tasks;
            sum += other.sum;
            min = Math.min(min, other.min);
            max = Math.max(max, other.max);
        }

        Duration percentile(double fraction) {
            long rank = (long) Math.ceil(fraction * (double) tasks);
            for (int i = bucketOf(min); i <= bucketOf(max); i++) {
                rank -= counts[i];
                if (rank <= 0) {
                    return Duration.ofNanos(Math.max(min, Math.min(middleOf(i), max)));
                }
            }
            return Duration.ZERO;
        }
    }
}
