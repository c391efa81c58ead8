package dev.bobbin.executor;

/**
 * Spins for as long as it would take to sleep and be woken, but only while that pays. Each spin that comes to nothing
 * doubles the number of waits that go without one, so a quiet pool spends next to no time here.
 * Races on the fields are harmless.
 */
final class SpinBudget {
    /** Lets tests prove that nothing depends on spinning. */
    static volatile boolean disabled;

    private static final boolean ONE_PROCESSOR = Runtime.getRuntime().availableProcessors() == 1;
    private static final long SHORTEST = 10 * Clock.MICROSECOND;
    private static final long LONGEST = 100 * Clock.MICROSECOND;
    private static final int LOOKS_BETWEEN_YIELDS = 32;
    private static final int MOST_SKIPS = 255;
    private static final int SHARED_TURNS_BEFORE_SLEEP = 256;

    /** A yield that returns sooner than this found nobody to yield to. */
    private static final long BARE_YIELD = 700;

    /** A moving average of how long this machine takes to wake a thread. */
    private static long wakeUpTime = 20 * Clock.MICROSECOND;

    private final Yields yields;
    private int skipsLeft;
    private int skipsAfterNextMiss;

    /** How many waits in a row ended with the first yield, which suggests that both threads are on one processor. */
    private int sharedTurns;

    SpinBudget(Yields yields) {
        this.yields = yields;
    }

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

    /** Returns whether the awaited thing arrived. With no time allowed it still looks for a moment, but never yields. */
    boolean spinFor(Awaited awaited, long atMost) {
        if (skipsLeft > 0) {
            skipsLeft--;
            return false;
        }
        if (disabled) {
            return false;
        }
        if (sharedTurns >= SHARED_TURNS_BEFORE_SLEEP && !ONE_PROCESSOR) {
            // The scheduler leaves two threads that yield to each other together, but wakes one on a free processor.
            sharedTurns = 0;
            return false;
        }
        if ((sharedTurns == 0 && look(awaited)) || spin(awaited, atMost)) {
            if (skipsAfterNextMiss != 0) {
                skipsAfterNextMiss /= 2;
            }
            yields.noteSaving(wakeUpTime);
            return true;
        }
        skipsLeft = skipsAfterNextMiss;
        skipsAfterNextMiss = Math.min(2 * skipsAfterNextMiss + 1, MOST_SKIPS);
        return false;
    }

    private static boolean look(Awaited awaited) {
        for (int looks = ONE_PROCESSOR ? 1 : LOOKS_BETWEEN_YIELDS; looks > 0; looks--) {
            if (awaited.hasArrived()) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }

    private boolean spin(Awaited awaited, long atMost) {
        long now = Clock.now();
        boolean mayYield = yields.areAllowed(now);
        // The other side may be asleep too, so a round trip takes two wake-ups.
        long worthwhile = Math.max(SHORTEST, Math.min(3 * wakeUpTime, LONGEST));
        long end = now + Math.min(atMost, mayYield ? worthwhile : ONE_PROCESSOR ? 0 : SHORTEST);
        for (int round = 0; now < end; round++) {
            long before = now;
            if (mayYield) {
                Thread.yield();
            }
            boolean arrived = awaited.hasArrived();
            now = Clock.now();
            boolean shared = arrived && round == 0 && now - before > BARE_YIELD;
            sharedTurns = shared ? Math.min(sharedTurns + 1, SHARED_TURNS_BEFORE_SLEEP) : 0;
            if (arrived && mayYield) {
                yields.noteAbsence(before, now);
            }
            if (arrived || look(awaited)) {
                return true;
            }
        }
        return false;
    }
}
