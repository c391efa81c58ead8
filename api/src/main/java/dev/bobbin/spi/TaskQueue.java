package dev.bobbin.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Stores a pool's waiting tasks. It never waits for room or for a task: parking, waking and hand-off are the engine's.
 *
 * <p>Any number of threads call it at once, and each call must take effect at one instant, as it does under a lock or
 * through volatile accesses. A task leaves exactly once, as the very object that was offered. The same object may be
 * offered many times, and each time counts. {@link Tasks} tells what is known about a task.
 *
 * <p>A call that throws, be it an {@link OutOfMemoryError}, leaves the queue as it was: get the memory first, and change
 * the queue last. {@link #poll}, {@link #size} and {@link #isEmpty} should need no memory at all, because a pool recovers
 * from a full heap by draining its queue.
 */
@ConsumerType
public interface TaskQueue {
    /**
     * Stores a task, or returns false if there is no room.
     *
     * @throws RuntimeException if this task can never be stored
     */
    boolean offer(Runnable task);

    /** Takes the task that should run next. Returns null only if the queue is empty. */
    @Nullable
    Runnable poll();

    /** Returns how many tasks are stored. */
    int size();

    /**
     * Shows {@code filter} each task at most once and takes out those it accepts, stopping once it has {@code limit}.
     * The order should be that of {@link #poll} or of arrival. The filter does not call the queue.
     *
     * @return the tasks taken out
     */
    List<Runnable> remove(Predicate<Runnable> filter, int limit);

    /** Returns whether nothing is stored. Idle workers call this often. */
    default boolean isEmpty() {
        return size() == 0;
    }

    /**
     * Takes out the task that matters least, among those that {@code evictable} accepts, to make room for
     * {@code newcomer}. By default that is the oldest.
     *
     * @return the victim, or null if there is none or the newcomer itself matters least
     */
    default @Nullable Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        List<Runnable> victims = remove(evictable, 1);
        return victims.isEmpty() ? null : victims.get(0);
    }

    /** Returns all the stored tasks, as {@link #snapshot(int)} does. */
    default List<Runnable> snapshot() {
        return snapshot(Integer.MAX_VALUE);
    }

    /**
     * Returns the first tasks, at most {@code limit}, and leaves them in place. It is exact on a queue at rest. Under
     * traffic it need not show one instant: it may hold a task that has just left, and miss or repeat one that moved.
     */
    default List<Runnable> snapshot(int limit) {
        List<Runnable> first = new ArrayList<>();
        remove(task -> first.size() < limit && !first.add(task), 1);
        return first;
    }

    /** Returns how many tasks it is made to hold: {@link Integer#MAX_VALUE} for any number, or -1 if it does not say. */
    default int capacity() {
        return -1;
    }

    /** Returns whether the queue reads {@link Tasks#ownerThreads}, which a pool counts only when it is asked to. */
    default boolean sharesThreads() {
        return false;
    }

    /** Returns whether {@link Tasks#priority} affects the order. If not, a pool that is given one says so, once. */
    default boolean ordersByPriority() {
        return false;
    }

    /** Returns whether every offer fails, so that a task can only be handed straight to a worker. */
    default boolean storesNothing() {
        return false;
    }
}
