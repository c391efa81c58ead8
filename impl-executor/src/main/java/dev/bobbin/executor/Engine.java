package dev.bobbin.executor;

import dev.bobbin.executor.control.AdaptiveSizing;
import dev.bobbin.executor.control.ExpiredTasks;
import dev.bobbin.executor.control.QueueDeadline;
import dev.bobbin.executor.control.RunDeadline;
import dev.bobbin.executor.control.Supervisor;
import dev.bobbin.executor.core.Admission;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.BlockedSubmitters;
import dev.bobbin.executor.core.CancelledTasks;
import dev.bobbin.executor.core.Capacity;
import dev.bobbin.executor.core.Evictions;
import dev.bobbin.executor.core.IdleWorkers;
import dev.bobbin.executor.core.Listeners;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.RefusalReasons;
import dev.bobbin.executor.core.Rejections;
import dev.bobbin.executor.core.RoomWait;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.SelfWaits;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.Shutdown;
import dev.bobbin.executor.core.Termination;
import dev.bobbin.executor.core.TermsFactory;
import dev.bobbin.executor.core.WaitingTasks;
import dev.bobbin.executor.core.WorkerLauncher;
import dev.bobbin.executor.core.Workers;
import dev.bobbin.executor.lanes.Lanes;
import dev.bobbin.executor.lanes.LimitChange;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Heartbeat;
import dev.bobbin.executor.sync.Threads;
import dev.bobbin.executor.sync.TimerThread;
import dev.bobbin.executor.task.TaskHost;
import dev.bobbin.executor.timers.Timers;
import org.jspecify.annotations.Nullable;

/**
 * Assembles one pool, and gives each part the few others that it uses. It does nothing else. What a pool may never need,
 * such as timers, lanes or the rejection path, is built on first use, so that a new pool loads few classes.
 */
final class Engine implements Features {
    private final PoolState state;
    private final Threads threads = new Threads();
    private final Plugins plugins = new Plugins();
    private final Roster roster = new Roster();
    private final BlockedSubmitters blocked = new BlockedSubmitters();
    private final TimerThread timerThread;
    private final Statistics statistics;
    private final Listeners listeners;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final Termination termination;
    private final Workers workers;
    private final WaitingTasks waiting;
    private final Capacity capacity;
    private final CancelledTasks cancelled;
    private final Admission admission;
    private final TermsFactory termsFactory;
    private final Intake intake;

    // Each is made once, under the monitor.
    private volatile @Nullable Rejections rejections;
    private volatile @Nullable Timers timers;
    private volatile @Nullable Lanes lanes;
    private volatile @Nullable Supervisor supervisor;
    private volatile @Nullable Leases leases;

    Engine(Settings settings) {
        state = new PoolState(settings);
        timerThread = new TimerThread(threads, state);
        statistics = new Statistics();
        statistics.timeEveryTask(settings.timeAll);
        listeners = new Listeners(state);
        backlog = new Backlog(state, listeners);
        idle = new IdleWorkers(state, backlog, blocked);
        termination = new Termination(state, backlog, plugins, listeners, timerThread);
        WorkerLauncher launcher = new WorkerLauncher(
                state,
                roster,
                backlog,
                idle,
                blocked,
                plugins,
                listeners,
                statistics,
                threads,
                new Heartbeat(timerThread));
        workers = new Workers(state, roster, launcher, backlog, idle, blocked, plugins, statistics, termination);
        waiting = new WaitingTasks(state, backlog, plugins, blocked, listeners, termination);
        capacity = new Capacity(state, backlog, idle, plugins);
        cancelled = new CancelledTasks(waiting, blocked, plugins);
        admission = new Admission(state, backlog, idle, workers, plugins, capacity, waiting, cancelled);
        termsFactory = new TermsFactory(state, backlog, plugins, listeners, statistics.sampler);
        TaskHost host = new PoolHost(state, roster, plugins, blocked, listeners, cancelled, this);
        intake = new Intake(state, admission, termsFactory, host.plainTerms(), this);
        prepareFor(settings);
    }

    @Override
    public void prepareFor(Settings settings) {
        if (settings.countsOwners) {
            useLanes();
        }
        if (settings.supervised) {
            useSupervisor();
        }
    }

    Intake intake() {
        return intake;
    }

    Listeners listeners() {
        return listeners;
    }

    Workers workers() {
        return workers;
    }

    Termination termination() {
        return termination;
    }

    Shutdown shutdown() {
        return new Shutdown(state, roster, workers, waiting, blocked, listeners, timerThread);
    }

    Operations operations() {
        return new Operations(roster, backlog, waiting, cancelled);
    }

    Reports reports() {
        return new Reports(state, roster, waiting, plugins, statistics, leases(), supervisor);
    }

    Reconfiguration reconfiguration() {
        return new Reconfiguration(state, backlog, workers, roster, blocked, capacity, statistics, this);
    }

    LeasedPool newLease(String holder) {
        return new LeasedPool(
                holder, intake, leases(), shutdown(), waiting, () -> reports().stats(), workers::renew);
    }

    Leases leases() {
        Leases known = leases;
        return known != null ? known : makeLeases();
    }

    private synchronized Leases makeLeases() {
        Leases made = leases != null ? leases : new Leases();
        leases = made;
        return made;
    }

    @Override
    public SelfWaits selfWaits() {
        return new SelfWaits(state, roster, backlog, plugins, blocked, workers);
    }

    @Override
    public Rejections rejections() {
        Rejections known = rejections;
        if (known == null) {
            // Two threads may each make one. They hold nothing that must be shared.
            known = new Rejections(
                    state,
                    admission,
                    new RoomWait(state, admission, capacity, blocked, plugins),
                    new Evictions(state, backlog, plugins, capacity, waiting, statistics),
                    new RefusalReasons(state, idle, workers),
                    waiting,
                    plugins,
                    listeners,
                    statistics);
            rejections = known;
        }
        return known;
    }

    @Override
    public Timers timers() {
        Timers known = timers;
        return known != null ? known : makeTimers();
    }

    private synchronized Timers makeTimers() {
        Timers made = timers;
        if (made == null) {
            made = new Timers(
                    state, backlog, workers, roster, plugins, capacity, termsFactory, termination, timerThread);
            timerThread.add(made);
            plugins.plug(made);
            timers = made;
        }
        return made;
    }

    @Override
    public void useLanes() {
        if (lanes == null) {
            state.lock.lock();
            try {
                if (lanes == null) {
                    Lanes made = new Lanes(state, backlog, workers, idle, roster, blocked);
                    plugins.plug(made);
                    state.useLanes();
                    lanes = made;
                }
            } finally {
                state.lock.unlock();
            }
        }
    }

    @Override
    public @Nullable LimitChange limitChange() {
        Lanes known = lanes;
        return known == null ? null : new LimitChange(known, state, backlog, roster);
    }

    private synchronized void useSupervisor() {
        if (supervisor == null) {
            ExpiredTasks expired = new ExpiredTasks(state, waiting, statistics, threads, timerThread);
            Supervisor made = new Supervisor(
                    state,
                    idle,
                    roster,
                    plugins,
                    timerThread,
                    new QueueDeadline(state, backlog, plugins, statistics, expired),
                    new RunDeadline(roster, statistics),
                    new AdaptiveSizing(state, roster, backlog, workers));
            timerThread.add(made);
            timerThread.add(expired);
            plugins.plug(made);
            supervisor = made;
        }
    }

    @Override
    public @Nullable Supervisor supervisor() {
        return supervisor;
    }
}
