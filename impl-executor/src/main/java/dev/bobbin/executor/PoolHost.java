package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.core.BlockedSubmitters;
import dev.bobbin.executor.core.CancelledTasks;
import dev.bobbin.executor.core.Gate;
import dev.bobbin.executor.core.Listeners;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.SelfWaits;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.executor.task.Awaited;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TaskHost;
import dev.bobbin.executor.task.Terms;
import java.util.concurrent.locks.LockSupport;

/** The pool as its tasks see it. */
final class PoolHost implements TaskHost {
    private final PoolState state;
    private final Roster roster;
    private final Plugins plugins;
    private final BlockedSubmitters blocked;
    private final Listeners listeners;
    private final CancelledTasks cancelled;
    private final Features features;
    private final Terms plainTerms = new Terms(this);

    /**
     * Long enough for a sleeping worker to be woken and run a tiny task, after which neither side needs to sleep. Without
     * it, a round trip takes over 20 times as long.
     */
    private final Spinner resultSpin = new Spinner(60_000, 0);

    PoolHost(
            PoolState state,
            Roster roster,
            Plugins plugins,
            BlockedSubmitters blocked,
            Listeners listeners,
            CancelledTasks cancelled,
            Features features) {
        this.state = state;
        this.roster = roster;
        this.plugins = plugins;
        this.blocked = blocked;
        this.listeners = listeners;
        this.cancelled = cancelled;
        this.features = features;
    }

    @Override
    public Terms plainTerms() {
        return plainTerms;
    }

    @Override
    public void cancelledWhileWaiting(Envelope task, boolean removeNow) {
        cancelled.note(task, removeNow);
    }

    @Override
    public void overdueTaskLeft() {
        state.lock.lock();
        try {
            state.addOverdue(-1);
        } finally {
            state.lock.unlock();
        }
        if (!state.hasOverdueTasks()) {
            blocked.wakeAll();
        }
    }

    @Override
    public void contextFailed(Throwable fault) {
        state.warn(listeners.partFailed(PartKind.CONTEXT, state.settings(), fault), fault);
    }

    @Override
    public int ownerThreads(String owner) {
        Gate gate = plugins.gate();
        return gate == null ? 0 : gate.ownerThreads(owner);
    }

    @Override
    public boolean spinFor(Spinner.Condition done, long timeout) {
        return resultSpin.spinFor(done, timeout);
    }

    @Override
    public boolean isWorkerThread() {
        return SelfWaits.isWorkerOf(state);
    }

    @Override
    public void park(Awaited awaited) {
        if (isWorkerThread()) {
            features.selfWaits().park(awaited);
        } else {
            LockSupport.park(awaited);
        }
    }

    @Override
    public void awaitedTaskAdded() {
        roster.wakeFutureWaiters(1);
    }
}
