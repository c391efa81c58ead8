package dev.bobbin.api;

import java.time.Duration;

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
 */
public record Timing(
        long samples,
        Duration min,
        Duration mean,
        Duration max,
        Duration p50,
        Duration p90,
        Duration p99,
        Duration p999) {}
