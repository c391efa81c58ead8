package dev.bobbin.api;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ProviderType;

/** A pool as its owner holds it. */
@ProviderType
public interface ManagedPool extends ThreadPool {
    /**
     * Puts new settings in force, whole or not at all. No accepted task is lost, and equal settings change nothing.
     *
     * @throws IllegalArgumentException naming the cause, if a part is missing or cannot take the waiting tasks
     */
    void reconfigure(PoolConfig config);

    /**
     * Shuts down, waits up to {@code grace} for the accepted tasks, then acts as {@link #shutdownNow}.
     *
     * @return the tasks that never started, uncancelled
     */
    List<Runnable> stop(Duration grace);

    /**
     * Acts as {@link #shutdownNow} for a caller that will not look after the waiting tasks. The futures among them are
     * cancelled. Tasks that wrap a future out of reach, as those of {@code CompletableFuture} do, still run, with their
     * interrupt set. The rest are dropped, and the log says how many.
     */
    Aborted abort();

    /**
     * What became of the tasks that were waiting at a forced stop.
     *
     * @param cancelled the futures and timers
     * @param runInterrupted those that still run, so that their waiters hear
     * @param dropped the plain tasks, which never run
     */
    record Aborted(int cancelled, int runInterrupted, int dropped) {}

    /** Cancels the timers whose next run is more than {@code delay} away. */
    void cancelTimersDueAfter(Duration delay);

    /** Interrupts the running tasks that match, and returns how many. The interrupt never reaches a later task. */
    int interrupt(Predicate<PoolActivity.RunningTask> which);

    /**
     * Cancels an owner's futures that wait for a thread, and returns how many. Its timers stay, and so do the tasks
     * whose waiters could not be told.
     */
    int cancelWaiting(String owner);

    /** Starts one idle worker, and returns false instead if the core threads are all there. */
    boolean prestartCoreThread();

    /** Starts the missing core threads and returns how many that was. */
    int prestartAllCoreThreads();

    /**
     * Takes a waiting task or timer out of the pool without cancelling it.
     *
     * @param task the object given to {@code execute}, or the future that the pool returned
     * @return whether it was waiting
     */
    boolean remove(Runnable task);

    /** Takes the cancelled futures out of the queue. A full pool does so by itself. */
    void purge();

    /** Returns a live, read-only view of the tasks and timers not yet started. Each iteration is over a snapshot. */
    Collection<Runnable> waitingTasks();

    /** Returns what the pool is doing now, task by task. */
    PoolActivity activity();

    /** Adds a listener unless it is there already. It stays through every change of settings. */
    void addListener(PoolListener listener);

    /** Removes a listener, if it is there. */
    void removeListener(PoolListener listener);
}
