package dev.bobbin.executor.features;

import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.letPass;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.support.PoolTest;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Adaptive sizing on a real pool. The search itself has unit tests, and how well it does is a benchmark's question. */
class AdaptiveSizingTest extends PoolTest {
    @Test
    void aBacklogOfBlockingTasksGetsMoreThreadsWithinMaxAndAReason() {
        ManagedPool pool = open("core=1 max=4 sizing=adaptive queue.capacity=unbounded");
        IntStream.range(0, 100_000).forEach(i -> pool.execute(() -> letPass(Duration.ofMillis(2))));
        eventually(() -> assertThat(pool.stats().largestPoolSize()).isEqualTo(4));
        assertThat(pool.activity().sizing()).contains("threads", "tasks/s");
    }
}
