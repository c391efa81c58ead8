package dev.bobbin.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/** Threads that start together and each repeat a step. The first failure stops them all, and fails the test. */
final class Crowd {
    private static final long PATIENCE_SECONDS = 120;

    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch start = new CountDownLatch(1);
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    /** Adds a thread that repeats {@code step} for as long as it returns true. */
    Crowd repeating(BooleanSupplier step) {
        Thread thread = new Thread(() -> repeat(step), "contract-" + threads.size());
        thread.setDaemon(true);
        threads.add(thread);
        return this;
    }

    private void repeat(BooleanSupplier step) {
        try {
            start.await();
            boolean more = true;
            while (more && failure.get() == null) {
                more = step.getAsBoolean();
            }
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
        }
    }

    void run() throws InterruptedException {
        threads.forEach(Thread::start);
        start.countDown();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            if (thread.isAlive()) {
                AssertionError stuck = new AssertionError(thread.getName() + " did not finish; its stack follows");
                stuck.setStackTrace(thread.getStackTrace());
                failure.compareAndSet(null, stuck);
            }
        }
        Throwable first = failure.get();
        if (first != null) {
            throw new AssertionError(first.getMessage(), first);
        }
    }
}
