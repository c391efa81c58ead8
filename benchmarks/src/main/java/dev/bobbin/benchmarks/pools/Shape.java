package dev.bobbin.benchmarks.pools;

/**
 * What a row asks of a pool.
 *
 * @param core the threads that stay
 * @param max the most threads
 * @param kind how tasks wait
 * @param capacity how many may wait; {@link #ROOMY} for an array that stands in for an unbounded queue
 * @param policy Bobbin's name for what happens to a task that does not fit
 */
public record Shape(int core, int max, Kind kind, int capacity, String policy) {
    /** More tasks than a timed row ever has waiting. */
    public static final int ROOMY = 1 << 18;

    /** How tasks wait. */
    public enum Kind {
        UNBOUNDED,
        BOUNDED,
        SYNCHRONOUS,
        /** Unbounded, and each of the pool's lanes is a priority. */
        PRIORITY,
        /** The pool must be a {@code ScheduledExecutorService}. */
        TIMERS
    }

    /** Returns a pool of a fixed size that never runs out of room. */
    public static Shape of(int threads, Kind kind) {
        return new Shape(threads, threads, kind, ROOMY, "abort");
    }

    /** Returns a pool of a fixed size with an unbounded FIFO queue. */
    public static Shape unbounded(int threads) {
        return of(threads, Kind.UNBOUNDED);
    }

    /** Returns a pool of a fixed size with a bounded FIFO queue. */
    public static Shape bounded(int threads, int capacity) {
        return new Shape(threads, threads, Kind.BOUNDED, capacity, "abort");
    }

    /** Returns a pool that hands each task to a worker, and grows if none is idle. */
    public static Shape synchronous(int core, int max) {
        return new Shape(core, max, Kind.SYNCHRONOUS, 0, "abort");
    }

    /** Returns this shape with another policy. */
    public Shape withPolicy(String other) {
        return new Shape(core, max, kind, capacity, other);
    }

    /** Returns the bound for a queue that needs none to exist. */
    int limit() {
        return kind == Kind.BOUNDED ? capacity : Integer.MAX_VALUE;
    }
}
