package dev.bobbin.spi;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A lock for brief work. It is not reentrant, has no conditions, and does not check who unlocks it.
 *
 * <p>It costs one atomic operation where the JDK's locks cost two, because unlocking is a release store that wakes
 * nobody: waiters come back by themselves, through {@link Backoff}. Unlocking is therefore <em>no fence</em>, and a later
 * read may overtake it. Neither locking nor waiting allocates.
 *
 * <p>A thread that finds it taken stays away for some microseconds, so under load the threads take turns at the speed of
 * their own caches instead of passing the same lines to and fro.
 */
@ConsumerType
public class ShortLock implements Lock {
    private static final AtomicIntegerFieldUpdater<ShortLock> HELD =
            AtomicIntegerFieldUpdater.newUpdater(ShortLock.class, "held");

    private static final int TURNS = 8;
    private static final int LONGEST_TURN = 4;

    /** By this attempt a waiter has been parked for some 25 ms. */
    private static final int STARVING = 100;

    /** By this attempt a thread that stands back has been parked for longer than a starving one ever is at a time. */
    private static final int STOOD_BACK = 78;

    static {
        Backoff.prepare();
    }

    private volatile int held;

    /** Asks newcomers to stand back. A slow holder that locks again at once would never let a parked waiter in. */
    private volatile boolean starving;

    /** Makes a lock that is free. */
    public ShortLock() {}

    @Override
    public final void lock() {
        if (starving || !HELD.compareAndSet(this, 0, 1)) {
            contend();
        }
    }

    private void contend() {
        for (int attempt = 0; starving; attempt++) {
            Backoff.awaitPeer(attempt);
            if (attempt == STOOD_BACK) {
                // Whoever asked may be suspended. If not, it asks again.
                starving = false;
                break;
            }
        }
        for (int turn = 1; turn <= TURNS; turn++) {
            for (int i = 0; i < turn && i < LONGEST_TURN; i++) {
                Backoff.afterCollision();
            }
            if (tryLock()) {
                return;
            }
        }
        int attempt = 0;
        while (!tryLock()) {
            Backoff.awaitPeer(attempt);
            if (attempt < STARVING) {
                attempt++;
            } else {
                starving = true;
            }
        }
        if (attempt == STARVING) {
            starving = false;
        }
    }

    @Override
    public final boolean tryLock() {
        return held == 0 && HELD.compareAndSet(this, 0, 1);
    }

    @Override
    public final boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        long start = System.nanoTime();
        for (int attempt = 0; !Thread.interrupted(); attempt++) {
            if (tryLock()) {
                return true;
            }
            if (System.nanoTime() - start >= unit.toNanos(time)) {
                return false;
            }
            Backoff.awaitPeer(attempt);
        }
        throw new InterruptedException();
    }

    @Override
    public final void lockInterruptibly() throws InterruptedException {
        tryLock(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    @Override
    public final void unlock() {
        HELD.lazySet(this, 0);
    }

    /** Returns whether any thread holds it. Whoever sees it free also sees all that the last holder wrote. */
    public final boolean isLocked() {
        return held != 0;
    }

    /** Always throws: unlocking could not wake a thread that waits for a condition. */
    @Override
    public final Condition newCondition() {
        throw new UnsupportedOperationException("a ShortLock has no conditions");
    }
}
