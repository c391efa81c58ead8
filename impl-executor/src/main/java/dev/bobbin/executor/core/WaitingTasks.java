package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TimerFuture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The accepted tasks that have not started, wherever they wait: looking at them, taking them out, and giving them up. */
public final class WaitingTasks {
    private final PoolState state;
    private final Backlog backlog;
    private final Plugins plugins;
    private final BlockedSubmitters blocked;
    private final Listeners listeners;
    private final Termination termination;

    public WaitingTasks(
            PoolState state,
            Backlog backlog,
            Plugins plugins,
            BlockedSubmitters blocked,
            Listeners listeners,
            Termination termination) {
        this.state = state;
        this.backlog = backlog;
        this.plugins = plugins;
        this.blocked = blocked;
        this.listeners = listeners;
        this.termination = termination;
    }

    /** Returns how many tasks wait for a worker, a key or an owner. Timers that are not yet due are not among them. */
    public int count() {
        return (int) Math.min(Integer.MAX_VALUE, (long) backlog.size() + plugins.heldCount());
    }

    /** Returns the first waiting tasks, and leaves them in place. */
    public List<Runnable> snapshot(int limit, boolean timersToo) {
        List<Runnable> tasks = new ArrayList<>();
        for (TaskStore store : stores(timersToo, false)) {
            if (tasks.size() < limit) {
                store.copyTo(tasks, limit);
            }
        }
        return tasks;
    }

    /**
     * Takes out the tasks that match. The caller holds them now, and must pass them to {@link #handBack}, or to
     * {@link #cancel} or {@link #drop} and then call {@link #afterRemoval}. If an error strikes half way, the rest stay.
     *
     * @param filter runs under locks, so it must call none of the user's code; it may see a task twice
     */
    public List<Runnable> extract(Predicate<Runnable> filter, int limit, boolean timersToo) {
        List<Runnable> tasks = new ArrayList<>();
        List<TaskStore> stores = stores(timersToo, true);
        Error failure = null;
        state.lock.lock();
        try {
            for (int i = 0; i < stores.size() && tasks.size() < limit; i++) {
                try {
                    stores.get(i).moveTo(tasks, filter, limit);
                } catch (Error fault) {
                    failure = fault;
                }
            }
        } finally {
            state.lock.unlock();
        }
        if (failure != null && tasks.isEmpty()) {
            throw failure;
        }
        return tasks;
    }

    private List<TaskStore> stores(boolean timersToo, boolean followMoves) {
        List<TaskStore> stores = new ArrayList<>(4);
        stores.add(backlog);
        Gate gate = plugins.gate();
        if (gate != null) {
            stores.add(gate);
            if (followMoves) {
                // A worker may have moved a task from the gate to the backlog between the two.
                stores.add(backlog);
            }
        }
        TimerSource timers = plugins.timers();
        if (timersToo && timers != null) {
            stores.add(timers);
        }
        return stores;
    }

    /** Takes a task back out of the backlog for its submitter. Returns false if someone else has it. */
    boolean withdraw(Runnable task) {
        boolean found = backlog.remove(task);
        afterRemoval();
        return found;
    }

    /** Takes out and releases a timer that is not yet due, without a search. Returns false if it is not such a one. */
    public boolean withdrawTimer(TimerFuture<?> timer) {
        TimerSource timers = plugins.timers();
        return timers != null && timer.belongsTo(timers) && timers.withdraw(timer);
    }

    /** Releases tasks that were taken out, and turns each into the object by which its submitter knows it. */
    public List<Runnable> handBack(List<Runnable> tasks) {
        for (int i = 0; i < tasks.size(); i++) {
            Envelope.release(tasks.get(i));
            tasks.set(i, Envelope.visible(tasks.get(i)));
        }
        afterRemoval();
        return tasks;
    }

    /** Takes out the tasks that match, tells their waiters, and returns how many they were. */
    public int cancelAll(Predicate<Runnable> filter, boolean timersToo) {
        List<Runnable> tasks = extract(filter, Integer.MAX_VALUE, timersToo);
        for (int i = 0; i < tasks.size(); i++) {
            cancel(tasks.get(i));
        }
        afterRemoval();
        return tasks.size();
    }

    /** Gives up a task that the caller holds, and tells its waiters. No lock may be held. Throws nothing. */
    public void cancel(Runnable task) {
        if (task instanceof Envelope envelope) {
            // First, so that a slow callback holds up no other task of its key.
            envelope.giveUpPlace();
        }
        Throwable fault = Drops.tellWaiters(task);
        if (fault != null) {
            listeners.threw(Envelope.visible(task), fault);
        }
        Envelope.release(task);
    }

    /** Acts as {@link #cancel} for a task that nobody asked to have cancelled, so the listeners hear of it too. */
    public void drop(Runnable task) {
        cancel(task);
        listeners.dropped(task);
    }

    public void afterRemoval() {
        blocked.placeFreed();
        termination.check();
    }
}
