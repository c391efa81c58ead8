package dev.bobbin.spi;

/** Short waits for lock-free queues. */
public final class Backoff {
    /** About a microsecond: time for the winner to do a hundred operations on a cache line that it need not share. */
    private static final int COLLISION_PAUSES = 64;

    private static final int PAUSES_BEFORE_YIELD = 64;

    private Backoff() {}

    /** Steps aside after a lost compare-and-set. Retrying at once would slow both threads to the speed of the bus. */
    public static void afterCollision() {
        for (int i = 0; i < COLLISION_PAUSES; i++) {
            Thread.onSpinWait();
        }
    }

    /**
     * Waits a moment for another thread to finish a step that it has begun, and gives up the processor once that thread
     * seems to have lost its own.
     *
     * @param attempt how many times the caller has waited for this step already
     */
    public static void awaitPeer(int attempt) {
        if (attempt < PAUSES_BEFORE_YIELD) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
    }
}
