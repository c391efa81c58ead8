package dev.bobbin.executor.core;

import org.jspecify.annotations.Nullable;

/** Where timers, lanes and supervision plug into the core. Each is absent, and costs nothing, until a pool first uses it. */
public final class Plugins {
    private volatile @Nullable TimerSource timers;
    private volatile @Nullable Gate gate;
    private volatile @Nullable Supervision supervision;

    public @Nullable TimerSource timers() {
        return timers;
    }

    public @Nullable Gate gate() {
        return gate;
    }

    public @Nullable Supervision supervision() {
        return supervision;
    }

    public void plug(TimerSource source) {
        timers = source;
    }

    public void plug(Gate lanes) {
        gate = lanes;
    }

    public void plug(Supervision supervisor) {
        supervision = supervisor;
    }

    /** Tells supervision, if there is any, that it has something to look at. */
    void poolBusy() {
        Supervision supervisor = supervision;
        if (supervisor != null) {
            supervisor.poolBusy();
        }
    }

    /** Returns how many tasks wait for their key or their owner. */
    public int heldCount() {
        Gate lanes = gate;
        return lanes == null ? 0 : lanes.size();
    }

    /** Returns how many timers are not yet due. */
    public int timerCount() {
        TimerSource source = timers;
        return source == null ? 0 : source.size();
    }
}
