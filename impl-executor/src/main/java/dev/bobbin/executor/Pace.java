package dev.bobbin.executor;

import org.jspecify.annotations.Nullable;

/**
 * Knows when one worker alone is faster than several.
 *
 * <p>Workers that share a queue pass its head from cache to cache for every task. When tasks are shorter than that
 * transfer, a second worker only slows the first. So one that gets through tasks this fast says so at intervals, and
 * while its word is fresh the others stay out. This is advice: it delays a worker by one watch at most.
 */
final class Pace {
    /** About the time to move a cache line between cores, which does not depend on how many there are. */
    private static final long FULL_SPEED = 100;

    private static final long CONTENDED = 3 * FULL_SPEED;
    private static final long FRESH = 100 * Clock.MICROSECOND;
    private static final long LONGEST_DISTRUST = 64 * Clock.MILLISECOND;

    private volatile @Nullable Worker carrier;
    private volatile long carriedUntil;

    // A load that mixes in long tasks makes the carrier stall, and then staying out costs more than it saves.
    private volatile long distrustedUntil;
    private long distrust;

    /** Takes a worker's time for each task, in all and inside the task, and returns whether it should leave the queue to another. */
    boolean report(Worker worker, long now, long nanosPerTask, long runTime) {
        // Short tasks that come slowly are held up by the very contention that stepping back would end.
        boolean fast = nanosPerTask < FULL_SPEED || (runTime < FULL_SPEED && nanosPerTask < CONTENDED);
        if (!fast || now < distrustedUntil) {
            return false;
        }
        if (carrier != worker) {
            if (carrier != null && now < carriedUntil) {
                return true;
            }
            carrier = worker;
        }
        carriedUntil = now + FRESH;
        return false;
    }

    boolean isCarriedByAnother(Worker worker) {
        return carrier != worker && isCarried();
    }

    boolean isCarried() {
        return carrier != null && Clock.now() < carriedUntil;
    }

    void watchEnded(Worker watcher, Backlog backlog) {
        if (isCarriedByAnother(watcher)) {
            distrust /= 2;
        } else if (!backlog.isEmpty()) {
            distrustedUntil = Clock.now() + distrust;
            distrust = Math.min(2 * distrust + FRESH, LONGEST_DISTRUST);
        }
    }

    void rest(Worker worker) {
        if (carrier == worker) {
            carrier = null;
        }
    }
}
