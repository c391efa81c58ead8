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

    private static final VarHandle CURRENT = Handles.field(MethodHandles.lookup(), "current", Runnable.class);
    private static final VarHandle COMPLETED = Handles.field(MethodHandles.lookup(), "completed", long.class);

    private final Engine engine;
    private final Worker worker;

    private volatile @Nullable Runnable current;
    private volatile long completed;

    /** The class of the current task, since a future forgets its task when it ends. */
    private Class<?> currentClass = Object.class;

    /** When the current task started, or 0 if it is not timed. */
    private volatile long startedAt;

    private volatile long strideStart = Clock.now();
    private long completedAtStrideStart;
    private int stride = 1;
    private int untilTimed;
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
        current = firstTask;
    }

    void begin(Runnable task, Terms terms) {
        if (--untilTimed <= 0 || terms.weight > 0) {
            startClock(task, terms);
        }
        if (task instanceof TaskFuture<?> future) {
            currentClass = future.userObject().getClass();
        }
        CURRENT.setRelease(this, task);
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
        CURRENT.setRelease(this, (Runnable) null);
        COMPLETED.setRelease(this, completed + 1);
    }

    private void stopClock(long start) {
        long now = Clock.now();
        startedAt = 0;
        engine.statistics.runTimes.record(now - start, weight());
        engine.statistics.sampler.repay(now);
        if (now >= countQueueAt) {
            // The backlog only shrinks by a poll, so just before one it is at a peak.
            engine.statistics.noteQueueSize();
            countQueueAt = now + COUNTING_SHARE * Math.min(Clock.now() - now, Clock.SECOND);
        }
        if (untilTimed <= 0) {
            long tasks = completed + 1 - completedAtStrideStart;
            long nanosPerTask = Math.max(1, (now - strideStart) / tasks);
            stepBack = engine.pace.report(worker, now, nanosPerTask);
            long longest = engine.wiring.timeAll ? 1 : Math.min(LONGEST_STRIDE, STRIDE_GROWTH * stride);
            stride = (int) Math.max(1, Math.min(STRIDE_TIME / nanosPerTask, longest));
            untilTimed = stride;
            strideStart = now;
            completedAtStrideStart = completed + 1;
        }
    }

    /** How many tasks the one being timed stands for: its whole stride, unless it is timed out of turn. */
    private int weight() {
        return untilTimed == 0 ? stride : 1;
    }

    void timeNextTask() {
        untilTimed = 0;
    }

    /** Whether the worker is in the middle of a stride of quick tasks. */
    boolean isBrisk() {
        return untilTimed > 1;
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
        return current;
    }

    String currentName() {
        Runnable task = current;
        return task == null || task instanceof TaskFuture ? currentClass.getName() : Envelope.describe(task);
    }

    long completed() {
        return completed;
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
        long number = completed;
        Runnable task = current;
        long exact = startedAt;
        long now = Clock.now();
        if (task == null || number != completed) {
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
