package dev.bobbin.executor;

import dev.bobbin.spi.Backoff;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for a few dozen instructions that never block. It costs one atomic operation where a parking lock costs two,
 * because unlocking wakes nobody: a waiter spins, then yields, then naps. Not reentrant.
 */
class ShortLock {
    private static final VarHandle HELD = Handles.field(MethodHandles.lookup(), "held", boolean.class);
    private static final int WAITS_BEFORE_NAP = 128;

    private volatile boolean held;

    final void lock() {
        if (!HELD.compareAndSet(this, false, true)) {
            contend();
        }
    }

    private void contend() {
        Backoff.afterCollision();
        for (int waits = 0; held || !HELD.compareAndSet(this, false, true); waits++) {
            if (waits < WAITS_BEFORE_NAP) {
                Backoff.awaitPeer(waits);
            } else {
                LockSupport.parkNanos(this, 50 * Clock.MICROSECOND);
            }
        }
    }

    final void unlock() {
        HELD.setRelease(this, false);
    }
}
