package dev.bobbin.context;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** With OpenTelemetry as a library, and no agent. */
class OpenTelemetryContextTest {
    private static final ContextKey<String> REQUEST = ContextKey.named("request");

    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    private final ManagedPool pool = Pools.create(PoolConfig.parse(
            Map.of("core", 1, "queue.capacity", 2, "policy", "caller-runs", "context", "micrometer, OpenTelemetry")));

    @AfterEach
    void close() {
        gate.complete(null);
        pool.close();
    }

    @Test
    void theLibraryAloneChangesNoDefault() {
        assertThat(PoolConfig.parse(Map.of("core", 1)).context()).isEmpty();
    }

    @Test
    void aTaskHasItsSubmittersContextAndLeavesNoneBehind() throws Exception {
        during("a", () -> pool.withKey("k").execute(this::look));
        assertThat(next()).isEqualTo("a");

        pool.reconfigure(pool.config().with(Map.of("context", "none")));
        during("b", () -> pool.execute(this::look));
        assertThat(next()).isEqualTo("none");
    }

    @Test
    void onAFullPoolThatSwapsItsQueueAndStopsEachTaskKeepsItsOwn() throws Exception {
        pool.execute(() -> {
            look();
            gate.join();
        });
        assertThat(next()).isEqualTo("none");
        during("a", () -> pool.execute(this::look));
        during("b", () -> pool.execute(this::look));
        during("caller", () -> {
            pool.execute(this::look);
            look();
        });

        pool.reconfigure(pool.config().with(Map.of("queue", "priority")));
        pool.shutdown();
        gate.complete(null);

        assertThat(pool.awaitTermination(60, SECONDS)).isTrue();
        assertThat(seen).containsExactly("caller", "caller", "a", "b");
    }

    @Test
    void onlyTheFirstRunOfAPeriodicTaskIsPartOfTheTrace() throws Exception {
        Future<?> timer;
        try (Scope ignored = Context.root().with(REQUEST, "a").makeCurrent()) {
            timer = pool.scheduleWithFixedDelay(this::look, 0, 1, MILLISECONDS);
        }

        assertThat(next()).isEqualTo("a");
        assertThat(next()).isEqualTo("none");
        timer.cancel(false);
    }

    private static void during(String request, Runnable action) {
        Context.root().with(REQUEST, request).wrap(action).run();
    }

    private void look() {
        seen.add(Objects.toString(Context.current().get(REQUEST), "none"));
    }

    private String next() throws InterruptedException {
        return seen.poll(60, SECONDS);
    }
}
