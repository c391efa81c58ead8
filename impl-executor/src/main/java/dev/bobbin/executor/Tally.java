package dev.bobbin.executor;

import java.util.concurrent.atomic.AtomicLongArray;

/** Counts things in and out on separate cache lines, since different threads do each. */
final class Tally {
    private static final int IN = 16;
    private static final int OUT = 32;

    private final AtomicLongArray counts = new AtomicLongArray(48);

    void in() {
        counts.incrementAndGet(IN);
    }

    void out() {
        counts.incrementAndGet(OUT);
    }

    long total() {
        return counts.get(IN);
    }

    /** Reads out before in, so it may answer too many but never too few. */
    long inside() {
        long out = counts.get(OUT);
        return counts.get(IN) - out;
    }
}
