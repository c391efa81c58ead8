package dev.bobbin.executor.stats;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Heartbeat;
import java.lang.invoke.VarHandle;

/**
 * One worker's count and stopwatch. The worker writes them and anyone may read them, so a task costs no shared write.
 *
 * <p>Reading the clock costs more than a tiny task's whole way through the pool. So tasks are timed in <em>strides</em>,
 * as many in a row as fit into {@link #STRIDE_TIME}, which for all but the quickest is one. The total is exact either
 * way. A long task in the middle of a stride ends it, because the {@link Heartbeat} has moved on, and so is timed alone.
 */
public final class Meter {
    private static final long STRIDE_TIME = 20 * Clock.MICROSECOND;
    private static final int LONGEST_STRIDE = 512;
    private static final int STRIDE_GROWTH = 4;

    /** After a rest this long, a worker times some tasks singly, so a quiet pool needs no heartbeat. */
    private static final long LONG_REST = 50 * Clock.MICROSECOND;

    private static final int SINGLE_TIMINGS = 64;

    /** The count is written for every task, so it sits in the middle of an array, on a cache line of its own. */
    private static final int PADDED_INDEX = 16;

    private final Statistics statistics;
    private final Heartbeat heartbeat;
    private final int recorder;
    private final long[] completed = new long[2 * PADDED_INDEX];

    /** When the current stride began, or 0 between strides. */
    private volatile long strideStart;

    /** The count when the stride began. */
    private volatile long strideFirst;

    private volatile long nested;

    private long strideEnd = 1;
    private long stoppedAt;
    private int seenBeat;
    private int stride = 1;
    private int singlesLeft = SINGLE_TIMINGS;
    private long nanosPerTask;

    /** Makes the meter of the worker with this number. */
    public Meter(Statistics statistics, Heartbeat heartbeat, int recorder) {
        this.statistics = statistics;
        this.recorder = recorder;
        this.heartbeat = heartbeat;
    }

    /** Called before each task. */
    public void begin() {
        if (strideStart == 0) {
            beginStride();
        }
    }

    private void beginStride() {
        long now = Clock.now();
        long count = completed[PADDED_INDEX];
        if (now - stoppedAt > LONG_REST) {
            stride = 1;
            singlesLeft = SINGLE_TIMINGS;
        }
        seenBeat = heartbeat.beat();
        strideEnd = count + (stride > 1 && heartbeat.request(now) ? stride : 1);
        strideFirst = count;
        strideStart = now;
    }

    /** Called after {@link #begin} for a task whose wait is to be timed, and stands for {@code weight} tasks. */
    public void recordWait(long since, int weight, boolean timer) {
        long now = strideFirst == completed[PADDED_INDEX] && strideStart > since ? strideStart : Clock.now();
        try {
            statistics.waitTimes.record(recorder, now, now - since, weight);
            if (timer) {
                statistics.timerLateness.record(recorder, now, now - since, weight);
            } else {
                statistics.sampler.started(since);
            }
        } catch (Throwable noHistogram) {
            // Only a sample is lost.
        }
    }

    /** Called after each task. Returns whether the stride is over, and {@link #endStride} must be called. */
    public boolean end() {
        VarHandle.releaseFence();
        return ++completed[PADDED_INDEX] >= strideEnd || heartbeat.beat() != seenBeat;
    }

    /** Stops the stopwatch, as the worker must before it waits for anything. Returns the time, or 0 if it was stopped. */
    public long endStride() {
        long start = strideStart;
        if (start == 0) {
            return 0;
        }
        strideStart = 0;
        long now = Clock.now();
        stoppedAt = now;
        long tasks = completed[PADDED_INDEX] - strideFirst;
        if (tasks > 0) {
            record(now, now - start, tasks);
            planStride(now - start, tasks);
            statistics.sampler.repay(now);
        }
        return now;
    }

    private void record(long now, long elapsed, long tasks) {
        if (tasks > 1 && elapsed > STRIDE_GROWTH * STRIDE_TIME) {
            // One of them was long, and the others are taken to have been like those before.
            statistics.runTimes.record(recorder, now, nanosPerTask, tasks - 1);
            statistics.runTimes.record(recorder, now, elapsed - (tasks - 1) * nanosPerTask, 1);
        } else {
            statistics.runTimes.record(recorder, now, elapsed / tasks, tasks);
        }
    }

    private void planStride(long elapsed, long tasks) {
        nanosPerTask = elapsed / tasks + 1;
        long fit = STRIDE_TIME / nanosPerTask;
        if (fit < 2 || statistics.timesEveryTask) {
            stride = 1;
        } else if (singlesLeft > 0) {
            singlesLeft--;
        } else {
            stride = (int) Math.min(fit, Math.min(LONGEST_STRIDE, STRIDE_GROWTH * stride));
        }
    }

    /** Whether tasks are quick enough to be timed several at a time. */
    public boolean isStriding() {
        return stride > 1;
    }

    /** Counts a task that ran inside another, whose time includes it. Throws nothing. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the worker writes it.
    public void countNested(long start) {
        nested = nested + 1;
        try {
            long now = Clock.now();
            statistics.runTimes.record(recorder, now, now - start, 1);
        } catch (OutOfMemoryError noHistogram) {
            // Only a sample is lost.
        }
    }

    public long completed() {
        return runNumber() + nested;
    }

    /** Returns how many tasks the worker has taken and finished, which tells one run from the next. */
    public long runNumber() {
        long count = completed[PADDED_INDEX];
        VarHandle.acquireFence();
        return count;
    }

    /** Returns a time at or just before which the current task started, or 0 if none has. */
    public long earliestStart() {
        return strideStart;
    }

    /** Returns whether {@link #earliestStart} is the very start of the current task. */
    public boolean isStartExact() {
        return strideFirst == runNumber();
    }
}
