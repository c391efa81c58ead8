package dev.bobbin.admin.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.spi.Render;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** One listener's undelivered events. Posting never waits for the listener, which has a thread while it has mail. */
final class Mailbox {
    static final int CAPACITY = 10_000;

    private final PoolEventListener listener;
    private final Consumer<String> warnings;
    private final BlockingQueue<Runnable> deliveries = new LinkedBlockingQueue<>(CAPACITY);
    private final ThreadPoolExecutor executor;
    private volatile boolean failing;

    @GuardedBy("this")
    private boolean overflowing;

    Mailbox(PoolEventListener listener, ThreadFactory threads, Consumer<String> warnings) {
        this.listener = listener;
        this.warnings = warnings;
        executor = new ThreadPoolExecutor(1, 1, 1, SECONDS, deliveries, threads);
        executor.allowCoreThreadTimeOut(true);
    }

    /** Goes straight to the queue, since {@code execute} would lose the event along with a thread that cannot start. */
    synchronized void post(PoolEvent event) {
        if (executor.isShutdown()) {
            return;
        }
        overflowing &= !deliveries.isEmpty();
        while (!deliveries.offer(() -> deliver(event))) {
            deliveries.poll();
            if (!overflowing) {
                overflowing = true;
                warnings.accept("is " + CAPACITY + " events behind, and loses the oldest");
            }
        }
        resume();
    }

    /** Starts the thread if there is mail and none, and returns false if it cannot. */
    boolean resume() {
        try {
            if (!deliveries.isEmpty()) {
                executor.prestartCoreThread();
            }
            return true;
        } catch (RuntimeException | Error noThread) {
            return false;
        }
    }

    synchronized void close() {
        deliveries.clear();
        executor.shutdown();
    }

    private void deliver(PoolEvent event) {
        try {
            listener.onEvent(event);
            failing = false;
        } catch (Throwable failure) {
            if (!failing) {
                failing = true;
                warnings.accept("threw " + Render.plain(failure.toString()));
            }
        }
    }
}
