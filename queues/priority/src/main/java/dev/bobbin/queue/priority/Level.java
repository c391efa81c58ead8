package dev.bobbin.queue.priority;

import dev.bobbin.spi.SlidingList;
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
    boolean kept;

    /** The places before the first plain task. They are only counted, so comparable tasks alone need no lane. */
    private int frontPlaces;

    /** From the first plain task on: the plain tasks, with {@code comparables} itself standing in each place. */
    private final SlidingList<Object> lane = new SlidingList<>();

    private @Nullable SortedTasks comparables;

    Level(long urgency) {
        this.urgency = urgency;
    }

    int size() {
        return frontPlaces + lane.size();
    }

    boolean isEmpty() {
        return frontPlaces == 0 && lane.isEmpty();
    }

    /** Adds a task, which is plain if it has no key. */
    void add(Runnable task, @Nullable Comparable<Object> key) {
        if (key == null) {
            lane.add(task);
            return;
        }
        if (comparables == null) {
            comparables = new SortedTasks();
        }
        if (lane.isEmpty()) {
            comparables.add(key, task);
            frontPlaces++;
        } else {
            lane.reserve();
            comparables.add(key, task);
            lane.add(comparables);
        }
    }

    Runnable take() {
        if (frontPlaces > 0 && comparables != null) {
            frontPlaces--;
            return comparables.takeFirst();
        }
        return takePlain(0);
    }

    private Runnable takePlain(int index) {
        Runnable task = (Runnable) lane.remove(index);
        countFrontPlaces();
        return task;
    }

    private void countFrontPlaces() {
        while (comparables != null && !lane.isEmpty() && lane.get(0) == comparables) {
            lane.remove(0);
            frontPlaces++;
        }
    }

    private boolean isPlace(int position) {
        return position < frontPlaces || lane.get(position - frontPlaces) == comparables;
    }

    Iterator<Runnable> tasks() {
        Iterator<Runnable> sorted = comparables == null ? Collections.emptyIterator() : comparables.tasks();
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return position < size();
            }

            @Override
            public Runnable next() {
                int at = position++;
                return isPlace(at) ? sorted.next() : (Runnable) lane.get(at - frontPlaces);
            }
        };
    }

    /**
     * Takes out the tasks whose bits are set, in the order of {@link #tasks} from the bit {@code start} on.
     *
     * @param scratch has room for as many bits as {@code positions}, so that nothing is allocated
     */
    void discard(BitSet positions, int start, BitSet scratch) {
        int count = Math.min(size(), positions.length() - start);
        int places = 0;
        int goneInFront = 0;
        scratch.clear();
        for (int at = 0; at < count; at++) {
            boolean goes = positions.get(start + at);
            if (isPlace(at)) {
                scratch.set(places++, goes);
            }
            if (goes && at < frontPlaces) {
                goneInFront++;
            } else if (goes) {
                lane.strike(at - frontPlaces);
            }
        }
        lane.closeGaps(Math.max(0, count - frontPlaces));
        frontPlaces -= goneInFront;
        countFrontPlaces();
        if (comparables != null) {
            comparables.discard(scratch);
        }
    }

    /** Throws if {@link #add} would refuse a task with this key. */
    void check(Comparable<Object> key) {
        Objects.requireNonNullElseGet(comparables, SortedTasks::new).check(key);
    }

    /**
     * Takes out the oldest plain task that may be evicted, or failing that the least urgent comparable one.
     *
     * @param rival the newcomer's key, if it has one and belongs to this level
     */
    @Nullable
    Runnable takeVictim(@Nullable Comparable<Object> rival, Predicate<Runnable> evictable) {
        int plain = size() - (comparables == null ? 0 : comparables.size());
        for (int at = 0; plain > 0; at++) {
            if (lane.get(at) != comparables) {
                plain--;
                if (evictable.test((Runnable) lane.get(at))) {
                    return takePlain(at);
                }
            }
        }
        Runnable victim = comparables == null ? null : comparables.takeLast(rival, evictable);
        if (victim != null) {
            giveUpLastPlace();
        }
        return victim;
    }

    private void giveUpLastPlace() {
        int at = lane.size() - 1;
        while (at >= 0 && lane.get(at) != comparables) {
            at--;
        }
        if (at < 0) {
            frontPlaces--;
        } else {
            lane.remove(at);
        }
    }
}
