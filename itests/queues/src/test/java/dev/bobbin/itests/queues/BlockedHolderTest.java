package dev.bobbin.itests.queues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bobbin.spi.TaskQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A user's code blocks inside a queue. The threads are virtual where the JVM has them, and outnumber its carriers, so the
 * blocked one goes on only if the others really park.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BlockedHolderTest {
    private static final int WAITERS = 2 * Runtime.getRuntime().availableProcessors() + 2;

    @ParameterizedTest
    @ValueSource(strings = {"priority", "adapted-priority"})
    void othersParkWhileAComparatorBlocks(String name) throws Exception {
        othersPark(name, (queue, block) -> queue.offer(new Job(block)), 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked", "array", "priority", "fair", "stealing", "adapted-array", "adapted-priority"})
    void othersParkWhileAFilterBlocks(String name) throws Exception {
        othersPark(
                name,
                (queue, block) -> queue.remove(
                        any -> {
                            block.run();
                            return false;
                        },
                        1),
                0);
    }

    private static void othersPark(String name, BiConsumer<TaskQueue, Runnable> call, int added) throws Exception {
        TaskQueue queue = StockQueues.make(name, WAITERS + 1);
        IntStream.range(0, WAITERS).forEach(i -> queue.offer(new Job(() -> {})));
        CompletableFuture<Void> blocked = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        List<Thread> threads = new ArrayList<>();
        AtomicInteger taken = new AtomicInteger();
        try {
            threads.add(start(() -> call.accept(queue, () -> {
                blocked.complete(null);
                released.join();
            })));
            blocked.join();
            for (int i = 0; i < WAITERS; i++) {
                Thread waiter = start(() -> {
                    Thread.currentThread().interrupt();
                    taken.addAndGet(queue.poll() != null && Thread.interrupted() ? 1 : 0);
                });
                threads.add(waiter);
                await().pollInterval(Duration.ofMillis(1))
                        .atMost(Duration.ofMinutes(1))
                        .until(() -> waiter.getState() == Thread.State.TIMED_WAITING);
            }
        } finally {
            released.complete(null);
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(taken).hasValue(WAITERS);
        assertThat(queue.size()).isEqualTo(added);
    }

    private static Thread start(Runnable body) throws ReflectiveOperationException {
        if (Runtime.version().feature() >= 21) {
            return (Thread)
                    Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, body);
        }
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    private record Job(Runnable onCompare) implements Runnable, Comparable<Job> {
        @Override
        public void run() {}

        @Override
        public int compareTo(Job other) {
            onCompare.run();
            return 0;
        }
    }
}
