package dev.bobbin.executor;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One worker's counters and stopwatch. The worker writes them and anyone may read them, so a task costs no shared write.
 *
 * <p>Tasks are timed in strides: one task in each, with the stride as long as fits into {@link #STRIDE_TIME}. Slow tasks
 * are therefore all timed, and the clock costs the quickest ones next to nothing.
 */
final class Meter {
    private static final long STRIDE_TIME = 20 * Clock.MICROSECOND;
    private static final int LONGEST_STRIDE = 512;
    private static final int STRIDE_GROWTH = 4;

    /** Counting a plug-in's queue may be slow, so it gets one part in this many of the worker's time. */
    private static final int COUNTING_SHARE = 64;

    private static final long SHOWCASE_LIFE = Clock.MILLISECOND;

    /** The two things written for every task sit in the middle of arrays, on cache lines that hold nothing else. */
    private static final int MIDDLE = 16;

    private static final VarHandle TASK = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle COUNT = MethodHandles.arrayElementVarHandle(long[].class);

    private final Engine engine;
    private final Worker worker;
    private final long[] completed = new long[2 * MIDDLE];

    /**
     * Shows the current task. At full speed it is replaced now and then to keep it young, as storing a reference in an
     * old object costs the default collector a fence.
     */
    private volatile @Nullable Object[] showcase = new Object[2 * MIDDLE];

    private long showcaseMadeAt;

    /** When the current task started, or 0 if it is not timed. */
    private volatile long startedAt;

    private volatile long strideStart = Clock.now();
    private long completedAtStrideStart;
    private int stride = 1;

    /** The number of the task that ends the stride, counted from 0; less if the stride was cut short. */
    private long nextTimed;

    private long meanRunTime;
    private long countQueueAt;
    private boolean stepBack;

    // What observers have seen, to date the tasks that are not timed. Guarded by this.
    private long observedRun = -1;
    private long lastObservedAt;
    private long observedStart;
    private long firstObservedAt;
    private long overrun = -1;

    Meter(Engine engine, Worker worker, @Nullable Runnable firstTask) {
        this.engine = engine;
        this.worker = worker;
        showcase[MIDDLE] = firstTask;
    }

    void begin(Runnable task, Terms terms) {
        if (completed[MIDDLE] >= nextTimed || terms.weight > 0) {
            startClock(task, terms);
        }
        TASK.setRelease(showcase, MIDDLE, (Object) task);
    }

    private void startClock(Runnable task, Terms terms) {
        long now = Clock.now();
        startedAt = now;
        if (terms.weight > 0) {
            engine.statistics.waitTimes.record(now - terms.submittedAt, terms.weight);
            engine.statistics.sampler.started(terms.submittedAt);
        } else if (task instanceof TimerFuture<?> timer) {
            engine.statistics.waitTimes.record(now - timer.due, weight());
        }
    }

    void end() {
        long start = startedAt;
        if (start != 0) {
            stopClock(start);
        }
        TASK.setRelease(showcase, MIDDLE, (Object) null);
        COUNT.setRelease(completed, MIDDLE, completed[MIDDLE] + 1);
    }

    /** Forgets a first task that was dropped before it began. */
    void skip() {
        TASK.setRelease(showcase, MIDDLE, (Object) null);
    }

    private void stopClock(long start) {
        long now = Clock.now();
        startedAt = 0;
        engine.statistics.runTimes.record(now - start, weight());
        engine.statistics.sampler.repay(now);
        engine.yields.noteWork(now);
        if (now >= countQueueAt) {
            // The backlog only shrinks by a poll, so just before one it is at a peak.
            engine.statistics.noteQueueSize();
            countQueueAt = now + COUNTING_SHARE * Math.min(Clock.now() - now, Clock.SECOND);
        }
        if (completed[MIDDLE] >= nextTimed) {
            meanRunTime += (Math.min(now - start, STRIDE_TIME) - meanRunTime) / 8;
            beginStride(now, completed[MIDDLE] + 1);
        }
    }

    private void beginStride(long now, long done) {
        long nanosPerTask = Math.max(1, (now - strideStart) / (done - completedAtStrideStart));
        stepBack = engine.pace.report(worker, now, nanosPerTask, meanRunTime);
        long longest = engine.wiring.timeAll ? 1 : Math.min(LONGEST_STRIDE, STRIDE_GROWTH * stride);
        stride = (int) Math.max(1, Math.min(STRIDE_TIME / nanosPerTask, longest));
        nextTimed = done + stride - 1;
        strideStart = now;
        completedAtStrideStart = done;
        if (stride == LONGEST_STRIDE && now - showcaseMadeAt > SHOWCASE_LIFE) {
            showcaseMadeAt = now;
            showcase = new Object[2 * MIDDLE];
        }
    }

    /** How many tasks the one being timed stands for: its whole stride, unless it is timed out of turn. */
    private int weight() {
        return completed[MIDDLE] == nextTimed ? stride : 1;
    }

    void timeNextTask() {
        nextTimed = -1;
    }

    /** Whether the worker is in the middle of a stride of quick tasks. */
    boolean isBrisk() {
        return completed[MIDDLE] < nextTimed;
    }

    /** Answers true once, after a stride that showed another worker to be enough. */
    boolean shouldStepBack() {
        boolean due = stepBack;
        if (due) {
            stepBack = false;
        }
        return due;
    }

    @Nullable
    Runnable current() {
        return (Runnable) TASK.getVolatile(showcase, MIDDLE);
    }

    long completed() {
        return (long) COUNT.getAcquire(completed, MIDDLE);
    }

    /**
     * A task that is running, and the span in which it started: a single instant if it is timed.
     *
     * @param number how many tasks the worker had completed before it
     */
    record Run(Runnable task, long number, long earliestStart, long latestStart) {}

    /** Returns true the first time that it is asked about a run. */
    synchronized boolean markOverrun(Run run) {
        boolean first = overrun != run.number;
        overrun = run.number;
        return first;
    }

    /** Returns what is running now. Called from other threads. */
    synchronized @Nullable Run observe() {
        long number = completed();
        Runnable task = current();
        long exact = startedAt;
        long now = Clock.now();
        if (task == null || number != completed()) {
            lastObservedAt = now;
            return null;
        }
        if (number != observedRun) {
            observedRun = number;
            observedStart = Math.max(strideStart, lastObservedAt);
            firstObservedAt = now;
        }
        lastObservedAt = now;
        return exact != 0 ? new Run(task, number, exact, exact) : new Run(task, number, observedStart, firstObservedAt);
    }
}
