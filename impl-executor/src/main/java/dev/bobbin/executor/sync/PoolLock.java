package dev.bobbin.executor.sync;

import dev.bobbin.spi.Backoff;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A reentrant lock that can be taken on a full heap, and that can put off a call to the user's code until it is free. */
@SuppressWarnings("serial") // Never leaves the pool.
public final class PoolLock extends ReentrantLock {
    private @Nullable Runnable postponed;

    /** Has the holder run {@code action} when it has let go of the lock altogether. What that throws is ignored. */
    public void afterUnlock(Runnable action) {
        Runnable earlier = postponed;
        postponed = earlier == null
                ? action
                : () -> {
                    earlier.run();
                    action.run();
                };
    }

    @Override
    public void unlock() {
        Runnable action = postponed;
        if (action == null || getHoldCount() > 1) {
            super.unlock();
            return;
        }
        postponed = null;
        super.unlock();
        try {
            action.run();
        } catch (Throwable fault) {
            // Unlocking must not fail.
        }
    }

    @Override
    public void lock() {
        try {
            super.lock();
        } catch (OutOfMemoryError cannotQueue) {
            // Up to Java 20 a thread needs memory to wait for the JDK's lock.
            for (int attempts = 0; !tryLock(); attempts++) {
                Backoff.awaitPeer(attempts);
            }
        }
    }
}
