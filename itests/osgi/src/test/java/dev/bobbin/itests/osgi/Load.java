package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** A thread that keeps a backlog of numbered tasks in a one-thread pool, until it is told to stop or is refused. */
final class Load implements AutoCloseable {
    private static final int BACKLOG = 1000;

    private final Semaphore room = new Semaphore(BACKLOG);
    private final AtomicLong ran = new AtomicLong();
    private final AtomicLong outOfTurn = new AtomicLong();
    private final Thread producer;
    private volatile boolean stopped;
    private volatile long accepted;
    private volatile RuntimeException refusal;

    Load(Executor pool) {
        producer = new Thread(() -> produce(pool), "load");
        producer.start();
    }

    private void produce(Executor pool) {
        try {
            for (long next = 0; !stopped; accepted = ++next) {
                room.acquireUninterruptibly();
                long number = next;
                pool.execute(() -> {
                    if (ran.getAndIncrement() != number) {
                        outOfTurn.incrementAndGet();
                    }
                    room.release();
                });
            }
        } catch (RejectedExecutionException e) {
            refusal = e;
        }
    }

    void awaitProgress() {
        long target = ran.get() + BACKLOG;
        await().until(() -> ran.get() >= target || refusal != null);
    }

    /** Stops, checks that each accepted task ran once and in turn, and returns the refusal that ended it, if any. */
    Optional<RuntimeException> finish() throws InterruptedException {
        close();
        producer.join();
        await().untilAsserted(() -> assertThat(ran).hasValue(accepted));
        assertThat(outOfTurn).hasValue(0);
        return Optional.ofNullable(refusal);
    }

    void awaitRefusal() {
        await().until(() -> refusal != null);
    }

    @Override
    public void close() {
        stopped = true;
        room.release();
    }
}
