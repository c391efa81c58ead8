package dev.bobbin.executor;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes pools in plain Java, with no framework. Workers get the context class loader that the caller has now. */
public final class Pools {
    private static final AtomicInteger UNNAMED = new AtomicInteger();

    private Pools() {}

    /**
     * Makes a pool whose parts are found by name through {@link ServiceLoader}.
     *
     * @throws IllegalArgumentException if a part is missing or refuses its settings
     */
    public static ManagedPool create(PoolConfig config) {
        return create(config, Parts.none());
    }

    /**
     * Makes a pool from the given parts, and finds the others by name. A given part is called
     * {@code custom} unless the settings name it, and serves until {@link ManagedPool#reconfigure} names another. An edit
     * of its own settings, such as a given queue's capacity, is refused.
     */
    public static ManagedPool create(PoolConfig config, Parts parts) {
        ManagedPool pool =
                Pool.open(config, parts, new PartLookup(Thread.currentThread().getContextClassLoader()), false);
        Watching.begin(pool);
        return pool;
    }

    /** Makes a pool for a container that finds the parts itself. A part that is left out is found by its name. */
    public static WiredPool wire(PoolConfig config, Parts parts) {
        return Pool.open(config, parts, new PartLookup(Pools.class.getClassLoader()), true);
    }

    /** Makes a pool of {@code threads} workers with an unbounded queue. */
    public static ManagedPool fixed(int threads) {
        return preset("fixed", Map.of("core", threads, "max", threads));
    }

    /** Makes a pool that runs tasks one at a time, in order, from an unbounded queue. */
    public static ManagedPool single() {
        return preset("single", Map.of());
    }

    /** Makes a pool that starts a worker whenever none is idle, and lets it go after a minute without work. */
    public static ManagedPool cached() {
        return preset("cached", Map.of());
    }

    /** Makes a pool for timers that keeps {@code threads} workers, and has an unbounded queue. */
    public static ManagedPool scheduled(int threads) {
        return preset("scheduled", Map.of("core", threads));
    }

    private static ManagedPool preset(String preset, Map<String, ?> sizes) {
        Map<String, Object> settings = new HashMap<>(sizes);
        settings.put("name", preset + "-" + UNNAMED.incrementAndGet());
        settings.put("preset", preset);
        return create(PoolConfig.parse(settings));
    }
}
