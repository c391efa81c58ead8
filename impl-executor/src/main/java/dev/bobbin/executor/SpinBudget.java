package dev.bobbin.executor;

/**
 * Spins for as long as it would take to sleep and be woken, but only while that pays. Each spin that comes to nothing
 * doubles the number of waits that go without one, so a quiet pool spends next to no time here. Races on the counters
 * are harmless.
 */
final class SpinBudget {
    /** Lets tests prove that nothing depends on spinning. */
    static volatile boolean disabled;

    private static final boolean ONE_PROCESSOR = Runtime.getRuntime().availableProcessors() == 1;
    private static final long SHORTEST = 10 * Clock.MICROSECOND;
    private static final long LONGEST = 100 * Clock.MICROSECOND;
    private static final long BETWEEN_YIELDS = 3 * Clock.MICROSECOND;
    private static final int LOOKS_PER_CLOCK_READ = 16;
    private static final int MOST_SKIPS = 255;

    /** A moving average of how long this machine takes to wake a thread. */
    private static long wakeUpTime = 20 * Clock.MICROSECOND;

    private int skipsLeft;
    private int skipsAfterNextMiss;

    /** What a thread spins for. */
    interface Awaited {
        boolean hasArrived();
    }

    static void noteWakeUp(long askedAt) {
        if (askedAt != 0) {
            long sample = Math.min(Clock.now() - askedAt, LONGEST);
            wakeUpTime += (sample - wakeUpTime) / 8;
        }
    }

    /** Returns whether the awaited thing arrived. */
    boolean spinFor(Awaited awaited, long atMost) {
        if (skipsLeft > 0) {
            skipsLeft--;
            return false;
        }
        if (disabled) {
            return false;
        }
        if (spin(awaited, atMost)) {
            if (skipsAfterNextMiss != 0) {
                skipsAfterNextMiss /= 2;
            }
            return true;
        }
        skipsLeft = skipsAfterNextMiss;
        skipsAfterNextMiss = Math.min(2 * skipsAfterNextMiss + 1, MOST_SKIPS);
        return false;
    }

    private static boolean spin(Awaited awaited, long atMost) {
        long end = 0;
        long yieldAt = 0;
        while (true) {
            for (int look = ONE_PROCESSOR ? 1 : LOOKS_PER_CLOCK_READ; look > 0; look--) {
                if (awaited.hasArrived()) {
                    return true;
                }
                Thread.onSpinWait();
            }
            long now = Clock.now();
            if (end == 0) {
                // The other side may be asleep too, so a round trip takes two wake-ups.
                end = now + Math.min(atMost, Math.max(SHORTEST, Math.min(3 * wakeUpTime, LONGEST)));
                yieldAt = now + BETWEEN_YIELDS;
            }
            if (now >= end) {
                return false;
            }
            if (ONE_PROCESSOR || now >= yieldAt) {
                // The thread that is waited for may need this very processor.
                Thread.yield();
                yieldAt = now + BETWEEN_YIELDS;
            }
        }
    }
}
