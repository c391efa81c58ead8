package dev.bobbin.executor.sync;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Monotonic time that is always positive, so that times compare with {@code <} and zero can mean "not set". */
public final class Clock {
    public static final long NEVER = Long.MAX_VALUE;
    public static final long MICROSECOND = 1_000;
    public static final long MILLISECOND = 1_000_000;
    public static final long SECOND = 1_000_000_000;

    private static volatile long origin = System.nanoTime() - 1;

    private Clock() {}

    public static long now() {
        return System.nanoTime() - origin;
    }

    /** Adds a delay. A negative one counts as none, and a sum too large to hold is {@link #NEVER}. */
    public static long after(long time, long delay) {
        return delay >= NEVER - time ? NEVER : time + Math.max(delay, 0);
    }

    /** Returns the time that is {@code delay} from now. */
    public static long in(long delay) {
        return delay == NEVER ? NEVER : after(now(), delay);
    }

    public static long nanos(Duration duration) {
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    /** Parks until the deadline, an unpark or an interrupt. Returns false, without parking, if the deadline is past. */
    public static boolean parkUntil(Object blocker, long deadline) {
        if (deadline == NEVER) {
            LockSupport.park(blocker);
            return true;
        }
        long left = deadline - now();
        LockSupport.parkNanos(blocker, left);
        return left > 0;
    }

    /** For tests: moves time forward for every pool in the JVM. */
    public static synchronized void advance(long nanos) {
        origin = origin - nanos;
        TimerThread.wakeAll();
    }
}
