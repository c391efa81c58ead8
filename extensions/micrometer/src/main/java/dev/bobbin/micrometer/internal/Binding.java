package dev.bobbin.micrometer.internal;

import static java.util.stream.Collectors.groupingBy;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.Ticker;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.spi.Render;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps the meters of a source's pools in some registries. Values are read when a registry asks, but a meter's tags are
 * fixed, so which meters there are is brought up to date once a second, by one thread for all bindings.
 */
public final class Binding {
    /** Weak, so that a registry that is dropped takes its bindings and their pools along. */
    private static final Set<Binding> BOUND =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static final Ticker TICKER = new Ticker("bobbin-meters", () -> !BOUND.isEmpty(), Binding::updateAll);

    private final PoolSource source;
    private final Tags tags;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean warned;

    @GuardedBy("lock")
    private final IdentityHashMap<MeterRegistry, Map<String, PoolMeters>> registries = new IdentityHashMap<>();

    /** Every meter gets these tags, and its pool's name. */
    public Binding(PoolSource source, Tags tags) {
        this.source = source;
        this.tags = tags;
    }

    /** Puts the meters into a registry, unless they are there. */
    public void bindTo(MeterRegistry registry) {
        lock.lock();
        try {
            registries.putIfAbsent(registry, new HashMap<>());
            BOUND.add(this);
            update();
        } finally {
            lock.unlock();
        }
    }

    /** Adds and removes meters to match the pools as they are now. */
    public void update() {
        lock.lock();
        try {
            Map<String, List<PoolInfo>> byName = source.pools().stream().collect(groupingBy(PoolInfo::name));
            registries.keySet().removeIf(MeterRegistry::isClosed);
            registries.forEach((registry, pools) -> update(registry, pools, byName));
            if (registries.isEmpty()) {
                BOUND.remove(this);
            }
        } finally {
            lock.unlock();
        }
        TICKER.start();
    }

    /** Updates from a meter's reading, when the registry may hold a lock of its own: it never waits or re-enters. */
    public void updateUnlessBusy() {
        if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
            try {
                update();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Removes a pool's meters, so that the next pool of its name counts from zero. */
    public void forget(String name) {
        lock.lock();
        try {
            for (Map<String, PoolMeters> pools : registries.values()) {
                PoolMeters meters = pools.remove(name);
                if (meters != null) {
                    meters.remove();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Takes the meters out of every registry. */
    public void close() {
        lock.lock();
        try {
            registries.values().forEach(pools -> pools.values().forEach(PoolMeters::remove));
            registries.clear();
            BOUND.remove(this);
        } finally {
            lock.unlock();
        }
        TICKER.stopIfUnwanted();
    }

    private void update(MeterRegistry registry, Map<String, PoolMeters> pools, Map<String, List<PoolInfo>> byName) {
        pools.forEach((name, meters) -> {
            if (!byName.containsKey(name)) {
                meters.remove();
            }
        });
        pools.keySet().retainAll(byName.keySet());
        byName.forEach((name, claimants) -> pools.computeIfAbsent(
                        name, added -> new PoolMeters(registry, tags.and("name", added), source, added))
                .update(claimants));
    }

    /** Starts the thread if it could not be started before. */
    static void resume() {
        TICKER.start();
    }

    private static void updateAll() {
        for (Binding binding : BOUND.toArray(new Binding[0])) {
            try {
                binding.update();
            } catch (RuntimeException failure) {
                // A registry's filter or a pool's queue may be anyone's, and must not stop the other bindings.
                binding.warnOnce(failure);
            }
        }
    }

    private void warnOnce(RuntimeException failure) {
        if (!warned) {
            warned = true;
            System.getLogger("dev.bobbin")
                    .log(System.Logger.Level.WARNING, Render.plain("Cannot update the pools' meters: " + failure));
        }
    }
}
