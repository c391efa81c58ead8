package dev.bobbin.queue.priority;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The levels of a priority queue, sorted and chained from the most urgent down.
 *
 * <p>Most programs use a handful of priorities, whose lanes run empty all the time. The levels used lately are
 * therefore kept in a small table, where they are found at once and stay even when empty. Any other level costs a search
 * of the tree, and goes with its last task.
 */
final class Levels {
    private static final int TABLE_BITS = 7;
    private static final int MOST_KEPT = 1 << (TABLE_BITS - 1);

    private final TreeMap<Long, Level> sorted = new TreeMap<>();
    private final @Nullable Level[] kept = new Level[1 << TABLE_BITS];
    private int keptCount;

    /** No level above this one holds a task. */
    private @Nullable Level top;

    void add(long urgency, Runnable task, boolean onlyTask) {
        Level level = kept[slotOf(urgency)];
        if (level == null) {
            level = keep(urgency);
        }
        level.add(task);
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
        return levelOf(sorted.firstEntry());
    }

    @Nullable
    Level find(long urgency) {
        return sorted.get(urgency);
    }

    /** A dropped level keeps its links, so that a walk along the chain can go on from it. */
    void dropIfSpent(Level level) {
        if (level.kept || !level.isEmpty()) {
            return;
        }
        if (level.higher == null) {
            sorted.pollLastEntry();
        } else {
            sorted.remove(level.urgency);
        }
        chain(level.higher, level.lower);
        if (top == level) {
            top = level.lower;
        }
    }

    /** Returns the slot that holds this level, or else the free one where it belongs. */
    private int slotOf(long urgency) {
        int slot = (int) ((urgency * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - TABLE_BITS));
        for (Level level = kept[slot]; level != null && level.urgency != urgency; level = kept[slot]) {
            slot = (slot + 1) & (kept.length - 1);
        }
        return slot;
    }

    private Level keep(long urgency) {
        if (keptCount == MOST_KEPT) {
            releaseKept();
        }
        Map.Entry<Long, Level> atOrBelow = sorted.floorEntry(urgency);
        Level level = levelOf(atOrBelow);
        if (level == null || level.urgency != urgency) {
            level = insert(urgency, level);
        }
        level.kept = true;
        kept[slotOf(urgency)] = level;
        keptCount++;
        return level;
    }

    private Level insert(long urgency, @Nullable Level lower) {
        Level higher = lower == null ? lowest() : lower.higher;
        Level level = new Level(urgency);
        sorted.put(urgency, level);
        chain(higher, level);
        chain(level, lower);
        return level;
    }

    private void releaseKept() {
        for (Level level : kept) {
            if (level != null) {
                level.kept = false;
                dropIfSpent(level);
            }
        }
        Arrays.fill(kept, null);
        keptCount = 0;
    }

    private static void chain(@Nullable Level higher, @Nullable Level lower) {
        if (higher != null) {
            higher.lower = lower;
        }
        if (lower != null) {
            lower.higher = higher;
        }
    }

    private static @Nullable Level levelOf(Map.@Nullable Entry<Long, Level> entry) {
        return entry == null ? null : entry.getValue();
    }
}
