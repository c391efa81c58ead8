package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Awaited;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TaskHost;
import dev.bobbin.spi.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool from deadlocking on itself. A worker that waits without a time-out for one of the pool's futures says so
 * here. When all of them wait, one is handed a task that its future needs, and runs it inside the task that waits.
 *
 * <p>Keys and limits hold: if the needed task is held back, the one that runs is a task ahead of it. A task that is held
 * back by its owner's limit is run at once by a waiting task of the same owner, since that takes no further thread.
 */
public final class SelfWaits {
    /** Enough frames for the engine's part of a nested run, so that a stack overflow never strikes half way through it. */
    private static final int STACK_RESERVE = 400;

    private final PoolState state;
    private final Roster roster;
    private final Backlog backlog;
    private final Plugins plugins;
    private final BlockedSubmitters blocked;
    private final Workers workers;

    public SelfWaits(
            PoolState state,
            Roster roster,
            Backlog backlog,
            Plugins plugins,
            BlockedSubmitters blocked,
            Workers workers) {
        this.state = state;
        this.roster = roster;
        this.backlog = backlog;
        this.plugins = plugins;
        this.blocked = blocked;
        this.workers = workers;
    }

    /** Returns whether the current thread is a worker of the pool that has this state. */
    public static boolean isWorkerOf(PoolState pool) {
        TaskRunner runner = TaskRunner.CURRENT.get();
        return runner != null && runner.state == pool;
    }

    /** Does the work of {@link TaskHost#park} for a worker. */
    public void park(Awaited awaited) {
        TaskRunner runner = Objects.requireNonNull(TaskRunner.CURRENT.get());
        RunningTaskSlot self = runner.slot;
        probeStack(STACK_RESERVE);
        try {
            beginWait(self, awaited);
            // Waiting for the lock may have used up an unpark, so each reason for one is looked at again.
            if (!awaited.isDone() && self.handed == null && !self.mustLookAgain) {
                LockSupport.park(awaited);
            }
        } finally {
            Envelope task = endWait(self);
            if (task != null) {
                blocked.placeFreed();
                backlog.addAll(runner.runNested(task));
                workers.ensureWorkers();
            }
        }
    }

    private static int probeStack(int frames) {
        return frames == 0 ? 0 : probeStack(frames - 1) + 1;
    }

    private void beginWait(RunningTaskSlot self, Awaited awaited) {
        state.lock.lock();
        try {
            self.mustLookAgain = false;
            self.awaited = awaited;
            roster.waitingForFutures.incrementAndGet();
            Gate gate = plugins.gate();
            self.handed = gate == null ? null : takeTaskOfSameOwner(gate, self, awaited);
            if (self.handed == null && areAllWaiting() && !handTask(self)) {
                RunningTaskSlot other = roster.first();
                while (other != null && (other == self || !handTask(other))) {
                    other = other.next;
                }
            }
        } finally {
            state.lock.unlock();
        }
    }

    private @Nullable Envelope endWait(RunningTaskSlot self) {
        state.lock.lock();
        try {
            if (self.awaited != null) {
                self.awaited = null;
                roster.waitingForFutures.decrementAndGet();
            }
            Envelope task = self.handed;
            self.handed = null;
            return task;
        } finally {
            state.lock.unlock();
        }
    }

    /** Returns a needed task that only the limit of the waiting task's own owner holds back. */
    private static @Nullable Envelope takeTaskOfSameOwner(Gate gate, RunningTaskSlot worker, Awaited awaited) {
        for (Envelope needed : awaited.unstartedTasks()) {
            Envelope first = gate.turnHolderFor(needed);
            if (first != needed && Envelope.visible(needed) == awaited && worker.isInside(task -> task == first)) {
                throw new IllegalStateException(
                        "A task waits for a later task of its own key, which cannot start first");
            }
            if (gate.waitsForOwner(first)
                    && worker.isInside(task -> Tasks.owner(task).equals(first.terms().owner))
                    && gate.withdraw(first)) {
                return first;
            }
        }
        return null;
    }

    @GuardedBy("state.lock")
    private boolean areAllWaiting() {
        boolean all = roster.waitingForFutures.get() >= state.workerCount();
        for (RunningTaskSlot worker = roster.first(); all && worker != null; worker = worker.next) {
            // A worker that is being replaced is on the roster beside its successor, and waits for nothing.
            Awaited awaited = worker.awaited;
            all = awaited == null || (!awaited.isDone() && worker.handed == null);
        }
        return all;
    }

    @GuardedBy("state.lock")
    private boolean handTask(RunningTaskSlot worker) {
        Awaited awaited = worker.awaited;
        for (Envelope needed : awaited == null ? List.<Envelope>of() : awaited.unstartedTasks()) {
            Envelope task = needed.dueAt() > Clock.now() ? null : takeFor(needed);
            if (task != null) {
                worker.handed = task;
                LockSupport.unpark(worker.thread());
                return true;
            }
        }
        return false;
    }

    /** Takes a task out of the backlog: the needed one, or else one that is ahead of it for its key or its owner. */
    @GuardedBy("state.lock")
    private @Nullable Envelope takeFor(Envelope needed) {
        Gate gate = plugins.gate();
        Envelope first = gate == null ? needed : gate.turnHolderFor(needed);
        if (gate == null || !gate.waitsForOwner(first)) {
            return backlog.removeAwaited(first) ? first : null;
        }
        List<Runnable> ahead = new ArrayList<>(1);
        backlog.moveTo(ahead, task -> Tasks.owner(task).equals(first.terms().owner), 1);
        return ahead.isEmpty() ? null : (Envelope) ahead.get(0);
    }
}
