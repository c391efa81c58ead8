package dev.bobbin.itests.engine;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.executor.support.Waits.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.support.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool leaves the carriers of virtual threads free. Forked, because a failure stops every virtual thread in the JVM. */
@EnabledForJreRange(minVersion = 21)
class VirtualThreadsTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"swaps", "a contended comparator", "hand-offs"})
    void manyVirtualSubmittersOnTwoCarriersGetThrough(String traffic) throws Exception {
        Program.run(Submitters.class, List.of("-Djdk.virtualThreadScheduler.parallelism=2"), scratch, traffic);
    }

    static final class Submitters {
        private static final Object MONITOR = new Object();
        private static final AtomicInteger RUNS = new AtomicInteger();

        private Submitters() {}

        private record Ranked(int rank) implements Runnable, Comparable<Ranked> {
            @Override
            public int compareTo(Ranked other) {
                synchronized (MONITOR) {
                    return Integer.compare(rank, other.rank);
                }
            }

            @Override
            public void run() {
                synchronized (MONITOR) {
                    RUNS.incrementAndGet();
                    Thread.yield();
                }
            }
        }

        public static void main(String[] arguments) {
            Program.exitAfter(() -> {
                switch (arguments[0]) {
                    case "swaps" -> submit("core=64 queue.capacity=2", 32, 1_000, true);
                    case "hand-offs" -> submit("core=4 queue=synchronous", 1_000, 20, false);
                    default -> submit("core=64 queue=priority queue.capacity=64", 32, 500, false);
                }
            });
        }

        private static void submit(String settings, int submitters, int each, boolean swapping) {
            PoolConfig config = config(settings + " factory=virtual policy=block policy.timeout=1h");
            ManagedPool pool = Pools.create(config);
            ThreadFactory virtual = Settings.factory(config);
            for (int i = 0; i < submitters; i++) {
                PoolView view = i % 4 == 0 && swapping ? pool.withKey(i % 8) : pool;
                virtual.newThread(() -> IntStream.range(0, each).forEach(rank -> view.execute(new Ranked(rank))))
                        .start();
            }
            promptly(() -> {
                for (int round = 0; RUNS.get() < submitters * each; round++) {
                    if (swapping) {
                        change(pool, "queue.capacity=" + (2 + round % 2));
                    }
                    letPass(Duration.ofMillis(1));
                }
                pool.close();
            });
            assertThat(RUNS).hasValue(submitters * each);
        }
    }
}
