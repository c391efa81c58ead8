package dev.bobbin.api;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A pool as its users see it. The object stays valid while the pool's settings and parts change.
 *
 * <p>Taken from the OSGi service registry it is a <em>lease</em>: the lifecycle methods then act on the tasks submitted
 * through this object alone, while {@link #config} and {@link #stats} describe the whole pool.
 */
@ProviderType
public interface ThreadPool extends PoolView, AutoCloseable {
    /** The service property that holds a published pool's name. */
    String NAME_PROPERTY = "pool.name";

    /** Returns the settings in force now. */
    PoolConfig config();

    /** Returns a snapshot of the counters. They are exact whenever the pool is steady. */
    PoolStats stats();

    /** Returns how far shutdown has come. */
    RunState runState();

    /**
     * Shuts down, cancels the timers that are due after {@code stopTimeout}, and waits for the other accepted tasks. An
     * interrupt stops the pool as {@link ManagedPool#abort} does, and is set again on return.
     */
    @Override
    void close();
}
