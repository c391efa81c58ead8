package dev.bobbin.queue.priority;

import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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
    /** On Java 17 an {@code instanceof} that fails for an interface is a search, as dear as the rest of an offer. */
    private static final ClassValue<Boolean> SORTS_ITSELF = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            // A cancelled future answers with itself, and its order is not the user's.
            return Comparable.class.isAssignableFrom(type) && !QueuedTask.class.isAssignableFrom(type);
        }
    };

    private static final int LONGEST_RUN = 512;
    private static final int LONGEST_SHIFT = 32;

    private final Ladder<Run> runs = new Ladder<>();
    private int size;

    /** Returns what a task is sorted by, or null for a plain task. */
    @SuppressWarnings("unchecked") // A wrong type shows as an exception from compareTo.
    static @Nullable Comparable<Object> keyOf(Runnable task) {
        Object user = Tasks.userObject(task);
        return SORTS_ITSELF.get(user.getClass()) ? (Comparable<Object>) user : null;
    }

    int size() {
        return size;
    }

    void add(Comparable<Object> key, Runnable task) {
        Waiting added = new Waiting(key, task);
        Run run = runs.near(key, false);
        if (run == null) {
            // A task that nothing can be compared with would otherwise get in, and have the later ones refused.
            goesBefore(key, key, false);
            runs.add(new Run(added), null, true);
        } else {
            int at = run.placeOf(key, false);
            if (at == run.first && run.higher != null) {
                run = run.higher;
                at = run.slots.size();
            }
            insert(added, run, at);
        }
        size++;
    }

    private void insert(Waiting added, Run run, int at) {
        List<Waiting> slots = run.slots;
        int end = slots.size();
        if (end >= (at == end ? LONGEST_RUN : LONGEST_SHIFT)) {
            boolean cuts = at != run.first && at != end;
            runs.add(cuts ? new Run(slots.subList(at, end)) : new Run(added), run, at == run.first);
            if (!cuts) {
                return;
            }
            slots.subList(at, end).clear();
        }
        if (at < slots.size()) {
            slots.add(at, added);
        } else {
            slots.add(added);
            runs.rekey(run, added.key);
        }
    }

    /** Makes the comparisons that {@link #add} would. */
    void check(Comparable<Object> key) {
        Run run = runs.near(key, false);
        if (run != null) {
            run.placeOf(key, false);
        }
    }

    Runnable takeFirst() {
        Run run = Objects.requireNonNull(runs.highest());
        return take(run, run.first);
    }

    Iterator<Runnable> tasks() {
        return new Iterator<>() {
            private @Nullable Run following = runs.highest();
            private @Nullable Run run;
            private int left;

            @Override
            public boolean hasNext() {
                return left > 0 || following != null;
            }

            @Override
            public Runnable next() {
                if (left == 0) {
                    run = Objects.requireNonNull(following);
                    following = run.lower;
                    left = run.slots.size() - run.first;
                }
                List<Waiting> slots = Objects.requireNonNull(run).slots;
                return slots.get(slots.size() - left--).task;
            }

            @Override
            public void remove() {
                take(Objects.requireNonNull(run), run.slots.size() - left - 1);
            }
        };
    }

    /** Takes out the oldest of the least urgent evictable tasks, unless {@code rival} is less urgent still. */
    @Nullable
    Runnable takeLast(@Nullable Comparable<Object> rival, Predicate<Runnable> evictable) {
        for (Run run = runs.lowest(); run != null; run = run.higher) {
            for (int at = run.slots.size() - 1; at >= run.first; at--) {
                Waiting last = run.slots.get(at);
                if (evictable.test(last.task)) {
                    return rival == null || goesBefore(rival, last.key, true)
                            ? takeFirstFrom(last.key, evictable)
                            : null;
                }
            }
        }
        return null;
    }

    private @Nullable Runnable takeFirstFrom(Comparable<Object> key, Predicate<Runnable> evictable) {
        for (Run run = runs.near(key, true); run != null; run = run.lower) {
            for (int at = run.placeOf(key, true); at < run.slots.size(); at++) {
                if (evictable.test(run.slots.get(at).task)) {
                    return take(run, at);
                }
            }
        }
        return null;
    }

    @SuppressWarnings("NullAway") // The slots before the first are empty.
    private Runnable take(Run run, int at) {
        List<Waiting> slots = run.slots;
        Waiting taken = at == run.first ? slots.set(run.first++, null) : slots.remove(at);
        if (run.first == slots.size()) {
            runs.remove(run);
        } else if (at == slots.size()) {
            runs.rekey(run, slots.get(at - 1).key);
        }
        size--;
        return taken.task;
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
        final List<Waiting> slots;
        int first;

        Run(Waiting only) {
            slots = new ArrayList<>();
            slots.add(only);
            key = only.key;
        }

        Run(List<Waiting> tasks) {
            slots = new ArrayList<>(tasks);
            key = slots.get(slots.size() - 1).key;
        }

        /** Returns the index of the first task that this one goes before, or else the end. */
        int placeOf(Comparable<Object> task, boolean winsTies) {
            int low = first;
            int high = slots.size() - 1;
            // The ladder's search has compared with the key of any run but the lowest.
            if (lower == null && !goesBefore(task, slots.get(high).key, winsTies)) {
                return slots.size();
            }
            for (int probe = first; low < high; probe = (low + high) >>> 1) {
                if (goesBefore(task, slots.get(probe).key, winsTies)) {
                    high = probe;
                } else {
                    low = probe + 1;
                }
            }
            return low;
        }
    }

    /** The key is read once, because a cancelled future lets go of it. */
    private static final class Waiting {
        final Comparable<Object> key;
        final Runnable task;

        Waiting(Comparable<Object> key, Runnable task) {
            this.key = key;
            this.task = task;
        }
    }
}
