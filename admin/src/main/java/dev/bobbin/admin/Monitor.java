package dev.bobbin.admin;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolReport;
import dev.bobbin.runtime.PoolRegistry;
import dev.bobbin.runtime.PoolState;
import dev.bobbin.spi.Render;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks at every busy pool once a second. The idle ones take turns, so that however many there are, they cost no more
 * than {@link #IDLE_PER_ROUND} readings a second.
 */
public final class Monitor implements PoolRegistry.Observer {
    static final int IDLE_PER_ROUND = 200;
    private static final long ROUND_MILLIS = 1000;

    private final Map<String, PoolWatch> watches = new ConcurrentHashMap<>();
    private final Consumer<PoolEvent> events;
    private final Consumer<String> warnings;
    private final LongSupplier nanoClock;
    private int round;

    public Monitor(Consumer<PoolEvent> events, Consumer<String> warnings, LongSupplier nanoClock) {
        this.events = events;
        this.warnings = warnings;
        this.nanoClock = nanoClock;
    }

    @Override
    public void changed(@Nullable PoolState before, @Nullable PoolState after) {
        if (after != null) {
            watches.computeIfAbsent(after.pid(), pid -> new PoolWatch(events, nanoClock))
                    .moveTo(after);
        } else if (before != null) {
            Optional.ofNullable(watches.remove(before.pid())).ifPresent(watch -> watch.moveTo(null));
        }
    }

    public Optional<PoolReport> report(PoolState state) {
        // The registry shows a new state a moment before it tells of it.
        return Objects.requireNonNullElseGet(watches.get(state.pid()), () -> new PoolWatch(events, nanoClock))
                .report(state);
    }

    public void sampleUntilInterrupted() {
        try {
            while (true) {
                Thread.sleep(ROUND_MILLIS);
                sample();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    void sample() {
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

    /** A reading calls the pool's queue, which may be anyone's, and the other pools must be watched whatever it does. */
    private void sample(String pid, PoolWatch watch) {
        try {
            watch.sample();
        } catch (Throwable failure) {
            if (watch.failedForTheFirstTime()) {
                warnings.accept(Render.plain("Cannot measure the pool of " + pid + ": " + failure));
            }
        }
    }
}
