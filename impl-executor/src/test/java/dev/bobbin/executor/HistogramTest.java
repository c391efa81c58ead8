package dev.bobbin.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HistogramTest {
    private final Histogram histogram = new Histogram();

    @Test
    void theExtremesAndTheMeanAreExactAcrossThreads() {
        LongStream.rangeClosed(1, 99_999).parallel().forEach(nanos -> histogram.record(nanos, 1));
        assertThat(histogram.snapshot())
                .extracting(Timing::samples, Timing::min, Timing::mean, Timing::max)
                .containsExactly(99_999L, Duration.ofNanos(1), Duration.ofNanos(50_000), Duration.ofNanos(99_999));
    }

    @Test
    void percentilesAreWithinASixteenthAtEveryScale() {
        Random random = new Random(1);
        for (int bits = 6; bits < Long.SIZE - 1; bits++) {
            Histogram scaled = new Histogram();
            long[] values = random.longs(1_000, 1, 1L << bits).sorted().toArray();
            LongStream.of(values).forEach(nanos -> scaled.record(nanos, 1));
            Timing timing = scaled.snapshot();
            Map.of(499, timing.p50(), 899, timing.p90(), 989, timing.p99(), 998, timing.p999())
                    .forEach((rank, reported) -> assertThat((double) reported.toNanos())
                            .isCloseTo((double) values[rank], withinPercentage(6.26)));
        }
    }

    @Test
    void aSampleCountsForAsManyTasksAsItsWeight() {
        histogram.record(4, 99);
        histogram.record(1_004, 1);
        assertThat(histogram.snapshot())
                .extracting(Timing::samples, Timing::mean, Timing::p90)
                .containsExactly(2L, Duration.ofNanos(14), Duration.ofNanos(4));
    }

    @Test
    void timesBelowZeroAndAtTheLimitFit() {
        List.of(-5L, Long.MAX_VALUE, Long.MAX_VALUE).forEach(nanos -> histogram.record(nanos, 1));
        Timing timing = histogram.snapshot();
        assertThat(timing.min()).isZero();
        assertThat(timing.max()).hasNanos(Long.MAX_VALUE);
        assertThat(timing.mean()).isBetween(timing.max().dividedBy(2), timing.max());
    }
}
