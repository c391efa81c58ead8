package dev.bobbin.executor.stats;

import dev.bobbin.executor.sync.Clock;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks the tasks whose wait is timed. That costs the submitter a clock read and an envelope, so every task is timed up
 * to about a thousand a second, and above that a random one in 2, 4, 8 and so on, which then counts that many times.
 * Races on the fields cost or save a sample.
 */
public final class WaitSampler {
    private static final long REPAYMENT_INTERVAL = Clock.MILLISECOND;
    private static final int FREE_SAMPLES = 8;
    private static final int SAMPLES_PER_HALVING = 8;
    private static final int MOST_HALVINGS = 16;

    /** One less than the number of tasks that a sample stands for. */
    private volatile int mask;

    /** The samples taken that time has not yet paid for. */
    private int debt;

    private long repaidAt;
    private volatile long headSince;

    /** Returns how many tasks the one being submitted stands for, or 0 if it is not to be timed. */
    public int draw() {
        int odds = mask;
        if (odds != 0 && (ThreadLocalRandom.current().nextInt() & odds) != 0) {
            return 0;
        }
        setDebt(debt + 1L);
        return odds + 1;
    }

    /** Called by those who have read the clock anyway. */
    public void repay(long now) {
        long earned = (now - repaidAt) / REPAYMENT_INTERVAL;
        if (earned > 0) {
            repaidAt = now;
            setDebt(debt - earned);
        }
    }

    private void setDebt(long samples) {
        int owed = (int) Math.max(0, Math.min(samples, FREE_SAMPLES + MOST_HALVINGS * SAMPLES_PER_HALVING));
        debt = owed;
        int odds = (1 << (Math.max(0, owed - FREE_SAMPLES) / SAMPLES_PER_HALVING)) - 1;
        if (mask != odds) {
            mask = odds;
        }
    }

    /** Notes that the tasks submitted before this time have started. */
    public void started(long submittedAt) {
        if (submittedAt > headSince) {
            headSince = submittedAt;
        }
    }

    /** Returns a time before which no task of a first-in-first-out backlog was submitted, or 0. */
    public long headSince() {
        return headSince;
    }
}
