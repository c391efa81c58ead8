package dev.bobbin.api;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A pool as its users see it. The object stays valid while the pool's settings and parts change.
 *
 * <p>Taken from the OSGi service registry it is a <em>lease</em>: the lifecycle methods then act on the tasks submitted
 * through this object alone, while {@link #config} and {@link #stats} describe the whole pool.
 */
@ProviderType
public interface ThreadPool extends TaskExecutor, ScheduledExecutorService, AutoCloseable {
    /** The service property that holds a published pool's name. */
    String NAME_PROPERTY = "pool.name";

    /** Returns the settings in force now. */
    PoolConfig config();

    /** Returns a snapshot of the counters. They are exact whenever the pool is steady. */
    PoolStats stats();

    /** Returns how far shutdown has come. */
    RunState runState();

    /**
     * Returns a view whose tasks carry a priority. Higher runs first and the default is 0; a queue that does not order
     * by priority ignores it. The view shares this pool's lifecycle.
     */
    ExecutorService withPriority(int priority);

    /**
     * Returns a view whose tasks run one at a time, in the order of submission, with those of every view that has an
     * equal key. The view is cheap to make and shares this pool's lifecycle.
     */
    KeyedExecutor withKey(Object key);

    /**
     * Shuts down and waits for the accepted tasks. An interrupt turns the wait into {@link #shutdownNow}, with the
     * futures that will never run cancelled, and is set again on return.
     */
    @Override
    void close();
}
