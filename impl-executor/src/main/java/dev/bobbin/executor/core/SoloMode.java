package dev.bobbin.executor.core;

import dev.bobbin.executor.sync.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Lets one worker have the queue to itself while that is faster than sharing it.
 *
 * <p>Workers that share a queue pass its head from cache to cache for every task. When tasks are shorter than that
 * transfer, a second worker only slows the first. So a worker that gets through tasks quickly becomes the
 * <em>soloist</em>, and the others sleep. One of them, the watcher, wakes at short intervals and ends the solo unless the
 * soloist is at full speed or keeps up. Each solo that ends so puts the next off for longer.
 *
 * <p>Without it, floods of empty tasks take 1.5 to 2.5 times as long.
 */
final class SoloMode {
    /** How many tasks a worker runs between reports. */
    static final int REPORT_INTERVAL = 128;

    /** About the time to move a cache line between cores, which does not depend on how many there are. */
    private static final long FULL_SPEED_NANOS = 100;

    /** Slower than this, tasks come one by one, and a watcher's wake-ups cost more than they save. */
    private static final long KEEPING_UP_NANOS = 5000;

    /** Tiny tasks can take this long while workers get in each other's way. */
    private static final long WORTH_TRYING_NANOS = 500;

    private static final int WAKE_UP_INTERVAL = 16;

    /** Wake-ups closer together than this start a solo too. Small bursts, such as invokeAll of 4, gain up to 3x by it. */
    private static final long FREQUENT_WAKE_UPS = 25_000;

    private static final long SHORTEST_PAUSE = 100 * Clock.MICROSECOND;
    private static final long LONGEST_PAUSE = 64 * Clock.MILLISECOND;

    private volatile @Nullable Parker soloist;
    private volatile long pausedUntil;
    private long pause;
    private int wakeUps;
    private long wakeUpsCountedAt;

    /** Takes the time that a worker needed for its last tasks, and returns whether it should leave the queue to another. */
    boolean report(Parker worker, long now, long elapsed) {
        if (elapsed > WORTH_TRYING_NANOS * REPORT_INTERVAL) {
            return false;
        }
        begin(worker, now);
        return soloistOtherThan(worker) != null;
    }

    /** Called by a worker that was woken to search. Races on the count are harmless. */
    void reportWakeUp(Parker worker) {
        if (++wakeUps % WAKE_UP_INTERVAL == 0) {
            long now = Clock.now();
            if (now - wakeUpsCountedAt < WAKE_UP_INTERVAL * FREQUENT_WAKE_UPS) {
                begin(worker, now);
            }
            wakeUpsCountedAt = now;
        }
    }

    private void begin(Parker worker, long now) {
        if (soloist == null && now >= pausedUntil) {
            soloist = worker;
        }
    }

    boolean isSoloist(Parker worker) {
        return soloist == worker;
    }

    @Nullable
    Parker soloistOtherThan(Parker worker) {
        Parker current = soloist;
        return current == worker ? null : current;
    }

    /** Takes what the watcher saw: in {@code elapsed}, the soloist ran {@code completed} tasks and left {@code waiting}. */
    void review(Parker watched, long elapsed, long completed, int waiting) {
        if (completed * (completed > 4L * waiting ? KEEPING_UP_NANOS : FULL_SPEED_NANOS) > elapsed) {
            pause /= 2;
            return;
        }
        if ((waiting > 0 || completed * WORTH_TRYING_NANOS > elapsed) && soloist == watched) {
            pausedUntil = Clock.now() + pause;
            pause = Math.min(2 * pause + SHORTEST_PAUSE, LONGEST_PAUSE);
        }
        end(watched);
    }

    void end(Parker worker) {
        if (soloist == worker) {
            soloist = null;
        }
    }
}
