package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Settings.config;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Ledger;
import dev.bobbin.executor.support.PoolTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Edits that race with real traffic. */
class SwapUnderLoadTest extends PoolTest {
    private static final List<String> QUEUES = List.of("linked", "array", "priority", "fair");
    private static final int TASKS = 30_000;

    /** Applies random edits for as long as any producer runs. Each producer stops once enough edits have met it. */
    private static void editWhileProducing(
            ManagedPool pool, int producers, Runnable produce, Function<Random, String> edit) {
        Semaphore turns = new Semaphore(0);
        List<Caller<Object>> callers = Stream.generate(() -> Caller.running(() -> {
                    for (int i = 0; i < TASKS / producers; i++) {
                        if (i % 200 == 0) {
                            turns.acquireUninterruptibly();
                        }
                        produce.run();
                    }
                }))
                .limit(producers)
                .toList();
        Random random = new Random(1);
        while (!callers.stream().allMatch(Caller::isDone)) {
            if (turns.availablePermits() == 0) {
                turns.release(producers);
            }
            pool.reconfigure(config(edit.apply(random)));
            Thread.yield();
        }
        callers.forEach(Caller::result);
        drain(pool);
    }

    private static String anyQueue(Random random) {
        return " queue=" + QUEUES.get(random.nextInt(QUEUES.size()));
    }

    @Test
    void everyAcceptedTaskRunsOnceWhateverIsEdited() {
        ManagedPool pool = open("core=2");
        Ledger ledger = new Ledger(TASKS);
        editWhileProducing(pool, 3, () -> ledger.offerTo(pool), random -> {
            int core = random.nextInt(3);
            return "core=" + core + " max=" + (core + 1 + random.nextInt(3))
                    + " keepAlive=" + random.nextInt(2) + "ms"
                    + " growth=" + (random.nextBoolean() ? "eager" : "queue-first")
                    + " policy=" + List.of("abort", "caller-runs", "block").get(random.nextInt(3))
                    + " factory.prefix=p" + random.nextInt(8) / 7
                    + (random.nextInt(5) == 0
                            ? " queue=synchronous"
                            : anyQueue(random) + " queue.capacity=" + (1 + random.nextInt(200)));
        });
        ledger.assertBalanced();
        assertThat(pool.stats().completedCount() + pool.stats().rejectedCount(Outcome.RAN))
                .isEqualTo(ledger.accepted());
    }

    @Test
    void theSwapItselfRejectsNobody() {
        String roomy = "core=2 queue.capacity=" + TASKS;
        ManagedPool pool = open(roomy);
        Ledger ledger = new Ledger(TASKS);
        editWhileProducing(pool, 3, () -> ledger.offerTo(pool), random -> roomy + anyQueue(random));
        assertThat(ledger.accepted()).isEqualTo(TASKS);
        ledger.assertBalanced();
    }

    @Test
    void oneThreadKeepsTheOrderAcrossSwapsOfQueueCapacityAndFactory() {
        ManagedPool pool = open("core=1 policy=block");
        List<Integer> order = new ArrayList<>();
        AtomicInteger next = new AtomicInteger();
        Runnable produce = () -> {
            int number = next.getAndIncrement();
            pool.execute(() -> order.add(number));
        };
        editWhileProducing(
                pool,
                1,
                produce,
                random -> "core=1 policy=block" + anyQueue(random) + " queue.capacity=" + (1 + random.nextInt(300))
                        + " factory.prefix=p" + random.nextInt(8) / 7);
        assertThat(order.size()).isEqualTo(TASKS);
        assertThat(IntStream.range(0, TASKS).filter(i -> order.get(i) != i).findFirst())
                .isEmpty();
    }

    @Test
    void replacingThreadsNeverExceedsMax() {
        String shape = "core=2 max=3 queue.capacity=4 policy=block";
        ManagedPool pool = open(shape);
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Runnable task = () -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            inside.decrementAndGet();
        };
        editWhileProducing(
                pool, 2, () -> pool.execute(task), random -> shape + " factory.prefix=p" + random.nextInt(2));
        assertThat(most.get()).isLessThanOrEqualTo(3);
        assertThat(pool.stats().largestPoolSize()).isLessThanOrEqualTo(3);
        assertThat(pool.stats().completedCount()).isEqualTo(TASKS);
    }

    @Test
    void everyFutureEndsWithItsResultOrCancelledWhenTasksAreDropped() {
        ManagedPool pool = open("core=2");
        Queue<Future<?>> futures = new ConcurrentLinkedQueue<>();
        AtomicInteger runs = new AtomicInteger();
        editWhileProducing(
                pool,
                2,
                () -> mayBeRejected(() -> futures.add(pool.submit(runs::incrementAndGet))),
                random -> "core=2" + anyQueue(random) + " queue.capacity=" + (1 + random.nextInt(20)) + " policy="
                        + (random.nextBoolean() ? "discard" : "discard-oldest"));
        assertThat(futures.stream().filter(future -> !future.isDone())).isEmpty();
        long cancelled = futures.stream().filter(Future::isCancelled).count();
        assertThat(runs.get() + cancelled).isEqualTo(futures.size());
        assertThat(pool.stats().evictedCount() + pool.stats().rejectedCount(Outcome.DROPPED))
                .isEqualTo(cancelled);
    }
}
