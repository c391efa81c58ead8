package dev.bobbin.spi;

/** Ready-made queues, to use as they are or to build on. */
public final class TaskQueues {
    private TaskQueues() {}

    /**
     * Returns a lock-free first-in-first-out queue whose memory follows its size.
     *
     * @param capacity exactly how many tasks it holds: 0 stores nothing, and {@link Integer#MAX_VALUE} is unbounded
     */
    public static TaskQueue fifo(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity=" + capacity + ": must not be negative");
        }
        return new FifoQueue(capacity);
    }
}
