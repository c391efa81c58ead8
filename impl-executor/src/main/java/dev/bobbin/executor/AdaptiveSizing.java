package dev.bobbin.executor;

import java.lang.System.Logger.Level;
import java.util.Locale;

/** Measures a pool's throughput and blocking, epoch by epoch, and applies the size that {@link SizeSearch} asks for. */
final class AdaptiveSizing {
    private static final long SAMPLE_INTERVAL = 25 * Clock.MILLISECOND;
    private static final long SHORTEST_EPOCH = 300 * Clock.MILLISECOND;

    /** Slow tasks need longer, since an epoch must see each worker finish a few. */
    private static final int TASKS_PER_WORKER = 4;

    private static final long LONGEST_EPOCH = 2 * Clock.SECOND;

    private final Engine engine;
    private volatile String reason = "";

    // Guarded by this.
    private SizeSearch search = new SizeSearch();
    private long epochStart;
    private long lastSampleAt;
    private long completedAtStart;
    private int samples;
    private int samplesWithBacklog;
    private long workersSeen;
    private long workersBlocked;

    AdaptiveSizing(Engine engine) {
        this.engine = engine;
    }

    String reason() {
        return reason;
    }

    synchronized void reset() {
        search = new SizeSearch();
        epochStart = 0;
        engine.workers.aimAt(Integer.MAX_VALUE);
    }

    /** Returns when to come back. */
    synchronized long adjust(Wiring wiring, long now) {
        if (!wiring.config.adaptive() || wiring.max <= wiring.coreOrOne) {
            return Clock.NEVER;
        }
        if (now >= lastSampleAt + SAMPLE_INTERVAL) {
            // After a pause, or a change of size, the epoch starts afresh.
            if (epochStart == 0 || now - lastSampleAt > SHORTEST_EPOCH) {
                beginEpoch(now);
            } else {
                sample();
                conclude(wiring, now);
            }
            lastSampleAt = now;
        }
        return lastSampleAt + SAMPLE_INTERVAL;
    }

    private void beginEpoch(long now) {
        epochStart = now;
        completedAtStart = engine.statistics.completed();
        samples = 0;
        samplesWithBacklog = 0;
        workersSeen = 0;
        workersBlocked = 0;
    }

    private void sample() {
        samples++;
        samplesWithBacklog += engine.backlog.isEmpty() ? 0 : 1;
        for (Worker worker : engine.workers.all()) {
            if (worker.meter.current() != null) {
                workersSeen++;
                workersBlocked += worker.thread().getState() == Thread.State.RUNNABLE ? 0 : 1;
            }
        }
    }

    private void conclude(Wiring wiring, long now) {
        long elapsed = now - epochStart;
        long completed = engine.statistics.completed() - completedAtStart;
        int size = engine.workers.count();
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
        SizeSearch.Move move = search.next(epoch, wiring.coreOrOne, wiring.max);
        if (move.size() != size) {
            reason = String.format(
                    Locale.ROOT,
                    "%d to %d threads at %.0f tasks/s, %.0f%% blocked: %s",
                    size,
                    move.size(),
                    epoch.throughput(),
                    100 * epoch.blocked(),
                    move.why());
            Engine.LOG.log(Level.DEBUG, () -> "Pool '" + engine.name() + "': " + reason);
            engine.workers.aimAt(move.size());
        }
    }
}
