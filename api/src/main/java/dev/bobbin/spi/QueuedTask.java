package dev.bobbin.spi;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The envelope in which the engine passes a task that has a future, an owner or a priority. Other tasks travel bare, so
 * queues ask {@link Tasks}, which answers for both. Tests of a queue extend this class to make their own.
 */
@ProviderType
public abstract class QueuedTask implements Runnable {
    /** For subclasses. */
    protected QueuedTask() {}

    /** See {@link Tasks#priority}. */
    protected abstract int priority();

    /** See {@link Tasks#owner}. */
    protected abstract String owner();

    /** See {@link Tasks#userObject}. */
    protected abstract Object userObject();

    /** See {@link Tasks#key}. */
    protected @Nullable Object key() {
        return null;
    }

    /** See {@link Tasks#ownerThreads}. */
    protected int ownerThreads() {
        return 0;
    }
}
