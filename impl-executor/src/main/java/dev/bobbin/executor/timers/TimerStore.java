package dev.bobbin.executor.timers;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.TimerFuture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The timers that are not yet due, sorted lazily. Most timers are time-outs that get cancelled, so a new one is only
 * appended, where adding and removing take constant time. The appended ones join the heap at the front of the array
 * when one of them may be due. Not thread-safe.
 */
final class TimerStore {
    private static final int ABSENT = -1;
    private static final int SMALLEST = 16;

    private TimerFuture<?>[] timers = {};
    private int sorted;
    private int size;

    /** Places kept for timers that will come back, so that they can without memory. */
    private int reserved;

    /** No timer outside the heap is due before this. */
    private long unsortedDue = Clock.NEVER;

    private long sequence;

    int size() {
        return size;
    }

    /** Adds a new timer. A periodic one can then come back through {@link #addAgain} until it is {@link #forget forgotten}. */
    void add(TimerFuture<?> timer) {
        if (size + reserved + 2 > timers.length) {
            timers = Arrays.copyOf(timers, Math.max(SMALLEST, 2 * (size + reserved + 2)));
        }
        reserved += timer.isPeriodic() ? 1 : 0;
        addAgain(timer);
    }

    void addAgain(TimerFuture<?> timer) {
        timer.sequence = sequence++;
        put(timer, size++);
        if (timer.dueAt() < unsortedDue) {
            unsortedDue = timer.dueAt();
        }
    }

    /** Says that a timer which is not in the store will not come back. */
    void forget(TimerFuture<?> timer) {
        reserved -= timer.isPeriodic() ? 1 : 0;
        if (size + reserved < timers.length / 4 && timers.length > SMALLEST) {
            try {
                timers = Arrays.copyOf(timers, timers.length / 2);
            } catch (OutOfMemoryError full) {
                // The next call tries again.
            }
        }
    }

    @SuppressWarnings("NullAway") // Nothing past size is ever read.
    boolean remove(TimerFuture<?> timer) {
        int gap = timer.index;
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
        timer.index = ABSENT;
        return true;
    }

    /** Returns a time before which nothing is due. */
    long nextDue() {
        return size == 0
                ? Clock.NEVER
                : sorted == 0 || unsortedDue < timers[0].dueAt() ? unsortedDue : timers[0].dueAt();
    }

    /** Takes out the earliest timer, if it is due. */
    @Nullable
    TimerFuture<?> pollDue(long now) {
        if (unsortedDue <= now) {
            for (; sorted < size; sorted++) {
                rise(timers[sorted], sorted);
            }
            unsortedDue = Clock.NEVER;
        }
        if (sorted == 0 || timers[0].dueAt() > now) {
            return null;
        }
        TimerFuture<?> first = timers[0];
        remove(first);
        return first;
    }

    /** Returns the timers that match, earliest first. */
    List<TimerFuture<?>> matching(Predicate<Runnable> filter) {
        List<TimerFuture<?>> found = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            if (filter.test(timers[i])) {
                found.add(timers[i]);
            }
        }
        found.sort(null);
        return found;
    }

    /** Fills a gap in the heap from below, again and again, and returns the leaf where it ends up. */
    private int sinkGap(int start) {
        int gap = start;
        for (int child = 2 * gap + 1; child < sorted; child = 2 * gap + 1) {
            if (child + 1 < sorted && timers[child + 1].isBefore(timers[child])) {
                child++;
            }
            put(timers[child], gap);
            gap = child;
        }
        return gap;
    }

    private void rise(TimerFuture<?> timer, int start) {
        int gap = start;
        while (gap > 0 && timer.isBefore(timers[(gap - 1) / 2])) {
            put(timers[(gap - 1) / 2], gap);
            gap = (gap - 1) / 2;
        }
        put(timer, gap);
    }

    private void put(TimerFuture<?> timer, int index) {
        timers[index] = timer;
        timer.index = index;
    }
}
