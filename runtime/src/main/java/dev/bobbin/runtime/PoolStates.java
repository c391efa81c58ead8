package dev.bobbin.runtime;

import dev.bobbin.api.PoolInfo;
import dev.bobbin.runtime.PoolRegistry.Observer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The latest state of each configuration, and those who observe it. */
final class PoolStates {
    /** Trouble that passes sooner than this is only bundles starting or being updated. */
    private static final Duration REPORT_DELAY = Duration.ofSeconds(1);

    private final Background background;
    private final Log log;

    // Both are read freely, and changed under this object's lock, so that an observer hears of each state once.
    private final Map<String, PoolState> byPid = new ConcurrentHashMap<>();
    private final List<Observer> observers = new CopyOnWriteArrayList<>();

    PoolStates(Background background, Log log) {
        this.background = background;
        this.log = log;
    }

    List<PoolState> all() {
        return List.copyOf(byPid.values());
    }

    Optional<PoolState> get(String pid) {
        return Optional.ofNullable(byPid.get(pid));
    }

    /** Sets a configuration's state, or with null removes it, and tells the observers if that is a change. */
    synchronized void set(String pid, @Nullable PoolState after) {
        PoolState before = after == null ? byPid.remove(pid) : byPid.put(pid, after);
        if (!Objects.equals(before, after)) {
            observers.forEach(observer -> tell(observer, before, after));
            if (after != null && observers.isEmpty() && !troubleOf(after).isEmpty()) {
                background.schedule(REPORT_DELAY, () -> logIfUnobserved(after));
            }
        }
    }

    synchronized void addObserver(Observer observer) {
        observers.add(observer);
        byPid.values().forEach(state -> tell(observer, null, state));
    }

    void removeObserver(Observer observer) {
        observers.remove(observer);
    }

    private void tell(Observer observer, @Nullable PoolState before, @Nullable PoolState after) {
        try {
            observer.changed(before, after);
        } catch (RuntimeException e) {
            log.error("Reporting a change to a pool failed: " + e);
        }
    }

    /** The admin bundle reports on pools, but a pool's trouble must be logged even where that is not installed. */
    private void logIfUnobserved(PoolState state) {
        if (observers.isEmpty() && state.equals(byPid.get(state.pid()))) {
            log.warn("Pool '" + state.info().name() + "' is " + state.info().status() + troubleOf(state));
        }
    }

    private static String troubleOf(PoolState state) {
        PoolInfo info = state.info();
        return (info.cause().isEmpty() ? "" : ": " + info.cause())
                + (info.refusedEdit().isEmpty() ? "" : "; an edit was refused: " + info.refusedEdit());
    }
}
