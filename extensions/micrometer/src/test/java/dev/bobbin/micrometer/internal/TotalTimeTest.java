package dev.bobbin.micrometer.internal;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.Timing;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TotalTimeTest {
    private final TotalTime total = new TotalTime();

    @Test
    void isTheSumWhenEveryRunIsTimed() {
        total.update(2, timing(2, 100));
        total.update(4, timing(4, 300));

        assertThat(total.nanos()).isEqualTo(1200);
    }

    @Test
    void aFloodOfShortTasksIsNotChargedAtTheMeanOfEarlierSlowOnes() {
        total.update(10, timing(10, 1_000_000));

        // A million more runs, of which ten were timed, at 100 ns each.
        total.update(1_000_010, timing(20, 500_050));

        assertThat(total.nanos()).isEqualTo(10 * 1_000_000 + 1_000_000 * 100);
    }

    @Test
    void runsSinceTheLastTimedOneCountAsTheRecentMean() {
        total.update(1, timing(1, 100));
        total.update(5, timing(1, 100));

        assertThat(total.nanos()).isEqualTo(500);
    }

    @Test
    void doesNotFallWhenTheMeanIsRoundedDown() {
        total.update(1_000_000, timing(1_000_000, 100));
        total.update(1_000_001, timing(1_000_001, 99));

        assertThat(total.nanos()).isEqualTo(100_000_000);
    }

    private static Timing timing(long samples, long meanNanos) {
        return new Timing(samples, ZERO, Duration.ofNanos(meanNanos), ZERO, ZERO, ZERO, ZERO, ZERO);
    }
}
