package dev.bobbin.executor.sync;

/**
 * Decides whether a spinning thread may yield. On a crowded machine a yield hands a whole time slice to a stranger, and a
 * round trip then takes milliseconds. So yields are banned, for longer each time, while they lose more than spinning
 * saves. Races on the fields are harmless.
 */
final class YieldBudget {
    /** A yield that lasts longer has given away a time slice. */
    private static final long LONG_YIELD = 200 * Clock.MICROSECOND;

    /** About what a wake-up costs. */
    private static final long SAVED_BY_A_SPIN = 10 * Clock.MICROSECOND;

    private static final long MOST_CREDIT = 20 * Clock.MILLISECOND;
    private static final long SHORTEST_BAN = 5 * Clock.MILLISECOND;
    private static final long LONGEST_BAN = 2 * Clock.SECOND;

    private long credit = MOST_CREDIT / 4;
    private long ban = SHORTEST_BAN;
    private long bannedUntil;

    boolean allows(long now) {
        return now >= bannedUntil;
    }

    /** Called when a wait has ended after a yield that lasted from {@code start} to {@code end}. */
    void record(long start, long end) {
        if (end - start <= LONG_YIELD) {
            credit = Math.min(credit + SAVED_BY_A_SPIN, MOST_CREDIT);
            ban = credit == MOST_CREDIT ? SHORTEST_BAN : ban;
            return;
        }
        // One pause of the collector, or of the whole machine, is not a crowd.
        credit -= Math.min(end - start, MOST_CREDIT / 4);
        if (credit < 0) {
            credit = 0;
            bannedUntil = end + ban;
            ban = Math.min(4 * ban, LONGEST_BAN);
        }
    }
}
