package dev.bobbin.queue.priority;

import dev.bobbin.spi.SlidingList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tasks in the order of their {@code Comparable} user objects, then of arrival.
 *
 * <p>They wait in sorted runs. A task that falls inside a long run cuts it there, so each rank soon has a run that ends
 * where its next task belongs, with or without a sequence number, and most offers only append.
 *
 * <p>A ladder, unlike a heap, compares only while it searches and before it changes anything. A {@code compareTo} that
 * throws therefore reaches the submitter, never a worker, and leaves every task in place.
 */
final class SortedTasks {
    private static final int LONGEST_RUN = 1024;
    private static final int LONGEST_SHIFT = 128;

    private final Ladder<Run> runs = new Ladder<>();
    private int size;

    int size() {
        return size;
    }

    void add(Comparable<Object> key, Runnable task) {
        Object entry = key == task ? task : new Keyed(key, task);
        Run run = runs.near(key, false);
        if (run == null) {
            checkAlone(key);
            runs.add(new Run(entry), null, true);
        } else {
            int at = run.placeOf(key, false);
            if (at == 0 && run.higher != null) {
                run = run.higher;
                at = run.entries.size();
            }
            insert(entry, key, run, at);
        }
        size++;
    }

    private void insert(Object entry, Comparable<Object> key, Run run, int at) {
        SlidingList<Object> entries = run.entries;
        int end = entries.size();
        if (end >= (at == end ? LONGEST_RUN : LONGEST_SHIFT)) {
            boolean cuts = at != 0 && at != end;
            runs.add(cuts ? new Run(entries.copyFrom(at)) : new Run(entry), run, at == 0);
            if (!cuts) {
                return;
            }
            // This frees the slot for the new entry, so nothing below can fail.
            entries.truncate(at);
        }
        if (at < entries.size()) {
            entries.add(at, entry);
        } else {
            entries.add(entry);
            runs.rekey(run, key);
        }
    }

    /** Makes the comparisons that {@link #add} would. */
    void check(Comparable<Object> key) {
        Run run = runs.near(key, false);
        if (run == null) {
            checkAlone(key);
        } else {
            run.placeOf(key, false);
        }
    }

    /** A task that nothing can be compared with would otherwise get in, and have the later ones refused. */
    private static void checkAlone(Comparable<Object> key) {
        goesBefore(key, key, false);
    }

    Runnable takeFirst() {
        return take(Objects.requireNonNull(runs.highest()), 0);
    }

    Iterator<Runnable> tasks() {
        return new Iterator<>() {
            private @Nullable Run run = runs.highest();
            private int at;

            @Override
            public boolean hasNext() {
                return run != null;
            }

            @Override
            public Runnable next() {
                Run current = Objects.requireNonNull(run);
                Runnable task = current.task(at++);
                if (at == current.entries.size()) {
                    run = current.lower;
                    at = 0;
                }
                return task;
            }
        };
    }

    /** Takes out the tasks at these positions of {@link #tasks}. */
    void discard(BitSet positions) {
        int start = 0;
        for (Run run = runs.highest(); run != null && start < positions.length(); run = run.lower) {
            int count = Math.min(run.entries.size(), positions.length() - start);
            for (int at = 0; at < count; at++) {
                if (positions.get(start++)) {
                    run.entries.strike(at);
                }
            }
            size -= run.entries.closeGaps(count);
            afterLosingItsLast(run);
        }
    }

    /** Takes out the oldest of the least urgent evictable tasks, unless {@code rival} is less urgent still. */
    @Nullable
    Runnable takeLast(@Nullable Comparable<Object> rival, Predicate<Runnable> evictable) {
        for (Run run = runs.lowest(); run != null; run = run.higher) {
            for (int at = run.entries.size() - 1; at >= 0; at--) {
                if (evictable.test(run.task(at))) {
                    Comparable<Object> last = run.key(at);
                    return rival == null || goesBefore(rival, last, true) ? takeFirstFrom(last, evictable) : null;
                }
            }
        }
        return null;
    }

    private @Nullable Runnable takeFirstFrom(Comparable<Object> key, Predicate<Runnable> evictable) {
        Run run = runs.near(key, true);
        for (int at = run == null ? 0 : run.placeOf(key, true); run != null; run = run.lower, at = 0) {
            for (; at < run.entries.size(); at++) {
                if (evictable.test(run.task(at))) {
                    return take(run, at);
                }
            }
        }
        return null;
    }

    private Runnable take(Run run, int at) {
        Runnable task = run.task(at);
        run.entries.remove(at);
        if (at == run.entries.size()) {
            afterLosingItsLast(run);
        }
        size--;
        return task;
    }

    private void afterLosingItsLast(Run run) {
        if (run.entries.isEmpty()) {
            runs.remove(run);
        } else {
            runs.rekey(run, run.key(run.entries.size() - 1));
        }
    }

    static boolean goesBefore(Comparable<Object> task, Object waiting, boolean winsTies) {
        try {
            int order = task.compareTo(waiting);
            return winsTies ? order <= 0 : order < 0;
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "a " + task.getClass().getName() + " cannot be compared with a "
                            + waiting.getClass().getName() + " of the same priority: " + e,
                    e);
        }
    }

    /** Tasks in the order of their leaving. It is never empty, and its key is that of its last task. */
    private static final class Run extends Ladder.Rung<Run> {
        /** Each is a {@link Keyed}, or a task that is its own key. */
        final SlidingList<Object> entries;

        Run(Object only) {
            entries = new SlidingList<>();
            entries.add(only);
            key = key(0);
        }

        Run(SlidingList<Object> entries) {
            this.entries = entries;
            key = key(entries.size() - 1);
        }

        @SuppressWarnings("unchecked") // It came to add as a key.
        Comparable<Object> key(int at) {
            Object entry = entries.get(at);
            return entry instanceof Keyed keyed ? keyed.key : (Comparable<Object>) entry;
        }

        Runnable task(int at) {
            Object entry = entries.get(at);
            return entry instanceof Keyed keyed ? keyed.task : (Runnable) entry;
        }

        /** Returns the index of the first task that this one goes before, or else the end. */
        int placeOf(Comparable<Object> task, boolean winsTies) {
            int low = 0;
            int high = entries.size() - 1;
            // The ladder's search has compared with the key of any run but the lowest.
            if (lower == null && !goesBefore(task, key(high), winsTies)) {
                return entries.size();
            }
            for (int probe = 0; low < high; probe = (low + high) >>> 1) {
                if (goesBefore(task, key(probe), winsTies)) {
                    high = probe;
                } else {
                    low = probe + 1;
                }
            }
            return low;
        }
    }

    /** A task in an envelope. Its key is read once, because a cancelled future lets go of it. */
    private static final class Keyed {
        final Comparable<Object> key;
        final Runnable task;

        Keyed(Comparable<Object> key, Runnable task) {
            this.key = key;
            this.task = task;
        }
    }
}
