package dev.bobbin.executor;

/**
 * Decides whether a pool's spinning threads may yield. They should, because the thread that one waits for may need its
 * very processor. On a crowded machine, though, a yield hands a whole time slice to a stranger, where a sleeper would
 * have been woken at once. So yields stop, for longer each time, while they lose more than spinning saves. Races on the
 * fields are harmless.
 */
final class Yields {
    /** A yield that lasts longer has given away a time slice. */
    private static final long LONG = 200 * Clock.MICROSECOND;

    private static final long DENSE_BACKLOG = 2 * Clock.MICROSECOND;
    private static final long MOST_CREDIT = 20 * Clock.MILLISECOND;
    private static final long SHORTEST_BAN = 5 * Clock.MILLISECOND;
    private static final long LONGEST_BAN = 10 * Clock.SECOND;

    private final Engine engine;

    /** The time that spinning has saved, less what long yields have lost. */
    private long credit = MOST_CREDIT / 4;

    private long ban = SHORTEST_BAN;
    private long bannedUntil;
    private long workSeenAt;

    Yields(Engine engine) {
        this.engine = engine;
    }

    boolean areAllowed(long now) {
        return now >= bannedUntil;
    }

    /** Called by workers when they have read the clock anyway. */
    void noteWork(long now) {
        if (now - workSeenAt > LONG / 4) {
            workSeenAt = now;
        }
    }

    void noteSaving(long nanos) {
        if (credit < MOST_CREDIT) {
            credit += nanos;
            ban = credit < MOST_CREDIT ? ban : SHORTEST_BAN;
        }
    }

    /** Called when what a thread was waiting for arrived while it was away. */
    void noteAbsence(long from, long to) {
        if (to - from > LONG && !wentToThePool(from, to)) {
            // One pause of the collector, or of the whole machine, is not a crowd.
            credit -= Math.min(to - from, MOST_CREDIT / 4);
            if (credit < 0 && areAllowed(to)) {
                credit = 0;
                bannedUntil = to + ban;
                ban = Math.min(2 * ban, LONGEST_BAN);
            }
        }
    }

    /** Whether the time was used by the pool's own workers, or by submitters going at full speed. */
    private boolean wentToThePool(long from, long to) {
        return workSeenAt > from + (to - from) / 2 || engine.backlog.size() > (to - from) / DENSE_BACKLOG;
    }
}
