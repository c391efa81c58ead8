package dev.bobbin.queue.priority;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The levels of a priority queue, sorted and chained from the most urgent down.
 *
 * <p>Most programs use a handful of priorities, whose lanes run empty all the time. A level that comes up again
 * and again is therefore kept in a small table, where it is found at once and stays even when empty. Any other level
 * costs a search of the ladder, and goes with its last task.
 */
final class Levels {
    /** A prime, so that priorities in steps of 10, 100 or 64 each get a slot of their own. */
    private static final int MOST_KEPT = 61;

    private final Ladder<Level> sorted = new Ladder<>();
    private final @Nullable Level[] kept = new Level[MOST_KEPT];
    private final long[] lastMissed = new long[MOST_KEPT];

    /** No level above this one holds a task. */
    private @Nullable Level top;

    void add(long urgency, Runnable task, @Nullable Comparable<Object> key, boolean onlyTask) {
        int slot = Math.floorMod(urgency, MOST_KEPT);
        Level level = kept[slot];
        if (level == null || level.urgency != urgency) {
            level = findOrAdd(urgency, slot);
        }
        try {
            level.add(task, key);
        } catch (Throwable failure) {
            dropIfSpent(level);
            throw failure;
        }
        if (onlyTask || top == null || urgency > top.urgency) {
            top = level;
        }
    }

    Runnable takeMostUrgent() {
        Level level = Objects.requireNonNull(top);
        while (level.isEmpty()) {
            level = Objects.requireNonNull(level.lower);
        }
        if (level != top) {
            top = level;
        }
        Runnable task = level.take();
        dropIfSpent(level);
        return task;
    }

    @Nullable
    Level highest() {
        return top;
    }

    @Nullable
    Level lowest() {
        return sorted.lowest();
    }

    @Nullable
    Level find(long urgency) {
        Level near = sorted.near(urgency);
        return near != null && near.urgency == urgency ? near : null;
    }

    /** A dropped level keeps its links, so that a walk along the chain can go on from it. */
    void dropIfSpent(Level level) {
        if (level.kept || !level.isEmpty()) {
            return;
        }
        sorted.remove(level);
        if (top == level) {
            top = level.lower;
        }
    }

    /** A level is kept once it has missed its slot twice running, so scattered priorities leave the table empty. */
    private Level findOrAdd(long urgency, int slot) {
        Level displaced = kept[slot];
        if (displaced != null) {
            kept[slot] = null;
            displaced.kept = false;
            dropIfSpent(displaced);
        }
        Level near = sorted.near(urgency);
        Level level = near;
        if (level == null || level.urgency != urgency) {
            level = new Level(urgency);
            sorted.add(level, near, near != null && urgency > near.urgency);
        }
        if (lastMissed[slot] == urgency) {
            level.kept = true;
            kept[slot] = level;
        }
        lastMissed[slot] = urgency;
        return level;
    }
}
