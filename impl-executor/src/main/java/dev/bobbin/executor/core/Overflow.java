package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Envelope;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Accepted tasks that wait ahead of the queue: those that did not fit into it, and all of them while it is being swapped.
 * Room is reserved before a task is taken from anywhere else, so that adding it here cannot fail. Not thread-safe.
 */
final class Overflow {
    private static final Runnable[] EMPTY = {};

    /** A ring. */
    private @Nullable Runnable[] tasks = EMPTY;

    private int head;
    private int size;

    /** Tasks that came when no room could be reserved, in a list of their own links. They are last in line. */
    private @Nullable Envelope firstSpilled;

    private @Nullable Envelope lastSpilled;
    private int spilled;

    int size() {
        return size + spilled;
    }

    boolean isEmpty() {
        return size() == 0;
    }

    /** Makes sure that {@code more} tasks can be added without memory. */
    void reserve(int more) {
        long needed = (long) size + spilled + more;
        if (needed > tasks.length) {
            long length = Math.max(needed, tasks.length + tasks.length / 2L) + 2;
            @Nullable Runnable[] larger = new Runnable[(int) Math.min(length, Integer.MAX_VALUE - 8)];
            for (int i = 0; i < size; i++) {
                larger[i] = get(i);
            }
            tasks = larger;
            head = 0;
        }
        for (Envelope task = unspill(); task != null; task = unspill()) {
            add(task);
        }
    }

    /** Adds a task for which room was reserved. */
    void add(Runnable task) {
        tasks[slot(size++)] = task;
    }

    /** Adds a task for which no room could be reserved. */
    void spill(Envelope task) {
        if (lastSpilled == null) {
            firstSpilled = task;
        } else {
            lastSpilled.next = task;
        }
        lastSpilled = task;
        spilled++;
    }

    private @Nullable Envelope unspill() {
        Envelope task = firstSpilled;
        if (task != null) {
            firstSpilled = task.next;
            task.next = null;
            lastSpilled = --spilled == 0 ? null : lastSpilled;
        }
        return task;
    }

    @Nullable
    Runnable peek() {
        return size > 0 ? tasks[head] : firstSpilled;
    }

    @Nullable
    Runnable poll() {
        if (size == 0) {
            return unspill();
        }
        Runnable task = tasks[head];
        tasks[head] = null;
        head = slot(1);
        size--;
        return task;
    }

    /** Returns a task by its place in line. Needs a {@link #reserve} since the last {@link #spill}. */
    @SuppressWarnings("NullAway") // The places below size are filled.
    Runnable get(int index) {
        return tasks[slot(index)];
    }

    private int slot(int index) {
        return index < tasks.length - head ? head + index : index - (tasks.length - head);
    }

    /** Takes out one task, looking from both ends at once. */
    boolean remove(Runnable task) {
        reserve(0);
        for (int front = 0, back = size - 1; front <= back; front++, back--) {
            if (get(front) == task) {
                tasks[slot(front)] = null;
                closeGaps(front + 1, 1);
                return true;
            }
            if (get(back) == task) {
                for (int i = back; i < size - 1; i++) {
                    tasks[slot(i)] = get(i + 1);
                }
                tasks[slot(--size)] = null;
                return true;
            }
        }
        return false;
    }

    /** As {@link TaskStore#moveTo}. */
    void moveTo(List<Runnable> moved, Predicate<Runnable> filter, int limit) {
        reserve(0);
        int seen = 0;
        int before = moved.size();
        try {
            for (; seen < size && moved.size() < limit; seen++) {
                if (filter.test(get(seen))) {
                    moved.add(get(seen));
                    tasks[slot(seen)] = null;
                }
            }
        } finally {
            closeGaps(seen, moved.size() - before);
        }
    }

    /** Moves the first tasks back over the gaps among them, so that taking one from near the head is quick. */
    private void closeGaps(int seen, int gaps) {
        for (int from = seen - 1, to = from; from >= 0; from--) {
            Runnable task = tasks[slot(from)];
            if (task != null) {
                tasks[slot(from)] = null;
                tasks[slot(to--)] = task;
            }
        }
        head = gaps == 0 ? head : slot(gaps);
        size -= gaps;
    }

    /** Gives the memory of a drained burst back. */
    void trim() {
        if (size == 0) {
            tasks = EMPTY;
            head = 0;
        }
    }
}
