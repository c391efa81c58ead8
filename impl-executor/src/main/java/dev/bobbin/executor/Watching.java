package dev.bobbin.executor;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PoolWatcher;
import java.lang.ref.WeakReference;
import java.util.ServiceLoader;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Hands new pools to the {@link PoolWatcher}s, if there are any. Finding those loads many classes, so it is left to a
 * daemon thread, which first lets the program get under way and ends after one batch. All of it is one class with no
 * lambda, since each class that is loaded delays the first task.
 */
final class Watching extends WeakReference<ManagedPool> implements Runnable {
    private static final long DELAY_NANOS = 300_000_000;

    /** The pools not yet handed over, newest first. */
    @GuardedBy("Watching.class")
    private static @Nullable Watching pending;

    /** Whether a thread has been started that has not yet taken {@link #pending}. */
    @GuardedBy("Watching.class")
    private static boolean threadComing;

    private static volatile boolean nobodyWatches;

    private final PoolConfig initial;
    private final @Nullable Watching older;

    private Watching(ManagedPool pool, PoolConfig initial, @Nullable Watching older) {
        super(pool);
        this.initial = initial;
        this.older = older;
    }

    static void begin(ManagedPool pool) {
        if (nobodyWatches) {
            return;
        }
        PoolConfig initial = pool.config();
        synchronized (Watching.class) {
            try {
                pending = new Watching(pool, initial, pending);
                if (!threadComing) {
                    Thread thread = new Thread(null, pending, "bobbin-watching", 0, false);
                    thread.setDaemon(true);
                    thread.start();
                    threadComing = true;
                }
            } catch (Throwable noThread) {
                // The pool works without. The next pool's thread hands it over too, as does asking for its admin.
            }
        }
    }

    @Override
    public void run() {
        LockSupport.parkNanos(DELAY_NANOS);
        Watching next = takePending();
        while (next != null && !nobodyWatches) {
            try {
                next.handOver();
                next = next.older;
            } catch (Throwable failure) {
                // One clause, as the verifier would load each class that is caught, and on the caller's thread.
                if (failure instanceof OutOfMemoryError) {
                    Thread.interrupted();
                    LockSupport.parkNanos(DELAY_NANOS);
                } else {
                    System.getLogger("dev.bobbin").log(System.Logger.Level.WARNING, "Cannot watch a pool", failure);
                    next = next.older;
                }
            }
        }
    }

    private static synchronized @Nullable Watching takePending() {
        Watching batch = pending;
        pending = null;
        threadComing = false;
        return batch;
    }

    private void handOver() {
        ManagedPool pool = get();
        if (pool == null || pool.isTerminated()) {
            return;
        }
        boolean found = false;
        for (PoolWatcher watcher : ServiceLoader.load(PoolWatcher.class, Watching.class.getClassLoader())) {
            watcher.watch(pool, initial);
            found = true;
        }
        nobodyWatches = !found;
    }
}
