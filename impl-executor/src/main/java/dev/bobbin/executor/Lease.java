package dev.bobbin.executor;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.ThreadPool;
import java.time.Duration;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One consumer's share of a pool. The lifecycle methods keep their full meaning for the tasks submitted through it, and
 * touch no others. Each task runs with its submitter's context class loader.
 */
@ProviderType
public interface Lease extends ThreadPool {
    /** Refuses new tasks. Unlike {@link #shutdown} it keeps the periodic timers too. */
    void release();

    /**
     * Ends the lease because its holder is going away: cancels its timers, waits up to {@code grace} for its tasks,
     * interrupts those still running, and has the workers renewed.
     *
     * @return the tasks that will never run, which were given up as by {@link ManagedPool#abort}
     */
    List<Runnable> evict(Duration grace);
}
