package dev.bobbin.spi;

import java.util.concurrent.locks.LockSupport;

/** Waits for another thread that sends no wake-up, as lock-free queues and {@link ShortLock} must. */
public final class Backoff {
    /** About a microsecond: time for the winner to do a hundred operations on a cache line that it need not share. */
    private static final int COLLISION_PAUSES = 64;

    private static final int FIRST_YIELD = 64;
    private static final int FIRST_PARK = FIRST_YIELD + 4;
    private static final long SHORTEST_PARK_NANOS = 16_000;
    private static final int DOUBLINGS = 6;

    private Backoff() {}

    /** Loads the classes that waiting uses. Call it from a class that waits, since a full heap can load none. */
    public static void prepare() {
        LockSupport.getBlocker(Thread.currentThread());
        System.nanoTime();
    }

    /** Steps aside after a lost compare-and-set. Retrying at once would slow both threads to the speed of the bus. */
    public static void afterCollision() {
        for (int i = 0; i < COLLISION_PAUSES; i++) {
            Thread.onSpinWait();
        }
    }

    /**
     * Waits a moment for another thread to finish a step that it has begun. The first attempts spin and a few yield. The
     * rest park, for up to a millisecond each, because that thread may need this one's processor or carrier to go on.
     *
     * <p>It throws nothing. An interrupt or an {@code unpark} neither cuts the wait short nor is used up by it.
     *
     * @param attempt how many times the caller has waited for this step already; a count that overflowed is fine
     */
    public static void awaitPeer(int attempt) {
        if (attempt >= 0 && attempt < FIRST_YIELD) {
            Thread.onSpinWait();
            return;
        }
        try {
            if (attempt >= 0 && attempt < FIRST_PARK) {
                Thread.yield();
            } else {
                boolean longest = attempt < 0 || attempt > FIRST_PARK + DOUBLINGS;
                park(SHORTEST_PARK_NANOS << (longest ? DOUBLINGS : attempt - FIRST_PARK));
            }
        } catch (OutOfMemoryError noRoomToUnmount) {
            // Only a virtual thread needs memory to wait. Its caller tries again.
        }
    }

    private static void park(long nanos) {
        long end = System.nanoTime() + nanos;
        boolean interrupted = false;
        try {
            for (long left = nanos; left > 0; left = end - System.nanoTime()) {
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(left);
            }
        } finally {
            // The parks may have taken a permit that was meant for the caller's own park. One too many does no harm.
            LockSupport.unpark(Thread.currentThread());
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
