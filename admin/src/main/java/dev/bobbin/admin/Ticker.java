package dev.bobbin.admin;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.internal.Daemons;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job once a second on a daemon thread, which exists only while the job is wanted. The thread outlives whatever
 * the job throws, and one that could not be started is tried again at each {@link #start}.
 */
public final class Ticker {
    private static final long PERIOD_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long STALLED_NANOS = Duration.ofSeconds(30).toNanos();

    private final ThreadFactory threads;
    private final BooleanSupplier wanted;
    private final Runnable job;
    private volatile long lastSuccess;

    @GuardedBy("this")
    private @Nullable Thread thread;

    /** {@code wanted} is asked under a lock, so it must be quick. Whoever makes it true then calls {@link #start}. */
    public Ticker(String threadName, BooleanSupplier wanted, Runnable job) {
        this(body -> Daemons.newThread(threadName, body), wanted, job);
    }

    Ticker(ThreadFactory threads, BooleanSupplier wanted, Runnable job) {
        this.threads = threads;
        this.wanted = wanted;
        this.job = job;
    }

    /** Starts the thread if it is wanted and missing. Returns false if it cannot, or if the job has stalled for 30 s. */
    public synchronized boolean start() {
        if (!wanted.getAsBoolean()) {
            return true;
        }
        if (thread == null) {
            try {
                Thread started = threads.newThread(this::run);
                lastSuccess = System.nanoTime();
                started.start();
                thread = started;
            } catch (RuntimeException | Error noThread) {
                return false;
            }
        }
        return System.nanoTime() - lastSuccess < STALLED_NANOS;
    }

    /** Has the thread end now, and not within a second, if it is no longer wanted. */
    public synchronized void stopIfUnwanted() {
        if (thread != null && !wanted.getAsBoolean()) {
            LockSupport.unpark(thread);
        }
    }

    private void run() {
        while (true) {
            try {
                // An interrupt that stayed set would turn the pause into a spin.
                Thread.interrupted();
                LockSupport.parkNanos(PERIOD_NANOS);
                if (retire()) {
                    return;
                }
                job.run();
                lastSuccess = System.nanoTime();
            } catch (Throwable failure) {
                // The heap may be full, so nothing is tried here. If the failure lasts, start() says so.
            }
        }
    }

    private synchronized boolean retire() {
        if (wanted.getAsBoolean()) {
            return false;
        }
        thread = null;
        return true;
    }
}
