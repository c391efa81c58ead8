package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.control.Supervisor;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.BlockedSubmitters;
import dev.bobbin.executor.core.Capacity;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.Workers;
import dev.bobbin.executor.lanes.LimitChange;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Log;

/** Puts new settings and parts in force: first the steps that can fail, then all the others. */
final class Reconfiguration {
    private final PoolState state;
    private final Backlog backlog;
    private final Workers workers;
    private final Roster roster;
    private final BlockedSubmitters blocked;
    private final Capacity capacity;
    private final Statistics statistics;
    private final Features features;

    Reconfiguration(
            PoolState state,
            Backlog backlog,
            Workers workers,
            Roster roster,
            BlockedSubmitters blocked,
            Capacity capacity,
            Statistics statistics,
            Features features) {
        this.state = state;
        this.backlog = backlog;
        this.workers = workers;
        this.roster = roster;
        this.blocked = blocked;
        this.capacity = capacity;
        this.statistics = statistics;
        this.features = features;
    }

    /** If this throws, the old settings are still in force. */
    void apply(Settings next) {
        Settings old = state.settings();
        features.prepareFor(next);
        try {
            commit(old, next);
            capacity.recount();
            statistics.timeEveryTask(next.timeAll);
            if (next.factory != old.factory) {
                workers.renew();
            } else if (next.max != old.max || next.minWorkers != old.minWorkers || next.keepAlive != old.keepAlive) {
                roster.recallAll();
            }
            followUp(old, next);
        } finally {
            // Even a refused swap has moved tasks, and sent workers and submitters to the lock.
            workers.ensureWorkers(old.config.limitsOwners());
            blocked.wakeAll();
        }
    }

    private void commit(Settings old, Settings next) {
        state.lock.lock();
        try {
            LimitChange limits = features.limitChange();
            if (next.queue == old.queue) {
                state.setSettings(next);
            } else {
                swapQueue(next);
            }
            try {
                if (limits != null) {
                    limits.apply(old);
                }
            } catch (OutOfMemoryError full) {
                // The limits are checked again as each task starts.
            }
        } finally {
            state.lock.unlock();
        }
    }

    private void swapQueue(Settings next) {
        try {
            backlog.swap(next);
        } catch (Throwable fault) {
            throw new IllegalArgumentException(
                    "queue=" + next.config.queue() + ": " + next.describe(PartKind.QUEUE) + " cannot take the "
                            + backlog.size() + " waiting tasks: " + Log.describe(fault),
                    fault);
        }
    }

    private void followUp(Settings old, Settings next) {
        try {
            Supervisor supervisor = features.supervisor();
            if (supervisor != null) {
                supervisor.settingsChanged(old);
            }
            if (next.config.prestart() && !next.config.equals(old.config)) {
                workers.startIdle(next.core, next.core);
            }
            for (String warning : next.config.warnings()) {
                if (!old.config.warnings().contains(warning)) {
                    state.warn(warning, null);
                }
            }
        } catch (OutOfMemoryError full) {
            // The settings are in force, so the caller must not be told that the edit failed.
        }
    }
}
