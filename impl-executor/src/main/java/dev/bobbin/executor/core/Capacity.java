package dev.bobbin.executor.core;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Says whether one more task may wait, when the queue's own bound cannot: some tasks wait outside the queue, for their
 * key, for their owner, or in the overflow, and they count against its capacity too.
 *
 * <p>Counting them all reads what workers write, so half of the places found free are handed out before the next count.
 * Submitters that race for the last ones may each get one.
 */
public final class Capacity {
    private final PoolState state;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final Plugins plugins;
    private final AtomicInteger credit = new AtomicInteger();

    public Capacity(PoolState state, Backlog backlog, IdleWorkers idle, Plugins plugins) {
        this.state = state;
        this.backlog = backlog;
        this.idle = idle;
        this.plugins = plugins;
    }

    /** Called when tasks entered the backlog without a capacity check, or its capacity changed. */
    public void recount() {
        credit.set(0);
    }

    /** Whether a task may be offered to the queue, which may still refuse it. */
    boolean claimPlaceInQueue(Runnable task) {
        Settings settings = state.settings();
        if (isShedding() || settings.capacity == 0) {
            return false;
        }
        if (!state.usesLanes()) {
            return backlog.outsideCount() == 0 || freePlaces(settings) > 0;
        }
        // A queue that shares threads also shares its room, so it alone decides when another owner holds the rest.
        Gate gate = plugins.gate();
        return claim(settings)
                || backlog.outsideCount() + plugins.heldCount() == 0
                || (settings.sharesThreads && gate != null && gate.excessOfOthers(task, idle.spareThreads() > 0) > 0);
    }

    /** Whether a task may wait for its key or its owner. */
    boolean claimPlaceBehind(Runnable task) {
        Settings settings = state.settings();
        if (isShedding()) {
            return false;
        }
        if (claim(settings)) {
            return true;
        }
        // One key or owner that has filled the pool must not get the others refused while there are threads for them.
        Gate gate = plugins.gate();
        boolean spareThreads = idle.spareThreads() > 0;
        return gate != null
                && (spareThreads || settings.sharesThreads)
                && freePlaces(settings) + gate.excessOfOthers(task, spareThreads) > 0;
    }

    /** Everyone is refused only if no thread is free. Otherwise only the overdue task's key or owner is. */
    private boolean isShedding() {
        return state.hasOverdueTasks() && idle.spareThreads() == 0;
    }

    private boolean claim(Settings settings) {
        if (settings.capacity == Integer.MAX_VALUE || (credit.get() > 0 && credit.getAndDecrement() > 0)) {
            return true;
        }
        long free = freePlaces(settings);
        if (free > 0) {
            // Where nothing is stored the places are threads, which other tasks take without asking here.
            credit.set(settings.capacity == 0 ? 0 : (int) ((free - 1) / 2));
        }
        return free > 0;
    }

    private long freePlaces(Settings settings) {
        long places = settings.capacity;
        if (places == 0) {
            // A pool that stores nothing would have started a thread for each task, or used one that a limit keeps
            // idle.
            places = settings.config.limitsOwners() ? idle.spareThreads() : settings.max - state.workerCount();
        }
        return places - backlog.size() - plugins.heldCount();
    }

    /** Whether a task that was refused might get in now. */
    boolean mayHaveRoom() {
        return idle.spareThreads() > 0 || freePlaces(state.settings()) > 0;
    }

    /** Whether more tasks are held than the capacity allows, as they are after it was lowered. */
    boolean isExceededByHeldTasks() {
        return state.settings().capacity > 0 && plugins.heldCount() > 0 && freePlaces(state.settings()) < 0;
    }
}
