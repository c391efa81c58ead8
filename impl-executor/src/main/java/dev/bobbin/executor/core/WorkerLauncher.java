package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.stats.Meter;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Heartbeat;
import dev.bobbin.executor.sync.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Builds a worker, gets it a thread and starts that. Whether there should be one is for {@link Workers} to say. */
public final class WorkerLauncher {
    private final PoolState state;
    private final Roster roster;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final BlockedSubmitters blocked;
    private final Plugins plugins;
    private final Listeners listeners;
    private final Statistics statistics;
    private final Threads threads;
    private final Heartbeat heartbeat;
    private final AtomicInteger launched = new AtomicInteger();

    /** Set from a failure until the next success, so that the log hears of each spell once. */
    private volatile boolean failing;

    private volatile boolean virtual;

    public WorkerLauncher(
            PoolState state,
            Roster roster,
            Backlog backlog,
            IdleWorkers idle,
            BlockedSubmitters blocked,
            Plugins plugins,
            Listeners listeners,
            Statistics statistics,
            Threads threads,
            Heartbeat heartbeat) {
        this.state = state;
        this.roster = roster;
        this.backlog = backlog;
        this.idle = idle;
        this.blocked = blocked;
        this.plugins = plugins;
        this.listeners = listeners;
        this.statistics = statistics;
        this.threads = threads;
        this.heartbeat = heartbeat;
    }

    /** Whether the last attempt to start a thread failed. */
    boolean isFailing() {
        return failing;
    }

    /** Whether the latest worker is a virtual thread. */
    boolean makesVirtualThreads() {
        return virtual;
    }

    /**
     * Starts a worker that is already counted. Throws nothing, and returns what went wrong, if anything.
     *
     * @param settings those whose factory makes the thread, or null for a plain thread
     */
    @Nullable
    Throwable launch(
            Worker.Staffing pool,
            @Nullable Settings settings,
            int generation,
            @Nullable Runnable firstTask,
            @Nullable Thread predecessor) {
        RunningTaskSlot slot = null;
        Thread thread;
        try {
            int number = launched.incrementAndGet();
            slot = new RunningTaskSlot(new Parker(new Meter(statistics, heartbeat, number)), number, firstTask);
            TaskRunner runner = new TaskRunner(slot, state, backlog, idle, plugins, listeners, statistics);
            Worker worker = new Worker(pool, runner, backlog, idle, blocked, heartbeat, predecessor, generation);
            thread = settings == null
                    ? threads.plain(state.name() + "-0", false, worker)
                    : threads.create(settings.factory, worker);
            if (thread.isAlive()) {
                // Once attached, it would run the first task that the submitter is about to place elsewhere.
                throw new IllegalThreadStateException("newThread() returned a thread that is already started");
            }
            slot.parker.thread = thread;
            slot.parker.starting = firstTask == null;
            noteKind(thread);
            roster.add(slot);
            if (firstTask == null) {
                idle.countIn(slot.parker);
            }
            thread.start();
        } catch (Throwable fault) {
            if (slot != null) {
                idle.countOut(slot.parker);
                roster.remove(slot);
            }
            report(settings, fault);
            return fault;
        }
        failing = false;
        return null;
    }

    private void noteKind(Thread thread) {
        // Java 17 has no isVirtual.
        boolean isVirtual = thread.isDaemon() && thread.getClass().getName().endsWith("VirtualThread");
        if (virtual != isVirtual) {
            virtual = isVirtual;
            TimerSource timers = plugins.timers();
            if (timers != null) {
                timers.threadKindChanged();
            }
        }
    }

    private void report(@Nullable Settings settings, Throwable fault) {
        String reason = settings == null ? "" : listeners.partFailed(PartKind.FACTORY, settings, fault);
        try {
            if (!failing) {
                failing = true;
                state.warn("a worker could not be started: " + reason, fault);
            }
        } catch (OutOfMemoryError noMessage) {
            // Only the line in the log is lost.
        }
    }
}
