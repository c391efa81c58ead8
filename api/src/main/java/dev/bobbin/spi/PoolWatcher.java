package dev.bobbin.spi;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Is told of the pools that are made in plain Java. It is found through {@link java.util.ServiceLoader}, by the engine's
 * class loader; {@code bobbin-admin} provides the one that logs alerts.
 */
@ConsumerType
public interface PoolWatcher {
    /**
     * Takes a pool, on a background thread, within a second or so of its making. It should hold the pool weakly.
     *
     * @param initial the settings that the pool was made with
     */
    void watch(ManagedPool pool, PoolConfig initial);
}
