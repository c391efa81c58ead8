package dev.bobbin.executor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The timers that are not yet due, sorted lazily. Most timers are time-outs that get cancelled, so a new one is only
 * appended, where adding and removing take constant time. The appended ones join the heap at the front of the array
 * when one of them may be due. Not thread-safe.
 */
final class TimerStore {
    /** The place of a timer that is not in the array. */
    static final int ABSENT = -1;

    private static final int SMALLEST = 16;

    private TimerFuture<?>[] timers = {};
    private int sorted;
    private int size;

    /** No timer outside the heap is due before this. */
    private long unsortedDue = Clock.NEVER;

    private long sequence;

    int size() {
        return size;
    }

    void add(TimerFuture<?> timer) {
        if (size == timers.length) {
            timers = Arrays.copyOf(timers, Math.max(SMALLEST, 2 * size));
        }
        timer.sequence = sequence++;
        put(timer, size++);
        unsortedDue = Math.min(unsortedDue, timer.due);
    }

    @SuppressWarnings("NullAway") // Nothing past size is ever read.
    boolean remove(TimerFuture<?> timer) {
        int gap = timer.place;
        if (gap == ABSENT) {
            return false;
        }
        if (gap < sorted) {
            if (gap < --sorted) {
                rise(timers[sorted], sinkGap(gap));
            }
            gap = sorted;
        }
        if (gap < --size) {
            put(timers[size], gap);
        }
        timers[size] = null;
        timer.place = ABSENT;
        if (size < timers.length / 4 && timers.length > SMALLEST) {
            timers = Arrays.copyOf(timers, timers.length / 2);
        }
        return true;
    }

    /** Returns a time before which nothing is due. */
    long nextDue() {
        return sorted == 0 ? unsortedDue : Math.min(unsortedDue, timers[0].due);
    }

    /** Takes out the timers that are due, earliest first. */
    List<Runnable> takeDue(long now) {
        if (unsortedDue <= now) {
            for (; sorted < size; sorted++) {
                rise(timers[sorted], sorted);
            }
            unsortedDue = Clock.NEVER;
        }
        List<Runnable> due = new ArrayList<>();
        while (sorted > 0 && timers[0].due <= now) {
            due.add(timers[0]);
            remove(timers[0]);
        }
        return due;
    }

    /** Returns every timer, earliest first. */
    List<TimerFuture<?>> all() {
        TimerFuture<?>[] all = Arrays.copyOf(timers, size);
        Arrays.sort(all);
        return Arrays.asList(all);
    }

    /** Fills a gap in the heap from below, again and again, and returns the leaf where it ends up. */
    private int sinkGap(int start) {
        int gap = start;
        for (int child = 2 * gap + 1; child < sorted; child = 2 * gap + 1) {
            if (child + 1 < sorted && timers[child + 1].compareTo(timers[child]) < 0) {
                child++;
            }
            put(timers[child], gap);
            gap = child;
        }
        return gap;
    }

    private void rise(TimerFuture<?> timer, int start) {
        int gap = start;
        while (gap > 0 && timer.compareTo(timers[(gap - 1) / 2]) < 0) {
            put(timers[(gap - 1) / 2], gap);
            gap = (gap - 1) / 2;
        }
        put(timer, gap);
    }

    private void put(TimerFuture<?> timer, int index) {
        timers[index] = timer;
        timer.place = index;
    }
}
