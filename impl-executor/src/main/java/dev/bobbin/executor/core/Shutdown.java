package dev.bobbin.executor.core;

import dev.bobbin.api.ManagedPool.Aborted;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.TimerThread;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/**
 * The ways to stop a pool or one of its leases. A task that stays in a stopped pool, or gets in at the last moment, still
 * runs, with its interrupt set, so stopping loses nothing even if it fails half way.
 */
public final class Shutdown {
    private final PoolState state;
    private final Roster roster;
    private final Workers workers;
    private final WaitingTasks waiting;
    private final BlockedSubmitters blocked;
    private final Listeners listeners;
    private final TimerThread timerThread;

    public Shutdown(
            PoolState state,
            Roster roster,
            Workers workers,
            WaitingTasks waiting,
            BlockedSubmitters blocked,
            Listeners listeners,
            TimerThread timerThread) {
        this.state = state;
        this.roster = roster;
        this.workers = workers;
        this.waiting = waiting;
        this.blocked = blocked;
        this.listeners = listeners;
        this.timerThread = timerThread;
    }

    /** Refuses new tasks, and cancels the periodic timers. */
    public void shutdown() {
        advanceTo(RunState.SHUTDOWN);
        try {
            waiting.cancelAll(Drops::endsAtShutdown, true);
        } finally {
            wakeEveryone();
        }
    }

    /** Refuses new tasks, interrupts the running ones, and hands back the waiting ones. */
    public List<Runnable> shutdownNow() {
        try {
            return waiting.handBack(stop(task -> true));
        } finally {
            wakeEveryone();
        }
    }

    /** Acts as {@link #shutdownNow} for a caller that takes no tasks back. */
    public Aborted abort() {
        try {
            int leftToRun = countLeftToRun(task -> true);
            List<Runnable> tasks = stop(Shutdown::mayBeGivenUp);
            int dropped = giveUp(tasks, "it", leftToRun);
            return new Aborted(tasks.size() - dropped, leftToRun, dropped);
        } finally {
            wakeEveryone();
        }
    }

    /** Returns the waiting tasks that match, which the caller holds. */
    private List<Runnable> stop(Predicate<Runnable> takeOut) {
        state.lock.lock();
        try {
            advanceTo(RunState.STOP);
            // Before the interrupts, or a freed worker would start a task that should be handed back.
            return waiting.extract(takeOut, Integer.MAX_VALUE, true);
        } finally {
            state.lock.unlock();
            for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next) {
                try {
                    worker.thread().interrupt();
                } catch (Throwable fault) {
                    listeners.threw(worker.thread(), fault);
                }
            }
        }
    }

    private void advanceTo(RunState target) {
        state.lock.lock();
        try {
            state.advanceTo(target);
        } finally {
            state.lock.unlock();
        }
    }

    /** Has blocked submitters see whether their lease is still open. */
    public void wakeSubmitters() {
        blocked.wakeAll();
    }

    private void wakeEveryone() {
        timerThread.wakeByIfRunning(Clock.now());
        roster.recallAll();
        blocked.wakeAll();
        // An earlier failure of the thread factory may have left a backlog with no worker.
        workers.ensureWorkers(false);
        waiting.afterRemoval();
    }

    /** Interrupts the running tasks that match. Throws nothing. */
    public void interrupt(Predicate<Runnable> matches) {
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next) {
            try {
                worker.interruptIf(matches);
            } catch (Throwable fault) {
                listeners.threw(worker.thread(), fault);
            }
        }
    }

    /** Whether a forced stop that hands no list back takes a task out. Any other runs, since only that tells its waiter. */
    public static boolean mayBeGivenUp(Runnable task) {
        return Envelope.isTimer(task) || !Drops.hasUnreachableWaiter(task);
    }

    /** Counts the waiting tasks that match and that a forced stop would leave to run. */
    public int countLeftToRun(Predicate<Runnable> matches) {
        return (int) waiting.snapshot(Integer.MAX_VALUE, false).stream()
                .filter(task -> matches.test(task) && !mayBeGivenUp(task))
                .count();
    }

    /**
     * Gives up the tasks that a forced stop took out: cancels the futures, and logs the rest. The list then holds them as
     * their submitters know them.
     *
     * @param whose what was stopped, for the log
     * @param leftToRun how many tasks were not taken out
     * @return how many were no futures
     */
    public int giveUp(List<Runnable> tasks, String whose, int leftToRun) {
        Runnable example = null;
        int dropped = 0;
        for (int i = 0; i < tasks.size(); i++) {
            Runnable task = tasks.get(i);
            waiting.cancel(task);
            if (!(Envelope.visible(task) instanceof Future) && dropped++ == 0) {
                example = task;
            }
        }
        int cancelled = waiting.handBack(tasks).size() - dropped;
        try {
            if (tasks.size() + leftToRun > 0) {
                state.warn(
                        whose + " was stopped with " + (tasks.size() + leftToRun) + " tasks waiting: " + cancelled
                                + " cancelled, " + leftToRun + " left to run with their interrupt set, " + dropped
                                + " dropped" + (example == null ? "" : ", such as " + Envelope.describe(example)),
                        null);
            }
        } catch (OutOfMemoryError noMessage) {
            // The caller still gets the tasks.
        }
        return dropped;
    }
}
