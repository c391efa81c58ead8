package dev.bobbin.executor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The timers that are not yet due, sorted lazily. Most timers are time-outs that get cancelled, so a new one joins an
 * unsorted list, where adding and removing take constant time. The list is sorted into a heap only when one of its
 * timers may be due. Not thread-safe.
 */
final class TimerStore {
    /** A timer's place is one of these, or its index in the heap. */
    static final int ABSENT = -1;

    private static final int UNSORTED = -2;
    private static final TimerFuture<?>[] NO_HEAP = {};
    private static final int SMALLEST_HEAP = 16;

    private @Nullable TimerFuture<?> newest;

    /** No unsorted timer is due before this. */
    private long unsortedDue = Clock.NEVER;

    private TimerFuture<?>[] heap = NO_HEAP;
    private int sorted;
    private int size;
    private long sequence;

    int size() {
        return size;
    }

    void add(TimerFuture<?> timer) {
        timer.sequence = sequence++;
        timer.place = UNSORTED;
        timer.previous = newest;
        if (newest != null) {
            newest.next = timer;
        }
        newest = timer;
        unsortedDue = Math.min(unsortedDue, timer.due);
        size++;
    }

    boolean remove(TimerFuture<?> timer) {
        if (timer.place == ABSENT) {
            return false;
        }
        if (timer.place == UNSORTED) {
            unlink(timer);
        } else {
            removeFromHeap(timer.place);
        }
        timer.place = ABSENT;
        size--;
        return true;
    }

    private void unlink(TimerFuture<?> timer) {
        if (timer.previous != null) {
            timer.previous.next = timer.next;
        }
        if (timer.next != null) {
            timer.next.previous = timer.previous;
        } else {
            newest = timer.previous;
        }
        timer.previous = null;
        timer.next = null;
    }

    /** Returns a time before which nothing is due. */
    long nextDue() {
        return sorted == 0 ? unsortedDue : Math.min(unsortedDue, heap[0].due);
    }

    /** Takes out the timers that are due, earliest first. */
    List<Runnable> takeDue(long now) {
        if (unsortedDue <= now) {
            sort();
        }
        List<Runnable> due = new ArrayList<>();
        while (sorted > 0 && heap[0].due <= now) {
            due.add(heap[0]);
            remove(heap[0]);
        }
        return due;
    }

    /** Returns every timer, earliest first. */
    List<TimerFuture<?>> all() {
        sort();
        TimerFuture<?>[] timers = Arrays.copyOf(heap, sorted);
        Arrays.sort(timers);
        return Arrays.asList(timers);
    }

    private void sort() {
        if (heap.length < size) {
            heap = Arrays.copyOf(heap, Math.max(SMALLEST_HEAP, size + size / 2));
        }
        for (TimerFuture<?> timer = newest; timer != null; timer = newest) {
            unlink(timer);
            rise(timer, sorted++);
        }
        unsortedDue = Clock.NEVER;
    }

    @SuppressWarnings("NullAway") // Only the first `sorted` elements are ever read.
    private void removeFromHeap(int index) {
        TimerFuture<?> last = heap[--sorted];
        heap[sorted] = null;
        if (index < sorted) {
            rise(last, sinkGap(index));
        }
        if (heap.length > SMALLEST_HEAP && sorted < heap.length / 4) {
            heap = Arrays.copyOf(heap, heap.length / 2);
        }
    }

    /** Fills a gap from below, again and again, and returns the leaf where it ends up. */
    private int sinkGap(int start) {
        int gap = start;
        for (int child = 2 * gap + 1; child < sorted; child = 2 * gap + 1) {
            if (child + 1 < sorted && heap[child + 1].compareTo(heap[child]) < 0) {
                child++;
            }
            put(heap[child], gap);
            gap = child;
        }
        return gap;
    }

    private void rise(TimerFuture<?> timer, int start) {
        int gap = start;
        while (gap > 0 && timer.compareTo(heap[(gap - 1) / 2]) < 0) {
            put(heap[(gap - 1) / 2], gap);
            gap = (gap - 1) / 2;
        }
        put(timer, gap);
    }

    private void put(TimerFuture<?> timer, int index) {
        heap[index] = timer;
        timer.place = index;
    }
}
