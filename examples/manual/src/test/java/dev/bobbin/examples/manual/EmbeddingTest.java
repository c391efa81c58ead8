package dev.bobbin.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Runs the example in docs/embedding.md. */
class EmbeddingTest {
    @Test
    void aPoolIsReconfiguredInPlainJava() throws Exception {
        assertThat(example()).isEqualTo("before and after");
    }

    private static String example() throws Exception {
        PoolConfig config = PoolConfig.parse(Map.of("name", "orders", "core", 4, "queue", "array"));
        try (ManagedPool pool = Pools.create(config)) {
            Future<String> first = pool.submit(() -> "before");
            pool.reconfigure(config.with(Map.of("queue", "priority", "policy", "caller-runs")));
            Future<String> second = pool.withPriority(9).submit(() -> "after");
            return first.get() + " and " + second.get();
        }
    }
}
