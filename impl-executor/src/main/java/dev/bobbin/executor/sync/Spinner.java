package dev.bobbin.executor.sync;

/**
 * Spins before a thread parks, for about as long as parking and being woken would take, and only while that pays. Each
 * spin that comes to nothing doubles the number of waits that go without one, so a quiet pool spends next to no time
 * here. Races on the fields are harmless.
 */
public final class Spinner {
    private static final boolean ONE_PROCESSOR = Runtime.getRuntime().availableProcessors() == 1;
    private static final int LOOKS_BETWEEN_YIELDS = 32;
    private static final int MOST_SKIPS = 255;

    /** A yield that returns sooner than this found no other thread to run. */
    private static final long EMPTY_YIELD = 700;

    private static final int SHARED_TURNS_BEFORE_PARK = 256;

    private static volatile boolean enabled = true;

    private final long saving;
    private final long longest;
    private final YieldBudget yields = new YieldBudget();

    /** What spins have saved, less what they have cost. */
    private long credit;

    private int skipsLeft;
    private int skipsAfterNextMiss;

    /** How many waits in a row ended with the first yield, which suggests that both threads are on one processor. */
    private int sharedTurns;

    /** What a thread waits for. */
    public interface Condition {
        boolean isMet();
    }

    /**
     * Makes a spinner for one kind of wait. With no time given it only looks for a moment, and never yields.
     *
     * @param saving what a spin that succeeds is worth, in nanoseconds, and so how long any spin may last
     * @param longest how long a spin may last after many that were quicker
     */
    public Spinner(long saving, long longest) {
        this.saving = saving;
        this.longest = longest;
    }

    /** For tests, which prove that nothing depends on spinning. */
    public static void setEnabled(boolean allowed) {
        enabled = allowed;
    }

    /** Returns whether the condition was met, within {@code timeout} and this spinner's own limit. */
    public boolean spinFor(Condition condition, long timeout) {
        if (skipsLeft > 0) {
            skipsLeft--;
            return false;
        }
        if (!enabled) {
            return false;
        }
        if (sharedTurns >= SHARED_TURNS_BEFORE_PARK && !ONE_PROCESSOR) {
            // The scheduler leaves two threads that yield to each other together, but wakes one on a free processor.
            sharedTurns = 0;
            return false;
        }
        if ((sharedTurns == 0 && look(condition)) || yieldFor(condition, Math.min(timeout, Math.max(saving, credit)))) {
            if (credit < longest) {
                credit = Math.min(credit + saving, longest);
            }
            if (skipsAfterNextMiss != 0) {
                skipsAfterNextMiss /= 2;
            }
            return true;
        }
        skipsLeft = skipsAfterNextMiss;
        skipsAfterNextMiss = Math.min(2 * skipsAfterNextMiss + 1, MOST_SKIPS);
        return false;
    }

    private static boolean look(Condition condition) {
        for (int looks = ONE_PROCESSOR ? 1 : LOOKS_BETWEEN_YIELDS; looks > 0; looks--) {
            if (condition.isMet()) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }

    /** Yields between looks, because the thread that is waited for may need this very processor. */
    private boolean yieldFor(Condition condition, long nanos) {
        if (nanos <= 0) {
            return false;
        }
        long start = Clock.now();
        long now = start;
        boolean met = false;
        for (int round = 0; !met && now < start + nanos; round++) {
            long before = now;
            boolean yielding = yields.allows(now);
            if (yielding) {
                Thread.yield();
            }
            met = condition.isMet();
            now = Clock.now();
            if (yielding && met) {
                yields.record(before, now);
            }
            sharedTurns = yielding && met && round == 0 && now - before > EMPTY_YIELD ? sharedTurns + 1 : 0;
            met = met || look(condition);
        }
        credit = Math.max(0, credit - (now - start));
        return met;
    }
}
