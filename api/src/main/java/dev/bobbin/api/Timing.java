package dev.bobbin.api;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The spread of a wait or run time. With no samples, every duration is zero.
 *
 * @param samples how many tasks were timed: all with {@code timing=all}, otherwise fewer when the rate is high
 * @param min the shortest sample
 * @param mean the average
 * @param max the longest sample
 * @param p50 the median; percentiles are accurate to about 6%
 * @param p90 the 90th percentile
 * @param p99 the 99th percentile
 * @param p999 the 99.9th percentile
 * @param count how many tasks the samples stand for
 * @param total the time of all those tasks
 * @param buckets for each of {@link #BOUNDS}, how many of those tasks took no longer; these add up across pools
 */
public record Timing(
        long samples,
        Duration min,
        Duration mean,
        Duration max,
        Duration p50,
        Duration p90,
        Duration p99,
        Duration p999,
        long count,
        Duration total,
        List<Long> buckets) {

    /** The upper bounds of {@link #buckets}, from 10 microseconds to 5 minutes. */
    public static final List<Duration> BOUNDS = LongStream.of(
                    10,
                    100,
                    500,
                    1_000,
                    2_500,
                    5_000,
                    10_000,
                    25_000,
                    50_000,
                    100_000,
                    250_000,
                    500_000,
                    1_000_000,
                    2_500_000,
                    5_000_000,
                    10_000_000,
                    30_000_000,
                    60_000_000,
                    300_000_000)
            .mapToObj(micros -> Duration.ofNanos(1_000 * micros))
            .toList();
}
