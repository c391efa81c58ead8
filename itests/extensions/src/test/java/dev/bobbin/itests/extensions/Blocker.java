package dev.bobbin.itests.extensions;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** A task that holds a worker until it is closed. */
final class Blocker implements Runnable, AutoCloseable {
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private volatile boolean interrupted;

    static Blocker runningOn(Executor pool) throws InterruptedException {
        Blocker blocker = new Blocker();
        pool.execute(blocker);
        blocker.started.await();
        return blocker;
    }

    @Override
    public void run() {
        started.countDown();
        try {
            released.await();
        } catch (InterruptedException e) {
            interrupted = true;
            Thread.currentThread().interrupt();
        }
    }

    boolean wasInterrupted() {
        return interrupted;
    }

    @Override
    public void close() {
        released.countDown();
    }
}
