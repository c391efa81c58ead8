package dev.bobbin.executor;

/**
 * Spins for as long as it would take to sleep and be woken, but only while that pays. Each spin that comes to nothing
 * doubles the number of waits that go without one, so a quiet pool spends next to no time here.
 *
 * <p>A spinner yields, because the thread that it waits for may need this very processor. On a crowded machine that
 * hands a whole time slice to a stranger, so yields are accounted for too, and stop while they lose more than spinning
 * saves. Races on the fields are harmless.
 */
final class SpinBudget {
    /** Lets tests prove that nothing depends on spinning. */
    static volatile boolean disabled;

    private static final boolean ONE_PROCESSOR = Runtime.getRuntime().availableProcessors() == 1;
    private static final long SHORTEST = 10 * Clock.MICROSECOND;
    private static final long LONGEST = 100 * Clock.MICROSECOND;
    private static final int LOOKS_BETWEEN_YIELDS = 32;
    private static final int MOST_SKIPS = 255;

    private static final long MOST_CREDIT = 20 * Clock.MILLISECOND;
    private static final long SHORTEST_BAN = 10 * Clock.MILLISECOND;
    private static final long LONGEST_BAN = 10 * Clock.SECOND;
    private static final int BAN_GROWTH = 4;

    /** A moving average of how long this machine takes to wake a thread. */
    private static long wakeUpTime = 20 * Clock.MICROSECOND;

    private int skipsLeft;
    private int skipsAfterNextMiss;

    /** Whether the last wait ended with a yield, which suggests that both threads are on one processor. */
    private boolean sharesProcessor;

    /** The time that spinning has saved, less what long yields have lost. */
    private long credit = MOST_CREDIT / 4;

    private long ban = SHORTEST_BAN;
    private long yieldsBannedUntil;

    /** What a thread spins for. */
    interface Awaited {
        boolean hasArrived();

        /** Whether a yield that took this long went to a thread that was making work for this one. */
        default boolean explains(long nanos) {
            return false;
        }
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
        if ((!sharesProcessor && look(awaited)) || spin(awaited, atMost)) {
            if (skipsAfterNextMiss != 0) {
                skipsAfterNextMiss /= 2;
            }
            if (credit < MOST_CREDIT) {
                credit += wakeUpTime;
                ban = credit < MOST_CREDIT ? ban : SHORTEST_BAN;
            }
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
        boolean mayYield = now >= yieldsBannedUntil;
        // The other side may be asleep too, so a round trip takes two wake-ups.
        long worthwhile = Math.max(SHORTEST, Math.min(3 * wakeUpTime, LONGEST));
        long end = now + Math.min(atMost, mayYield ? worthwhile : ONE_PROCESSOR ? 0 : SHORTEST);
        boolean arrived = false;
        for (int round = 0; !arrived && now < end; round++) {
            if (mayYield) {
                Thread.yield();
                arrived = awaited.hasArrived();
            }
            boolean byFirstYield = arrived && round == 0;
            if (sharesProcessor != byFirstYield) {
                sharesProcessor = byFirstYield;
            }
            arrived = arrived || look(awaited);
            long before = now;
            now = Clock.now();
            if (mayYield && now - before > LONGEST && !awaited.explains(now - before)) {
                charge(now - before, now);
            }
        }
        return arrived;
    }

    private void charge(long lost, long now) {
        // One pause of the whole machine or of the collector is not a crowd.
        credit -= Math.min(lost, MOST_CREDIT / 4);
        if (credit < 0) {
            credit = 0;
            yieldsBannedUntil = now + ban;
            ban = Math.min(BAN_GROWTH * ban, LONGEST_BAN);
        }
    }
}
