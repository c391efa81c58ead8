package dev.bobbin.queue.priority;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one urgency, in a lane by arrival. A {@code Comparable} task only holds a place in the lane, and the
 * places go to the comparable tasks in their own order. Plain and comparable tasks thus mix, and neither kind starves
 * the other.
 */
final class Level extends Ladder.Rung<Level> {
    @SuppressWarnings("UnnecessaryLambda") // A marker, known by its identity.
    private static final Runnable PLACE = () -> {};

    private static final int SMALL_LANE = 1024;

    boolean kept;

    private ArrayDeque<Runnable> lane = new ArrayDeque<>(1);
    private @Nullable SortedTasks comparables;
    private int size;
    private int peak;

    Level(long urgency) {
        this.urgency = urgency;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(Runnable task) {
        Comparable<Object> key = SortedTasks.keyOf(task);
        if (key != null) {
            if (comparables == null) {
                comparables = new SortedTasks();
            }
            comparables.add(key, task);
        }
        lane.addLast(key == null ? task : PLACE);
        peak = Math.max(peak, ++size);
    }

    Runnable take() {
        Runnable first = lane.removeFirst();
        shrinkBy(1);
        return first == PLACE ? Objects.requireNonNull(comparables).takeFirst() : first;
    }

    Iterator<Runnable> tasks() {
        Iterator<Runnable> places = lane.iterator();
        Iterator<Runnable> sorted = sortedTasks();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return places.hasNext();
            }

            @Override
            public Runnable next() {
                Runnable next = places.next();
                return next == PLACE ? sorted.next() : next;
            }
        };
    }

    /** Takes out the tasks at these positions of {@link #tasks}. */
    void discard(BitSet positions) {
        Iterator<Runnable> sorted = sortedTasks();
        ArrayDeque<Runnable> staying = new ArrayDeque<>();
        for (int position = 0; position < positions.length(); position++) {
            Runnable next = lane.removeFirst();
            if (next == PLACE) {
                sorted.next();
            }
            if (!positions.get(position)) {
                staying.push(next);
            } else if (next == PLACE) {
                sorted.remove();
            }
        }
        staying.forEach(lane::addFirst);
        shrinkBy(positions.cardinality());
    }

    /** Throws if {@link #add} would. */
    void checkComparable(Runnable task) {
        Comparable<Object> key = SortedTasks.keyOf(task);
        if (key != null && comparables != null) {
            comparables.check(key);
        }
    }

    /**
     * Takes out the oldest plain task that may be evicted, or failing that the least urgent comparable one.
     *
     * @param rival the newcomer, if it belongs to this level
     */
    @Nullable
    Runnable takeVictim(@Nullable Runnable rival, Predicate<Runnable> evictable) {
        int plain = size - (comparables == null ? 0 : comparables.size());
        for (Iterator<Runnable> tasks = lane.iterator(); plain > 0; ) {
            Runnable task = tasks.next();
            if (task != PLACE) {
                plain--;
                if (evictable.test(task)) {
                    tasks.remove();
                    shrinkBy(1);
                    return task;
                }
            }
        }
        Runnable victim = comparables == null
                ? null
                : comparables.takeLast(rival == null ? null : SortedTasks.keyOf(rival), evictable);
        if (victim != null) {
            lane.removeLastOccurrence(PLACE);
            shrinkBy(1);
        }
        return victim;
    }

    private Iterator<Runnable> sortedTasks() {
        return comparables == null ? Collections.emptyIterator() : comparables.tasks();
    }

    /** An {@code ArrayDeque} never gives memory back, so one that has drained is replaced. */
    private void shrinkBy(int count) {
        size -= count;
        if (peak > SMALL_LANE && size < peak / 8) {
            lane = new ArrayDeque<>(lane);
            peak = size;
        }
    }
}
