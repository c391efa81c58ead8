package dev.bobbin.api;

import java.util.concurrent.ExecutorService;
import org.osgi.annotation.versioning.ProviderType;

/** A view of a pool that keeps one key's tasks in order. See {@link ThreadPool#withKey}. */
@ProviderType
public interface KeyedExecutor extends ExecutorService {
    /** Returns a view with the same key and a priority, which ranks a task against other keys' tasks only. */
    ExecutorService withPriority(int priority);
}
