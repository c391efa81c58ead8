package dev.bobbin.api;

import java.util.concurrent.Executor;
import org.osgi.annotation.versioning.ProviderType;

/** The narrowest face of a pool, for code that only hands work over. */
@ProviderType
public interface TaskExecutor extends Executor {
    /** Returns the pool's current name. */
    String name();
}
