package dev.bobbin.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Pools;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Runs the examples in README.md and docs/keys-and-deadlines.md. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing the pool waits for every task.
class FeaturesTest {
    private final List<String> ran = new CopyOnWriteArrayList<>();

    @Test
    void aTaskSurvivesASwap() throws Exception {
        assertThat(readme()).isEqualTo(42);
    }

    private static int readme() throws Exception {
        try (ManagedPool pool = Pools.fixed(4)) {
            Future<Integer> answer = pool.submit(() -> 6 * 7);
            pool.reconfigure(pool.config().with(Map.of("queue", "priority", "policy", "block")));
            return answer.get();
        }
    }

    @Test
    void theHigherPriorityRunsFirst() {
        Runnable urgent = () -> ran.add("urgent");
        Runnable routine = () -> ran.add("routine");
        CompletableFuture<Void> allQueued = new CompletableFuture<>();
        try (ManagedPool pool = Pools.create(PoolConfig.parse(Map.of("core", 1, "queue", "priority")))) {
            pool.execute(allQueued::join);
            pool.execute(() -> ran.add("plain"));
            pool.withPriority(10).execute(urgent);
            CompletableFuture.runAsync(routine, pool.withPriority(-1));
            allQueued.complete(null);
        }

        assertThat(ran).containsExactly("urgent", "plain", "routine");
    }

    @Test
    void anOwnersTaskCompletesItsFuture() {
        try (ManagedPool pool = Pools.fixed(1)) {
            PoolView tenant = pool.withOwner("acme");
            CompletableFuture<String> report = tenant.submitCompletable(() -> "ready");
            assertThat(report.join()).isEqualTo("ready");
        }
    }

    @Test
    void aPriorityDoesNotOvertakeWithinAKey() {
        String account = "account-1";
        Runnable debit = () -> ran.add("debit");
        Runnable notify = () -> ran.add("notify");
        CompletableFuture<Void> allQueued = new CompletableFuture<>();
        try (ManagedPool pool = Pools.create(PoolConfig.parse(Map.of("core", 1, "queue", "priority")))) {
            pool.execute(allQueued::join);
            pool.withKey(account).execute(debit);
            pool.withKey(account).withPriority(5).execute(notify);
            allQueued.complete(null);
        }

        assertThat(ran).containsExactly("debit", "notify");
    }
}
