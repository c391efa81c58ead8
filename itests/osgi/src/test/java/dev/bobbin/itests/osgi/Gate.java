package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.await;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that keeps its thread until the gate is opened or the thread is interrupted. */
final class Gate implements Runnable, AutoCloseable {
    private final CountDownLatch open = new CountDownLatch(1);
    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger interrupted = new AtomicInteger();

    /** Keeps one more of a pool's workers busy, and returns once it is. */
    void occupy(Executor pool) {
        int before = arrived.get();
        pool.execute(this);
        await().until(() -> arrived.get() > before);
    }

    @Override
    public void run() {
        arrived.incrementAndGet();
        try {
            open.await();
        } catch (InterruptedException e) {
            interrupted.incrementAndGet();
        }
    }

    int arrived() {
        return arrived.get();
    }

    int interrupted() {
        return interrupted.get();
    }

    void open() {
        open.countDown();
    }

    @Override
    public void close() {
        open();
    }
}
