package dev.bobbin.admin;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.spi.Render;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One listener's undelivered events. Posting never waits for the listener, which has a thread while it has mail. */
public final class Mailbox {
    static final int CAPACITY = 10_000;

    private final PoolEventListener listener;
    private final Executor threads;
    private final Consumer<String> warnings;

    // Guarded by this.
    private final Queue<PoolEvent> events = new ArrayDeque<>();
    private boolean delivering;
    private boolean overflowing;
    private boolean closed;

    // Touched by one delivery at a time.
    private boolean failing;

    public Mailbox(PoolEventListener listener, Executor threads, Consumer<String> warnings) {
        this.listener = listener;
        this.threads = threads;
        this.warnings = warnings;
    }

    public synchronized void post(PoolEvent event) {
        if (closed) {
            return;
        }
        if (events.size() == CAPACITY) {
            events.remove();
            if (!overflowing) {
                overflowing = true;
                warnings.accept("is " + CAPACITY + " events behind, and loses the oldest");
            }
        }
        events.add(event);
        if (!delivering) {
            try {
                threads.execute(this::deliver);
                delivering = true;
            } catch (RejectedExecutionException noThread) {
                warnings.accept("waits for the next event, as no thread could be started: " + noThread);
            }
        }
    }

    public synchronized void close() {
        closed = true;
        events.clear();
    }

    private void deliver() {
        for (PoolEvent event = next(); event != null; event = next()) {
            try {
                listener.onEvent(event);
                failing = false;
            } catch (Throwable failure) {
                if (!failing) {
                    warnings.accept("threw " + Render.plain(failure.toString()));
                }
                failing = true;
            }
        }
    }

    private synchronized @Nullable PoolEvent next() {
        if (events.isEmpty()) {
            delivering = false;
            overflowing = false;
        }
        return events.poll();
    }
}
