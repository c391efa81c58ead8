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
 */
@ConsumerType
public interface TaskQueue {
    /**
     * Stores a task, or returns false if there is no room.
     *
     * @throws RuntimeException if this task can never be stored; the queue must then be as it was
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

    /** Returns the stored tasks and leaves them in place. */
    default List<Runnable> snapshot() {
        List<Runnable> tasks = new ArrayList<>(size());
        remove(task -> !tasks.add(task), Integer.MAX_VALUE);
        return tasks;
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
