package dev.bobbin.executor;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks the tasks whose wait is timed. That costs the submitter a clock read and an envelope, so every task is timed up
 * to about a thousand a second, and above that a random one in 2, 4, 8 and so on, which then counts that many times.
 * Races on the fields cost or save a sample.
 */
final class WaitSampler {
    private static final long REPAYMENT_INTERVAL = Clock.MILLISECOND;
    private static final int FREE_SAMPLES = 8;
    private static final int SAMPLES_PER_HALVING = 8;
    private static final int MOST_HALVINGS = 16;

    /** Up to this size, looking through the backlog holds the workers up for no more than a wake-up would. */
    private static final int LONGEST_SEARCH = 4096;

    private final Engine engine;

    /** One less than the number of tasks that a sample stands for. */
    private volatile int mask;

    /** The samples taken that time has not yet paid for. */
    private int debt;

    private long repaidAt;

    /** No task of a first-in-first-out backlog was submitted before this. */
    private volatile long headSince;

    WaitSampler(Engine engine) {
        this.engine = engine;
    }

    /** Returns how many tasks the one being submitted stands for, or 0 if it is not to be timed. */
    int draw() {
        int odds = mask;
        if ((ThreadLocalRandom.current().nextInt() & odds) != 0) {
            return 0;
        }
        setDebt(debt + 1L);
        if (engine.backlog.isEmpty()) {
            headSince = Clock.now();
        }
        return odds + 1;
    }

    /** Called by those who have read the clock anyway. */
    void repay(long now) {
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

    void started(long submittedAt) {
        if (submittedAt > headSince) {
            headSince = submittedAt;
        }
    }

    /** Exact if the oldest task is timed. Otherwise it is dated by the last timed task that went ahead of it. */
    Duration oldestWait() {
        int size = engine.statistics.noteQueueSize();
        if (size == 0) {
            return Duration.ZERO;
        }
        long[] oldest = {size > LONGEST_SEARCH ? headSince : Clock.NEVER};
        if (size <= LONGEST_SEARCH) {
            engine.extractQueued(
                    task -> {
                        long known = Envelope.waitingSince(task);
                        oldest[0] = Math.min(
                                oldest[0], known != 0 ? known : oldest[0] == Clock.NEVER ? headSince : oldest[0]);
                        return false;
                    },
                    1);
        }
        return Duration.ofNanos(oldest[0] == 0 ? 0 : Math.max(0, Clock.now() - oldest[0]));
    }
}
