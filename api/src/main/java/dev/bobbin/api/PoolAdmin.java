package dev.bobbin.api;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The admin bundle's service for seeing and changing every configured pool. To hear of alerts and changes, register a
 * {@link PoolEventListener} service.
 *
 * <p>A change is validated, parts included, before it is stored through Configuration Admin. The methods that make one
 * wait for its result, and throw {@link IllegalArgumentException} naming the cause if it is refused, or
 * {@link java.io.UncheckedIOException} if it cannot be stored.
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

    /** Returns all that is known of a running pool. It reads the stacks of that pool's stuck tasks, and no others. */
    Optional<PoolReport> report(String name);

    /** Returns the parts that pools can be wired from, by kind, name and falling rank. */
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
     * A bundle that waits for a pool.
     *
     * @param pool the name it asks for
     * @param bundle its symbolic name
     */
    record WaitingConsumer(String pool, String bundle) {}
}
