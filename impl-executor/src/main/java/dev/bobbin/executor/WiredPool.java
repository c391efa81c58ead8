package dev.bobbin.executor;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.function.BiConsumer;
import org.osgi.annotation.versioning.ProviderType;

/** A pool as a container holds it: the container supplies the parts, and lends the pool to several consumers. */
@ProviderType
public interface WiredPool extends ManagedPool {
    /**
     * Acts as {@link #reconfigure}, with the parts given. One that is the same object as before is left alone, and one
     * that is left out is found by its name.
     */
    void rewire(PoolConfig config, Parts parts);

    /** Returns a new lease. Its tasks are counted under {@code owner}, which queues can also read. */
    Lease lease(String owner);

    /** Has every worker replaced between tasks, which lets go of its thread-locals. */
    void renewWorkers();

    /**
     * Sets who is told that a part threw; it must not block. A queue that threw has been replaced by the stand-in
     * already, until {@link #rewire} brings a new one. One that throws at a submitter's task is only refusing that task.
     */
    void onFault(BiConsumer<PartKind, Throwable> observer);
}
