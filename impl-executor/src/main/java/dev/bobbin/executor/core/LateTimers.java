package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Envelope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fixed-rate timers whose next run was due before their last one ended. Such a run belongs in the middle of the line,
 * ahead of the tasks submitted after its due time, and no queue can put it there. So it waits here, and the backlog
 * compares its due time with that of the next task. Not thread-safe.
 */
final class LateTimers {
    private final PriorityQueue<Envelope> timers = new PriorityQueue<>(2);

    int size() {
        return timers.size();
    }

    void add(Envelope timer) {
        timers.add(timer);
    }

    /**
     * Takes the earliest timer, unless {@code rival} was in line before that was due. Tasks carry their time only while a
     * fixed-rate timer is in line, so one that has none came earlier.
     */
    @Nullable
    Runnable pollIfAheadOf(@Nullable Runnable rival) {
        Envelope first = timers.peek();
        return first != null && (rival == null || first.dueAt() <= Envelope.waitingSince(rival)) ? timers.poll() : null;
    }

    List<Runnable> snapshot() {
        return new ArrayList<>(timers);
    }

    /** As {@link TaskStore#moveTo}. */
    void moveTo(List<Runnable> moved, Predicate<Runnable> filter, int limit) {
        for (Iterator<Envelope> all = timers.iterator(); all.hasNext() && moved.size() < limit; ) {
            Envelope timer = all.next();
            if (filter.test(timer)) {
                moved.add(timer);
                all.remove();
            }
        }
    }
}
