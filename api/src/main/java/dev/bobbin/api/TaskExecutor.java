package dev.bobbin.api;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.osgi.annotation.versioning.ProviderType;

/** The narrowest face of a pool, for code that only hands work over. */
@ProviderType
public interface TaskExecutor extends Executor {
    /** Returns the pool's current name. */
    String name();

    /**
     * Returns a view whose tasks carry a priority. Higher runs first and the default is 0; a queue that does not order
     * by priority ignores it.
     */
    ExecutorService withPriority(int priority);
}
