package dev.bobbin.all;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A pool for a library to run on. Afterwards it must stop with no task left over and none rejected. */
@Timeout(60)
abstract class ClientTest {
    static final String WORKER = "clients-";

    final ManagedPool pool = Pools.create(PoolConfig.parse(Map.of("name", "clients", "core", 4)));

    static String threadName() {
        return Thread.currentThread().getName();
    }

    /** Replaces the queue and every worker under the library. */
    void swapParts(int round) {
        pool.reconfigure(pool.config()
                .with(Map.of("queue", round % 2 == 0 ? "array" : "linked", "factory.prefix", WORKER + round)));
    }

    @AfterEach
    void stopsCleanly() {
        assertThat(pool.stats().rejectedCount()).isZero();
        assertThat(pool.stop(Duration.ofSeconds(20))).isEmpty();
    }
}
