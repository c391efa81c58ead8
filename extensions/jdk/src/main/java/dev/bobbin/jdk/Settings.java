package dev.bobbin.jdk;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.OpenPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Turns the JDK's arguments and setters into the pool's settings, which alone say what is in force. */
final class Settings {
    /** The name under which a queue, handler or factory of the user's shows in the settings. */
    static final String CUSTOM = "custom";

    private static final AtomicInteger MADE = new AtomicInteger();

    private final OpenPool pool;

    // The JDK takes sizes that no machine reaches. The pool gets its own limits instead, and the getters give these.
    private volatile int askedCore = -1;
    private volatile int askedMax = 1;

    Settings(OpenPool pool) {
        this.pool = pool;
    }

    /** Makes the pool. {@code partKeys} name its queue and policy, and {@code parts} holds those of the user's. */
    static Settings open(int core, int max, long keepAliveNanos, Map<String, Object> partKeys, Parts parts) {
        Map<String, Object> stated = new HashMap<>(partKeys);
        stated.put("name", "executor-" + MADE.incrementAndGet());
        stated.put("core", coreWithinLimit(core));
        stated.put("max", maxWithinLimit(max));
        stated.put("keepAlive", Duration.ofNanos(keepAliveNanos));
        Settings settings = new Settings((OpenPool) Pools.create(PoolConfig.parse(stated), parts));
        settings.askedCore = core;
        settings.askedMax = max;
        return settings;
    }

    OpenPool pool() {
        return pool;
    }

    int core() {
        int asked = askedCore;
        int inForce = pool.config().core();
        return coreWithinLimit(asked) == inForce ? asked : inForce;
    }

    int max() {
        int asked = askedMax;
        int inForce = pool.config().max();
        return maxWithinLimit(asked) == inForce ? asked : inForce;
    }

    synchronized void setCore(int core) {
        resize(core, max());
    }

    synchronized void setMax(int max) {
        resize(core(), max);
    }

    /** States both, since in Bobbin a size that is not stated follows the other. */
    private void resize(int core, int max) {
        change(pool, Map.of("core", coreWithinLimit(core), "max", maxWithinLimit(max)), Parts.none());
        askedCore = core;
        askedMax = max;
    }

    void setKeepAlive(long time, TimeUnit unit) {
        if (time < 0) {
            throw new IllegalArgumentException("keepAlive=" + time + " " + unit + ": must not be negative");
        }
        change(pool, Map.of("keepAlive", Duration.ofNanos(unit.toNanos(time))), Parts.none());
    }

    void setCoreTimeout(boolean allowed) {
        change(pool, Map.of("coreTimeout", allowed), Parts.none());
    }

    void setFactory(ThreadFactory factory) {
        change(pool, Map.of("factory", CUSTOM), Parts.none().withThreadFactory(factory));
    }

    /** One at a time, so that two setters do not undo each other. */
    static void change(OpenPool pool, Map<String, ?> changes, Parts given) {
        synchronized (pool) {
            pool.reconfigure(pool.config().with(changes), given);
        }
    }

    private static int coreWithinLimit(int core) {
        return Math.min(core, PoolConfig.MAX_THREADS);
    }

    private static int maxWithinLimit(int max) {
        return max > PoolConfig.MAX_THREADS ? PoolConfig.UNBOUNDED : max;
    }
}
