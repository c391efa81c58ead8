package dev.bobbin.queue.priority;

import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tasks in the order of their {@code Comparable} user objects, then of arrival.
 *
 * <p>A tree, unlike a heap, compares only while it searches and before it changes anything. A {@code compareTo} that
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

    private final TreeMap<Rank, Runnable> tasks = new TreeMap<>();
    private long arrivals;

    /** Returns what a task is sorted by, or null for a plain task. */
    @SuppressWarnings("unchecked") // A wrong type shows as an exception from compareTo.
    static @Nullable Comparable<Object> keyOf(Runnable task) {
        Object user = Tasks.userObject(task);
        return SORTS_ITSELF.get(user.getClass()) ? (Comparable<Object>) user : null;
    }

    int size() {
        return tasks.size();
    }

    void add(Comparable<Object> key, Runnable task) {
        if (tasks.isEmpty()) {
            // A task that nothing can be compared with would otherwise get in, and have the later ones refused.
            compare(key, key);
        }
        tasks.put(new Rank(key, arrivals++), task);
    }

    /** Makes the comparisons that {@link #add} would. */
    void check(Comparable<Object> key) {
        tasks.floorKey(new Rank(key, arrivals));
    }

    Runnable takeFirst() {
        return Objects.requireNonNull(tasks.pollFirstEntry()).getValue();
    }

    Iterator<Runnable> tasks() {
        return tasks.values().iterator();
    }

    /** Takes out the oldest of the least urgent evictable tasks, unless {@code rival} is less urgent still. */
    @Nullable
    Runnable takeLast(@Nullable Comparable<Object> rival, Predicate<Runnable> evictable) {
        for (Map.Entry<Rank, Runnable> last : tasks.descendingMap().entrySet()) {
            if (evictable.test(last.getValue())) {
                Comparable<Object> key = last.getKey().key();
                return rival != null && compare(rival, key) > 0 ? null : takeFirstFrom(key, evictable);
            }
        }
        return null;
    }

    private @Nullable Runnable takeFirstFrom(Comparable<Object> key, Predicate<Runnable> evictable) {
        for (Iterator<Runnable> ties = tasks.tailMap(new Rank(key, -1)).values().iterator(); ties.hasNext(); ) {
            Runnable task = ties.next();
            if (evictable.test(task)) {
                ties.remove();
                return task;
            }
        }
        return null;
    }

    private static int compare(Comparable<Object> task, Object waiting) {
        try {
            return task.compareTo(waiting);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "a " + task.getClass().getName() + " cannot be compared with a "
                            + waiting.getClass().getName() + " of the same priority: " + e,
                    e);
        }
    }

    /** No two are equal, so a task never replaces another, whatever its {@code compareTo} says. */
    private record Rank(Comparable<Object> key, long arrival) implements Comparable<Rank> {
        @Override
        public int compareTo(Rank other) {
            if (arrival == other.arrival) {
                return 0;
            }
            int order = compare(key, other.key);
            return order != 0 ? order : Long.compare(arrival, other.arrival);
        }
    }
}
