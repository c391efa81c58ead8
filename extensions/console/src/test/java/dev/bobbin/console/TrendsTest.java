package dev.bobbin.console;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrendsTest {
    private static final long SECOND = 1_000_000_000;

    private final Trends trends = new Trends();

    @Test
    void aPointHasTheRatesAndTheMeanOfItsOwnInterval() {
        trends.add(orders(100, 10, 1), 0);
        trends.add(orders(200, 30, 3), 2 * SECOND);

        assertThat(trends.last("orders", 10)).singleElement().satisfies(sample -> {
            assertThat(sample.completed()).isEqualTo(50);
            assertThat(sample.rejected()).isEqualTo(10);
            assertThat(sample.ran()).isCloseTo(0.005, within(1e-9));
        });
    }

    @Test
    void anIdleIntervalHasNoLatencyRatherThanZero() {
        trends.add(orders(100, 0, 1), 0);
        trends.add(orders(100, 0, 1), SECOND);

        assertThat(trends.last("orders", 1).get(0).ran()).isNaN();
    }

    @Test
    void aPoolMadeAgainUnderItsNameShowsNoNegativeRate() {
        trends.add(orders(100, 10, 1), 0);
        trends.add(orders(0, 0, 0), SECOND);

        assertThat(trends.last("orders", 1).get(0).completed()).isZero();
    }

    @Test
    void onlyTheNewestPointsAreKept() {
        for (long second = 0; second <= 1000; second++) {
            trends.add(orders(second * second, 0, 1), second * SECOND);
        }

        assertThat(trends.last("orders", 1000)).hasSize(Trends.KEPT);
        assertThat(trends.last("orders", 2)).map(Sample::completed).containsExactly(1997.0, 1999.0);
    }

    @Test
    void aPoolThatHasGoneIsForgotten() {
        trends.add(orders(1, 0, 1), 0);
        trends.add(orders(2, 0, 1), SECOND);
        trends.add(Map.of(), 2 * SECOND);

        assertThat(trends.last("orders", 10)).isEmpty();
    }

    static Map<String, PoolStats> orders(long runs, long rejected, long meanMillis) {
        Duration mean = Duration.ofMillis(meanMillis);
        Timing times =
                new Timing(runs, ZERO, mean, ZERO, ZERO, ZERO, ZERO, ZERO, runs, mean.multipliedBy(runs), List.of());
        Map<Outcome, Long> rejections = Map.of(Outcome.REFUSED, rejected);
        return Map.of(
                "orders",
                new PoolStats(
                        1, 1, 1, 1, 0, 1, 0, 0, runs, runs, 0, rejections, 0, 0, 0, times, times, times, times, times));
    }
}
