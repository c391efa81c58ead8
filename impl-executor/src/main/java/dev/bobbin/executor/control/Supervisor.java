package dev.bobbin.executor.control;

import dev.bobbin.executor.core.IdleWorkers;
import dev.bobbin.executor.core.Plugins;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.Supervision;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.TimerThread;
import dev.bobbin.executor.task.Envelope;

/**
 * Looks at a busy pool at intervals, on the timer thread, for deadlines and adaptive sizing. It stands down when every
 * worker is idle, and the first to become busy again calls it back.
 */
public final class Supervisor implements Supervision, TimerThread.Duty {
    /** Short tasks would otherwise each wake the timer thread, only for it to find the pool idle again. */
    private static final long SHORTEST_DUTY = 250 * Clock.MILLISECOND;

    private final PoolState state;
    private final IdleWorkers idle;
    private final Roster roster;
    private final Plugins plugins;
    private final TimerThread thread;
    private final QueueDeadline queueDeadline;
    private final RunDeadline runDeadline;
    private final AdaptiveSizing sizing;

    private volatile boolean onDuty;
    private volatile long calledAt;
    private volatile boolean warned;

    public Supervisor(
            PoolState state,
            IdleWorkers idle,
            Roster roster,
            Plugins plugins,
            TimerThread thread,
            QueueDeadline queueDeadline,
            RunDeadline runDeadline,
            AdaptiveSizing sizing) {
        this.state = state;
        this.idle = idle;
        this.roster = roster;
        this.plugins = plugins;
        this.thread = thread;
        this.queueDeadline = queueDeadline;
        this.runDeadline = runDeadline;
        this.sizing = sizing;
    }

    /** Returns how long to wait between checks of a time-out: an eighth of it, from a millisecond to a second. */
    static long intervalFor(long timeout) {
        return Math.max(Clock.MILLISECOND, Math.min(timeout / 8, Clock.SECOND));
    }

    /** A worker has left the idle count before it reads onDuty; {@link #perform} does the two in the other order. */
    @Override
    public void poolBusy() {
        if (!onDuty && state.settings().supervised) {
            call();
        }
    }

    public void settingsChanged(Settings old) {
        Settings settings = state.settings();
        if (settings.config.adaptive() != old.config.adaptive()
                || settings.core != old.core
                || settings.max != old.max) {
            sizing.reset();
        }
        if (settings.queueTimeout != old.queueTimeout && state.hasOverdueTasks()) {
            queueDeadline.clearMarks();
        }
        // On duty, the next look was planned by the old settings, and may be never.
        if (onDuty || (settings.supervised && isBusy())) {
            call();
        }
    }

    private void call() {
        calledAt = Clock.now();
        onDuty = true;
        try {
            thread.wakeBy(calledAt);
        } catch (Throwable noThread) {
            onDuty = false;
            if (!warned) {
                warned = true;
                state.warn("deadlines and adaptive sizing have no thread, until one can be started", noThread);
            }
        }
    }

    @Override
    public long perform(long now) {
        if (!onDuty) {
            return Clock.NEVER;
        }
        Settings settings = state.settings();
        long next = runDeadline.enforce(settings.runTimeout, now);
        next = Math.min(next, queueDeadline.enforce(settings.queueTimeout, now));
        next = Math.min(next, sizing.adjust(settings, now));
        if (settings.supervised && (isBusy() || now < calledAt + SHORTEST_DUTY)) {
            return next;
        }
        onDuty = false;
        if (state.settings().supervised && isBusy()) {
            onDuty = true;
            return now;
        }
        return Clock.NEVER;
    }

    /** The idle count is too high while a worker is replaced, and tasks can wait for a key that a submitter holds. */
    private boolean isBusy() {
        return idle.count() < state.workerCount() || roster.totals().active() > 0 || plugins.heldCount() > 0;
    }

    @Override
    public boolean expire(Envelope task) {
        return queueDeadline.expire(task);
    }

    @Override
    public boolean holdsTasks() {
        return queueDeadline.holdsTasks();
    }

    /** Returns why adaptive sizing last moved the thread count, or "". */
    public String sizingReason() {
        return sizing.reason();
    }
}
