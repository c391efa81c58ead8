package dev.bobbin.executor.control;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.RunningTaskSlot;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.Workers;
import dev.bobbin.executor.sync.Clock;
import java.util.Locale;

/** Measures a pool's throughput and blocking, epoch by epoch, and applies the size that {@link SizeSearch} asks for. */
public final class AdaptiveSizing {
    private static final long SAMPLE_INTERVAL = 25 * Clock.MILLISECOND;
    private static final long SHORTEST_EPOCH = 300 * Clock.MILLISECOND;

    /** Slow tasks need longer, since an epoch must see each worker finish a few. */
    private static final int TASKS_PER_WORKER = 4;

    private static final long LONGEST_EPOCH = 2 * Clock.SECOND;

    private final PoolState state;
    private final Roster roster;
    private final Backlog backlog;
    private final Workers workers;
    private volatile String reason = "";

    @GuardedBy("this")
    private SizeSearch search = new SizeSearch();

    @GuardedBy("this")
    private long epochStart;

    @GuardedBy("this")
    private long lastSampleAt;

    @GuardedBy("this")
    private long completedAtStart;

    @GuardedBy("this")
    private int samples;

    @GuardedBy("this")
    private int samplesWithBacklog;

    @GuardedBy("this")
    private long workersSeen;

    @GuardedBy("this")
    private long workersBlocked;

    public AdaptiveSizing(PoolState state, Roster roster, Backlog backlog, Workers workers) {
        this.state = state;
        this.roster = roster;
        this.backlog = backlog;
        this.workers = workers;
    }

    String reason() {
        return reason;
    }

    synchronized void reset() {
        search = new SizeSearch();
        epochStart = 0;
        workers.setTargetSize(Integer.MAX_VALUE);
    }

    /** Returns when to come back. */
    synchronized long adjust(Settings settings, long now) {
        if (!settings.config.adaptive() || settings.max <= settings.coreOrOne) {
            return Clock.NEVER;
        }
        if (now >= lastSampleAt + SAMPLE_INTERVAL) {
            // After a pause, or a change of size, the epoch starts afresh.
            if (epochStart == 0 || now - lastSampleAt > SHORTEST_EPOCH) {
                beginEpoch(now);
            } else {
                sample();
                conclude(settings, now);
            }
            lastSampleAt = now;
        }
        return lastSampleAt + SAMPLE_INTERVAL;
    }

    @GuardedBy("this")
    private void beginEpoch(long now) {
        epochStart = now;
        completedAtStart = roster.totals().completed();
        samples = 0;
        samplesWithBacklog = 0;
        workersSeen = 0;
        workersBlocked = 0;
    }

    @GuardedBy("this")
    private void sample() {
        samples++;
        samplesWithBacklog += backlog.isEmpty() ? 0 : 1;
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next()) {
            if (worker.task() != null) {
                workersSeen++;
                workersBlocked += worker.thread().getState() == Thread.State.RUNNABLE ? 0 : 1;
            }
        }
    }

    @GuardedBy("this")
    private void conclude(Settings settings, long now) {
        long elapsed = now - epochStart;
        long completed = roster.totals().completed() - completedAtStart;
        int size = state.workerCount();
        if (elapsed < (completed >= (long) TASKS_PER_WORKER * size ? SHORTEST_EPOCH : LONGEST_EPOCH)) {
            return;
        }
        epochStart = 0;
        if (2 * samplesWithBacklog < samples) {
            // The pool keeps up, so its throughput says nothing about its size; keepAlive takes care of a surplus.
            search.forget();
            return;
        }
        SizeSearch.Epoch epoch = new SizeSearch.Epoch(
                size,
                (double) completed * Clock.SECOND / (double) elapsed,
                (double) workersBlocked / (double) Math.max(workersSeen, 1));
        SizeSearch.Move move = search.next(epoch, settings.coreOrOne, settings.max);
        if (move.size() != size) {
            reason = String.format(
                    Locale.ROOT,
                    "%d to %d threads at %.0f tasks/s, %.0f%% blocked: %s",
                    size,
                    move.size(),
                    epoch.throughput(),
                    100 * epoch.blocked(),
                    move.why());
            workers.setTargetSize(move.size());
        }
    }
}
