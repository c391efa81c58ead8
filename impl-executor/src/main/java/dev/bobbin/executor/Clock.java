package dev.bobbin.executor;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Monotonic time that is always positive, so that times compare with {@code <} and zero can mean "not set". */
final class Clock {
    static final long NEVER = Long.MAX_VALUE;
    static final long MICROSECOND = 1_000;
    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1_000_000_000;

    private static final long ORIGIN = System.nanoTime() - 1;

    private Clock() {}

    static long now() {
        return System.nanoTime() - ORIGIN;
    }

    /** Adds a delay. A negative one counts as none, and a sum too large to hold is {@link #NEVER}. */
    static long after(long time, long delay) {
        return delay >= NEVER - time ? NEVER : time + Math.max(delay, 0);
    }

    static long nanos(Duration duration) {
        return TimeUnit.NANOSECONDS.convert(duration);
    }
}
