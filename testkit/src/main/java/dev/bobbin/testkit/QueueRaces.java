package dev.bobbin.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bobbin.spi.TaskQueue;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The concurrent part of the queue contract. No thread waits for another, so a busy machine does not slow it down. */
final class QueueRaces {
    static final int THREADS = 4;
    private static final int TASKS = 100_000;

    private QueueRaces() {}

    /** Every thread offers, polls, removes and evicts at random, and each task must come out exactly once. */
    static void everyTaskLeavesOnce(TaskQueue queue, IntFunction<Runnable> newTask) throws InterruptedException {
        List<Runnable> tasks = IntStream.range(0, TASKS).mapToObj(newTask).toList();
        IdentityHashMap<Runnable, AtomicInteger> inside = new IdentityHashMap<>();
        tasks.forEach(task -> inside.put(task, new AtomicInteger()));
        Consumer<@Nullable Runnable> left = task -> {
            if (task != null) {
                AtomicInteger count = inside.get(task);
                assertNotNull(count, "a task came out that was never offered");
                count.decrementAndGet();
            }
        };
        AtomicInteger next = new AtomicInteger();
        Crowd crowd = new Crowd();
        for (int thread = 0; thread < THREADS; thread++) {
            crowd.repeating(() -> {
                int number = next.getAndIncrement();
                if (number >= TASKS) {
                    return false;
                }
                Runnable task = tasks.get(number);
                if (queue.offer(task)) {
                    Objects.requireNonNull(inside.get(task)).incrementAndGet();
                }
                takeAtRandom(queue, task, number / 1000 % 2 == 0 ? 1 : 4, left);
                return true;
            });
        }
        crowd.run();
        TestTasks.drain(queue).forEach(left);
        inside.forEach((task, count) ->
                assertEquals(0, count.get(), () -> task + (count.get() > 0 ? " was lost" : " came out too often")));
    }

    private static void takeAtRandom(
            TaskQueue queue, Runnable newcomer, int appetite, Consumer<@Nullable Runnable> left) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        switch (random.nextInt(50)) {
            case 0 -> queue.remove(any -> random.nextInt(4) == 0, 3).forEach(left);
            case 1 -> left.accept(queue.evict(newcomer, any -> random.nextBoolean()));
            default -> IntStream.range(0, random.nextInt(appetite + 1)).forEach(i -> left.accept(queue.poll()));
        }
    }

    /**
     * Each thread offers one task and then polls one, on a queue with room for one from each. So no offer can find it
     * full, and between its two calls no thread can find it empty. A worker that does would park beside a waiting task.
     */
    static void nothingIsHidden(TaskQueue queue, IntFunction<Runnable> newTask) throws InterruptedException {
        AtomicInteger next = new AtomicInteger();
        Crowd crowd = new Crowd();
        for (int thread = 0; thread < THREADS; thread++) {
            crowd.repeating(() -> {
                int number = next.getAndIncrement();
                assertTrue(queue.offer(newTask.apply(number)), "offer failed although there was room");
                if (number % 64 == 0) {
                    queue.snapshot().forEach(task -> assertNotNull(task, "snapshot showed an empty place"));
                }
                assertFalse(queue.isEmpty(), "isEmpty missed a waiting task");
                assertNotNull(queue.poll(), "poll missed a waiting task");
                return number < TASKS;
            });
        }
        crowd.run();
        assertEquals(0, queue.size(), "size after as many polls as offers");
    }
}
