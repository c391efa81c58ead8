package dev.bobbin.admin.internal;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.spi.Render;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks at every busy pool in each round. The idle ones take turns, so that however many there are, they cost no more
 * than {@link #IDLE_PER_ROUND} readings a round. The host gives each pool an id that outlasts a rename.
 */
public final class Monitor {
    static final int IDLE_PER_ROUND = 200;

    private final Map<String, PoolWatch> watches = new ConcurrentHashMap<>();
    private final BiConsumer<String, PoolEvent> events;
    private final Consumer<String> warnings;
    private final LongSupplier nanoClock;
    private int round;

    /** {@code events} is given each event with the id of its pool. */
    public Monitor(BiConsumer<String, PoolEvent> events, Consumer<String> warnings, LongSupplier nanoClock) {
        this.events = events;
        this.warnings = warnings;
        this.nanoClock = nanoClock;
    }

    /** Takes a pool's first or next state. The pool is null if it does not run, and is held weakly. */
    public void changed(String id, PoolInfo info, @Nullable ManagedPool pool) {
        watches.computeIfAbsent(id, this::newWatch).moveTo(info, pool);
    }

    /** Forgets a pool. */
    public void removed(String id) {
        PoolWatch watch = watches.remove(id);
        if (watch != null) {
            watch.moveTo(null, null);
        }
    }

    /** Makes one round. One thread calls this, once a second. */
    public void sample() {
        int turns = 1 + (watches.size() - 1) / IDLE_PER_ROUND;
        int turn = round++ % turns;
        int position = 0;
        for (Map.Entry<String, PoolWatch> entry : watches.entrySet()) {
            PoolWatch watch = entry.getValue();
            if (position++ % turns == turn || watch.isBusy()) {
                sample(entry.getKey(), watch);
            }
        }
    }

    /** A host may show a pool a moment before it tells of it, and that one gets a watch that remembers nothing. */
    PoolWatch watch(String id) {
        return Objects.requireNonNullElseGet(watches.get(id), () -> newWatch(id));
    }

    private PoolWatch newWatch(String id) {
        return new PoolWatch(event -> events.accept(id, event), nanoClock);
    }

    /** A reading calls the pool's queue, which may be anyone's, and the other pools must be watched whatever it does. */
    private void sample(String id, PoolWatch watch) {
        try {
            watch.sample();
        } catch (Throwable failure) {
            if (watch.failedForTheFirstTime()) {
                warnings.accept(Render.plain("Cannot measure the pool " + id + ": " + failure));
            }
        }
    }
}
