package dev.bobbin.executor.timers;

import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ThreadFactories;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the JVM up for the timers of a pool whose workers cannot, being virtual threads. */
final class JvmKeeper implements Runnable {
    /** A program that sets one timer after another should not need a new thread for each. */
    private static final long LINGER = 50 * Clock.MILLISECOND;

    private final PoolState state;
    private final BooleanSupplier needed;

    /** Written under the monitor. */
    private volatile @Nullable Thread thread;

    /** Set while the thread waits for {@link #needed} to turn false. */
    private volatile boolean holding;

    JvmKeeper(PoolState state, BooleanSupplier needed) {
        this.state = state;
        this.needed = needed;
    }

    /** Called after the need has arisen. Throws nothing. */
    void hold() {
        if (thread == null) {
            start();
        }
    }

    private synchronized void start() {
        try {
            if (thread == null && needed.getAsBoolean()) {
                Thread started = ThreadFactories.plain("bobbin-keeper-" + state.name(), false, this);
                started.start();
                thread = started;
            }
        } catch (Throwable noThread) {
            state.warn("no thread could be started to keep the JVM up for its timers", noThread);
        }
    }

    /** Called after the need may have ended. */
    void release() {
        if (holding) {
            holding = false;
            LockSupport.unpark(thread);
        }
    }

    @Override
    public void run() {
        do {
            Thread.interrupted();
            holding = true;
            if (needed.getAsBoolean()) {
                LockSupport.park(this);
            }
            holding = false;
            LockSupport.parkNanos(this, LINGER);
        } while (!tryLeave());
    }

    /** First the field and then the look at the need; {@link #hold} is called in the other order. */
    private synchronized boolean tryLeave() {
        thread = null;
        if (needed.getAsBoolean()) {
            thread = Thread.currentThread();
        }
        return thread == null;
    }
}
