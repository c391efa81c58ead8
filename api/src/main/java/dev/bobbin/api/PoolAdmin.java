package dev.bobbin.api;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Sees and changes pools by name. In OSGi it is the admin bundle's service, over every configured pool; elsewhere
 * {@code dev.bobbin.admin.LocalAdmin} gives one over the pools that it is handed.
 *
 * <p>A change is validated, parts included, before it is made; in OSGi it is stored through Configuration Admin. The
 * methods that make one wait for its result, and throw {@link IllegalArgumentException} naming the cause if it is
 * refused, or {@link java.io.UncheckedIOException} if it cannot be stored. Those that act on tasks throw
 * {@link IllegalArgumentException} if no such pool runs.
 */
@ProviderType
public interface PoolAdmin {
    /** Returns every configured pool, running or not, by name. A name that two configurations claim comes twice. */
    List<PoolInfo> pools();

    /** Returns every pool's configuration, in the order of {@link #pools}. */
    List<StoredPool> stored();

    /** Returns the pool of this name; of two, the one that runs. */
    Optional<PoolInfo> pool(String name);

    /** Returns a running pool's counters. This is much cheaper than {@link #report}. */
    Optional<PoolStats> stats(String name);

    /** Returns what a running pool is doing, with each task named by its class. It reads no stack. */
    Optional<PoolActivity> activity(String name);

    /**
     * Returns all that is known of a running pool. It reads the stacks of the stuck tasks, and once that of each slow task
     * whose class says nothing, such as a lambda, to name it by the code that it runs.
     */
    Optional<PoolReport> report(String name);

    /** Returns where the task with this {@link PoolActivity.RunningTask} id is now, unless it has ended. */
    Optional<TaskStack> stack(String name, long taskId);

    /** Returns whether the pools can do their work, and whether they are being watched. */
    PoolHealth health();

    /** Returns the parts that pools can be wired from in OSGi, by kind, name and falling rank. */
    List<PartInfo> parts();

    /** Returns the bundles that look for a pool by a name that no running pool has. */
    List<WaitingConsumer> waitingConsumers();

    /** Makes a pool, which has the default for each setting left out. */
    Change create(String name, Map<String, String> settings);

    /** Changes these settings of a pool and keeps its others. An empty value returns a setting to its default. */
    Change update(String name, Map<String, String> changes);

    /** Removes a pool and its configuration. The pool drains in the background. */
    Change delete(String name);

    /**
     * Does as {@link #update} to the configuration with this PID, unless someone else has changed it first.
     *
     * @param basis the {@link StoredPool#settings} that the changes are based on
     * @throws java.util.ConcurrentModificationException naming the differences, if others are stored now
     */
    Change updateStored(String pid, Map<String, String> basis, Map<String, String> changes);

    /** Does as {@link #delete} to the configuration with this PID, on the same condition as {@link #updateStored}. */
    Change deleteStored(String pid, Map<String, String> basis);

    /**
     * Changes what one owner may hold of a pool, as {@link #update} does. Its running tasks are left to end.
     *
     * @param limits {@code maxThreads}, {@code maxQueued} or both, each a number or a percentage, or empty to remove it
     */
    Change limit(String name, String owner, Map<String, String> limits);

    /** Interrupts the task with this {@link PoolActivity.RunningTask} id, if it still runs, and logs that. */
    Action interrupt(String name, long taskId);

    /** Interrupts an owner's running tasks, and logs that. */
    Action interruptOwner(String name, String owner);

    /** Cancels an owner's waiting futures, and logs that. Its other tasks stay, as nobody could be told of their loss. */
    Action cancelWaiting(String name, String owner);

    /** Adds a listener unless it is there already. A bundle should register it as a service, which leaves with it. */
    void addListener(PoolEventListener listener);

    /** Removes a listener, if it is there. Events that it has not yet been given are dropped. */
    void removeListener(PoolEventListener listener);

    /**
     * Waits until the runtime has dealt with every pool configuration that Configuration Admin holds now.
     *
     * @return false if the time ran out
     */
    boolean awaitApplied(Duration timeout) throws InterruptedException;

    /**
     * What came of a valid change.
     *
     * @param applied whether it is in force
     * @param lasting whether it will survive a restart; not if the pool's file is read-only
     * @param message both of these in words, with the cause of either being false, and any warnings
     */
    record Change(boolean applied, boolean lasting, String message) {}

    /**
     * What came of acting on tasks.
     *
     * @param tasks how many were reached, which may be none
     * @param message what was done, in words
     */
    record Action(int tasks, String message) {}

    /**
     * Where a running task is.
     *
     * @param id the run's id
     * @param task its class, or the code that it runs if that says more
     * @param thread the name of its worker
     * @param age how long it has been running
     * @param owner its owner; empty if it has none
     * @param frames its stack, innermost frame first
     */
    record TaskStack(long id, String task, String thread, Duration age, String owner, List<String> frames) {}

    /**
     * A bundle that waits for a pool.
     *
     * @param pool the name it asks for
     * @param bundle its symbolic name
     */
    record WaitingConsumer(String pool, String bundle) {}
}
