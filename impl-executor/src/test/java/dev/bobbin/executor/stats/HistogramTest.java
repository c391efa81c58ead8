package dev.bobbin.executor.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bobbin.api.Timing;
import dev.bobbin.executor.sync.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HistogramTest {
    private final Histogram histogram = new Histogram();

    private static int recorder() {
        return System.identityHashCode(Thread.currentThread());
    }

    @Test
    void theLastMinuteForgetsAndTheWholeDoesNot() {
        for (int second = 0; second < 600; second++) {
            histogram.record(second, second * Clock.SECOND, second + 1, 1);
        }
        Histogram.Timings timings = histogram.read(599 * Clock.SECOND);
        assertThat(timings.whole().count()).isEqualTo(600);
        assertThat(timings.lastMinute().count()).isBetween(60L, 70L);
        assertThat(timings.lastMinute().min().toNanos()).isBetween(530L, 541L);
        assertThat(histogram.read(700 * Clock.SECOND).lastMinute().count()).isZero();
    }

    @Test
    void eachBucketCountsTheTasksUpToItsBound() {
        histogram.record(0, 1, 5_000, 3);
        histogram.record(0, 1, 300_000, 2);
        histogram.record(0, 1, 3_600 * Clock.SECOND, 1);
        Timing timing = histogram.read(1).whole();
        assertThat(timing.buckets())
                .hasSameSizeAs(Timing.BOUNDS)
                .startsWith(3L, 3L, 5L)
                .endsWith(5L);
        assertThat(timing.total()).isEqualTo(Duration.ofHours(1).plusNanos(615_000));
    }

    @Test
    void theExtremesAndTheMeanAreExactAcrossThreads() {
        LongStream.rangeClosed(1, 99_999).parallel().forEach(nanos -> histogram.record(recorder(), 1, nanos, 1));
        assertThat(histogram.read(1).whole())
                .extracting(Timing::samples, Timing::min, Timing::mean, Timing::max)
                .containsExactly(99_999L, Duration.ofNanos(1), Duration.ofNanos(50_000), Duration.ofNanos(99_999));
    }

    @Test
    void percentilesAreWithinASixteenthUpToHours() {
        Random random = new Random(1);
        for (int bits = 6; bits < 46; bits++) {
            Histogram scaled = new Histogram();
            long[] values = random.longs(1_000, 1, 1L << bits).sorted().toArray();
            LongStream.of(values).forEach(nanos -> scaled.record(recorder(), 1, nanos, 1));
            Timing timing = scaled.read(1).whole();
            Map.of(499, timing.p50(), 899, timing.p90(), 989, timing.p99(), 998, timing.p999())
                    .forEach((rank, reported) -> assertThat((double) reported.toNanos())
                            .isCloseTo((double) values[rank], withinPercentage(6.26)));
        }
    }

    @Test
    void aSampleCountsForAsManyTasksAsItsWeight() {
        histogram.record(recorder(), 1, 4, 99);
        histogram.record(recorder(), 1, 1_004, 1);
        assertThat(histogram.read(1).whole())
                .extracting(Timing::samples, Timing::mean, Timing::p90)
                .containsExactly(2L, Duration.ofNanos(14), Duration.ofNanos(4));
    }

    @Test
    void timesBelowZeroAndAtTheLimitFit() {
        List.of(-5L, Long.MAX_VALUE, Long.MAX_VALUE).forEach(nanos -> histogram.record(recorder(), 1, nanos, 1));
        Timing timing = histogram.read(1).whole();
        assertThat(timing.min()).isZero();
        assertThat(timing.max()).hasNanos(Long.MAX_VALUE);
        assertThat(timing.mean()).isBetween(timing.max().dividedBy(2), timing.max());
    }
}
