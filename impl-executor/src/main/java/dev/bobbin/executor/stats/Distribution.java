package dev.bobbin.executor.stats;

import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.List;

/** Counts durations in buckets an eighth of a power of two wide. Not thread-safe. */
final class Distribution {
    private static final int STEP_BITS = 3;
    private static final int STEPS = 1 << STEP_BITS;

    /** The last bucket begins at about 18 hours, and takes all that is longer. */
    private static final int BUCKETS = 44 * STEPS;

    private final long[] counts = new long[BUCKETS];
    private long samples;
    private long tasks;
    private long min = Long.MAX_VALUE;
    private long max;

    /** Waits overlap, so their total can outgrow a long. */
    private double sum;

    boolean isEmpty() {
        return samples == 0;
    }

    /** Adds one measurement that stands for {@code weight} tasks. */
    void add(long nanos, long weight) {
        counts[bucketOf(nanos)] += weight;
        tasks += weight;
        samples++;
        sum += (double) nanos * (double) weight;
        min = nanos < min ? nanos : min;
        max = nanos > max ? nanos : max;
    }

    void addAll(Distribution other) {
        for (int i = bucketOf(other.min); i <= bucketOf(other.max); i++) {
            counts[i] += other.counts[i];
        }
        samples += other.samples;
        tasks += other.tasks;
        sum += other.sum;
        min = other.min < min ? other.min : min;
        max = other.max > max ? other.max : max;
    }

    void clear() {
        for (int i = bucketOf(min); i <= bucketOf(max); i++) {
            counts[i] = 0;
        }
        samples = 0;
        tasks = 0;
        sum = 0;
        min = Long.MAX_VALUE;
        max = 0;
    }

    Timing toTiming() {
        return new Timing(
                samples,
                Duration.ofNanos(isEmpty() ? 0 : min),
                Duration.ofNanos(isEmpty() ? 0 : Math.round(sum / (double) tasks)),
                Duration.ofNanos(max),
                percentile(0.5),
                percentile(0.9),
                percentile(0.99),
                percentile(0.999),
                tasks,
                Duration.ofSeconds((long) (sum / 1e9), (long) (sum % 1e9)),
                cumulativeCounts());
    }

    private Duration percentile(double fraction) {
        long rank = (long) Math.ceil(fraction * (double) tasks);
        for (int i = bucketOf(min); i <= bucketOf(max); i++) {
            rank -= counts[i];
            if (rank <= 0) {
                return Duration.ofNanos(Math.max(min, Math.min(middleOf(i), max)));
            }
        }
        return Duration.ZERO;
    }

    /** A bucket counts by its middle, so no count ever falls as more tasks are added. */
    private List<Long> cumulativeCounts() {
        Long[] below = new Long[Timing.BOUNDS.size()];
        long total = 0;
        int bucket = bucketOf(min);
        int last = bucketOf(max);
        for (int i = 0; i < below.length; i++) {
            for (long bound = Timing.BOUNDS.get(i).toNanos(); bucket <= last && middleOf(bucket) <= bound; bucket++) {
                total += counts[bucket];
            }
            below[i] = total;
        }
        return List.of(below);
    }

    private static int bucketOf(long nanos) {
        int shift = nanos < STEPS ? 0 : Long.SIZE - 1 - STEP_BITS - Long.numberOfLeadingZeros(nanos);
        int bucket = shift * STEPS + (int) (nanos >> shift);
        return bucket < BUCKETS ? bucket : BUCKETS - 1;
    }

    private static long middleOf(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return ((long) (bucket - shift * STEPS) << shift) + (1L << shift) / 2;
    }
}
