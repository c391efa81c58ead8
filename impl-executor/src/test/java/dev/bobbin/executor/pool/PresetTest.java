package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shortcuts and presets behave as their namesakes in {@link Executors} do. */
class PresetTest extends PoolTest {
    @Test
    void aFixedPoolKeepsItsSizeAndQueuesWithoutBound() {
        for (ManagedPool pool : List.of(
                owned(Pools.fixed(2)),
                owned(Pools.scheduled(2)),
                open("preset=fixed core=2"),
                open("preset=scheduled core=2"))) {
            executeMany(pool, 2, this::held).forEach(Job::awaitStarted);
            IntStream.range(0, 10_000).forEach(i -> pool.execute(NOTHING));
            assertThat(pool.stats().poolSize()).isEqualTo(2);
            assertThat(pool.stats().queueSize()).isEqualTo(10_000);
        }
    }

    @Test
    void aSinglePoolHasOneThread() {
        for (ManagedPool pool : List.of(owned(Pools.single()), open("preset=single"))) {
            occupy(pool);
            IntStream.range(0, 10_000).forEach(i -> pool.execute(NOTHING));
            assertThat(pool.stats().poolSize()).isOne();
        }
    }

    @Test
    void aCachedPoolStartsAThreadOnlyWhenNoneIsIdle() {
        for (ManagedPool pool : List.of(owned(Pools.cached()), open("preset=cached"))) {
            for (int round = 0; round < 3; round++) {
                List<Job> jobs = executeMany(pool, 12, this::held);
                jobs.forEach(Job::awaitStarted);
                jobs.forEach(Job::finish);
                awaitIdle(pool);
            }
            assertThat(pool.stats().largestPoolSize()).isEqualTo(12);
        }
    }

    @Test
    void theCpuAndIoPresetsRunAsManyTasksAsTheyPromise() {
        int processors = Runtime.getRuntime().availableProcessors();
        Map.of("preset=cpu", processors + 1, "preset=io", 2 * processors, "preset=io waitRatio=3", 4 * processors)
                .forEach((preset, threads) -> {
                    ManagedPool pool = open(preset);
                    executeMany(pool, threads, this::held).forEach(Job::awaitStarted);
                    pool.execute(NOTHING);
                    assertThat(pool.stats().poolSize()).isEqualTo(threads);
                });
    }

    @Test
    void aScheduledPoolMayHaveNoCoreThreads() {
        assertThat(resultOf(owned(Pools.scheduled(0)).schedule(() -> "fired", 1, MILLISECONDS)))
                .isEqualTo("fired");
    }

    @Test
    void impossibleSizesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Pools.fixed(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Pools.fixed(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> Pools.scheduled(-1));
    }

    @Test
    void aHugeSizeCostsNothingUntilItIsUsed() {
        ManagedPool pool = owned(Pools.fixed(PoolConfig.MAX_PLATFORM_THREADS));
        assertThat(resultOf(pool.submit(() -> "ran"))).isEqualTo("ran");
        assertThat(pool.stats().poolSize()).isOne();
    }

    @Test
    void aMissingPartIsRefusedWithTheNamesThatExist() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> open("queue=priorty"))
                .withMessageContainingAll("priorty", "priority");
    }
}
