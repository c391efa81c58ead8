package dev.bobbin.executor.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Counts the runs of numbered tasks, to show that each accepted one ran once and no other ran at all. */
public final class Ledger {
    private final AtomicIntegerArray owed;
    private final AtomicIntegerArray runs;
    private final AtomicInteger issued = new AtomicInteger();

    public Ledger(int tasks) {
        owed = new AtomicIntegerArray(tasks);
        runs = new AtomicIntegerArray(tasks);
    }

    /** Executes a new task, and returns whether it was accepted. */
    public boolean offerTo(Executor pool) {
        int number = issued.getAndIncrement();
        try {
            pool.execute(() -> runs.incrementAndGet(number));
        } catch (RejectedExecutionException refused) {
            return false;
        }
        owed.set(number, 1);
        return true;
    }

    public long accepted() {
        return numbers().filter(number -> owed.get(number) == 1).count();
    }

    public void assertBalanced() {
        assertThat(numbers()
                        .filter(number -> runs.get(number) != owed.get(number))
                        .limit(10)
                        .mapToObj(number -> number + " ran " + runs.get(number) + " times, not " + owed.get(number))
                        .toList())
                .isEmpty();
    }

    private IntStream numbers() {
        return IntStream.range(0, issued.get());
    }
}
