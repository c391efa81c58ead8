package dev.bobbin.executor.core;

import dev.bobbin.api.RunState;
import dev.bobbin.executor.stats.Meter;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Account;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.TaskFuture;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.spi.Tasks;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on one worker's thread, with all that goes around a run: the interrupt status, the context class loader,
 * listeners, statistics and the report of a failure. Nothing here throws, so a task that was taken is always run.
 */
final class TaskRunner {
    /** Counting a plug-in's queue may be slow, so it gets one part in this many of the worker's time. */
    private static final int COUNTING_SHARE = 64;

    private static final long SLOT_LIFE = Clock.MILLISECOND;

    /** The runner of the current thread, if that is a worker of any pool. */
    static final ThreadLocal<@Nullable TaskRunner> CURRENT = new ThreadLocal<>();

    final RunningTaskSlot slot;
    final PoolState state;
    private final Parker parker;
    private final Meter meter;
    private final Backlog backlog;
    private final IdleWorkers idle;
    private final Plugins plugins;
    private final Listeners listeners;
    private final Statistics statistics;

    /** A class, as a lambda would add to the time to a JVM's first task. */
    private final Runnable beforeResult = new Runnable() {
        @Override
        public void run() {
            countIdleEarly();
        }
    };

    private @Nullable ClassLoader ownLoader;
    private boolean hasTaskLoader;
    private long countQueueAt;
    private long renewSlotAt;

    TaskRunner(
            RunningTaskSlot slot,
            PoolState state,
            Backlog backlog,
            IdleWorkers idle,
            Plugins plugins,
            Listeners listeners,
            Statistics statistics) {
        this.slot = slot;
        this.state = state;
        this.backlog = backlog;
        this.idle = idle;
        this.plugins = plugins;
        this.listeners = listeners;
        this.statistics = statistics;
        parker = slot.parker;
        meter = parker.meter;
    }

    /** Called on the worker's thread, before its first task. */
    void attach() {
        ownLoader = Thread.currentThread().getContextClassLoader();
        CURRENT.set(this);
    }

    /** Runs a task. Returns the tasks of its key or owner that may go ahead now, which the caller then holds. */
    @Nullable
    Envelope run(Runnable task) {
        if (parker.countedIdle) {
            idle.countOut(parker);
            plugins.poolBusy();
        }
        slot.awaitInspection();
        Thread.interrupted();
        if (task instanceof Envelope envelope) {
            return runEnvelope(envelope);
        }
        meter.begin();
        slot.setTask(task);
        restoreLoader();
        interruptIfStopped(null);
        listeners.beforeTask(task);
        Throwable failure = Envelope.attempt(task);
        if (failure != null) {
            report(task, null, failure);
        }
        listeners.afterTask(task, failure);
        end();
        return null;
    }

    private @Nullable Envelope runEnvelope(Envelope task) {
        Terms terms = task.terms();
        if ((terms != terms.host.plainTerms() || task.ticket != null) && !mayStart(task, terms)) {
            slot.setTask(null);
            return null;
        }
        meter.begin();
        slot.setTask(task);
        if (terms.account == null) {
            restoreLoader();
        } else {
            hasTaskLoader = true;
            setLoader(task.loader());
        }
        perform(task, terms, beforeResult);
        end();
        return task.afterRun();
    }

    /** Returns false if the task has been taken over, because it is too late for it or its owner is over a new limit. */
    private boolean mayStart(Envelope task, Terms terms) {
        if (terms.expires) {
            task.clearOverdue();
            Supervision supervision = plugins.supervision();
            if (supervision != null && supervision.expire(task)) {
                return false;
            }
        }
        Gate gate = plugins.gate();
        return gate == null || (task.ticket == null && !state.settings().counts(terms.owner)) || gate.tryStart(task);
    }

    private void perform(Envelope task, Terms terms, @Nullable Runnable whenFinished) {
        long due = task.dueAt();
        if (terms.weight > 0 || due != 0) {
            meter.recordWait(due != 0 ? due : terms.submittedAt, due != 0 ? 1 : terms.weight, due != 0);
        }
        interruptIfStopped(terms.account);
        listeners.beforeTask(task);
        // A future forgets its task when it ends.
        Object body = Tasks.userObject(task);
        Throwable failure = task.perform(whenFinished);
        if (failure != null) {
            report(body, task, failure);
        }
        listeners.afterTask(task, failure);
    }

    /** Runs a task inside the current one, which waits for it. Neither sees the other's interrupt or class loader. */
    @Nullable
    Envelope runNested(Envelope task) {
        Terms terms = task.terms();
        if (!mayStart(task, terms)) {
            return null;
        }
        Runnable outer = slot.innermost();
        TaskFuture<?> outerFuture = outer instanceof TaskFuture<?> future ? future : null;
        if (outerFuture != null) {
            outerFuture.suspend();
        }
        slot.push(task);
        boolean interrupted = Thread.interrupted();
        ClassLoader outerLoader = Thread.currentThread().getContextClassLoader();
        setLoader(terms.account == null ? ownLoader : task.loader());
        long start = Clock.now();
        perform(task, terms, null);
        meter.countNested(start);
        setLoader(outerLoader);
        slot.pop(task);
        Thread.interrupted();
        interrupted |= slot.owesInterrupt();
        interrupted |= outerFuture != null ? outerFuture.resume() : outer != null && Drops.isForeignAndCancelled(outer);
        if (interrupted) {
            interrupt();
        }
        interruptIfStopped(outer == null ? null : Envelope.accountOf(outer));
        return task.afterRun();
    }

    /** Called after the interrupt was cleared and the task shown, so that one from {@code shutdownNow} is never lost. */
    private void interruptIfStopped(@Nullable Account lease) {
        if (lease != null) {
            // Pairs with the lease's shutdownNow: either it sees the task on this worker, or this sees its state.
            VarHandle.fullFence();
        }
        if (state.runState() == RunState.STOP || (lease != null && lease.isStopped())) {
            interrupt();
        }
    }

    private void interrupt() {
        try {
            Thread.currentThread().interrupt();
        } catch (Throwable fault) {
            listeners.threw(Thread.currentThread(), fault);
        }
    }

    /** Gives the thread its own context class loader back, as it must have before it sleeps. */
    void restoreLoader() {
        if (hasTaskLoader) {
            hasTaskLoader = false;
            setLoader(ownLoader);
        }
    }

    private void setLoader(@Nullable ClassLoader loader) {
        Thread thread = Thread.currentThread();
        try {
            if (thread.getContextClassLoader() != loader) {
                thread.setContextClassLoader(loader);
            }
        } catch (Throwable fault) {
            listeners.threw(thread, fault);
        }
    }

    private void report(Object body, @Nullable Envelope task, Throwable failure) {
        statistics.recordFailure(body, task == null ? null : task.terms(), failure);
        if (task == null || !task.keepsFailure()) {
            try {
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
            } catch (Throwable fault) {
                listeners.threw(Thread.currentThread(), fault);
            }
        }
    }

    /**
     * Called before a future shows its result. The waiter may submit again at once, and with no queue to wait in, that
     * task should find this worker idle.
     */
    private void countIdleEarly() {
        if (state.settings().capacity == 0 && listeners.isEmpty()) {
            idle.countIn(parker);
        }
    }

    private void end() {
        slot.setTask(null);
        if (meter.end()) {
            flushStatistics();
        }
    }

    /** Ends the span of tasks that are timed together, and does the bookkeeping that is not worth doing for every task. */
    void flushStatistics() {
        try {
            long now = meter.endStride();
            if (now >= countQueueAt && now != 0 && (!backlog.isEmpty() || state.usesLanes())) {
                // Sampled before the next poll, when the backlog is largest.
                statistics.noteQueueSize(
                        (int) Math.min(Integer.MAX_VALUE, (long) backlog.size() + plugins.heldCount()));
                countQueueAt = now + COUNTING_SHARE * Math.min(Clock.now() - now, Clock.MILLISECOND);
            }
            if (now >= renewSlotAt && meter.isStriding()) {
                renewSlotAt = now + SLOT_LIFE;
                slot.reallocate();
            }
        } catch (Throwable noMemory) {
            // Only a sample is lost.
        }
    }
}
