package dev.bobbin.launcher.inside;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The demo's own count of what became of each task. It takes no figure from the pool. */
final class Ledger {
    private final AtomicIntegerArray accepted;
    private final AtomicIntegerArray runs;

    Ledger(int tasks) {
        accepted = new AtomicIntegerArray(tasks);
        runs = new AtomicIntegerArray(tasks);
    }

    void markAccepted(int task) {
        accepted.set(task, 1);
    }

    void markRun(int task) {
        runs.incrementAndGet(task);
    }

    long run() {
        return count(task -> runs.get(task) > 0);
    }

    /** Returns whether every task ran exactly once. */
    boolean balances() {
        return count(task -> runs.get(task) != 1) == 0;
    }

    private long count(IntPredicate condition) {
        return IntStream.range(0, runs.length()).filter(condition).count();
    }

    @Override
    public String toString() {
        return "accepted " + count(task -> accepted.get(task) > 0)
                + ", run " + run()
                + ", lost " + count(task -> accepted.get(task) > 0 && runs.get(task) == 0)
                + ", run twice " + count(task -> runs.get(task) > 1);
    }
}
