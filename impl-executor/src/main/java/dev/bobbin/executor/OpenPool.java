package dev.bobbin.executor;

import dev.bobbin.api.PoolConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ProviderType;

/** A pool as a host holds it that shows it as a {@code ThreadPoolExecutor} with a queue. */
@ProviderType
public interface OpenPool extends WiredPool {
    /** Acts as {@link #reconfigure(PoolConfig)}, but the parts given replace those in force, whatever their names. */
    void reconfigure(PoolConfig config, Parts given);

    /** Admits a task without asking the policy, and returns false if no room came in time. */
    boolean offer(Runnable task, Duration patience) throws InterruptedException;

    /** Takes out the next waiting tasks, uncancelled. */
    List<Runnable> drain(int limit);

    /** Takes out the waiting tasks that a filter accepts, uncancelled. It runs under a lock, and must not throw. */
    List<Runnable> removeIf(Predicate<Runnable> filter);

    /** Puts workers on the tasks that someone else has added to the queue. */
    void checkQueue();

    /** Returns the factory in force. */
    ThreadFactory threadFactory();

    /** Returns the number of workers. It takes no lock, so a queue may ask. */
    int poolSize();

    /** Returns the number of workers that run a task. */
    int activeCount();

    /** Returns the number of waiting tasks. */
    int queueSize();
}
