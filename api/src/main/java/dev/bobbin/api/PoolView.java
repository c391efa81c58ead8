package dev.bobbin.api;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A way into a pool: the pool itself, a lease, or a view that gives its tasks and timers a priority, a key or an owner.
 * Views compose in any order, are cheap to make, and share the lifecycle of the pool or lease that they came from.
 */
@ProviderType
public interface PoolView extends TaskExecutor, ScheduledExecutorService {
    @Override
    PoolView withPriority(int priority);

    /**
     * Returns a view whose tasks run one at a time, in the order of submission, with those of every view that has an
     * equal key. A priority then ranks a task against other keys' tasks only.
     */
    KeyedExecutor withKey(Object key);

    /**
     * Returns a view whose tasks belong to {@code owner}, such as a tenant or a back end, in place of a lease's bundle.
     * The {@code owner.*} limits and the {@code fair} queue go by it.
     *
     * @throws IllegalArgumentException if the name is blank
     */
    PoolView withOwner(String owner);

    /**
     * Submits a task and returns a future that is the task. Completing it in any other way, as {@code cancel} and
     * {@code orTimeout} do, frees the task's place, and {@code cancel(true)} interrupts it. If the pool drops the task,
     * the future is cancelled. Its {@code ...Async} stages run on this view.
     */
    <T extends @Nullable Object> CompletableFuture<T> submitCompletable(Callable<T> task);
}
